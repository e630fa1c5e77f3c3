"""Role by action by state, through the API and through the pages.

The expectations are written out here, apart from the policy, so that loosening it fails.
"""

import shutil
from contextlib import closing

import pytest

from papayoo_league.app import create_app
from papayoo_league.club.access import sign_ins, tokens
from papayoo_league.club.competitions import draws, entrants, join_and_leave, knockouts, tournaments
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.people import players
from papayoo_league.club.play import (
    conflicts,
    corrections,
    penalties,
    rounds,
    sessions,
    table_links,
)
from papayoo_league.club.play.sessions import Plan
from papayoo_league.http.site import Site
from papayoo_league.presentation import access_words
from papayoo_league.storage.database import Database
from papayoo_league.web import visitors
from papayoo_league.web.table import round_forms
from tests.support.clubs import Clock, Club, entry
from tests.support.commands import PROJECT
from tests.support.pages import Page

ROLES = (None, "reader", "scorer", "admin")
STATES = ("open", "stale", "just over", "over", "corrected", "void", "final")
# The least role, in each of STATES. A dash is an action that makes no sense there, for anyone.
SESSION_ACTIONS = {
    "record": "  scorer scorer -      -     -     -     scorer",
    "undo": "    scorer scorer scorer admin admin -     scorer",
    "correct": " scorer scorer admin  admin admin -     scorer",
    "annul": "   scorer scorer admin  admin admin -     scorer",
    "swap": "    scorer scorer admin  admin admin -     scorer",
    "finish": "  scorer scorer admin  admin admin -     scorer",
    "leave": "   scorer scorer -      -     -     -     admin",
    "join": "    scorer scorer -      -     -     -     -",
    "replace": " scorer scorer admin  admin admin -     admin",
    "link": "    scorer scorer -      -     -     -     scorer",
    "edit": "    admin  admin  admin  admin admin admin admin",
    "reopen": "  admin  admin  admin  admin admin admin admin",
    "void": "    admin  admin  admin  admin admin admin admin",
    "penalise": "admin  admin  admin  admin admin -     admin",
}
BUTTONS = {
    "finish": "Finish the session",
    "leave": "Play on without them",
    "join": "Play on with them",
    "link": "Make a new link",
    "reopen": "Reopen the session",
    "void": "Void the session",
    "penalise": "Give the penalty",
}
NAMES = ("Ana", "Ben", "Chloé", "Dev", "Éloïse", "Farid", "Gus", "Hana")


class Stage:
    """One club in one state, of which each attempt gets a fresh copy."""

    def __init__(self, app, empty, folder):
        self.app, self.folder, self.clock = app, folder, Clock()
        self.club = Club(Database(shutil.copy(empty, folder / "set.db"), clock=self.clock))
        self.club.write(players.add_all, NAMES)
        self.tokens = {role: self.club.write(tokens.create, role, role).token for role in ROLES[1:]}
        self.cookies = {r: self.club.write(sign_ins.start, t) for r, t in self.tokens.items()}

    def tournament(self, **settings):
        self.club.write(tournaments.create, "Open", TournamentSettings(seed=1, **settings))
        self.club.write(entrants.add, 1, NAMES)

    def session(self, state):
        """A session of four with one round or more, in that state."""
        club = self.club
        if state == "final":
            self.tournament(rotations=1, rounds=1)
            club.write(draws.draw, 1)
            club.record("10 20 50 170", table=1)
            club.record("11 21 51 167", table=2)
            club.write(knockouts.final, 1, rounds=3)
            return club.record("62 0 148 40", table=1)
        ends = state in ("just over", "over", "corrected")
        club.write(sessions.start, NAMES[:4], Plan(rounds=1 if ends else 3))
        club.record("62 0 148 40", session_id=1)
        if state in ("stale", "over"):
            self.clock.wait(minutes=31)
        elif state == "corrected":
            club.write(corrections.correct, 1, 1, entry("0 62 148 40"))
        elif state == "void":
            club.write(sessions.void, 1)
        return club.read(sessions.show, 1)

    def attempt(self, send):
        """The answer to `send(client)`, and whether the club was changed."""
        copy = shutil.copy(self.folder / "set.db", self.folder / "tried.db")
        with closing(Database(copy, clock=self.clock)) as database:
            Site(database).attach(self.app)
            answer = send(self.app.test_client())
            after = Club(database)
            # A hand for a closed session is kept for the organiser, and must change no sheet.
            if after.read(conflicts.search):
                return answer, after.read(sessions.search) != self.club.read(sessions.search)
            return answer, after.revision() != self.club.revision()

    def api(self, role, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.tokens[role]}"} if role else {}
        return self.attempt(
            lambda client: client.open(f"/api/v1{path}", method=method, json=body, headers=headers)
        )

    def pages(self, role, path, form=None):
        def send(client):
            if role:
                client.set_cookie(visitors.COOKIE, self.cookies[role])
            if form is None:
                return client.get(path)
            csrf = visitors.form_token(self.cookies.get(role, ""))
            return client.post(
                path,
                data={"csrf": csrf, "confirmed": ["on_paper", "gone:back", "take_back"], **form},
            )

        return self.attempt(send)

    def check(self, least, door, *request):
        """Roles below `least` are refused and change nothing, and the others succeed."""
        for role in ROLES:
            answer, changed = door(role, *request)
            seen = answer.status_code
            if "sign-in" in (answer.location or ""):
                seen = 401
            if least != "-" and ROLES.index(role) >= ROLES.index(least):
                assert seen in (200, 201, 303), (role, request, answer.text)
            else:
                expected = (403, 409) if least == "-" and role in ROLES[2:] else (403,)
                assert seen in (expected if role else (401,)), (role, request, seen)
                assert not changed, (role, request)


