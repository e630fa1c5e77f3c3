"""Scoring a round from what each player says they took: a total, cards, or the rest."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final, Literal

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, ngettext
from papayoo_league.rules import totals
from papayoo_league.rules.cards import (
    PAPAYOO_POINTS,
    SCORING_CARDS,
    Card,
    Suit,
    cards_in_words,
    deck,
    parse_card,
    parse_cards,
)
from papayoo_league.rules.limits import ROUND_POINTS, tricks_in_round
from papayoo_league.rules.miscounts import explain_miscount
from papayoo_league.rules.names import printable
from papayoo_league.rules.sharing import can_share, tricks_needed

REST: Final = "rest"
MAX_SCORE = 999_999

Pile = tuple[Card, ...]
Score = int | Literal["rest"] | Pile
TypedScore = int | str | Sequence[int | str]
"""A score as it arrives: `62`, `"rest"`, `"20+13+papayoo"` or `["P20", "papayoo"]`."""


@dataclass(frozen=True)
class ScoredRound:
    """A round that passed every check. Everything is in seat order."""

    points: tuple[int, ...]
    die: Suit | None = None
    piles: tuple[Pile | None, ...] | None = None
    tricks: tuple[Pile, ...] | None = None
    inferred_seat: int | None = None

    @property
    def papayoo_seat(self) -> int | None:
        """Who took the Papayoo, when the cards tell."""
        if self.piles is None:
            return None
        for seat, pile in enumerate(self.piles):
            if pile and any(card.points(self.die) == PAPAYOO_POINTS for card in pile):
                return seat
        others = [s for s, pile in enumerate(self.piles) if pile is None and self.points[s]]
        return others[0] if len(others) == 1 else None


def parse_score(name: str, typed: TypedScore) -> Score:
    """Read `name`'s score. A lone number is always a total, and a blank is never 0."""
    if isinstance(typed, int):
        if not 0 <= typed <= MAX_SCORE:
            raise totals.invalid_score(name, str(typed) if typed.bit_length() < 64 else "…")
        return typed
    if not isinstance(typed, str):
        return tuple(parse_card(str(card)) for card in typed)
    text = unicodedata.normalize("NFKC", typed).strip().strip(",;+ ")
    if not text:
        raise Refusal(
            "blank_score",
            _("{name} has no score. Enter 0 for a player who took no points.").format(name=name),
            player=name,
        )
    if text.casefold() in ("r", "rest", "reste"):
        return REST
    if re.fullmatch(r"\d{1,6}", text):
        return int(text)
    if re.fullmatch(r"[-−–]?[\d.]+", text):
        raise totals.invalid_score(name, printable(text[:20]))
    return tuple(parse_cards(text))


def amended(was: TypedScore, typed: TypedScore) -> TypedScore:
    """A correction such as `+40` or `-9` moves a total, and `+P5` adds a card to a pile."""
    if not (isinstance(typed, str) and (typed := typed.strip()).startswith(("+", "-"))):
        return typed
    if str(was).isdecimal() and re.fullmatch(r". *[0-9]{1,6}", typed):
        return str(int(str(was)) + int(typed.replace(" ", "")))
    if typed[0] == "+" and isinstance(pile := parse_score("", was), tuple):
        return "+".join(map(str, pile)) + typed
    sentence = _("“{typed}” cannot be added to this score. Give the whole of it.")
    raise Refusal("invalid_score", sentence.format(typed=printable(typed[:20])))


def score_round(
    names: Sequence[str],
    typed: Sequence[TypedScore],
    die: Suit | None = None,
    running: Sequence[int] | None = None,
) -> ScoredRound:
    """Check one score a seat against every rule, and work out the points.

    `running`, the session's totals so far, only serves to explain a wrong sum.
    """
    scores = _parse_scores(names, typed)
    piles = tuple(score if isinstance(score, tuple) else None for score in scores)
    _check_piles(names, piles, die)
    points = [
        sum(card.points(die) for card in score) if isinstance(score, tuple) else score
        for score in scores
    ]
    resolved, inferred = _with_the_rest(names, points, ROUND_POINTS)
    if all(pile is None for pile in piles):
        totals.check_totals(names, resolved, running)
        return ScoredRound(resolved, die, inferred_seat=inferred)
    _check_unclaimed(names, resolved, piles, die, running)
    return ScoredRound(resolved, die, piles, inferred_seat=inferred)


def score_sheet_totals(
    names: Sequence[str], typed: Sequence[TypedScore], rounds: int | None = None, others: int = 0
) -> tuple[tuple[int, ...], int, int | None]:
    """Check a sheet's totals. Returns them, their rounds, and the inferred seat if any.

    `others` are the points of those on the sheet who are not named.
    """
    points: list[int | Literal["rest"]] = []
    for name, score in zip(names, _parse_scores(names, typed), strict=True):
        if isinstance(score, tuple):
            raise totals.invalid_score(name, "+".join(map(str, score)))
        points.append(score)
    if REST in points and rounds is None:
        raise Refusal(
            "rounds_needed", _("To work out the rest, say how many rounds the sheet covers.")
        )
    resolved, inferred = _with_the_rest(names, points, ROUND_POINTS * (rounds or 1) - others)
    return resolved, totals.check_session_totals(names, resolved, rounds, others), inferred


