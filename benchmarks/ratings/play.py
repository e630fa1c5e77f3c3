"""Legal rounds of Papayoo between bots.

A bot's skill, from 0 to 1, is how often it makes the careful choice instead of a random legal
one. Nothing here knows the rating's model: the points come from the cards.
"""

from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from random import Random

from papayoo_league.rules.limits import cards_to_pass, tricks_in_round

PAYOO = 4  # The ordinary suits are 0 to 3.
Card = tuple[int, int]  # suit, number
Hand = list[list[int]]  # the numbers held in each suit, lowest first


def play_round(skills: Sequence[float], dealer: int, rng: Random) -> tuple[int, ...]:
    """Each seat's points."""
    hands = deal_and_pass(skills, rng)
    papayoo = (rng.randrange(4), 7)
    points = [0] * len(skills)
    for taker, trick in play_tricks(hands, skills, dealer, papayoo, rng):
        points[taker] += _cost(trick, papayoo)
    return tuple(points)


def deal_and_pass(skills: Sequence[float], rng: Random) -> list[Hand]:
    players = len(skills)
    lowest = 2 if players >= 7 else 1
    deck = [(suit, number) for suit in range(4) for number in range(lowest, 11)]
    deck += [(PAYOO, number) for number in range(1, 21)]
    rng.shuffle(deck)
    hands: list[Hand] = [[[] for _ in range(5)] for _ in skills]
    for seat, skill in enumerate(skills):
        dealt = sorted(deck[seat::players], key=_danger)
        for _ in range(cards_to_pass(players)):
            suit, number = dealt.pop(-1 if rng.random() < skill else rng.randrange(len(dealt)))
            insort(hands[(seat + 1) % players][suit], number)
        for suit, number in dealt:
            insort(hands[seat][suit], number)
    return hands


def play_tricks(
    hands: list[Hand], skills: Sequence[float], leader: int, papayoo: Card, rng: Random
) -> Iterator[tuple[int, list[Card]]]:
    """Each trick's taker, and its cards in play order."""
    players = len(hands)
    for _ in range(tricks_in_round(players)):
        trick: list[Card] = []
        led, top, taker = -1, 0, leader
        for turn in range(players):
            seat = (leader + turn) % players
            hand = hands[seat]
            careful = rng.random() < skills[seat]
            if trick and hand[led]:
                if careful:
                    card = _follow(hand[led], top, trick, turn == players - 1, papayoo)
                else:
                    card = (led, rng.choice(hand[led]))
            elif careful:
                card = _discard(hand, papayoo) if trick else _lead(hand, papayoo)
            else:
                card = rng.choice([(suit, n) for suit, held in enumerate(hand) for n in held])
            suit, number = card
            hand[suit].remove(number)
            if not trick:
                led = suit
            if suit == led and number > top:
                top, taker = number, seat
            trick.append(card)
        yield taker, trick
        leader = taker


def _cost(trick: list[Card], papayoo: Card) -> int:
    return sum([number for suit, number in trick if suit == PAYOO]) + 40 * (papayoo in trick)


def _danger(card: Card) -> float:
    """How likely a card is to take a trick, on the ordinary suits' scale of 1 to 10."""
    suit, number = card
    return number * 0.55 if suit == PAYOO else number


def _lead(hand: Hand, papayoo: Card) -> Card:
    lowest = [(suit, held[0]) for suit, held in enumerate(hand) if held]
    return min(lowest, key=lambda card: _danger(card) + 10 * (card == papayoo))


def _follow(held: list[int], top: int, trick: list[Card], last: bool, papayoo: Card) -> Card:
    led = trick[0][0]
    if led == papayoo[0] and top > 7 and 7 in held:
        return papayoo
    if under := bisect_left(held, top):
        return led, held[under - 1]
    # The trick cannot be ducked. The last to play takes it anyway, so sheds a high card.
    safe = [number for number in held if (led, number) != papayoo] or held
    return led, safe[-1] if last and led != PAYOO else safe[0]


def _discard(hand: Hand, papayoo: Card) -> Card:
    if 7 in hand[papayoo[0]]:
        return papayoo
    return max([(suit, held[-1]) for suit, held in enumerate(hand) if held], key=_danger)
