"""An entry, which is what someone typed for a round: scoring it, and storing the result."""

from collections.abc import Sequence
from dataclasses import dataclass

from papayoo_league.club.access.policy import TABLE_LINK
from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import sessions
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, listing
from papayoo_league.rules.cards import Suit, parse_card, parse_die
from papayoo_league.rules.games import progress
from papayoo_league.rules.names import name_key, printable
from papayoo_league.rules.rounds import Pile, ScoredRound, TypedScore, score_round
from papayoo_league.rules.tricks import TypedTrick, score_tricks
from papayoo_league.storage.models import Player, Round, Session
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class Entry:
    """Scores, or a log of tricks, or that the round is annulled.

    `players` says whose each score is. Without it, they are for those at the table, clockwise.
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


def by_seat(tx: Transaction, players: Sequence[Player], entry: Entry) -> dict[int, TypedScore]:
    """The scores of an entry that names its players, each by its place among `players`."""
    seats = [
        players.index(player) if player in players else sessions.seat_of(tx, players, ref)
        for ref, player in zip(entry.players, roster.recognise(tx, entry.players), strict=True)
    ]
    return dict(zip(seats, entry.scores, strict=False))


def in_seat_order(tx: Transaction, players: Sequence[Player], entry: Entry) -> Sequence[TypedScore]:
    scores = by_seat(tx, players, entry)
    if not scores:
        return entry.scores
    if absent := [player.name for seat, player in enumerate(players) if seat not in scores]:
        raise no_score(absent, len(players))
    return [scores[seat] for seat in sorted(scores)]


def no_score(names: Sequence[str], players: int) -> Refusal:
    sentence = _("There is no score for {names}. Enter 0 for a player who took no points.")
    return Refusal("table_size", sentence.format(names=listing(names)), players=players)


def dealer_of(tx: Transaction, session: Session, played: Round, entry: Entry) -> int:
    if entry.dealer is None:
        return played.dealer
    return sessions.seat_of(tx, session.players_in(played.seats), entry.dealer)


def score(tx: Transaction, session: Session, played: Round, entry: Entry) -> ScoredRound | None:
    """Check `entry` as that round, among those who sat for it. An annulled one has no score."""
    players = session.players_in(played.seats)
    if tx.role == TABLE_LINK:
        _check_named_from_the_sheet(session, entry)
    names, scores = [player.name for player in players], in_seat_order(tx, players, entry)
    dealer = dealer_of(tx, session, played, entry)
    if entry.annulled:
        return None
    if entry.tricks is not None:
        return score_tricks(names, entry.tricks, entry.die, dealer)
    earlier = [one.line for one in session.lines if one.number < played.number]
    running = progress(len(session.seats), earlier).totals
    return score_round(names, scores, entry.die, [running[seat] for seat in played.seats])


def _check_named_from_the_sheet(session: Session, entry: Entry) -> None:
    """Another refusal, or a note on an alias, would tell a link's holder of other players."""
    shown = {
        ref for player in session.players for ref in (player, player.id, name_key(player.name))
    }
    for ref in (*entry.players, *filter(None, [entry.dealer])):
        if (name_key(ref) if isinstance(ref, str) else ref) not in shown:
            raise sessions.not_at_table(printable(str(ref)[:80]), session.names)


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