@pytest.fixture(scope="module")
def app():
    return create_app(Database.in_memory(), language="en")


@pytest.fixture
def stage(app, empty_club_file, tmp_path):
    made = Stage(app, empty_club_file, tmp_path)
    yield made
    made.club.database.close()


def requests(sheet):
    """For each action, its request to the API, and its form if the pages have one."""
    seated = [seat.player_id for seat in sheet.seats]
    one, other, outsider = *seated[:2], min(set(range(1, 9)) - set(seated))
    scores, penalty = [1, 2, 47, 200], {"points": 20, "reason": "late"}
    seen = {"seats": round_forms.seats_of(sheet), "state": sheet.fingerprint}
    points = seen | {f"points-{p}": score for p, score in zip(seated, scores, strict=True)}
    return {
        "record": (
            ("POST", "/rounds", {"number": 2, "scores": scores}),
            ("/score", points | {"number": 2, "another": "yes"}),
        ),
        "undo": (("DELETE", "/rounds/1"), ("/score", seen | {"undo": "yes"})),
        "correct": (("PUT", "/rounds/1", {"scores": scores}), ("/rounds/1", points)),
        "annul": (("PUT", "/rounds/1", {"annulled": True}), ("/rounds/1", seen | {"annul": "yes"})),
        "swap": (("POST", "/swap", {"players": [one, other]}), None),
        "finish": (("POST", "/finish"), ("/finish", {})),
        "leave": (
            ("POST", "/leave", {"players": [one], "confirm": True}),
            ("/leave", {"player": one}),
        ),
        "join": (
            ("POST", "/join", {"players": [outsider], "confirm": True}),
            ("/join", {"name": NAMES[outsider - 1]}),
        ),
        "replace": (("POST", "/replace", {"wrong": one, "right": outsider}), None),
        "link": (("POST", "/link", {"renew": True}), ("/renew", {})),
        "edit": (("PATCH", "", {"friendly": True}), None),
        "reopen": (("POST", "/reopen"), ("/reopen", {})),
        "void": (("POST", "/void"), ("/void", {})),
        "penalise": (
            ("POST", "/penalties", penalty | {"player_id": one}),
            ("/penalise", seen | penalty | {"player": one}),
        ),
    }


def both_doors(stage, sheet, action, least):
    (method, path, *body), form = requests(sheet)[action]
    stage.check(least, stage.api, method, f"/sessions/{sheet.id}{path}", *body)
    if form:
        stage.check(least, stage.pages, f"/organiser/sessions/{sheet.id}{form[0]}", form[1])


def least_roles(state):
    return {action: row.split()[STATES.index(state)] for action, row in SESSION_ACTIONS.items()}


@pytest.mark.parametrize("state", STATES)
def test_each_action_on_a_session_needs_the_same_role_at_both_doors(stage, state):
    sheet = stage.session(state)
    for action, least in least_roles(state).items():
        both_doors(stage, sheet, action, least)


