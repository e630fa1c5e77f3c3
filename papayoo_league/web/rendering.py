"""Rendering a page to HTML, for the server and for a published site alike."""

import datetime as dt
import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from werkzeug.datastructures import ImmutableMultiDict

from papayoo_league import i18n
from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action
from papayoo_league.club.play.score_sheets import RoundLine
from papayoo_league.club.results.standings import StandingLine
from papayoo_league.presentation import league_words, phrases
from papayoo_league.rules import limits
from papayoo_league.rules.cards import ORDINARY_SUITS, SCORING_CARDS, Card, Suit, parse_card
from papayoo_league.rules.dates import Weekday, period
from papayoo_league.rules.miscounts import likeliest_causes
from papayoo_league.rules.scoring import SESSION_SCORINGS, Scoring
from papayoo_league.spreadsheets.writing import Grid

if TYPE_CHECKING:
    from papayoo_league.web.laptop import Laptop

# Nothing inline runs, and nothing comes from another host. QR codes are data URIs.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'"
)

_SYMBOLS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}


@dataclass(frozen=True)
class Data:
    """What a page shows, as files, at `path` with .json or .csv added."""

    path: str
    result: object
    """Or a function that gives it, if that is work which the page itself does not need."""
    grid: Callable[[], Grid]
    for_people: Callable[[], Grid] | None = None
    """What .table.csv is made from, if the page has one."""
    query: str = ""
    """What the files' addresses need to give the page's own dates."""
    beside: Mapping[str, object] = field(default_factory=dict)
    """Further results, by their keys in the JSON."""


@dataclass(frozen=True)
class Page:
    template: str
    title: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    data: Data | None = None
    withheld: bool = False
    """Its standings are behind the curtain."""

    def with_facts(self, **facts: object) -> "Page":
        return replace(self, facts={**self.facts, **facts})


@dataclass(frozen=True)
class Frame:
    """What surrounds a page. `link` turns a path into an address, or None if it leads nowhere."""

    link: Callable[[str], str | None]
    club: str | None = None
    role: str | None = None
    languages: Mapping[str, str] = field(default_factory=dict)
    """The address of the same page in each other language."""
    poll: str | None = None
    csrf: str | None = None
    oembed: str | None = None
    stands_for: str | None = None
    """For the answer to a form: the address that Back and a reload should open instead."""
    published: dt.datetime | None = None
    unlisted: bool = False
    """For a published page, which has no header to keep search engines out."""
    notes: Sequence[str] = ()
    sample: bool = False
    """The sample club is being shown in place of one that is not set up yet."""
    absolute: Callable[[str], str | None] = lambda _path: None
    """A path's address for someone elsewhere, if that is known."""
    laptop: "Laptop | None" = None
    """The computer that serves the page, if the visitor is an admin who sits at it."""

    def may(self, action: Action) -> bool:
        """For what depends on the role alone. A session's page has `allowed` for the rest."""
        return policy.allows(self.role, action)


def render(page: Page, frame: Frame) -> str:
    template = _templates().get_template(page.template)
    return template.render(page.facts, page=page, frame=frame, link=frame.link)


@cache
def assets() -> dict[str, bytes]:
    folder = files("papayoo_league.web") / "static"
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@cache
def _asset(name: str) -> str:
    """Its address changes with its content, so browsers can keep it for good."""
    return f"static/{name}?v={hashlib.sha256(assets()[name]).hexdigest()[:10]}"


def _scoring_piles(played: RoundLine) -> list[list[Card]]:
    die = Suit(played.papayoo) if played.papayoo else None
    piles = [[parse_card(card).under(die) for card in pile or ()] for pile in played.cards or ()]
    return [
        sorted((c for c in pile if c.points(die)), key=lambda c: -c.points(die)) for pile in piles
    ]


@lru_cache(2048)
def _standing_row(
    line: StandingLine, scoring: Scoring, address: str | None, brief: bool, _language: str
) -> Markup:
    """Rows are half the time of a large league's page, and a round changes few of them."""
    parts: Any = _templates().get_template("parts.html").module
    return Markup(parts.standing(line, scoring, address, brief))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("papayoo_league.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    words = ("_", "ngettext", "pgettext", "language", "clauses", "listing")
    formats = ("number", "short_number", "day", "month_name", "short_month")
    templates.globals.update(
        {name: getattr(i18n, name) for name in (*words, *formats)},
        phrases=phrases,
        league_words=league_words,
        Weekday=Weekday,
        SESSION_SCORINGS=SESSION_SCORINGS,
        period=period,
        zip=zip,
        asset=_asset,
        # The selector keeps phones from drawing a suit as an emoji, in colours of their own.
        symbol=lambda suit: _SYMBOLS[suit] + "\ufe0e",
        scoring_piles=_scoring_piles,
        likeliest_causes=likeliest_causes,
        standing_row=_standing_row,
        refusal=None,
        form=ImmutableMultiDict(),
        NOTHING_SENT=ImmutableMultiDict(),
        Action=Action,
        pairs=lambda items, key, words="name": [
            (getattr(x, key), getattr(x, words)) for x in items
        ],
        counts=lambda numbers: [(number, number) for number in numbers],
        Scoring=Scoring,
        Suit=Suit,
        POLICY=POLICY,
        SUITS=ORDINARY_SUITS,
        SCORING_CARDS=SCORING_CARDS,
        MAX_ROUNDS=limits.MAX_ROUNDS,
        USUAL_ROUNDS=limits.USUAL_ROUNDS,
        USUAL_TABLE_SIZE=limits.USUAL_TABLE_SIZE,
        TABLE_SIZES=range(limits.MIN_PLAYERS, limits.MAX_PLAYERS + 1),
    )
    return templates
