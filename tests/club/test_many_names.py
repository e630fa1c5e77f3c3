"""A long list of names asks what a short one does, in as few queries."""

import pytest
from sqlalchemy import event

from papayoo_league.club.competitions import entrants, nights, tournaments
from papayoo_league.club.people import merges, players, roster
from papayoo_league.spreadsheets.name_lists.people import Person
from papayoo_league.transfers import member_lists
from papayoo_league.web import forms
from tests.support.clubs import asked


def enter_and_check_in(tx, names):
    made = tournaments.create(tx, f"Open of {len(names)}")
    member_lists.enter(tx, made.id, [Person(name, group="Juniors") for name in names])
    entrants.check_in(tx, made.id, names)


def add_a_file(tx, names):
    member_lists.add(tx, [Person(name, aliases=(f"Little {name}",)) for name in names])


def seat_from_the_page(tx, names):
    forms.confirm_newcomers(tx, names)
    nights.seat(tx, [player.id for player in roster.admit(tx, names)])


USES = [nights.seat, seat_from_the_page, players.add_all, add_a_file, enter_and_check_in]


def numbered(first, count):
    return [f"Visitor {number}" for number in range(first, first + count)]


@pytest.mark.parametrize("use", USES)
def test_more_names_take_no_more_queries(club, use):
    def queries(tx, names):
        run = []
        event.listen(tx.connection(), "before_cursor_execute", lambda *sent: run.append(sent[2]))
        use(tx, names)
        return sum(statement.startswith("SELECT") for statement in run)

    club.write(use, numbered(0, 4))
    assert club.write(queries, numbered(100, 8)) >= club.write(queries, numbered(200, 40)) > 0


@pytest.mark.parametrize("use", USES)
def test_a_slip_at_the_end_of_a_list_is_asked_about(club, use):
    club.write(players.add_all, ["Éloïse", "Héloïse", "Zoë"], yes=True)
    with asked("new_player:Eloisse") as caught:
        club.write(use, [*numbered(0, 39), "Eloisse"])
    assert caught.value.facts["suggestions"] == ["Éloïse", "Héloïse"]


def test_a_name_that_was_confirmed_leaves_the_next_question(club):
    def seat(tx):
        tx.answers.confirmed.add("new_player:Eloisse")
        nights.seat(tx, ["Eloisse", "Ben", "Zoey"])

    club.write(players.add_all, ["Éloïse", "Zoë"])
    with asked("new_player:Zoey"):
        club.write(seat)


def test_ids_and_names_mix_and_a_merged_id_leads_on(club):
    ana, ben, twin = club.write(players.add_all, ["Ana", "Ben", "Zoë"])
    club.write(merges.merge, twin.id, ana.id, yes=True)
    found = club.read(lambda tx: [p.id for p in roster.find_each(tx, ["ben", twin.id, ben.id])])
    assert found == [ben.id, ana.id, ben.id]
