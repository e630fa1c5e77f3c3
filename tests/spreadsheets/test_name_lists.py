"""Lists of people. The names are made up, and the shapes follow those of real exports.

tickets.ods and refunded.xls are the CSV files of the same names, saved by LibreOffice.
"""

import io
import json
import random
import re

import pytest
from openpyxl import Workbook

from papayoo_league.confirmations import Answers
from papayoo_league.errors import NeedsConfirmation, Refusal
from papayoo_league.spreadsheets.name_lists.people import MARKS, Choices, Meaning, Person, each_once
from papayoo_league.spreadsheets.name_lists.reader import read_list
from tests.support.lists import LISTS, SIX

BOTH = ["Ana Roy", "Éloi Le Goff"]
ROWS = [
    {"F": "Ana", "L": "Roy", "W": "Ana Roy", "P": "Paul", "M": "a@example.org", "N": "1"},
    {"F": "Éloi", "L": "Le Goff", "W": "Éloi Le Goff", "P": "Pia", "M": "e@example.org", "N": "2"},
]


def table(header, row):
    """In `row`: First name, Last name, Whole name, someone else (P), Mail and Number."""
    lines = (re.sub(r"\b[FLWPMN]\b", lambda m, one=one: one[m[0]], row) for one in ROWS)
    return "\n".join([header, *lines])


def read(content, takes=(), **choices):
    data = content.encode() if isinstance(content, str) else content
    return read_list(data, Choices(**choices), takes)


def names(content, **choices):
    return [person.name for person in read(content, **choices).people]


def refusal(content, **choices):
    with pytest.raises(Refusal) as raised:
        read(content, **choices)
    return raised.value


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append([int(c) if c.isdecimal() else c or None for c in line.split(";")])
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "file", ["tickets.csv", "tickets.ods", "form-answers.csv", "entrants.xlsx"]
)
def test_a_sample_gives_its_six_participants(file):
    # The workbook has its surnames in capitals, and names stay as they are written.
    assert [name.title() for name in names((LISTS / file).read_bytes())] == SIX


@pytest.mark.parametrize(
    ("file", "why"),
    [
        ("refunded.csv", "Remboursé"),
        ("refunded.xls", "Remboursé"),
        ("attendees.csv", "Not Attending"),
    ],
)
def test_a_sample_leaves_out_whoever_is_not_coming_and_says_why(file, why):
    found = read((LISTS / file).read_bytes())
    assert [person.name for person in found.people] == SIX[:5]
    assert found.notes[0] == f"Left out: Gaëlle Ubertin ({why})."


def test_a_bg_stats_file_gives_those_who_played_papayoo():
    log = json.loads((LISTS.parent / "samples/night.bgsplay").read_bytes())
    log["players"] += [{"id": 4, "name": "Dev"}, {"id": 5, "name": "Guest", "isAnonymous": True}]
    [play] = log["plays"]
    other_game = play | {"gameRefId": 2, "playerScores": [{"playerRefId": 4}]}
    log["plays"] += [other_game, play | {"playerScores": [{"playerRefId": n} for n in (5, 1)]}]
    assert names(json.dumps(log)) == ["Ana", "Ben", "Cy"]


def test_ignored_columns_are_named_and_nothing_of_them_is_kept():
    found = read((LISTS / "tickets.csv").read_bytes(), takes=list(Meaning))
    assert found.notes[0] == "Names were read from “Prénom participant” and “Nom participant”."
    assert "“Nom payeur”, “Prénom payeur”, “Email payeur”" in found.notes[1]
    assert "example.org" not in repr(found)


