"""Random legal play, written apart from the product's rules so that it can check them."""

from dataclasses import dataclass

NAMES = ["Ana", "Ben", "Chloé", "Dev", "Éloïse", "Farid", "Gus", "Hana"]
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


@dataclass
class Deal:
    die: str
    tricks: list
    piles: list
    scoring_piles: list
    points: list


def written(card):
    suit, rank = card
    return f"P{rank}" if suit == "P" else f"{rank}{suit}"


def play_round(rng, players, dealer=0):
    deck = [(suit, rank) for suit in SUITS for rank in range(2 if players > 6 else 1, 11)]
    deck += [("P", rank) for rank in range(1, 21)]
    rng.shuffle(deck)
    hands = [deck[seat::players] for seat in range(players)]
    die = rng.choice(list(SUITS))
    tricks, piles, leader = [], [[] for _ in hands], dealer
    while hands[0]:
        trick = []
        for turn in range(players):
            hand = hands[(leader + turn) % players]
            following = [card for card in hand if trick and card[0] == trick[0][0]]
            trick.append(rng.choice(following or hand))
            hand.remove(trick[-1])
        best = max(range(players), key=lambda turn: (trick[turn][0] == trick[0][0], trick[turn][1]))
        leader = (leader + best) % players
        piles[leader] += trick
        tricks.append([written(card) for card in trick])

    def cost(card):
        return card[1] if card[0] == "P" else 40 * (card == (die, 7))

    return Deal(
        SUITS[die],
        tricks,
        [[written(card) for card in pile] for pile in piles],
        [[written(card) for card in pile if cost(card)] for pile in piles],
        [sum(map(cost, pile)) for pile in piles],
    )
