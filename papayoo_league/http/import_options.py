"""An import's options, from a URL or from a form."""

import re
from typing import Any, ClassVar

from marshmallow import ValidationError

from papayoo_league.errors import Refusal
from papayoo_league.http.fields import Body, Choice, Day, Flag, Many, Query, Request, Text, optional
from papayoo_league.i18n import _
from papayoo_league.spreadsheets.questions import Repeated
from papayoo_league.spreadsheets.reading.overrides import Layout, Meaning, Overrides
from papayoo_league.spreadsheets.text import ENCODINGS


class _Pair(Text):
    """`LEFT=RIGHT`, split at the last sign. A form gives the two apart."""

    def __init__(self, right: Text) -> None:
        ending = f"({'|'.join(right.choices)})$" if isinstance(right, Choice) else "."
        super().__init__(metadata={"pattern": f".={ending}"})
        self._right = right

    def _deserialize(self, value: Any, *_args: Any, **_kwargs: Any) -> Any:
        left, right = value if isinstance(value, tuple) else str(value).rpartition("=")[::2]
        if not left.strip() or not right.strip():
            sentence = _("Give two things, joined by “=”.")
            if re.search(".=.", str(value)):
                raise Refusal("invalid_setting", sentence)
            raise ValidationError(sentence)
        return left.strip(), self._right.deserialize(right.strip())


class _Options(Request):
    inputs: ClassVar = {"overrides": Overrides}

    file = Text(load_default="upload", **optional("The file's name, for the history"))
    date = Day(**optional("The date of scores that have none in the file"))
    day_first = Flag(**optional("Whether 07/03/2025 is 7 March, if the file does not tell"))
    annul_faulty = Flag(**optional("Annul the rounds that break the rules, and take the rest"))
    add_differing = Flag(
        load_default=False, **optional("Also add sessions that are nearly the same as stored ones")
    )
    layout = Choice(Layout, **optional("How the scores are laid out, in place of a guess"))
    columns = Many(
        _Pair(Choice(Meaning)),
        data_key="column",
        **optional(
            "`HEADING=MEANING`, or `@C=MEANING` for column C, in place of a guess. The meanings: "
            + ", ".join(f"`{meaning}`" for meaning in Meaning)
        ),
    )
    running_totals = Flag(**optional("Whether the scores are running totals, in place of a guess"))
    season_totals = Flag(
        **optional("Whether final totals include the earlier sessions, where that is in doubt")
    )
    zero_is_absent = Flag(
        **optional("Whether a player with 0 for a whole game, of three rounds or more, was absent")
    )
    year_first = Flag(**optional("Whether 25-03-14 is in 2025"))
    read_columns = Text(**optional("One of the `choices` of an `ambiguous_columns` problem"))
    repeated = Choice(Repeated, **optional("What BG Stats players with one name are"))
    encoding = Choice(ENCODINGS, **optional("Of a text file, in place of a guess"))
    same_players = Many(
        _Pair(Text()),
        data_key="same_player",
        load_default=list,
        **optional("`NAME=PLAYER`: a new name in the file is that player, and becomes an alias"),
    )


class ImportQuery(_Options, Query):
    pass


class ImportForm(_Options, Body):
    pass