SHAPES = [
    # Ticket offices.
    ("Nom payeur;Prénom payeur;Nom adhérent;Prénom adhérent;Montant", "P;P;L;F;5,00"),
    ("Nom acheteur;Prénom acheteur;Nom;Prénom;Nom du tarif", "P;P;L;F;Plein"),
    ("Nom;Prénom;Nom du participant;Prénom du participant", "P;P;L;F"),
    ("Nom;Prénom;Nom du participant", "P;P;W"),
    ("#;Billet;Prénom #1204;Nom #1205;Nom de l'acheteur;Payé", "N;Tournoi;F;L;P;Oui"),
    ("N° commande;Nom;Prénom", "#10N;L;F"),
    (
        "Event name,Buyer first name,Buyer last name,Attendee first name,Attendee last name",
        "P,P,P,F,L",
    ),
    ("Ticket Name,Ticket Holder Name,Purchaser Name,Checked in", "P,W,P,No"),
    ("billing_first_name,billing_last_name,firstName,lastName", "P,P,F,L"),
    ("Acheteur;;Participant;\nNom;Prénom;Nom;Prénom", "P;P;L;F"),
    ("ID du Contact;Nom;Prénom;Nom de naissance;Statut;Nom de la structure", "N;L;F;P;Adhérent;P"),
    # Forms.
    ("Horodateur,Nom d'utilisateur,Quel est votre prénom ?,Quel est votre nom ?", "N,M,F,L"),
    ("Timestamp,What's your name?,Your team name,Your partner's name", "N,W,P,P"),
    ("Timestamp,Your first and last name *,Name of your club", "N,W,P"),
    ("Horodateur,Nom (tel qu’il sera affiché au classement),Nom du club", "N,W,P"),
    ("Horodateur,Merci de nous donner votre nom et votre prénom,Adresse e-mail", "N,W,M"),
    ("Horodateur,Comment vous appelez-vous ?,Nom de la personne à prévenir (urgence)", "N,W,P"),
    ("Votre nom (celui de la personne qui règle),Nom du joueur", "P,W"),
    ("Q1 - Nom,Q2 - Prénom", "L,F"),
    ("Name (First),Name (Last),Email", "F,L,M"),
    ("ID,Start time,Completion time,Email,Name,Your name", "N,N,N,M,P,W"),
    ("ID,Start time,Completion time,Email,Name,Club", "N,N,N,M,W,Lyon"),
    (
        "ID;Heure de début;Heure de fin;Adresse de messagerie;Nom;Nom1;Prénom",
        "N;N;N;anonymous;;L;F",
    ),
    ("ID;Heure de début;Heure de fin;Adresse de messagerie;Nom;Nom2;Prénom", "N;N;N;M;P;L;F"),
    (
        '"Tournoi, 2026"\t""\n"Détails de la soumission"\t""\n'
        '"Séquentiel"\t"Brouillon"\t"Nom d\'utilisateur"\t"Nom"\t"Prénom"',
        '"N"\t"0"\t""\t"L"\t"F"',
    ),
    ("Nom du parent;Nom de l'enfant", "P;W"),
    ("Parent's name,Child's first name,Child's last name", "P,F,L"),
    ("Nom;Prénom;Nom de l'enfant inscrit", "P;P;W"),
    ("Nom;Prénom;Nom du candidat", "P;P;W"),
    ("Nom;Prénom;Enfant;Enfants;Nom de l'enfant", "L;F;oui;deux;"),
    # Made by hand.
    ("Tournoi de Noël\nSalle des fêtes de Brest\nSamedi 14 mars à 20 h", "W"),
    ("Le 1er mars 2026", "W - 06 12 34 56 78"),
    (",vendredi 6 mars", "W,Oui"),
    ("Nom et prénom;Tél.", "W;06 12 34 56 78"),
    ("NOM Prénom", "W"),
    ("Nom / Prénom du joueur(se);Club", "W;Lyon"),
    ("Prénom(s);NOM D'USAGE;Pseudo", "F;L;P"),
    ("Name;Surname", "F;L"),
    ("Name;First name;Last name", "W;F;L"),
    ("Prénom;Nom", "F;W"),
    ("Full name;First name", "W;F"),
    ("Player;Name", "N;W"),
    ("Inscrit;Nom;Rôle", "oui;W;Joueur"),
    ("Participants;;\nN°;Nom;Prénom", "N;L;F"),
    ("Tournoi de Papayoo, 14 mars, salle A\nLieu :;Lyon\n\nNom;Prénom;Prix", "L;F;5,00"),
    ("Nom|Prénom", "L|F"),
    ("Pseudo", "W"),
    ("Liste des inscrits", "- W"),
    ("Open de Lyon 2026\n", "N. W"),
    ("Qui vient samedi ?", "W <M>"),
    ("", "N;W;M;06 12 34 56 78;oui"),
]


@pytest.mark.parametrize(("header", "row"), SHAPES)
def test_the_participant_is_found_unasked(header, row):
    assert names(table(header, row)) == BOTH


