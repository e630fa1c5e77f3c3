"""`--file`, for the commands that take a list of people."""

from pathlib import Path

import pexpect
import pytest

from tests.support.commands import PROGRAM, Cli
from tests.support.lists import LISTS, SIX

TWICE = "Nom;Email\nAna;a@example.org\nBen;b@example.org\nana;c@example.org\n"


def players(cli):
    items = cli.json("player list")["items"]
    return [{key: value for key, value in one.items() if key != "id"} for one in items]


def names(cli):
    return [one["name"] for one in players(cli)]


@pytest.mark.parametrize("command", ["player add", "seat", "tournament create Open"])
def test_each_command_takes_the_participants_and_stores_nothing_else(cli, command):
    said = cli(f"{command} --file", LISTS / "attendees.csv").stderr
    assert "Left out: Gaëlle Ubertin (Not Attending)." in said
    assert "Columns were ignored: “Order #”, “Order Date” and “Email”." in said
    assert names(cli) == SIX[:5]
    assert b"example.org" not in Path(cli.db).read_bytes()


def test_members_are_matched_when_they_enter_and_check_in(cli):
    assert len(cli.json("player add --file", LISTS / "members.csv")["items"]) == 6
    cli("tournament create Open")
    cli("tournament add Open --file", LISTS / "entrants.xlsx")
    field = cli.json("tournament check-in Open --file", LISTS / "refunded.xls")["players"]
    assert [one["checked_in"] for one in field] == [True] * 5 + [False]
    assert [(one["name"].title(), one["guest"]) for one in players(cli)] == [
        (name, False) for name in SIX
    ]


def test_an_unclear_list_is_refused_even_with_yes_until_its_columns_are_named(cli):
    text = "Qui;Équipe\nAna;Lyon\nBen;Nice\n"
    result = cli.run("tournament create Open --yes --file -", stdin=text)
    assert result.exit_code == 1
    assert "A: Qui\n  - B: Équipe\n  - Give each one’s heading with --column" in result.stderr
    assert names(cli) == []
    made = cli.json(
        "tournament create Open --file - --column qui --column equipe=group", stdin=text
    )
    assert [(one["name"], one["groups"]) for one in made["players"]] == [
        ("Ana", ["Lyon"]),
        ("Ben", ["Nice"]),
    ]
    assert cli.run("seat Ana Ben Cy --column Qui").exit_code == 2


@pytest.mark.parametrize(
    ("text", "columns", "expected"),
    [
        ("Nom;Prénom;Nom;Prénom\nRoy;Ana;Roy;Paul", "--column @B --column @A", ["Ana Roy"]),
        ("Name,Child\nAna Roy,Léo", "--column Name", ["Ana Roy"]),
        ("Nom;Prénom à afficher\nRoy;Ana", "--column Nom", ["Roy"]),
        ("Participants\nRoy, Ana\nLee, Ben", "--column @A", ["Lee", "Roy"]),
    ],
)
def test_a_script_is_refused_an_unclear_list_until_it_states_the_columns(
    cli, text, columns, expected
):
    refused = cli.problem("player add --file -", stdin=text)
    assert (refused["code"], refused["option"]) == ("unknown_layout", "column")
    assert "--column" in refused["hints"][-1]
    cli(f"player add --file - {columns}", stdin=text)
    assert names(cli) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("--repeated once", ["Ana", "Ben"]), ("--yes", ["Ana", "Ana (2)", "Ben"])],
)
def test_a_repeated_name_is_a_question_and_the_list_can_be_loaded_again(cli, answer, expected):
    asked = cli.problem("player add --file -", stdin=TWICE)
    assert (asked["code"], asked["lines"]) == ("needs_confirmation", [2, 4])
    cli("player add Ana")
    for _time in range(2):
        cli(f"player add --file - {answer}", stdin=TWICE)
        assert names(cli) == expected


def test_a_terminal_is_asked_for_the_columns_and_about_a_repeat(cli, tmp_path):
    (tmp_path / "list.csv").write_text("Wie;Wat\nRoy;Ana\nLee;Ben\nRoy;Ana\n")
    arguments = ["--db", cli.db, "player", "add", "--file", str(tmp_path / "list.csv")]
    child = pexpect.spawn(PROGRAM, arguments, encoding="utf-8", timeout=60)
    child.delaybeforesend = None
    exchanges = [
        ("B: Wat", "z"),
        ("Type only letters", "b and a"),
        ("headings?", "y"),
        ("2. The same", "2"),
    ]
    for prompt, reply in exchanges:
        child.expect_exact(prompt)
        child.sendline(reply)
    child.expect(pexpect.EOF)
    assert names(cli) == ["Ana Roy", "Ben Lee"]


def test_a_stated_encoding_is_used(cli):
    cli("player add --file - --encoding mac-roman", stdin="Ångström".encode("mac-roman"))
    assert names(cli) == ["Ångström"]


