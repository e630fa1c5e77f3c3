"""Each file is written on one line, with a bar between its rows."""

import pytest

from tests.spreadsheets.reading.support import (
    DAY,
    FIRST,
    SECOND,
    faults,
    notes,
    played,
    points_of,
    read,
)

D = "21/03/2025"
WIDE = "Date;Manche;Max;Mars;Jo"
R1, R2 = f"{D};1;88;91;71", f"{D};2;100;0;150"
PAD = "Max;88;100|Mars;91;0|Jo;71;150"
PAD_2 = "Max;40;33|Mars;98;65|Jo;112;105|Zoë;0;47"
LONG = f"{D};1;Max;88|{D};1;Mars;91|{D};1;Jo;71|{D};2;Max;100|{D};2;Mars;0|{D};2;Jo;150"
LONG_2 = (
    f"{D};1;Max;40|{D};1;Mars;98|{D};1;Jo;112|{D};1;Zoë;0|"
    f"{D};2;Max;33|{D};2;Mars;65|{D};2;Jo;105|{D};2;Zoë;47"
)


def file(rows):
    return rows.replace("|", "\n")


ONE_SESSION = {
    "decimal commas": f"{WIDE}|{D};1,00;88,00;91,00;71,00|{D};2,00;100,00;0,00;150,00",
    "negatives": f"{WIDE};Total|{D};1;-88;−91;-71;-250|;2;-100;0;-150;-250|;Total;-188;-91;-221",
    "negative running totals": f"{WIDE}|{D};1;-88;-91;-71|{D};2;-188;-91;-221",
    "dashes for the absent": f"{WIDE};Zoë;Al|{R1};-;abs|{R2};–;",
    "a sep line": f"sep=;|{WIDE}|{R1}|{R2}",
    "a title with commas": f"Club, Lyon, hiver, printemps|{WIDE}|{R1}|{R2}",
    "a title in several cells": f"Papayoo;Lyon;Hiver||{WIDE}|{R1}|{R2}",
    "known extras": f"Lieu;Table;{WIDE};Donneur;Gagnant;Contrôle;Notes|"
    f"Bar;1;{R1};Max;Jo;250;|Bar;1;{R2};Jo;Mars;250;bravo",
    "an unknown column of words": f"{WIDE};Apéro|{R1};chips|{R2};olives",
    "an unknown column of numbers": f"{WIDE};Bouteilles|{R1};2|{R2};3",
    "two unknown columns of numbers": f"{WIDE};Bouteilles;Pizzas|{R1};2;5|{R2};3;7",
    "an unknown name for the total": f"{WIDE};Preuve|{R1};250|{R2};250",
    "a running total for each player": f"{WIDE};Cumul Max;Mars total|{R1};88;91|{R2};188;91",
    "named rounds": f"{WIDE}|{D};Manche 1;88;91;71|{D};2e;100;0;150",
    "no round column": f"Date;Max;Mars;Jo|{D};88;91;71|{D};100;0;150",
    "running totals with no round column": f"Date;Max;Mars;Jo|{D};88;91;71|;188;91;221",
    "an unlabelled total row": f"{WIDE}|{R1}|{R2}|;;188;91;221",
    "no labels and no round column": f"Date;Max;Mars;Jo|{D};88;91;71|;100;0;150|;188;91;221",
    "running totals between the rounds": f"{WIDE}|{R1}|;Cumul;88;91;71|{R2}|;Cumul;188;91;221",
    "averages and places": f"{WIDE}|{R1}|{R2}|;Moyenne;94;45,5;110,5|Rang;;2;1;3|;Max;100;91;150",
    "places in seat order": f"{WIDE}|{R1}|{R2}|;Place;1;2;3",
    "a header repeated at a page break": f"{WIDE}|{R1}|{WIDE}|;2;100;0;150",
    "rounds ruled but never played": f"{WIDE};Total|{R1};250|{R2};250|;3;;;;0|;4;;;;0",
    "the latest round first": f"{WIDE}|{R2}|{R1}",
    "a blank round number": f"{WIDE}|{R1}|{D};;100;0;150",
    "a remark between rounds": f"{WIDE}|{R1}|Pause pizza|;2;100;0;150",
    "a date in the title": "Soirée du 21 mars 2025|Manche;Max;Mars;Jo|1;88;91;71|2;100;0;150",
    "a date in the corner": f"{D};Max;Mars;Jo|1;88;91;71|2;100;0;150|Total;188;91;221",
    "a date on a row of its own": f"{WIDE}|{D};;;;|;1;88;91;71|;2;100;0;150",
    "an empty corner": f"Date :;{D}|;Max;Mars;Jo|Manche 1;88;91;71|Manche 2;100;0;150",
    "players in the corner": f"{D}|Joueurs;Max;Mars;Jo;Total|M1;88;91;71;250|M2;100;0;150;250",
    "an unknown name for the date": f"Soirée;Donne;Max;Mars;Jo|{R1}|{R2}",
    "the year in the title only": f"Saison 2025|{WIDE}|21 mars;1;88;91;71|;2;100;0;150",
    "names under a merged heading": f"Date;Manche;Joueurs;;|;;Max;Mars;Jo|{R1}|{R2}",
    "points and running totals under each name": "Date;Manche;Max;;Mars;;Jo;|"
    f";;Points;Cumul;Points;Cumul;Points;Cumul|{D};1;88;88;91;91;71;71|;2;100;188;0;91;150;221",
    "units after the names": f"Date;N° de manche;Max (pts);Mars (pts);Jo (pts)|{R1}|{R2}",
    "standings at the side": f"{WIDE};;Joueur;Points|{R1};;Mars;91|{R2};;Max;188|;;;;;;Jo;221",
    "standings below": f"{WIDE}|{R1}|{R2}||Classement|Joueur;Total|Mars;91|Max;188|Jo;221",
    "untitled standings below": f"{WIDE}|{R1}|{R2}||Joueur;Total|Mars;91|Max;188|Jo;221",
    "a name and points for each seat": "Date;Joueur 1;Score 1;Joueur 2;Score 2;Joueur 3;Score 3|"
    f"{D};Max;88;Mars;91;Jo;71|{D};Jo;150;Max;100;Mars;0",
    "long": f"Date;N° manche;Nom du joueur;Points marqués|{LONG}",
    "long with cells written once": f"Date;Manche;Joueur;Score|{D};1;Max;88|;;Mars;91|;;Jo;71|"
    ";;Total;250|;2;Max;100|;;Mars;0|;;Jo;150|;;Total;250|Total;;;500",
    "long with no round column": "Date;Joueur;Points|"
    + LONG.replace(";1;", ";").replace(";2;", ";"),
    "long sorted by player": f"Date;Manche;Joueur;Points|{D};2;Max;100|{D};1;Max;88|{D};1;Mars;91|"
    f"{D};2;Mars;0|{D};1;Jo;71|{D};2;Jo;150",
    "long with running totals": "Date;Manche;Joueur;Cumul|"
    + LONG.replace(";100", ";188").replace("Mars;0", "Mars;91").replace(";150", ";221"),
    "long with an absent player": f"Date;Manche;Joueur;Points|{LONG}|{D};2;Zoë;-",
    "long with other spellings": "Date;Manche;Joueur;Points|" + LONG.replace("1;Max", "1; MAX"),
    "long with a remark in several cells": "Date;Manche;Joueur;Points|"
    + LONG.replace(";71|", ";71|Pluie;Al malade;Bo parti|"),
    "a session of games": f"Date;Session;Game;Max;Mars;Jo|{D};5;1;88;91;71|{D};5;2;100;0;150",
    "a session and a dashed date in the title": f"Partie 1 - 21-03-2025|Joueur;M1;M2|{PAD}",
    "stale standings below": f"{WIDE}|{R1}|{R2}||Joueur;Total|Mars;191|Max;338|Jo;221",
    "a pad with a total after each round": f"{D}|Joueur;M1;Total;M2;Total|"
    "Max;88;88;100;188|Mars;91;91;0;91|Jo;71;71;150;221",
    "long with penalties for points": f"Date;Manche;Joueur;Pénalités|{LONG}",
    "long with a number of points": f"Date;Numéro de manche;Prénom;Nb de points|{LONG}",
    "a pad": f"{D}|Joueur;Manche 1;Manche 2;Manche 3|{PAD}|Total;250;250;0",
    "a pad with bare numbers": f"{D}|Nom;1;2|{PAD}|;250;250",
    "a pad with an empty corner": f"{D}|;R1;R2|{PAD}|Donneur;Max;Jo",
    "a pad with rounds in the corner": f"{D}|Manche;1;2|{PAD}",
    "a pad of running totals": f"{D}|Player;1st round;2nd round|Max;88;188|Mars;91;91|Jo;71;221",
    "a pad with places": f"{D}|Rang;Joueur;M1;M2;Total|"
    "2;Max;88;100;188|1;Mars;91;0;91|3;Jo;71;150;221",
}