@pytest.mark.parametrize(("header", "row"), [one for one in SHAPES if ";" in one[1]])
def test_a_workbook_reads_as_its_text(header, row):
    assert names(workbook(Liste=table(header, row))) == BOTH


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana, Ben, No, 7", ["Ana", "Ben", "No", "7"]),
        ("Player 1\nPlayer 2\nGuest", ["Player 1", "Player 2", "Guest"]),
        ("Name 1\nName 2", ["Name 1", "Name 2"]),
        ("Ana\nKid\nEnfant\nBen", ["Ana", "Kid", "Enfant", "Ben"]),
        ("Tarif;Joueur\nEnfant;Ana\nAdulte;Ben", ["Ana", "Ben"]),
        ("Player\n1\n2", ["1", "2"]),
        ("1,Ana\n2,Ben\nCy,3\n", ["Ana", "Ben", "Cy"]),
        ("# Name, and then a club\nAna\n# Ben\nX\n🙂", ["Ana", "X", "🙂"]),
        ("Nom;Prénom\nRoy;Ana\n#Roy;Ben\n;Cy\nLee", ["Ana Roy", "Cy", "Lee"]),
        ("Nom;Prénom\nMartin;Martin", ["Martin Martin"]),
        ('sep=;\nName\n"Roy, Ana"\nA|B', ["Roy, Ana", "A|B"]),
        ('"Bibi" Roy\nAna (Lyon)\nAnnulé Dupont', ["Bibi Roy", "Ana (Lyon)", "Annulé Dupont"]),
        ("Name,Player\nAna,Aa\nBen,Bb", ["Ana", "Ben"]),
        ("Nom;Prénom;Nom de joueur\nRoy;Ana;Aa", ["Ana Roy"]),
        ("Prénom;Nom du chien\nAna;Rex", ["Ana"]),
        ("Adhérent;Contact name;Votre nom sur BGA;Nom\nà jour;Bob;aa;Ana", ["Ana"]),
        ("Nom;Prénom\nNo;Li", ["Li No"]),
        ("Remarque,Joueur\nPseudo,Ana\n,Ben", ["Ana", "Ben"]),
        ("Joueur;Prénom\nRoy;Ana", ["Ana Roy"]),
        ("Samedi\nInscrits\nAna\nBen", ["Ana", "Ben"]),
        ("Samedi;;\nN°;Joueurs;Club\n1;Ana;Lyon", ["Ana"]),
        ("Nom;Payé;Assurance annulation\nAna;non;oui", ["Ana"]),
        ('Name,Note\nAna,"Hello,\nyes, well, 2"\nBen,', ["Ana", "Ben"]),
    ],
)
def test_what_the_first_release_read_is_still_read_unasked(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Nom;Prénom\nRoy;Ana\nNom;Prénom\nLe Goff;Éloi\nTotal;2",
        "N°;Nom\n1;Ana Roy\n2;Éloi Le Goff\n3;\nTotal;2",
        "Ana Roy\nMembres\nÉloi Le Goff\n-----\n2 inscrits",
        "N°;Nom\n#DIV/0!;Ana Roy\n2;Éloi Le Goff\n#3;Cy",
        "Commande;Nom\n#101;Ana Roy\n#102;Éloi Le Goff\nTotal;2",
        "Inscrits\nAna Roy, Éloi Le Goff,\n",
        "Ana Roy\nÉloi Le Goff\nMerci d'être à l'heure\nContact : Jo 06 01 02 03 04",
    ],
)
def test_titles_counts_and_repeated_headings_are_nobody(text):
    assert names(text) == BOTH


@pytest.mark.parametrize(
    ("heading", "kept", "gone"),
    [
        ("Statut de la commande", "Validé", "Remboursement en cours"),
        ("État", "Non remboursé", "ANNULÉE par l'organisateur"),
        ("Status", "Checked In", "Canceled"),
        ("Order Type", "Free Order", "Refunded"),
        ("Inscription", "Confirmée", "Liste d'attente"),
        ("Supprimé", "Non", "Oui"),
        ("Remboursé ?", "", "x"),
        ("Date d'annulation", "", "03/10/2026"),
        ("Cancelled", "FALSE", "TRUE"),
        ("Serez-vous présent(e) ?", "Oui", "Non, désolé"),
        ("Participez-vous au tournoi du 14 mars ?", "Oui", "Non"),
        ("RSVP", "Yes", "No"),
        ("Présent(e) ?", "oui", "non"),
        ("Présence", "✔️", "❌"),
        ("Remarque", "prévenir si annulé", "s'est désisté le 3/10"),
        ("", "", "annulé, malade"),
    ],
)
def test_a_cancellation_is_known_however_it_is_written(heading, kept, gone):
    found = read(f"Nom;{heading}\nAna;{kept}\nBen;{gone}")
    assert [person.name for person in found.people] == ["Ana"]
    assert re.fullmatch(rf"Left out: Ben \(.*{gone}\)\.", found.notes[0])


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Participez-vous au repas ?", "Non"),
        ("Statut du repas", "Annulé"),
        ("J'accepte les conditions d'annulation", "Oui"),
        ("Billet", "Tournoi (annulation possible)"),
        ("Montant remboursé", "0,00"),
    ],
)
def test_what_is_not_about_the_entry_leaves_nobody_out(heading, cell):
    assert names(f"Nom;{heading}\nAna;{cell}") == ["Ana"]


