import random

import pytest

from papayoo_league.club.play import penalties
from papayoo_league.club.play.entries import Entry
from papayoo_league.transfers import verifying
from tests.support.clubs import refused
from tests.support.play import play_round


@pytest.fixture
def played(club):
    names, deal = ["Ana", "Ben", "Chloé"], play_round(random.Random(1), 3)
    club.record(Entry(names, tricks=deal.tricks, papayoo=deal.die))
    club.record("Ana=P20+papayoo Ben=0 Chloé=rest")
    club.record("Ana=62 Ben=0 Chloé=188")
    club.record(Entry(annulled=True))
    club.write(penalties.give, 1, "Ben", 10, "late")
    club.record("Ana=400 Ben=300 Dev=300", totals=True, yes=True)
    return club


def tamper(club, statement):
    with club.database.engine.begin() as connection:
        connection.exec_driver_sql(statement)


def findings(club, code, **options):
    with refused(code) as caught:
        club.write(verifying.verify, **options)
    return [(one["code"], one["round"]) for one in caught.value.facts["differences"]]


def test_a_club_that_only_the_program_wrote_passes(played):
    assert played.read(verifying.verify) == verifying.Verified(2, 4, 6, rebuilt=0)


@pytest.mark.parametrize("engine", ["sqlite"])
@pytest.mark.parametrize(
    ("statement", "finding"),
    [
        ("UPDATE rounds SET points = '[62,1,188]' WHERE number = 3", ("wrong_total", 3)),
        ("UPDATE rounds SET points = '[248,1,1]' WHERE number = 3", ("impossible_totals", 3)),
        (
            "UPDATE rounds SET points = '[62,0,188]' WHERE session_id = 1 AND number = 1",
            ("cards_differ", 1),
        ),
        ("UPDATE rounds SET points = '[62,0,188]' WHERE number = 2", ("wrong_total", 2)),
        ("UPDATE rounds SET points = '[62,' WHERE number = 3", ("unreadable_record", 3)),
        ("UPDATE rounds SET points = '[62,188]' WHERE number = 3", ("unreadable_record", 3)),
        ("UPDATE rounds SET dealer = 7 WHERE number = 3", ("unknown_dealer", 3)),
        ("DELETE FROM rounds WHERE number = 2", ("missing_round", None)),
        ("DELETE FROM seats WHERE session_id = 2 AND position = 0", ("missing_seat", None)),
        ("UPDATE sessions SET seated = '[0,1]' WHERE id = 2", ("table_size", None)),
        ("UPDATE rounds SET seats = '[0,1,3]' WHERE number = 3", ("unreadable_record", 3)),
        ("UPDATE rounds SET seats = '[0,1,1]' WHERE number = 3", ("duplicate_player", 3)),
        ("UPDATE rounds SET points = '[400,300,301]' WHERE totals_of > 1", ("wrong_total", 1)),
        ("UPDATE penalties SET player_id = 4", ("stray_penalty", None)),
        ("UPDATE players SET name = 'Zoë' WHERE id = 1", ("unlisted_name", None)),
    ],
)
def test_a_faulty_record_is_named_and_not_rebuilt_on(played, statement, finding):
    tamper(played, statement)
    assert findings(played, "invalid_records", rebuild=True) == [finding]


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("UPDATE results SET rating = rating + 0.000001 WHERE player_id = 4", "wrong_result"),
        ("DELETE FROM results WHERE player_id = 4", "missing_result"),
        ("UPDATE sessions SET status = 'void' WHERE id = 2", "stray_result"),
    ],
)
def test_a_wrong_figure_is_reported_and_can_be_rebuilt(played, statement, code):
    tamper(played, statement)
    assert set(findings(played, "wrong_figures")) == {(code, None)}
    assert played.write(verifying.verify, rebuild=True).rebuilt > 0
    assert played.read(verifying.verify).rebuilt == 0