TWO_SESSIONS = {
    "stacked tables": f"{D}|Manche;Max;Mars;Jo|1;88;91;71|2;100;0;150|Total;188;91;221||"
    "Manche;Max;Mars;Jo;Zoë|1;40;98;112;0|2;33;65;105;47|Total;73;163;217;47",
    "new names over the same columns": f"{WIDE}|{R1}|{R2}||;;Max;Mars;Jo;Zoë|"
    ";1;40;98;112;0|;2;33;65;105;47",
    "two tables written turn about": f"{WIDE};Zoë|{R1}|;1;40;98;112;0|;2;100;0;150|;2;33;65;105;47",
    "sessions named in titles": f"{WIDE};Zoë|Partie 1|{R1}|{R2}|Partie 2|"
    ";1;40;98;112;0|;2;33;65;105;47",
    "running totals with no round column": f"Date;Max;Mars;Jo;Zoë|{D};88;91;71|;188;91;221|"
    ";40;98;112;0|;73;163;217;47",
    "stacked pads": f"Partie 1 du {D}|Joueur;M1;M2|{PAD}||Partie 2|Joueur;M1;M2|{PAD_2}",
    "pads under one header": f"{D}|Joueur;M1;M2|{PAD}|{PAD_2}",
    "pads in one row of columns": f"{D}|;Partie 1;;Partie 2|Joueur;M1;M2;M1;M2|"
    "Max;88;100;40;33|Mars;91;0;98;65|Jo;71;150;112;105|Zoë;;;0;47",
    "long with no session column": f"Date;Manche;Joueur;Points|{LONG}|{LONG_2}",
    "long with a table column": "Table;Date;Manche;Joueur;Points|"
    + "|".join([f"1;{r}" for r in LONG.split("|")] + [f"2;{r}" for r in LONG_2.split("|")]),
}