def test_an_rsvp_is_read():
    assert names((LISTS / "rsvp.tsv").read_bytes()) == ["Ana Roux", "Dev Shah", "Eva Blanc"]


def test_a_polls_ticks_are_read_and_its_times_are_nobody():
    data = (LISTS / "date-poll.csv").read_bytes()
    assert names(data, columns=["@A", "@B=status"]) == ["Ana", "Dev", "Eva"]
    assert (
        "Kept, but worth checking: Eva (no answer)."
        in read(data, columns=["@A", "@C=status"]).notes
    )


def test_parents_beside_children_are_a_question():
    assert refusal((LISTS / "parents-and-children.csv").read_bytes()).facts["option"] == "column"


def test_those_under_a_title_such_as_waiting_list_are_left_out():
    found = read("Ana\n\nListe d'attente :\nBen\nDésistements\nCy\nInvités\nDev")
    assert [person.name for person in found.people] == ["Ana", "Dev"]
    assert found.notes[0] == "Left out: Ben (Liste d'attente) and Cy (Désistements)."
    assert names("Statut;Nom\nAnnulé;\nValidé;Ana") == ["Ana"]


def test_whoever_is_in_doubt_is_kept_and_named():
    found = read(
        "Nom;Statut;Montant remboursé\nAna;Partiellement remboursé\nBen;En attente\n;Validé\n"
        "Cy (annulé)\nDev;Validé;5,00"
    )
    assert [person.name for person in found.people] == ["Ana", "Ben", "Dev"]
    assert found.notes == [
        "Left out: Cy (annulé).",
        "Kept, but worth checking: Ana (Partiellement remboursé), Ben (En attente) and "
        "Dev (Montant remboursé: 5,00).",
        "Lines with no name were left out: 4.",
    ]


@pytest.mark.parametrize(
    ("header", "row", "columns"),
    [
        ("Nom payeur;Prénom payeur;Email", "L;F;M", ["prenom payeur", "NOM PAYEUR"]),
        ("Nom du souscripteur", "W", ["@a"]),
        ("Nom;Prénom;Nom de l'enfant", "P;P;W", ["Nom de l'enfant"]),
        ("Votre nom;Prénom de l'élève;Nom de l'élève", "P;F;L", ["@B", "@C"]),
        ("Nom;Nom de votre enfant (s'il joue)", "P;W", ["@B"]),
        ("Nom;Prénom;Enfant", "P;P;W", ["Enfant"]),
        ("Joueur 1;Joueur 2;Email", "P;W;M", ["Joueur 2=name"]),
        ("Nom;Prénom;Nom;Prénom", "P;P;L;F", ["@C=last-name", "@D=first-name"]),
        ("Nom;Prénom à afficher", "L;F", ["Prénom à afficher=first-name"]),
        ("Qui;Quoi", "W;P", ["Qui"]),
        ("Naam;Email", "W;M", ["@A"]),
        ("", "L;F", ["@B", "@A"]),
    ],
)
def test_when_unsure_the_headings_are_shown_and_can_be_named(header, row, columns):
    unsure = refusal(table(header, row))
    assert unsure.code == "unknown_layout"
    shown = [one["heading"] or one["example"] for one in unsure.facts["headings"]]
    assert shown == table(header, row).strip().splitlines()[0].split(";")
    assert names(table(header, row), columns=columns) == BOTH


def test_names_that_spill_out_of_their_one_heading_are_a_question():
    text = table("Participants", "L, F")
    assert refusal(text).hints == ["A: Participants", "B: Ana"]
    assert names(text, columns=["@B", "@A"]) == BOTH
    assert names(text, columns=["@B=ignore"]) == ["Roy", "Le Goff"]


