"""The deck, and the ways in which people write its cards."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import N_, _, listing
from papayoo_league.rules.names import name_key, printable

PAPAYOO_POINTS = 40
MAX_LIST_LENGTH = 2000


class Suit(StrEnum):
    SPADES = N_("spades")
    HEARTS = N_("hearts")
    DIAMONDS = N_("diamonds")
    CLUBS = N_("clubs")
    PAYOO = N_("payoo")

    @property
    def in_words(self) -> str:
        return _(self.value)


ORDINARY_SUITS = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)


class Card(NamedTuple):
    """A card. Only `PAPAYOO`, the 7 of whichever suit the die showed, has no suit."""

    suit: Suit | None
    rank: int

    def __str__(self) -> str:
        if self.suit is None:
            return "papayoo"
        if self.suit is Suit.PAYOO:
            return f"P{self.rank}"
        return f"{self.rank}{self.suit[0].upper()}"

    @property
    def in_words(self) -> str:
        if self.suit is None:
            return _("the Papayoo")
        if self.suit is Suit.PAYOO:
            return _("Payoo {rank}").format(rank=self.rank)
        return _("the {rank} of {suit}").format(rank=self.rank, suit=self.suit.in_words)

    @property
    def is_ordinary_seven(self) -> bool:
        return self.rank == 7 and self.suit in ORDINARY_SUITS

    def under(self, die: Suit | None) -> "Card":
        """The same card, with the Papayoo given its suit when the die is known."""
        return Card(die, 7) if self == PAPAYOO else self

    def points(self, die: Suit | None) -> int:
        """A Payoo costs its number and the Papayoo 40. Nothing else counts."""
        if self.suit is Suit.PAYOO:
            return self.rank
        return PAPAYOO_POINTS if self.under(die) == Card(die, 7) else 0


PAPAYOO = Card(None, 7)
SCORING_CARDS = (*(Card(Suit.PAYOO, rank) for rank in range(1, 21)), PAPAYOO)


@cache
def deck(players: int) -> tuple[Card, ...]:
    """With 7 or 8 players the four ordinary 1s are left out."""
    lowest = 2 if players >= 7 else 1
    ordinary = (Card(suit, rank) for suit in ORDINARY_SUITS for rank in range(lowest, 11))
    return (*ordinary, *SCORING_CARDS[:-1])


def cards_in_words(cards: Iterable[Card]) -> str:
    return listing(card.in_words for card in cards)


_SPELLINGS = {
    Suit.SPADES: "s spade spades pique piques ♠ ♤",
    Suit.HEARTS: "h heart hearts coeur coeurs ♥ ♡ ❤",
    Suit.DIAMONDS: "d diamond diamonds carreau carreaux ♦ ♢",
    Suit.CLUBS: "c club clubs trefle trefles ♣ ♧",
    Suit.PAYOO: "p payoo",
}
_SUITS = {word: suit for suit, words in _SPELLINGS.items() for word in words.split()}
_RANK_FIRST = re.compile(r"(?P<rank>[0-9]{1,2})\s*(?:(?:de|of)\s+)?(?P<suit>[^\d\s]*)", re.I)
_SUIT_FIRST = re.compile(r"(?P<suit>[^\d\s]+)\s*(?P<rank>[0-9]{1,2})")


def parse_die(text: str) -> Suit:
    """The suit that the die shows, in English or French."""
    suit = _SUITS.get(name_key(_plain(text[:40])))
    if suit is None or suit is Suit.PAYOO:
        raise Refusal(
            "unknown_suit",
            _("The die shows spades, hearts, diamonds or clubs, not “{text}”.").format(
                text=printable(text[:40])
            ),
        )
    return suit


def parse_card(text: str) -> Card:
    """One card of a list, where a bare 1 to 20 is that Payoo and 40 is the Papayoo."""
    card = _read_card(_plain(text[:40]))
    if card is None:
        shown = printable(text[:40])
        raise Refusal(
            "unknown_card",
            _(
                "“{card}” is not a card. Write P1 to P20, papayoo, or a number from 1 to 10 "
                "with its suit, such as 7H or 7hearts."
            ).format(card=shown),
            card=shown,
        )
    return card


def parse_cards(text: str) -> list[Card]:
    """Cards joined by `+`, commas, semicolons or spaces."""
    if len(text) > MAX_LIST_LENGTH:
        raise Refusal("text_too_long", _("That list of cards is longer than the whole deck."))
    cards = []
    for piece in re.split(r"[+,;\t]", _plain(text)):
        # Spaces part cards, except inside one such as "7 de cœur".
        whole = _read_card(piece.strip())
        cards += [whole] if whole else [parse_card(word) for word in piece.split()]
    return cards


def _plain(text: str) -> str:
    # Phones follow a suit symbol with a selector that picks its emoji or text form.
    return re.sub("[\ufe0e\ufe0f\u200b\ufeff]", "", unicodedata.normalize("NFKC", text)).strip()


def _read_card(text: str) -> Card | None:
    if text.casefold() in ("papayoo", "40"):
        return PAPAYOO
    match = _RANK_FIRST.fullmatch(text) or _SUIT_FIRST.fullmatch(text)
    if match is None:
        return None
    rank, word = int(match["rank"]), name_key(match["suit"])
    if word == "p" and match.re is _RANK_FIRST and 1 <= rank <= 10:
        raise Refusal(
            "ambiguous_card",
            _(
                "“{card}” could be the {rank} of spades (pique) or Payoo {rank}. "
                "Write {rank}S or P{rank}."
            ).format(card=printable(text), rank=rank),
            card=printable(text),
        )
    suit = _SUITS.get(word) if match["suit"] else Suit.PAYOO
    if suit is None or not 1 <= rank <= (20 if suit is Suit.PAYOO else 10):
        return None
    return Card(suit, rank)