TOTALS = {
    "wide": f"Date;Max;Mars;Jo;Zoë;Total|{D};188;91;221;;500|{D};73;163;217;47;500|"
    "Total;261;254;438;47;1000",
    "wide with an unlabelled total": f"Date;Max;Mars;Jo;Zoë|{D};188;91;221|;73;163;217;47|"
    ";261;254;438;47",
    "wide with a counter": f"N°;Date;Max;Mars;Jo;Zoë|1;{D};188;91;221|2;{D};73;163;217;47",
    "wide with the number of rounds": f"Date;Manches;Max;Mars;Jo;Zoë|{D};2;188;91;221|"
    f"{D};2;73;163;217;47",
    "long": f"Date;Partie;Joueur;Total|{D};1;Max;188|;;Mars;91|;;Jo;221|"
    ";2;Max;73|;;Mars;163|;;Jo;217|;;Zoë;47",
    "a column for each session": f"{D}|Joueur;Partie 1;Partie 2;Total|Max;188;73;261|"
    "Mars;91;163;254|Jo;221;217;438|Zoë;;47;47",
    "a column for each date": f"Joueur;{D};{D}|Max;188;73|Mars;91;163|Jo;221;217|Zoë;-;47",
}

FAULTY = {
    "a blank in a labelled session": (
        f"Partie;{WIDE};Zoë|1;{D};1;40;98;112;0|1;{D};2;100;0;150;",
        [(3, "players_differ")],
    ),
    "a forgotten score": (
        f"{WIDE};Zoë|{D};1;40;98;112;0|{D};2;33;65;105;|{D};3;40;98;112;0",
        [(3, "players_differ")],
    ),
    "a blank in the long layout": (
        "Date;Manche;Joueur;Points|" + LONG.replace("Mars;0", "Mars;"),
        [(6, "unreadable_score")],
    ),
    "a blank on a pad": (
        f"{D}|Joueur;M1;M2|Max;40;100|Mars;98;0|Jo;112;150|Zoë;0;",
        [(3, "players_differ")],
    ),
    "a word and a fraction": (
        f"{WIDE}|{R1}|{D};2;100;zéro;150|{D};3;99,5;0,5;150",
        [(3, "unreadable_score"), (4, "unreadable_score")],
    ),
    "a repeated round": (f"{WIDE}|{R1}|{R2}|{R2}", [(4, "repeated_round")]),
    "a repeated row": (f"Date;Manche;Joueur;Points|{LONG}|{D};2;Jo;150", [(5, "duplicate_player")]),
    "a wrong total row": (f"{WIDE}|{R1}|{R2}|;Total;188;92;221", [(4, "total_mismatch")]),
    "a wrong unlabelled total": (f"{WIDE}|{R1}|{R2}|;;189;90;221", [(4, "total_mismatch")]),
    "a wrong total column": (f"{WIDE};Total|{R1};250|{R2};240", [(3, "total_mismatch")]),
    "a wrong total on a pad": (
        f"{D}|Joueur;M1;M2;Total|Max;88;100;188|Mars;91;0;19|Jo;71;150;221",
        [(4, "total_mismatch")],
    ),
    "a round of 500": (f"{WIDE}|{R1}|{R2}|{D};3;200;150;150", [(4, "wrong_total")]),
    "totals that miss a multiple": (f"Date;Max;Mars;Jo|{D};522;150;327", [(2, "wrong_total")]),
    "an impossible round": (f"{WIDE}|{D};1;248;1;1", [(2, "impossible_totals")]),
    "one negative score": (f"{WIDE}|{D};1;-10;110;150", [(2, "invalid_score")]),
    "two players": (f"{WIDE}|{R1}|{D};1;100;;150", [(3, "table_size")]),
    "a player twice": (f"{WIDE};MAX|{D};1;40;98;112;0", [(2, "duplicate_player")]),
    "no such date": (f"{WIDE}|31/02/2025;1;88;91;71", [(2, "unreadable_date")]),
    "a date with no year": (f"{WIDE}|21 mars;1;88;91;71", [(2, "unreadable_date")]),
    "a remark in place of names": (
        f"{WIDE}|{R1}|;;bravo;ouf;zut|{R2}",
        [(3, "unclear_heading")],
    ),
    "a summary that disagrees": (
        f"{WIDE}|{R1}|{R2}||Date;Max;Mars;Jo|{D};198;81;221",
        [(6, "total_mismatch")],
    ),
    "an odd session label": (f"Partie;{WIDE}|n/a;{R1}|1;{R2}", [(3, "unclear_session")]),
    "an earlier round's number again": (
        f"{WIDE}|{R1}|{R2}|{D};3;88;91;71|{R2}",
        [(5, "repeated_round")],
    ),
    "a guest's one miscount": (
        f"{WIDE};Zoë|{R1};0|{R2};7|{D};3;100;0;150;0",
        [(3, "wrong_total")],
    ),
}