@pytest.mark.parametrize(
    ("text", "stray"),
    [
        ("Liste des inscrits\nAmicale laïque\n\nAna Roy\nBen Lee\nCy Fay", "Amicale laïque"),
        ("Tournoi\nFoyer rural de Brest\nAna Roy\nBen Lee\nCy Fay", "Foyer rural de Brest"),
        ("Amicale\n1. Ana\n2. Ben\n3. Cy", "Amicale"),
        ("Nom\nAna\nBen\nCy\n\nÀ bientôt", "À bientôt"),
        ("Ana\nBen et Cy\nDev", "Ben et Cy"),
    ],
)
def test_a_line_that_may_be_no_name_is_kept_and_named(text, stray):
    found = read(text)
    assert stray in [person.name for person in found.people]
    assert f"Kept, but perhaps not one person’s name: “{stray}”." in found.notes


@pytest.mark.parametrize(
    "text",
    ["Ana\n\nBen\n\nCy", "Ana\nBen\nCy\n\nDev\nAvril 2\nMay Salle", "Ana, Ben et Cy"],
)
def test_plain_names_draw_no_remark(text):
    found = read(text)
    assert [one.name for one in found.people] == re.split(r"\n+|, | et ", text)
    assert found.notes == []


def test_what_is_stated_beats_every_guess():
    text = "Nom;Pseudo;Statut;OK;Club\nRoy;Aa;Annulé;oui;Lyon\nLee;Bb;Validé;non;"
    assert names(text, columns=["Pseudo"]) == ["Bb"]
    assert names(text, columns=["Statut=ignore"]) == ["Roy", "Lee"]
    assert names(text, columns=["Statut=ignore", "OK=status"]) == ["Roy"]
    assert names("Qui;Quoi\nAna;Ben", columns=["@B"], headings=True) == ["Ben"]
    assert names("Nom\nAna", headings=False) == ["Nom", "Ana"]
    stated = {"columns": ["Club=group", "Statut=ignore"]}
    assert [one.group for one in read(text, [Meaning.GROUP], **stated).people] == ["Lyon", ""]
    assert refusal(text, columns=["Equipe=group"]).code == "unknown_column"
    assert refusal(text, columns=["@F"]).hints[0] == "A: Nom"