def _parse_scores(names: Sequence[str], typed: Sequence[TypedScore]) -> list[Score]:
    totals.check_players(names)
    if len(typed) != len(names):
        raise wrong_count(names, len(typed))
    return [parse_score(name, score) for name, score in zip(names, typed, strict=True)]


def wrong_count(names: Sequence[str], scores: int) -> Refusal:
    sentence = ngettext(
        "There is {count} score for {players} players: {names}.",
        "There are {count} scores for {players} players: {names}.",
        scores,
    )
    detail = sentence.format(count=scores, players=len(names), names=", ".join(names))
    return Refusal("table_size", detail, players=len(names))


def _with_the_rest(
    names: Sequence[str], points: Sequence[int | Literal["rest"]], whole: int
) -> tuple[tuple[int, ...], int | None]:
    known = sum(score for score in points if isinstance(score, int))
    seats = [seat for seat, score in enumerate(points) if score == REST]
    if len(seats) > 1:
        raise Refusal(
            "rest_twice",
            _("Only one player can take the rest, but {first} and {second} both do.").format(
                first=names[seats[0]], second=names[seats[1]]
            ),
        )
    if seats and known > whole:
        hint = _("That is before {name} takes the rest.").format(name=names[seats[0]])
        raise totals.wrong_total(known, [hint], expected=whole)
    resolved = tuple(score if isinstance(score, int) else whole - known for score in points)
    return resolved, seats[0] if seats else None


def check_cards(claims: Iterable[tuple[Card, str]], players: int, die: Suit | None) -> None:
    """Each card is in this table's deck, and is claimed once. A claim says by whom, or where."""
    claimed: dict[Card, str] = {}
    for typed, claimant in claims:
        card = typed.under(die)
        if card.suit and card not in deck(players):
            raise Refusal(
                "card_not_in_deck",
                _(
                    "With {players} players the ordinary 1s are left out, "
                    "so nobody can have {card} ({claimant})."
                ).format(players=players, card=card.in_words, claimant=claimant),
                card=str(card),
            )
        if card in claimed:
            raise Refusal(
                "duplicate_card",
                _("One card is listed twice: {card} ({first}; {second}). Keep one.").format(
                    card=card.in_words, first=claimed[card], second=claimant
                ),
                card=str(card),
            )
        claimed[card] = claimant


def papayoo_needed() -> Refusal:
    return Refusal(
        "papayoo_needed",
        _("Say which suit the die showed: it decides which 7 is the Papayoo."),
    )


def _check_piles(names: Sequence[str], piles: Sequence[Pile | None], die: Suit | None) -> None:
    players = len(names)
    claims = [(card, name) for name, pile in zip(names, piles, strict=True) for card in pile or ()]
    check_cards(claims, players, die)
    if die is None and any(card.is_ordinary_seven for card, _name in claims):
        raise papayoo_needed()
    # Nobody lists a harmless 7 among scoring cards on purpose: 7C was probably meant as cœur.
    harmless = [(card, name) for card, name in claims if not card.points(die)]
    if die and harmless and all(card.is_ordinary_seven for card, _name in harmless):
        card, name = harmless[0]
        raise Refusal(
            "ambiguous_card",
            _(
                "{name} has {card}, but the die showed {suit}. "
                "Write papayoo for the Papayoo, and leave the other 7s out."
            ).format(name=name, card=card.in_words, suit=die.in_words),
            card=str(card),
        )
    if len(claims) == len(deck(players)):
        for name, pile in zip(names, piles, strict=True):
            if pile and len(pile) % players:
                raise Refusal(
                    "uneven_pile",
                    ngettext(
                        "{name} has {count} card, but tricks hold {players} each. "
                        "A card is in the wrong pile.",
                        "{name} has {count} cards, but tricks hold {players} each. "
                        "A card is in the wrong pile.",
                        len(pile),
                    ).format(name=name, count=len(pile), players=players),
                    player=name,
                )


def _check_unclaimed(
    names: Sequence[str],
    points: Sequence[int],
    piles: Sequence[Pile | None],
    die: Suit | None,
    running: Sequence[int] | None,
) -> None:
    """The scoring cards that nobody listed must make the totals of those who listed none."""
    players = len(names)
    claimed = {card.under(die) for pile in piles for card in pile or ()}
    unclaimed = [card for card in SCORING_CARDS if card.under(die) not in claimed]
    left = [card.points(die) for card in unclaimed]
    counted = [seat for seat, pile in enumerate(piles) if pile is None]
    wanted = [points[seat] for seat in counted]
    if unclaimed and not any(wanted):
        raise Refusal(
            "missing_cards",
            _("Nobody has {cards}. Find who took what is missing.").format(
                cards=cards_in_words(unclaimed)
            ),
            cards=[str(card) for card in unclaimed],
            total=sum(points),
        )
    if sum(points) != ROUND_POINTS:
        hints = explain_miscount(names, points, running, counted, left)
        raise totals.wrong_total(sum(points), hints)
    tricks = tricks_in_round(players) - sum(tricks_needed(len(p or ()), players) for p in piles)
    if not can_share(left, wanted, players, tricks):
        raise totals.impossible_totals([names[seat] for seat in counted], wanted, left, players)