@pytest.mark.parametrize("rows", ONE_SESSION.values(), ids=ONE_SESSION)
def test_one_session_reads_the_same_however_it_is_kept(rows):
    assert played(file(rows)) == [FIRST]


@pytest.mark.parametrize("rows", TWO_SESSIONS.values(), ids=TWO_SESSIONS)
def test_two_sessions_of_a_night_are_told_apart(rows):
    assert played(file(rows)) == [FIRST, SECOND]


@pytest.mark.parametrize("rows", TOTALS.values(), ids=TOTALS)
def test_final_totals_get_no_invented_rounds(rows):
    sessions = read(file(rows)).sessions
    assert [[(line.points, line.totals_of) for line in s.lines] for s in sessions] == [
        [((188, 91, 221), 2)],
        [((73, 163, 217, 47), 2)],
    ]


@pytest.mark.parametrize(("rows", "expected"), FAULTY.values(), ids=FAULTY)
def test_a_fault_is_reported_on_its_line(rows, expected):
    assert faults(file(rows)) == expected


def test_the_same_players_start_again_when_the_round_number_does():
    assert played(file(f"{WIDE}|{R1}|{R2}|{R1}|{R2}")) == [FIRST, FIRST]


def test_session_labels_may_start_again_each_date():
    rows = f"Partie;{WIDE}|1;{R1}|1;{R2}|1;28/03/2025;1;88;91;71|2;28/03/2025;1;100;0;150"
    found = [(s.date.day, s.label, s.line, len(s.lines)) for s in read(file(rows)).sessions]
    assert found == [(21, "1", 2, 2), (28, "1", 4, 1), (28, "2", 5, 1)]


