"""Extracting, updating and compiling the catalogues, so that the same source gives the same bytes.

This needs Babel and a clone. The program itself reads the compiled files with `gettext` alone.
"""

import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg

from papayoo_league.i18n import DOMAIN, LANGUAGES, LOCALE_DIR

PROJECT = LOCALE_DIR.parents[2]
SOURCES = ("cli", "papayoo_league")
TRANSLATED = tuple(code for code in LANGUAGES if code != "en")

_COMMENT = "# Translations of papayoo-league. Run `make messages` after any change."
_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class _Undated(Catalog):
    """An empty catalogue with another's language and plural rule, and no header that changes."""

    def __init__(self, like: Catalog) -> None:
        super().__init__(like.locale, header_comment=_COMMENT, fuzzy=False)
        self._like = like

    @property
    def num_plurals(self) -> int:
        return self._like.num_plurals

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in self._like.mime_headers if name in _HEADERS]


def path(code: str, suffix: str) -> Path:
    return LOCALE_DIR / code / "LC_MESSAGES" / f"{DOMAIN}{suffix}"


def stored(code: str) -> Catalog:
    """The .po file as it stands. A new language starts with none."""
    file = path(code, ".po")
    return pofile.read_po(io.BytesIO(file.read_bytes() if file.exists() else b""), code)


def updated(code: str) -> Catalog:
    """The source's messages, each with its stored translation unless that is marked fuzzy."""
    old = stored(code)
    new = _Undated(old)
    for message in _extracted():
        known = old.get(message.id, message.context)
        if known and known.id == message.id and not known.fuzzy:
            message.string, message.user_comments = known.string, known.user_comments
        new[message.id] = message
    return new


def untranslated(catalogue: Catalog) -> list[Message]:
    return [message for message in catalogue if message.id and not all(forms(message.string))]


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A message's singular and plural, or its only form."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def as_po(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    pofile.write_po(file, catalogue, width=100, include_lineno=False)
    return file.getvalue()


def as_mo(catalogue: Catalog) -> bytes:
    undated = _Undated(catalogue)
    for message in catalogue:
        if message.id:
            undated[message.id] = message
    file = io.BytesIO()
    mofile.write_mo(file, undated)
    return file.getvalue()


def _extracted() -> Iterator[Message]:
    with (PROJECT / "babel.cfg").open(encoding="utf-8") as configuration:
        methods, options = parse_mapping_cfg(configuration)  # type: ignore[no-untyped-call]
    for source in SOURCES:
        for file, _line, text, _comments, context in extract_from_dir(
            PROJECT / source, methods, options, DEFAULT_KEYWORDS | {"Nn_": (1, 2)}
        ):
            yield Message(text, locations=[(f"{source}/{file}", 0)], context=context)
