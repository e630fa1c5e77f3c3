"""What someone enters for a round, and its way through the rules into a stored round."""

from collections.abc import Sequence
from dataclasses import dataclass

from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import sessions
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, listing
from papayoo_league.rules.cards import Suit, parse_card, parse_die
from papayoo_league.rules.rounds import Pile, ScoredRound, TypedScore, score_round
from papayoo_league.rules.sessions import progress
from papayoo_league.rules.tricks import TypedTrick, score_tricks
from papayoo_league.storage.models import Round, Session
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class Entry:
    """Scores, or a log of tricks, or that the round is annulled.

    `players` says whose each score is. Without it, the scores are in seat order.
    """

    players: Sequence[PlayerRef] = ()
    scores: Sequence[TypedScore] = ()
    tricks: Sequence[TypedTrick] | None = None
    annulled: bool = False
    papayoo: str | None = None
    dealer: PlayerRef | None = None

    def __post_init__(self) -> None:
        if bool(self.scores) + (self.tricks is not None) + self.annulled > 1:
            raise Refusal(
                "invalid_entry", _("Enter scores, or tricks, or annul the round: only one of them.")
            )
        if self.players and self.scores and len(self.players) != len(self.scores):
            raise Refusal("invalid_entry", _("Each player named needs one score."))

    @property
    def is_a_round(self) -> bool:
        """Whether it says how a round ended, and not only who dealt or what the die showed."""
        return bool(self.scores) or self.tricks is not None or self.annulled

    @property
    def is_empty(self) -> bool:
        return not (self.is_a_round or self.papayoo or self.dealer)

    @property
    def die(self) -> Suit | None:
        return None if self.papayoo is None else parse_die(self.papayoo)


def by_seat(tx: Transaction, session: Session, entry: Entry) -> dict[int, TypedScore]:
    """The scores of an entry that names its players."""
    seated = session.players
    seats = [
        seated.index(player) if player in seated else sessions.seat_of(tx, session, ref)
        for ref, player in zip(entry.players, roster.recognise(tx, entry.players), strict=True)
    ]
    return dict(zip(seats, entry.scores, strict=False))


def in_seat_order(tx: Transaction, session: Session, entry: Entry) -> Sequence[TypedScore]:
    scores = by_seat(tx, session, entry)
    if not scores:
        return entry.scores
    if absent := [name for seat, name in enumerate(session.names) if seat not in scores]:
        raise Refusal(
            "table_size",
            _("There is no score for {names}. Enter 0 for a player who took no points.").format(
                names=listing(absent)
            ),
            players=len(session.seats),
        )
    return [scores[seat] for seat in sorted(scores)]


def dealer_of(tx: Transaction, session: Session, entry: Entry, otherwise: int) -> int:
    return otherwise if entry.dealer is None else sessions.seat_of(tx, session, entry.dealer)


def score(
    tx: Transaction, session: Session, entry: Entry, dealer: int, number: int
) -> ScoredRound | None:
    """Check `entry` as round `number` of the session. An annulled round has no score."""
    scores = in_seat_order(tx, session, entry)
    if entry.annulled:
        return None
    if entry.tricks is not None:
        return score_tricks(session.names, entry.tricks, entry.die, dealer)
    earlier = [played.points for played in session.rounds[: number - 1]]
    running = progress(len(session.seats), earlier, None).totals
    return score_round(session.names, scores, entry.die, running)


def store(played: Round, scored: ScoredRound | None) -> None:
    """Keep all that was entered: the cards, the tricks, the die, and who took the rest."""
    played.points = played.die = played.piles = played.tricks = played.inferred_seat = None
    if scored:
        played.points = list(scored.points)
        played.die = scored.die.value if scored.die else None
        played.inferred_seat = scored.inferred_seat
        if scored.piles:
            played.piles = [None if pile is None else _written(pile) for pile in scored.piles]
        if scored.tricks:
            played.tricks = [_written(trick) for trick in scored.tricks]


def as_entered(played: Round) -> list[TypedScore]:
    """Each seat's cards where they were listed, and otherwise its points."""
    points = played.points or []
    piles = played.piles or [None] * len(points)
    return [taken if pile is None else pile for taken, pile in zip(points, piles, strict=True)]


def papayoo_seat(
    points: Sequence[int], die: str | None, piles: Sequence[list[str] | None]
) -> int | None:
    """Who took the Papayoo in a stored round, when its cards tell."""
    cards = tuple(None if pile is None else tuple(map(parse_card, pile)) for pile in piles)
    return ScoredRound(tuple(points), Suit(die) if die else None, cards).papayoo_seat


def _written(cards: Pile) -> list[str]:
    return [str(card) for card in cards]