def test_the_highest_score_of_a_round_is_not_a_player_called_max():
    rows = f"Date;Manche;Al;Mars;Jo;Max;Min|{R1};91;71|{R2};150;0|{D};3;100;110;40;110;40"
    assert played(file(rows))[0][1] == ("Al", "Mars", "Jo")


def test_a_player_with_no_points_all_night_stays_a_player():
    assert played(file(f"{WIDE};Zoë|{R1};0|{R2};0"))[0][1] == ("Max", "Mars", "Jo", "Zoë")


def test_whatever_is_passed_over_or_assumed_is_told():
    told = notes(file(f"{WIDE};Lieu;Pizzas|{R1};Bar;2|{D};3;100;0;150;Bar;3|;Moyenne;94;45;110"))
    assert "Columns were ignored: Lieu and Pizzas." in told
    assert "no scores were ignored: line 4." in told
    assert "number is skipped, and no round was added for it: line 3." in told


def test_a_change_of_players_in_mid_count_starts_a_session_and_is_told():
    rows = file(f"{WIDE};Zoë|{R1}|{D};2;33;65;105;47")
    assert [len(players) for _date, players, _rounds in played(rows)] == [3, 4]
    assert "(a blank is not read as 0): line 3." in notes(rows)


def test_a_running_total_after_an_unreadable_one_is_not_guessed():
    rows = f"{WIDE}|{R1}|;2;188;91;221|;3;276;182;292|;4;376;?;442|;5;464;273;513"
    (session,) = read(file(rows), annul_faulty=True).sessions
    assert points_of(session) == ((88, 91, 71), (100, 0, 150), (88, 91, 71), None, None)


def test_an_export_comes_back_with_every_kind_of_session():
    rows = (
        "\ufeffdate;session;round;player;points;status;friendly;annulled;rounds;weight|"
        "D;7;1;'=1+1;88;open;yes;;;|D;7;1;Total;91;open;yes;;;|D;7;1;''-x;71;open;yes;;;|"
        "D;7;2;'=1+1;;open;yes;yes;;|D;7;2;Total;;open;yes;yes;;|D;7;2;''-x;;open;yes;yes;;|"
        "D;8;;'t Jo;88;void;;;1;|D;8;;Joueur;91;void;;;1;|D;8;;12;71;void;;;1;|"
        "D;9;;Al;522;finished;;;4;4 of 5|D;9;;Bo;150;finished;;;4;4 of 5|"
        "D;9;;Cy;328;finished;;;4;4 of 5|"
        "D;10;1;Al;;finished;;yes;;|D;10;1;Bo;;finished;;yes;;|D;10;1;Cy;;finished;;yes;;"
    )
    sessions = read(file(rows).replace("D;", f"{DAY};")).sessions
    assert [
        (s.players, points_of(s), s.lines[0].totals_of, s.status, s.friendly, s.weight)
        for s in sessions
    ] == [
        (("=1+1", "Total", "'-x"), ((88, 91, 71), None), None, "open", True, None),
        (("'t Jo", "Joueur", "12"), (88, 91, 71), 1, "void", False, None),
        (("Al", "Bo", "Cy"), (522, 150, 328), 4, "finished", False, (4, 5)),
        (("Al", "Bo", "Cy"), (None,), None, "finished", False, None),
    ]


def test_a_first_row_of_ones_is_not_a_pads_header():
    rows = f"Date;Partie;Manche;Joueur;Points|{D};1;1;Max;1|{D};1;1;Mars;99|{D};1;1;Jo;150"
    assert played(file(rows)) == [(DAY, FIRST[1], ((1, 99, 150),))]


def test_sessions_written_with_the_latest_round_first_end_at_round_one():
    assert played(file(f"{WIDE}|{R2}|{R1}|{R2}|{R1}")) == [FIRST, FIRST]


def test_a_total_with_a_date_of_its_own_is_a_session():
    sessions = read(file(f"{WIDE}|{R1}|{R2}|28/03/2025;Total;522;150;328")).sessions
    assert [session.lines[0].totals_of for session in sessions] == [None, 4]
    assert points_of(sessions[1]) == (522, 150, 328)


def test_a_round_may_be_struck_out_in_words():
    (session,) = read(file(f"{WIDE}|{R1}|;2;annulée|;3;100;0;150")).sessions
    assert points_of(session) == ((88, 91, 71), None, (100, 0, 150))


def test_initials_are_names():
    assert played(file(f"Date;N°;A;B;N|{R1}"))[0][1] == ("A", "B", "N")