@pytest.mark.parametrize("state", STATES)
def test_a_scorer_is_offered_what_a_scorer_may_do_and_no_more(stage, state):
    path = f"/organiser/sessions/{stage.session(state).id}"
    page, pad = (Page(stage.pages("scorer", path + end)[0].text) for end in ("", "/score"))
    offered = {action for action, words in BUTTONS.items() if words in page.text}
    offered |= {"undo"} if "Remove round 1" in pad.text else set()
    offered |= {"correct"} if f"{path}/rounds/1" in page.links else set()
    allowed = {action for action, least in least_roles(state).items() if least == "scorer"}
    assert offered == allowed & {*BUTTONS, "undo", "correct"}


@pytest.mark.parametrize("action", ["leave", "join", "replace"])
def test_the_finals_seats_are_an_admins_before_it_begins_too(stage, action):
    final = stage.session("final")
    stage.club.write(rounds.undo, final.id)
    both_doors(stage, final, action, "admin")


@pytest.mark.parametrize(("state", "least"), [("open", "scorer"), ("final", "admin")])
def test_taking_back_a_change_of_players_needs_what_making_it_did(stage, state, least):
    sheet = stage.session(state)
    changed = stage.club.write(join_and_leave.leave, sheet.id, [sheet.seats[0].player_id])
    stage.check(least, stage.pages, f"/organiser/sessions/{changed.id}/restore", {})


@pytest.mark.parametrize(("played", "least"), [(1, "scorer"), (2, "admin")])
def test_an_exchange_is_judged_by_the_other_table_too(stage, played, least):
    stage.tournament(rounds=2)
    tables = stage.club.write(draws.draw, 1).rotations[0].tables
    for _round in range(played):
        stage.club.record("62 0 148 40", table=2, yes=True)
    wrong, right = (table.players[1].player_id for table in tables)
    body = {"wrong": wrong, "right": right, "confirm": True}
    stage.check(least, stage.api, "POST", "/sessions/1/replace", body)


def test_replacing_a_penalised_player_moves_the_penalty_so_it_is_an_admins(stage):
    sheet = stage.session("open")
    stage.club.write(penalties.give, 1, "Ana", 20, "late")
    both_doors(stage, sheet, "replace", "admin")
    stage.check("admin", stage.api, "DELETE", "/sessions/1/penalties/1")
    stage.check("admin", stage.pages, "/organiser/sessions/1/pardon", {"penalty": 1})


def test_a_scorer_records_final_totals_and_an_admin_changes_them(stage):
    totals = {f"points-{player}": 250 for player in (1, 2, 3, 4)}
    body, path = {"scores": [250] * 4}, "/sessions/1/totals"
    sheet = stage.club.write(sessions.start, NAMES[:4])
    stage.check("scorer", stage.api, "POST", path, body)
    stage.check("scorer", stage.pages, f"/organiser{path}", totals | {"state": sheet.fingerprint})
    sheet = stage.club.record("400 300 200 100", session_id=1, totals=True)
    stage.check("admin", stage.api, "PUT", path, body)
    stage.check("admin", stage.api, "DELETE", path)
    stage.check("admin", stage.pages, f"/organiser{path}", totals | {"state": sheet.fingerprint})


def test_a_tournaments_steps_are_an_admins_at_both_doors(stage):
    def step(button, path, body=None):
        stage.check("admin", stage.api, "POST", f"/tournaments/1/{path}", body)
        form = {"confirmed": ["finish", "take_back", "same_draw:same"]}
        stage.check("admin", stage.pages, f"/organiser/tournaments/1/{button}", form)
        desk = Page(stage.pages("scorer", "/organiser")[0].text)
        assert not [form for form in desk.forms if "/tournaments/" in form.action]

    stage.tournament(rotations=1, rounds=1)
    step("draw", "rotations")
    stage.club.write(draws.draw, 1)
    step("redraw", "rotations", {"redraw": True})
    step("cancel", "cancel")
    stage.club.record("10 20 50 170", table=1)
    stage.club.record("11 21 51 167", table=2)
    step("final", "final")
    step("finish", "finish")
    stage.club.write(tournaments.finish, 1)
    step("reopen", "reopen")


