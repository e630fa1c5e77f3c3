"""Loading a list of people into a form."""

import io

import pytest

from papayoo_league.storage.files import uploads_of
from papayoo_league.storage.location import locate
from tests.support.lists import LISTS, SIX

ADD, CREATE, SEAT = "Add them", "Create the tournament", "Seat them"


@pytest.fixture
def admin(web):
    return web.visitor("admin")


def file(content):
    if isinstance(content, str):
        content = content.encode() if "\n" in content else (LISTS / content).read_bytes()
    return io.BytesIO(content), "list"


def box(page, button, name="names"):
    return page.form(button).fields.get(name, "").splitlines()


def names(cli):
    return [one["name"] for one in cli.json("player list")["items"]]


def test_a_tournament_is_created_with_a_list_that_was_shown_first(admin, cli):
    page = admin.get("/organiser/tournaments")
    page = admin.press(page, CREATE, name="Open", rotations=2, file=file("refunded.xls"))
    assert "Left out: Gaëlle Ubertin (Remboursé)." in page.text
    assert (box(page, CREATE), names(cli)) == (SIX[:5], [])
    assert "Entrants: 5." in admin.press(page, CREATE).text
    made = cli.json("tournament show Open")
    assert (made["rotations"], [one["name"] for one in made["players"]]) == (2, SIX[:5])
    assert uploads_of(locate(cli.db)) == []


def test_a_list_checks_people_in_once_a_stranger_is_taken_off_it(admin, cli):
    cli("tournament create Open --file", LISTS / "tickets.csv")
    page, button = admin.get("/organiser/tournaments/1"), "Check them in"
    page = admin.press(page, button, names="Zoé", file=file("refunded.csv"))
    assert (page.text.count("5 names were read"), box(page, "Enter them")) == (1, [])
    page = admin.press(page, button)
    assert (page.status >= 400, box(page, button)) == (True, ["Zoé", *SIX[:5]])
    assert "Checked in: 5 of 6." in admin.press(page, button, names="\n".join(SIX[:5])).text


def test_columns_are_chosen_then_changed_and_do_not_outlast_their_file(admin, cli):
    text = "Wie;Wat;Waar\nRoy;Ana;Lyon\nLee;Ben;Nice\n"
    page = admin.press(admin.get("/organiser/players"), ADD, names="Zoé", file=file(text))
    assert (page.status, "B · Wat" in page.text) == (422, True)
    page = admin.press(page, ADD, name_column="@C", headings="yes")
    assert box(page, ADD) == ["Zoé", "Lyon", "Nice"]
    page = admin.press(page, ADD, name_column="@A", first_name_column="@B")
    assert (box(page, ADD), names(cli)) == (["Zoé", "Ana Roy", "Ben Lee"], [])
    page = admin.press(page, ADD, file=file("Club;Ville;Nom\nAs;Pau;Cy\n"))
    admin.press(page, ADD)
    assert names(cli) == ["Cy", "Zoé"]


def test_each_repeated_name_is_asked_about_in_a_file_and_in_the_box(admin, cli):
    page = admin.press(admin.get("/organiser/players"), ADD, file=file("Ana\nBen\nAna\nBen\n"))
    assert "Ana is on lines 1 and 3." in page.text
    page = admin.press(admin.press(page, "Different people"), "The same person")
    assert box(page, ADD) == ["Ana", "Ben", "Ana (2)"]
    page = admin.press(page, ADD, names="Ana\nBen\nAna L.\nZoé\nzoe")
    admin.press(page, "The same person")
    assert names(cli) == ["Ana", "Ana L.", "Ben", "Zoé"]


def test_a_nights_list_ticks_its_players_and_leaves_newcomers_to_check(admin, cli):
    cli("player add Zoé", *SIX[:4])
    page = admin.press(admin.get("/organiser/seat"), SEAT, player=[1], file=file("tickets.ods"))
    assert sorted(page.form(SEAT).fields.getlist("player")) == ["2", "3", "4", "5"]
    assert box(page, SEAT, "others") == SIX[4:]
    assert "6 players are seated at 2 tables." in admin.press(page, SEAT).text


def test_the_export_of_players_comes_back_whole(admin, cli):
    cli("player add Sam Kim --guest")
    cli("player edit Sam --inactive --alias Sammy")
    before, exported = cli.json("player show Sam"), admin.client.get("/organiser/players.csv").data
    cli("player delete Sam --yes")
    admin.press(admin.press(admin.get("/organiser/players"), ADD, file=file(exported)), ADD)
    assert cli.json("player show Sammy") | {"id": before["id"]} == before


def test_accents_that_read_two_ways_are_shown_both_ways(admin, cli):
    data = "Lucía".encode("mac-roman")
    page = admin.press(admin.get("/organiser/players"), ADD, file=file(data))
    assert (page.status, "Luc’a Lucía" in page.text) == (422, True)
    assert box(admin.press(page, "Read it that way", encoding="mac-roman"), ADD) == ["Lucía"]


def test_a_file_that_is_no_list_is_let_go_and_what_was_typed_stays(admin, cli):
    page = admin.press(admin.get("/organiser/players"), ADD, names="Zoé", file=file(b"%PDF-1.7"))
    assert "This is a PDF file" in page.text
    admin.press(page, ADD)
    assert names(cli) == ["Zoé"]


def test_an_unclear_file_can_be_given_up(admin, cli):
    page = admin.press(admin.get("/organiser/players"), ADD, file=file("Roy;Ana\nLee;Ben\n"))
    assert admin.press(page, ADD, names="Zoé").status == 422
    admin.press(page, ADD, names="Zoé", without_file="on")
    assert names(cli) == ["Zoé"]


def test_a_later_export_shows_what_it_changes_and_asks(admin, cli):
    cli("tournament create Open --column Catégorie=group --file", LISTS / "registrations-first.csv")
    cli("tournament withdraw Open 'Dev Shah'")
    page, later = admin.get("/organiser/tournaments/1"), file("registrations-later.csv")
    page = admin.press(page, "Enter them", group_column="Catégorie", file=later)
    page = admin.press(page, "Enter them")
    assert "No longer coming, and so withdrawn: Ben Morel." in page.text
    assert "Entrants: 3." in admin.press(page, "Apply the changes").text