def test_the_sheet_with_names_is_read_and_two_are_a_question():
    found = read(workbook(Infos="Salle;Lyon\nPrix;Cinq", Inscrits="Nom\nAna", Vide=""))
    assert (found.people, found.notes) == ([Person("Ana", 2)], ["Sheets were ignored: Infos."])
    two = workbook(Samedi="Nom\nAna", Dimanche="Nom\nBen")
    assert refusal(two).facts["sheets"] == ["Samedi", "Dimanche"]
    assert refusal(two, sheet="Lundi").code == "unknown_sheet"
    assert names(two, sheet="dimanche") == ["Ben"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_windows_and_unicode_accents_are_read_unasked(encoding):
    assert names((LISTS / "tickets.csv").read_text("utf-8-sig").encode(encoding)) == SIX
    for name in ("Léa", "Rémi", "Müller"):
        found = read(f"Ana\r\n{name}".encode(encoding))
        assert ([one.name for one in found.people], found.notes) == (["Ana", name], [])


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
def test_a_mac_or_dos_list_is_asked_about(encoding):
    data = (LISTS / "tickets.csv").read_text("utf-8-sig").encode(encoding)
    assert refusal(data).code == "ambiguous_encoding"
    assert names(data, encoding=encoding) == SIX
    for name in ("Léa", "Rémi", "Müller"):
        data = f"Ana\r\n{name}".encode(encoding)
        assert refusal(data).choices[encoding] == name
        assert names(data, encoding=encoding) == ["Ana", name]


@pytest.mark.parametrize(
    ("content", "code", "said"),
    [
        ("", "unreadable_file", "names nobody"),
        ("Nom;Prénom", "unreadable_file", "names nobody"),
        ("Nom;Statut\nAna;Annulé", "unreadable_file", "names nobody"),
        ("Nom\nAna\nben@example.org", "invalid_name", "Line 3: An e-mail address"),
        ("Nom\nAna\n#REF!", "invalid_name", "Line 3: A formula"),
        ("Nom\n" + "A" * 81, "text_too_long", "Line 2:"),
        ('Ana\n"Ben\nCy', "unreadable_file", "Line 2 has a quotation mark"),
        ('Nom;Prénom;Note\nRoy;Ana;"a\nRoy;Ben;b\nRoy;Cy;"c', "unreadable_file", "Line 2 has"),
        (b"%PDF-1.7", "unsupported_format", "PDF"),
        ("Ana\n" * 10_001, "file_too_large", "10000 rows"),
        ("Ana," * 1001, "file_too_large", "1000 columns"),
        (("A," * 500 + "\n") * 501, "file_too_large", "250000 cells"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(content, code, said):
    refused = refusal(content)
    assert (refused.code, said in refused.detail) == (code, True), refused.detail


def test_headings_with_nothing_below_are_not_said_to_be_ignored():
    assert not refusal("Nom;Prénom").hints


def test_rows_with_one_name_are_a_question_for_each_name():
    people = read("Ana\nBen\nANA\nAna (2)\nben\nAna").people
    with pytest.raises(NeedsConfirmation, match="Ana is on lines 1, 3 and 6"):
        each_once(people, Answers())
    with pytest.raises(NeedsConfirmation, match="Ben is on lines 2 and 5"):
        each_once(people, Answers(confirmed={"repeated:ana:once"}))

    def settled(*arguments):
        return [person.name for person in each_once(people, *arguments)[0]]

    assert settled(Answers(yes_to_all=True), "once") == ["Ana", "Ben", "Ana (2)"]
    numbered = ["Ana", "Ben", "Ana (3)", "Ana (2)", "Ben (2)", "Ana (4)"]
    assert settled(Answers(yes_to_all=True)) == numbered


def test_someone_who_cancelled_and_signed_up_again_is_no_repeat():
    assert names("Nom;Statut\nAna;Remboursé\nAna;Validé") == ["Ana"]


def mangled(rng, data):
    data = bytearray(data)
    for _change in range(rng.randint(1, 4)):
        at, scraps = (
            rng.randrange(len(data) + 1),
            [*b'";,\t\n\r#@=|\0\xe9\xff', b"Nom", b" (", b"\n\n"],
        )
        scrap = rng.choice(scraps)
        put = bytes([scrap]) if isinstance(scrap, int) else scrap
        data[at : at + rng.choice([0, 0, 1, 5, 60])] = put * rng.choice([0, 1, 1, 1, 2, 200])
    return bytes(data)


def test_mangled_lists_are_read_or_clearly_refused():
    rng, outcomes, details, hints = random.Random(250), set(), [], []
    seeds = [path.read_bytes() for path in sorted(LISTS.iterdir())]
    seeds.append((LISTS.parent / "samples/night.bgsplay").read_bytes())
    seeds += [table(*shape).encode() for shape in SHAPES]
    seeds.append(b"player_id,name,guest,active,aliases\n1,Ana,true,false,A / B\n")
    columns = [[], [], [], ["@B"], ["Nom=first-name"], ["@A=ignore"], ["@C=group", "@A=status"]]
    for _attempt in range(800):
        data = mangled(rng, rng.choice(seeds))
        choices = {
            "columns": rng.choice(columns),
            "headings": rng.choice([None, None, True, False]),
        }
        try:
            people = read(data, [Meaning.GROUP, *MARKS], **choices).people
        except Refusal as refused:
            outcomes.add(refused.code)
            details.append(refused.detail)
            hints += refused.hints
        else:
            outcomes.add("read")
            assert all(0 < len(one.name) <= 80 for one in people), data
    assert {"read", "unknown_layout", "unknown_column", "unreadable_file"} <= outcomes
    assert [one for one in details if not one.endswith((".", "?"))] == []
    assert [one for one in details + hints if re.search("[\x00-\x1f]", one)] == []


@pytest.mark.parametrize(
    ("heading", "answers", "kept"),
    [
        ("RSVP", ["Yes", "Can't make it", "Apologies", "Regrets", "Unable to attend"], "A"),
        ("Présent", ["Présent(e)", "Absent", "Excusée", "Abs"], "A"),
        ("Présent le 14/03", ["oui", "non"], "A"),
        ("Présent", ["X", "", "Absent", "X"], "AD"),
        ("RSVP", ["Yes", "No reply", "", "No"], "ABC"),
    ],
)
def test_whoever_says_that_they_are_not_coming_is_left_out(heading, answers, kept):
    rows = (f"{name} Roy;{answer}" for name, answer in zip("ABCDE", answers, strict=False))
    assert [name[0] for name in names("\n".join([f"Nom;{heading}", *rows]))] == list(kept)


def test_an_answer_that_is_not_understood_is_pointed_out():
    assert "Ben (E)" in " ".join(read("Nom;Présent\nAna;oui\nBen;E").notes)


def test_numbered_children_beside_a_name_are_a_question():
    assert (
        refusal("Name,Child 1,Child 2\nAna Roy,Léo,Zoé\nBen Kim,Tom,").facts["option"] == "column"
    )
