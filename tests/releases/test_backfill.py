"""What release 1.0.0 did not store is filled in by a migration."""

import sqlite3
from contextlib import closing


def as_1_0_0_left_it(cli):
    leagues = (
        "groups_public categories weekdays scale members divisions team_best min_nights presence "
        "best_nights team_score promotions"
    )
    with closing(sqlite3.connect(cli.db)) as line:
        line.executescript("".join(f"ALTER TABLE leagues DROP {one};" for one in leagues.split()))
        line.executescript(
            "ALTER TABLE club DROP changed_from; ALTER TABLE club DROP earlier_revision;"
            "UPDATE rotations SET terms = NULL; UPDATE sessions SET cut_short_from = NULL;"
            "ALTER TABLE tournaments DROP groups_public; ALTER TABLE club DROP findable;"
            "DROP TABLE anonymisings;"
            "ALTER TABLE players DROP COLUMN first_names;"
            "ALTER TABLE entrants DROP walked_in; ALTER TABLE tournaments DROP categories;"
            "ALTER TABLE tournaments DROP team_score; ALTER TABLE tournaments DROP team_best;"
            "ALTER TABLE club DROP curtain; CREATE TABLE curtains (night DATE, revealed INTEGER);"
            "UPDATE alembic_version SET version_num = '0012'"
        )


def test_a_seating_is_drawn_again_with_its_length(cli):
    cli("seat Ana Ben Chloé --until 300 --friendly")
    as_1_0_0_left_it(cli)
    cli("seat Ana Ben Chloé Dev --redraw")
    sheet = cli.json("session show")
    assert (sheet["until"], sheet["friendly"]) == (300, True)


def test_reopening_a_tournament_resumes_only_the_tables_that_its_finish_ended(cli):
    cli("tournament create Open A1 B2 C3 D4 E5 F6 G7 H8 I9 --table-size 3 --yes")
    cli("tournament draw Open")
    cli("record --table 1 62 0 188")
    cli("session void 3")
    cli("tournament finish Open --yes")
    as_1_0_0_left_it(cli)
    tables = cli.json("tournament reopen Open")["drawn"][0]["tables"]
    assert [table["status"] for table in tables] == ["open", "planned", "void"]
