"""The club's players: adding them, and putting their names right."""

from collections.abc import Callable
from functools import partial

from flask import Response

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import deleting_players
from papayoo_league.club.people import anonymising, merges, players, roster
from papayoo_league.http import files
from papayoo_league.http.bodies import PlayerChangesBody
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.spreadsheets import writing
from papayoo_league.spreadsheets.name_lists.people import MARKS, Person
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import member_lists
from papayoo_league.web import forms, visitors
from papayoo_league.web.organiser.name_lists import ListForm
from papayoo_league.web.rendering import Page

blueprint = forms.Routes("players", __name__, url_prefix="/organiser")

PLAYERS = "organiser/players"


@blueprint.page("/players", Action.ADD_PLAYER)
def overview(tx: Transaction) -> Page:
    facts = {"players": players.search(tx), "duplicates": merges.likely_duplicates(tx)}
    return Page("organiser/players.html", _("Players"), facts)


@blueprint.post("/players")
def add_players() -> Response:
    def add(tx: Transaction, people: list[Person]) -> str:
        guest = forms.text("as") == "guests"
        if len(people) > 1 or forms.text("upload"):
            member_lists.add(tx, people, guest=guest)
        else:
            players.add(tx, people[0].name, guest=guest)
        return PLAYERS

    return ListForm(Action.ADD_PLAYER, overview, MARKS).act(add)


@blueprint.get("/players.csv")
def download() -> Response:
    role = visitors.admit(site().revision(), Action.ADD_PLAYER)
    with site().database.reading(role) as tx:
        data = writing.to_csv(member_lists.export(tx), writing.usual_delimiter())
    return files.download(data, "text/csv; charset=utf-8", "players.csv")


@blueprint.page("/players/<int:player_id>", Action.EDIT_PLAYERS)
def show(tx: Transaction, player_id: int) -> Page:
    player = roster.get(tx, player_id)
    card = players.card(tx, player)
    facts = {
        "player": card,
        "players": [
            one for one in players.search(tx) if one.id != player.id and not one.anonymised
        ],
        "version": forms.version(card),
        "has_results": deleting_players.has_results(tx, player),
        "merged": [(one.id, one.name) for one in merges.duplicates_of(tx, player)],
    }
    return Page("organiser/player.html", player.name, facts)


def _edit(tx: Transaction, player_id: int) -> int:
    before, name, aliases = players.show(tx, player_id), forms.text("name"), forms.lines("aliases")
    forms.confirm_unchanged(tx, before)
    # Only what this form changed, so that an alias added from another screen stays.
    shown = forms.lines("aliases_were")
    body = forms.load(
        PlayerChangesBody,
        name=None if name == before.name else name,
        guest=forms.ticked("guest"),
        active=not forms.ticked("inactive"),
        add_aliases=[alias for alias in aliases if alias not in shown],
        remove_aliases=[a for a in shown if a not in aliases and a in before.aliases and a != name],
    )
    return players.edit(tx, player_id, **body).id


def _merge(tx: Transaction, player_id: int) -> int:
    seen = merges.preview(tx, player_id, forms.text("into") or forms.picked("kept"))
    names = {"one": seen.duplicate.name, "other": seen.kept.name}
    counts = {"moved": seen.sessions, "kept": seen.kept_sessions, "entries": seen.tournaments}
    tx.answers.confirm(
        f"merge:{seen.kept.id}",
        _("{one} will become another name for {other}.").format(**names),
        button=_("Merge into {other}").format(**names),
        hints=[
            _("Sessions that move: {moved}. {other} has {kept} already.").format(**names, **counts),
            _("Tournament entries that move: {entries}.").format(**counts),
            _("Standings and ratings are worked out again. The merge can be undone."),
        ],
    )
    return merges.merge(tx, player_id, seen.kept.id).id


def _tell_apart(tx: Transaction, player_id: int) -> None:
    merges.tell_apart(tx, player_id, forms.picked("other"))


def _delete(tx: Transaction, player_id: int) -> None:
    gone = deleting_players.delete_player(tx, player_id)
    forms.confirm_deleting(tx, _("{name} will be removed for good."), gone.name)


# Each returns the player whose page comes next, or None for the list.
_BUTTONS: dict[str, Callable[[Transaction, int], int | None]] = {
    "edit": _edit,
    "merge": _merge,
    "unmerge": lambda tx, _id: merges.unmerge(tx, forms.picked("duplicate")).id,
    "distinct": _tell_apart,
    "anonymise": lambda tx, id: anonymising.anonymise(tx, id).id,
    "delete": _delete,
}


@blueprint.post(f"/players/<int:player_id>/<any({', '.join(_BUTTONS)}):button>")
def press(player_id: int, button: str) -> Response:
    def change(tx: Transaction) -> str:
        shown = _BUTTONS[button](tx, player_id)
        return f"{PLAYERS}/{shown}" if shown else PLAYERS

    return forms.act(Action.EDIT_PLAYERS, change, partial(show, player_id=player_id))
