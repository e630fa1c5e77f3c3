"""Telling the user why a command was refused."""

from papayoo_league.confirmations import ON_PAPER
from papayoo_league.errors import NeedsConfirmation, Refusal
from papayoo_league.i18n import N_, _
from papayoo_league.rules.names import printable

from . import output
from .framework import settings

# Refusals speak of the club's records in any setting. These add what to type here.
_ADVICE = {
    "needs_confirmation": N_("To take it as typed, add --yes."),
    ON_PAPER: N_("Add --totals with those totals, or --yes if it has not."),
    "papayoo_needed": N_("Add --papayoo with spades, hearts, diamonds or clubs."),
    "ambiguous_session": N_("Add --session with one of these numbers."),
    "no_live_session": N_(
        "Add --session ID. To start one: papayoo-league record Ana=62 Ben=0 Chloé=188"
    ),
    "plan_conflict": N_("Add --new, or see: papayoo-league session edit --help"),
    "rounds_needed": N_("Add --rounds with that number."),
    "faulty_sheet": N_(
        "Correct the file. To annul faulty rounds and take the rest, add --annul-faulty."
    ),
    "insecure_url": N_("To send it all the same, add --insecure."),
    "token_needed": N_("Add --token, or set PAPAYOO_TOKEN."),
    "wrong_figures": N_("To put them right: papayoo-league verify --rebuild"),
    "tournament_finished": N_('To do so: papayoo-league tournament reopen "{tournament}"'),
    "tables_out": N_("To take back a draw that was not played: papayoo-league tournament cancel"),
    "session_closed": N_("To do so: papayoo-league session reopen {session_id}"),
    "league_closed": N_('To do so: papayoo-league league reopen "{league}"'),
}


def explain(refusal: Refusal) -> None:
    output.tell(printable(refusal.detail), *(f"  - {printable(hint)}" for hint in refusal.hints))


def report(refusal: Refusal) -> None:
    """Tell the user why the command was refused."""
    explain(refusal)
    advice = _ADVICE.get(refusal.facts.get("question", "")) or _ADVICE.get(refusal.code)
    if isinstance(refusal, NeedsConfirmation) and (choices := refusal.facts.get("choices")):
        output.tell(_("Add one of these. --yes takes the first."))
        output.tell(*output.facts([(f"  --answer {key}", choices[key]) for key in choices]))
    elif advice and refusal.facts.get("can_reopen", True):
        output.tell(_(advice).format(**refusal.facts))
    if settings().json:
        output.show_json(refusal.as_problem())