def test_a_scorer_runs_a_night_and_an_admin_the_curtain(stage):
    stage.check("scorer", stage.api, "POST", "/seatings", {"players": [1, 2, 3]})
    stage.check("scorer", stage.pages, "/organiser/seat", {"player": [1, 2, 3]})
    stage.check("scorer", stage.api, "POST", "/sessions", {"players": [1, 2, 3]})
    stage.check("scorer", stage.pages, "/organiser/start", {"name": list(NAMES[:3])})
    stage.check("scorer", stage.pages, "/organiser")
    stage.check("admin", stage.api, "PUT", "/curtain", {"hidden": True})
    stage.check("admin", stage.pages, "/organiser/curtain", {"hidden": "yes"})
    stage.check("admin", stage.pages, "/organiser/projector")


def test_syncing_and_a_nights_order_are_an_admins(stage):
    def upload(role, path):
        headers = {"Authorization": f"Bearer {stage.tokens[role]}"} if role else {}
        sent = {"data": (stage.folder / "set.db").read_bytes(), "content_type": "application/gzip"}
        return stage.attempt(lambda client: client.post(f"/api/v1{path}", headers=headers, **sent))

    stage.session("open")
    stage.check("admin", upload, "/sync")
    for path in ("/sync", "/sync/copy"):
        stage.check("admin", stage.api, "GET", path)
    stage.check("admin", stage.pages, "/organiser/sync")
    stage.check("admin", stage.api, "POST", "/sessions/1/move", {})
    stage.check("admin", stage.pages, "/organiser/sessions/1/move", {})


def test_a_hosted_server_calls_no_other(stage):
    for step in ("website", "now", "forget"):
        assert stage.pages("admin", f"/organiser/sync/{step}", {})[0].status_code == 404
    assert "token" not in Page(stage.pages("admin", "/organiser/sync")[0].text).text


def test_a_list_needs_the_role_that_its_names_would_need(stage):
    def upload(role, path, names="Ana\nBen\nZoé"):
        headers = {"Authorization": f"Bearer {stage.tokens[role]}"} if role else {}
        sent = {"data": names, "content_type": "text/csv", "headers": headers}
        return stage.attempt(lambda client: client.post(f"/api/v1{path}", **sent))

    stage.tournament()
    stage.check("scorer", upload, "/players/from-list")
    stage.check("scorer", upload, "/seatings/from-list")
    stage.check("admin", upload, "/tournaments/from-list?name=Cup")
    stage.check("admin", upload, "/tournaments/1/players/from-list")
    stage.check("admin", upload, "/tournaments/1/checked-in/from-list", NAMES[0])


@pytest.mark.parametrize(("minutes", "status"), [(29, 303), (31, 403)])
def test_a_table_link_undoes_for_half_an_hour_and_opens_nothing_else(stage, minutes, status):
    sheet = stage.session("open")
    link = stage.club.write(table_links.issue, 1).path
    stage.clock.wait(minutes=minutes)
    assert stage.pages(None, link, requests(sheet)["undo"][1][1])[0].status_code == status
    assert "/organiser" not in stage.pages(None, link)[0].text


def test_only_scorers_and_admins_see_pins_and_who_is_kept_apart(stage):
    stage.tournament()
    stage.club.write(entrants.pin, 1, "Ana", 2)
    stage.club.write(entrants.keep_apart, 1, "Ana", "Ben")
    stage.club.write(draws.draw, 1)
    Site(stage.club.database).attach(stage.app)
    ana = {
        "/tournaments": lambda found: found["items"][0]["players"][0],
        "/tournaments/1": lambda found: found["players"][0],
        "/tournaments/1/players": lambda found: found["items"][0],
    }
    # The admin reads first, so that a cache that ignored the role would give the game away.
    for role in reversed(ROLES):
        headers = {"Authorization": f"Bearer {stage.tokens[role]}"} if role else {}
        for path, pick in ana.items():
            shown = pick(stage.app.test_client().get(f"/api/v1{path}", headers=headers).json)
            expected = (2, [2]) if role in ("scorer", "admin") else (None, [])
            assert (shown["pinned_table"], shown["apart_from"]) == expected


def test_the_manuals_table_is_the_policys():
    assert access_words.table() in (PROJECT / "docs/roles.md").read_text("utf-8"), "make docs"