@pytest.mark.parametrize(
    ("options", "file"),
    [("", "a.csv"), ("", "a.xlsx"), ("--readable --lang fr", "a.csv"), ("--readable", "a.xlsx")],
)
def test_the_export_of_players_comes_back_whole(cli, tmp_path, options, file):
    odd = [
        "=1+1",
        "#1",
        "Total",
        "Nom",
        "1. Zed",
        "z@example.org",
        "Yan (annulé)",
        'O"Neil, Jo',
        "7",
    ]
    cli("player add --yes Ana Anna --", *odd)
    cli("player add Sam --guest")
    cli("player edit Ana --inactive --alias 'A / B' --alias Nana --alias @na")
    cli(f"export players {options} -o", tmp_path / file)
    other = Cli(tmp_path / "other.db")
    other("player add --file", tmp_path / file)
    assert players(other) == players(cli)


def test_a_player_who_is_there_stays_as_they_are_and_keeps_their_name(cli):
    cli("player add Ana Bibi")
    text = "name,guest,active,aliases\nAna,true,false,Nana\nZoé,true,true,Bibi / Zaza\n"
    said = cli("player add --file -", stdin=text).stderr
    assert "Zoé does not get the alias Bibi, which stands for Bibi." in said
    shown = [(one["guest"], one["active"], one["aliases"]) for one in players(cli)]
    assert shown == [(False, True, []), (False, True, []), (True, True, ["Zaza"])]


def field(cli):
    found = cli.json("tournament show Open")["players"]
    return {one["name"].split()[0]: one["groups"] for one in found if not one["withdrawn"]}


def test_a_later_export_is_compared_with_the_field(cli):
    add = "tournament add Open --group-column Catégorie --file"
    cli("tournament create Open")
    cli(add, LISTS / "registrations-first.csv")
    cli("tournament withdraw Open 'Dev Shah'")
    cli("tournament group Open Famille 'Ana Roux' 'Eva Blanc'")
    asked = cli.problem(add, LISTS / "registrations-later.csv")
    assert (asked["code"], asked["new"]) == ("needs_confirmation", [])
    assert (asked["cancelled"], asked["moved"]) == (["Ben Morel"], ["Ana Roux"])
    assert "In another group: Ana Roux (Junior → Senior)." in asked["hints"]
    said = cli(add, LISTS / "registrations-later.csv", "--yes").stderr
    assert "Still withdrawn, though on the list: Dev Shah." in said
    expected = {"Ana": ["Famille", "Senior"], "Chloé": ["Senior"], "Eva": ["Famille", "Junior"]}
    assert field(cli) == expected
    cli(add, LISTS / "registrations-later.csv")
    assert field(cli) == expected
    cli("tournament add Open 'Dev Shah' --file", LISTS / "registrations-later.csv")
    assert "Dev" in field(cli)


def test_a_later_list_that_only_adds_people_names_them_unasked(cli):
    cli("tournament create Open Ana Ben")
    said = cli("tournament add Open --file -", stdin="Ana\nEve").stderr
    assert "New: Eve." in said
    assert "Not on the list, and still entered: Ben." in said


def test_the_last_of_a_category_leaves_it(cli):
    rows = "Nom;Cat\nAna;{}\nBen;Senior"
    cli("tournament create Open --column Cat=group --file -", stdin=rows.format("Junior"))
    cli("tournament add Open --yes --group-column Cat --file -", stdin=rows.format("Senior"))
    assert field(cli) == {"Ana": ["Senior"], "Ben": ["Senior"]}


@pytest.mark.parametrize("command", ["seat", "tournament create Open"])
def test_the_sheets_are_sorted_by_the_lists_own_surnames(cli, tmp_path, command):
    cli(f"{command} --file", LISTS / "two-first-names.csv")
    if command != "seat":
        cli("tournament draw Open")
    cli("tournament sheets --by-surname -o", tmp_path / "sheets.html")
    page = (tmp_path / "sheets.html").read_text(encoding="utf-8")
    listed = ["Allard, Marie Claire", "Aubry, Jean Marc", "Blanc, Eva", "Noël, Paul"]
    assert sorted(listed, key=page.index) == listed


def test_an_odd_name_is_asked_about_only_while_it_is_new(cli):
    data = "LŽon".encode("cp1252")
    assert cli.problem("player add --file -", stdin=data)["code"] == "ambiguous_encoding"
    cli("player add --file - --encoding windows-1252", stdin=data)
    cli("player add --file -", stdin=data)


def test_checking_in_from_a_file_does_not_bring_back_someone_who_withdrew(cli, tmp_path):
    (file := tmp_path / "list.csv").write_text("Name\nAnn\nBob\nCy\nDi\n")
    cli("tournament create Open --file", file)
    cli("tournament withdraw Open Di")
    told = cli("tournament check-in Open --file", file).stderr
    assert ("Still withdrawn, though on the list: Di" in told, "3 of 3" in told) == (True, True)
    assert "4 of 4" in cli("tournament check-in Open Di").stderr
