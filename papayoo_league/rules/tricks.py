"""Scoring a round from a log of its tricks, in play order."""

from collections.abc import Sequence
from itertools import chain

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, ngettext
from papayoo_league.rules.cards import Card, Suit, cards_in_words, deck, parse_card, parse_cards
from papayoo_league.rules.limits import tricks_in_round
from papayoo_league.rules.rounds import Pile, ScoredRound, check_cards, papayoo_needed
from papayoo_league.rules.totals import check_players

TypedTrick = str | Sequence[int | str]
"""A trick as it arrives, the leader's card first: `"4H 3H 9H"` or `["4H", "3H", "9H"]`."""


def score_tricks(
    names: Sequence[str], typed: Sequence[TypedTrick], die: Suit | None, dealer: int = 0
) -> ScoredRound:
    """Replay the round. The dealer leads first, and then whoever took the last trick."""
    check_players(names)
    if die is None:
        raise papayoo_needed()
    tricks = _whole_deck(typed, len(names), die)
    piles = _piles(names, tricks, dealer)
    points = tuple(sum(card.points(die) for card in pile) for pile in piles)
    return ScoredRound(points, die, tuple(map(tuple, piles)), tricks)


def check_so_far(names: Sequence[str], tricks: Sequence[Pile], die: Suit, dealer: int) -> None:
    """What can be known of a log that is not whole yet."""
    _check_cards(tricks, len(names), die)
    _piles(names, tricks, dealer)


def _check_cards(tricks: Sequence[Pile], players: int, die: Suit) -> None:
    where = (_("trick {number}").format(number=number + 1) for number in range(len(tricks)))
    claims = [(card, its) for trick, its in zip(tricks, where, strict=True) for card in trick]
    check_cards(claims, players, die)


def _piles(names: Sequence[str], tricks: Sequence[Pile], leader: int) -> list[list[Card]]:
    piles: list[list[Card]] = [[] for _name in names]
    hands: list[list[Card]] = [[] for _name in names]
    for trick in tricks:
        for turn, card in enumerate(trick):
            hands[(leader + turn) % len(names)].append(card)
        leader = (leader + taker(trick)) % len(names)
        piles[leader] += trick
    _check_suits_were_followed(names, tricks, hands)
    return piles


def taker(trick: Sequence[Card]) -> int:
    """Which card takes the trick: the highest of the suit led. There are no trumps."""
    return trick.index(max(card for card in trick if card.suit is trick[0].suit))


def _whole_deck(typed: Sequence[TypedTrick], players: int, die: Suit) -> tuple[Pile, ...]:
    expected = tricks_in_round(players)
    if len(typed) != expected:
        raise Refusal(
            "trick_count",
            _("A round of {players} players has {expected} tricks; this log has {count}.").format(
                players=players, expected=expected, count=len(typed)
            ),
            tricks=len(typed),
            expected=expected,
        )
    tricks = tuple(parse_trick(n, trick, players, die) for n, trick in enumerate(typed, 1))
    try:
        _check_cards(tricks, players, die)
    except Refusal as refusal:
        # The log has the right length, so a card too many stands in for one that is missing.
        played = set(chain(*tricks))
        missing = cards_in_words(card for card in deck(players) if card not in played)
        refusal.facts["hints"] = [_("Missing from the log: {cards}.").format(cards=missing)]
        raise
    return tricks


def parse_trick(number: int, typed: TypedTrick, players: int, die: Suit) -> Pile:
    try:
        cards = (
            parse_cards(typed) if isinstance(typed, str) else [parse_card(str(c)) for c in typed]
        )
    except Refusal as refusal:
        detail = _("Trick {number}: {problem}").format(number=number, problem=refusal.detail)
        raise Refusal(refusal.code, detail, trick=number, **refusal.facts) from None
    if len(cards) != players:
        raise Refusal(
            "trick_size",
            ngettext(
                "Trick {number} has {count} card, but each of the {players} players plays one.",
                "Trick {number} has {count} cards, but each of the {players} players plays one.",
                len(cards),
            ).format(number=number, count=len(cards), players=players),
            trick=number,
        )
    return tuple(card.under(die) for card in cards)


def _check_suits_were_followed(
    names: Sequence[str], tricks: Sequence[Pile], hands: Sequence[Sequence[Card]]
) -> None:
    """A revoke is playing off suit, then later playing a card of the suit that was led."""
    for index, trick in enumerate(tricks):
        led = trick[0]
        for name, hand in zip(names, hands, strict=True):
            kept = [later for later in range(index, len(hand)) if hand[later].suit is led.suit]
            if kept and kept[0] != index:
                raise Refusal(
                    "revoke",
                    _(
                        "{name} did not follow suit in trick {trick}: they played {card} on "
                        "{led}, yet played {kept} in trick {later}. Check the dealer and the "
                        "order of the cards in those tricks."
                    ).format(
                        name=name,
                        trick=index + 1,
                        card=hand[index].in_words,
                        led=led.in_words,
                        kept=hand[kept[0]].in_words,
                        later=kept[0] + 1,
                    ),
                    trick=index + 1,
                    player=name,
                )
