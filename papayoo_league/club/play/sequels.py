"""Taking back a change of players, and making it again."""

from papayoo_league.club import history
from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import changes, games, waiting_penalties
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage.models import Session
from papayoo_league.storage.transaction import Transaction


def confirm_reopening(tx: Transaction, session: Session) -> None:
    """Ask if another session took over. One that has played nothing yet gives way."""
    _check_no_other_part_is_playing(tx, session)
    if sequel := games.sequel(tx, session):
        tx.answers.confirm(
            "continued",
            _("Session {id} would be reopened, though session {sequel} took over from it.").format(
                id=session.id, sequel=sequel.id
            ),
            button=_("Reopen the session"),
            session_id=sequel.id,
        )
        if not sequel.progress.dealt:
            give_way(tx, sequel, session)


def _check_no_other_part_is_playing(tx: Transaction, session: Session) -> None:
    for part in games.parts(tx, session):
        if (
            part is not session
            and part.status in UNFINISHED
            and (part.rounds or part.id < session.id)
        ):
            raise went_on(session, part)


def give_way(tx: Transaction, sequel: Session, before: Session) -> None:
    """Take back the change of players that started an unplayed sequel."""
    drop(tx, sequel, before)
    bring_back(tx, sequel)
    tx.note(_("The change of players was taken back."))


def bring_back(tx: Transaction, sequel: Session) -> None:
    """Whoever went home as this session began is in their tournament again."""
    tournament = sequel.rotation.tournament if sequel.rotation else None
    for entrant in tournament.entrants if tournament else ():
        if tournament and entrant.gone_before == sequel.id:
            entrant.withdrawn, entrant.gone_before = False, None
            who = {"name": tournament.name, "player_id": entrant.player_id}
            history.log(
                tx, "entrant_changed", who | {"withdrawn": True}, who | {"withdrawn": False}
            )


def take_over_again(tx: Transaction, session: Session, before: Session) -> None:
    """A void sequel counts again only if the game still stands where it took over."""
    unfinished = before.status in UNFINISHED
    moved_on = before.remaining != session.length.planned and (
        unfinished or not session.progress.dealt
    )
    if games.sequel(tx, before) or moved_on:
        raise went_on(session, games.sequel(tx, before) or before)
    if unfinished:
        with changes.changing(tx, before, Action.FINISH, "session_finished"):
            before.status = Status.FINISHED
        sentence = _("Session {id} is finished. Session {sequel} plays the rest of it.")
        tx.note(sentence.format(id=before.id, sequel=session.id))


def went_on(session: Session, other: Session) -> Conflict:
    sentence = _("The game of session {id} has gone on in session {other}. Change that one.")
    detail, hint = (
        sentence.format(id=session.id, other=other.id),
        _("Any round can still be corrected or annulled."),
    )
    return Conflict("game_went_on", detail, session_id=other.id, hints=[hint])


def hand_back_penalties(tx: Transaction, before: Session) -> None:
    """Penalties set aside from an unplayed sequel stay in its game, where their players played."""
    if before.status != Status.VOID:
        with changes.changing(tx, before, Action.TAKE_BACK_SEATS, "penalty_given"):
            waiting_penalties.claim(tx, before)


def drop(tx: Transaction, sequel: Session, before: Session) -> None:
    """Void a sequel in which nothing was played."""
    with changes.changing(tx, sequel, Action.TAKE_BACK_SEATS, "session_voided"):
        sequel.status = Status.VOID
        waiting_penalties.set_aside(tx, sequel)
    hand_back_penalties(tx, before)
