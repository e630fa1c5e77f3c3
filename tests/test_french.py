"""The French catalogue, and the product as a French speaker meets it."""

import datetime as dt
import gettext
import html
import os
import random
import re
import shlex
import socket
from pathlib import Path
from string import Formatter

import click
import pexpect
import pytest

from papayoo_cli import language
from papayoo_cli.reference import every_command
from papayoo_league import i18n, server
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, catalogues, using_language
from papayoo_league.i18n.catalogues import forms
from papayoo_league.rules.cards import Suit
from papayoo_league.rules.tricks import score_tricks
from papayoo_league.storage.database import Database
from tests.support.api import Api
from tests.support.clubs import refused
from tests.support.commands import PROGRAM, PROJECT, process
from tests.support.play import play_round

# Click fills this in with an English word, and only whole numbers are ever asked for.
LEFT_OUT = {"{value!r} is not a valid {number_type}.": {("number_type", "", None)}}
FIRST_ROUND = "record Ana=62 Ben=0 Chloé=148 Dev=40 --date 2026-03-14"
MISCOUNT = "record Ana=62 Ben=0 Chloé=108 Dev=40"
FORTY_SHORT = "Les points font 210 au lieu de 250\xa0: il en manque 40."


@pytest.fixture(scope="module")
def catalogue():
    """What `make messages` would write now."""
    return catalogues.updated("fr")


@pytest.fixture(scope="module")
def pairs(catalogue):
    return [
        pair
        for message in catalogue
        if message.id and all(forms(message.string))
        for pair in zip(forms(message.id), forms(message.string), strict=True)
    ]


@pytest.fixture
def french(cli, monkeypatch):
    monkeypatch.setenv("PAPAYOO_LANG", "fr")
    return cli


@pytest.fixture
def api(cli):
    """An English server, for the club that `cli` works on."""
    database = Database(cli.db)
    yield Api(database, language="en")
    database.close()


def placeholders(text):
    return {tuple(field[1:]) for field in Formatter().parse(text) if field[1] is not None}


def words(text):
    """Without markup, and with each run of ordinary spaces as one."""
    return re.sub(r"[ \n]+", " ", html.unescape(re.sub("<[^>]*>", " ", text)))


def test_every_message_is_translated(catalogue):
    assert [message.id for message in catalogues.untranslated(catalogue)] == [], "make messages"


def test_messages_are_found_in_the_commands_the_library_and_the_templates(catalogue):
    assert {"Examples", "the Papayoo", "Find your table", "Tap cards"} <= {m.id for m in catalogue}


def test_translations_keep_the_placeholders(pairs):
    assert [
        french
        for english, french in pairs
        if placeholders(french) != placeholders(english) - LEFT_OUT.get(english, set())
    ] == []


def test_translations_keep_the_options_and_commands_that_they_name(pairs):
    def named(text):
        return set(re.findall(r"--[a-z-]+|(?<=: )papayoo-league \w+", text))

    assert [french for english, french in pairs if named(english) != named(french)] == []


def test_french_punctuation_never_starts_a_line(pairs):
    assert [french for _english, french in pairs if re.search("« | [»:;?!]|[“”']", french)] == []


def test_no_name_follows_a_word_that_would_need_eliding(pairs):
    before_a_name = r"\b([Dd]e|[Qq]ue) \{(names?|player|one|others?|dealer|league|tournament)\}"
    assert [french for _english, french in pairs if re.search(before_a_name, french)] == []


def test_the_compiled_catalogue_is_current():
    compiled = catalogues.as_mo(catalogues.stored("fr"))
    assert catalogues.path("fr", ".mo").read_bytes() == compiled, "make messages"


def test_the_catalogue_holds_nothing_obsolete(catalogue):
    def keys(messages):
        return {(message.context, message.id) for message in messages}

    assert keys(catalogues.stored("fr")) - keys(catalogue) == set(), "make messages"


def test_clicks_words_are_still_clicks():
    source = "".join(path.read_text("utf-8") for path in Path(click.__file__).parent.glob("*.py"))
    listed = [form for message in language.CLICKS_MESSAGES for form in forms(message)]
    assert [form for form in listed if f'"{form}"' not in source.replace("\\n\\t", "\n\t")] == []


def test_zero_and_one_are_singular():
    with i18n.using_language("fr"):
        said = [i18n.ngettext("{count} round", "{count} rounds", count) for count in (0, 1, 2)]
    assert said == ["{count} manche", "{count} manche", "{count} manches"]


@pytest.mark.parametrize(
    ("code", "day", "said"),
    [("fr", 1, "1er août 2026"), ("fr", 14, "14 août 2026"), ("en", 1, "1 August 2026")],
)
def test_a_day_can_be_put_in_words(code, day, said):
    with i18n.using_language(code):
        assert i18n.day_in_words(dt.date(2026, 8, day)) == said


@pytest.mark.parametrize(
    ("line", "env"),
    [
        ("--lang fr --help", {}),
        ("--help", {"PAPAYOO_LANG": "fr", "LANGUAGE": "de"}),
        ("--help", {"PAPAYOO_LANG": "", "LC_ALL": "", "LC_MESSAGES": "", "LANG": "fr_BE.UTF-8"}),
    ],
)
def test_french_is_chosen_by_option_variable_or_locale(line, env):
    shown = process(line, env=env).stdout
    assert shown.startswith("Utilisation\xa0: papayoo-league [OPTIONS] COMMANDE")
    assert "Afficher le classement" in shown


@pytest.mark.parametrize("line", [f"--lang fr {MISCOUNT}", f"{MISCOUNT} --lang=fr"])
def test_the_option_works_before_and_after_the_command(cli, line):
    assert cli.run(line).stderr.splitlines()[0] == FORTY_SHORT


def test_the_option_comes_before_the_variable_unless_it_is_mistyped(french):
    assert language.chosen(["standings", "--lang", "en"]) == "en"
    assert "'de' ne figure pas parmi 'en', 'fr'" in french.run("--lang de standings").stderr


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("recor", "La commande 'recor' n’existe pas."),
        ("standings --tonite", "L’option '--tonite' n’existe pas."),
        ("player rename Ana", "Il manque l’argument 'NOUVEAU'."),
        ("token create Ana", "Il manque l’option '--role'. Au choix\xa0:"),
        ("undo --session x", "'--session'\xa0: 'x' n’est pas un nombre entier."),
        ("undo --session", "L’option '--session' demande une valeur."),
        ("ratings a b", "Arguments en trop (a b)"),
    ],
)
def test_usage_errors_are_french(french, line, said):
    result = french.run(line)
    assert result.exit_code == 2
    assert "Erreur\xa0: " in result.stderr
    assert said in result.stderr


def test_no_help_page_has_english_left_in_it(french):
    english = r"\b(the|and|of|Usage|Commands|Examples|required|NAME|FILE|PATH|YYYY)\b|Options:"
    for path, _command in every_command():
        page, _examples = french(shlex.join([*path, "--help"])).stdout.split("Exemples\xa0:")
        assert page.startswith("Utilisation\xa0: papayoo-league")
        assert not re.search(english, page), page


def test_french_does_not_outlast_its_command(cli):
    before = gettext.textdomain(), os.environ.get("LANGUAGE")
    assert "Afficher cette aide." in cli("undo --help --lang fr").stdout
    assert "Show this message and exit." in cli("undo --help").stdout
    assert (gettext.textdomain(), os.environ.get("LANGUAGE")) == before


def test_sheets_and_standings_have_french_plurals_dates_and_decimals(french):
    assert "Partie 1, 14/03/2026, 1 manche sur 4" in french(FIRST_ROUND).stdout
    assert "1 Ben 1 0 1 0 -62,5" in words(french("standings").stdout)
    second = french("record 0 62 148 40 --session 1").stdout
    assert "2 manches sur 4" in second
    assert "Ana et Ben mènent avec 62." in second


def test_json_keeps_its_keys_codes_and_numbers(french):
    problem = french.problem(MISCOUNT)
    assert (problem["code"], problem["detail"]) == ("wrong_total", FORTY_SHORT)
    sheet = french.json(f"{FIRST_ROUND} --papayoo cœur")
    assert (sheet["status"], sheet["date"]) == ("open", "2026-03-14")
    assert sheet["rounds"][0]["papayoo"] == "hearts"
    assert french.json("standings")["items"][0]["score"] == -62.5


def test_the_systems_reasons_are_french(french, tmp_path):
    assert french.problem("import", tmp_path / "x.csv")["detail"].endswith("n’existe pas.")
    assert french.problem("import", tmp_path)["detail"].endswith("\xa0: c’est un dossier.")
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        i18n.using_language("fr"),
        refused("cannot_listen", "cette adresse est déjà utilisée"),
    ):
        server.listen(*taken.getsockname())


def test_an_ambiguous_date_is_spelled_out_both_ways(french):
    problem = french.problem("import", PROJECT / "tests/spreadsheets/samples/ambiguous-dates.csv")
    assert "le 7 mars 2025 ou le 3 juillet 2025" in problem["detail"]


def test_the_prompts_take_the_french_answers_that_they_offer(french):
    french("record Ana=62 Ben=0 Chloé=188")
    child = pexpect.spawn(PROGRAM, ["record"], encoding="utf-8", timeout=60)
    child.delaybeforesend = None
    exchanges = [("«\xa0reste\xa0».", "200"), ("Ben", "100"), ("Chloé", "reste")]
    for prompt, reply in [*exchanges, ("«\xa0annuler\xa0»", "annuler"), ("[o/N]", "o")]:
        child.expect_exact(prompt)
        child.sendline(reply)
    assert "annulée" in child.read()
    child.close()
    assert child.exitstatus == 0


def test_a_problem_over_http_follows_the_callers_language(api):
    rounds, scores = f"{api.seat()}/rounds", {"scores": [62, 0, 108, 40]}
    problem = api.problem("POST", rounds, scores, headers={"Accept-Language": "fr-CA, en;q=0.5"})
    assert (problem["code"], problem["title"]) == ("wrong_total", "La demande a été refusée")
    assert problem["detail"] == FORTY_SHORT
    assert problem["hints"][0].startswith("Le Papayoo (40 points) a peut-être été oublié.")
    assert "Ce champ est obligatoire." in api.problem("POST", "/players?lang=fr", {})["detail"]
    assert api.problem("POST", rounds, scores)["detail"].startswith("The points add up to 210")


def test_pages_are_french_for_a_french_browser(cli, api):
    cli(FIRST_ROUND)

    def page(path):
        text = api.client.get(path, headers={"Accept-Language": "fr"}).text
        assert '<html lang="fr"' in text
        return words(text)

    assert "Classement" in page("/")
    assert "-62,5" in page("/")
    assert "14/03/2026" in page("/sessions/1")
    assert "1 manche sur 4" in page("/sessions/1")
    assert "Mars 2026" in page("/sessions")
    assert "Il n’y a pas de page à cette adresse." in page("/nowhere")


def test_the_printed_sheets_are_french(french):
    french("seat Ana Ben Chloé Dev Éloïse --tables 1")
    printed = french("tournament sheets --no-codes").stdout
    assert '<html lang="fr">' in printed
    for said in ("Trouvez votre table", "Écart de 4 cartes", "Manche Dé"):
        assert said in words(printed)
    assert re.search(r"\b\d\d/\d\d/\d{4}\b", printed)


def test_small_words_join_what_follows():
    with using_language("fr"):
        sentence = _("This came from {file}:")
        assert " d’Odile.csv" in sentence.format(file="Odile.csv")
        assert " de Le Goff.csv" in sentence.format(file="Le Goff.csv")
        tricks = [list(map(str, trick)) for trick in play_round(random.Random(5), 4).tricks]
        with pytest.raises(Refusal, match=r" au (Payoo )?[0-9]") as revoke:
            score_tricks(["Ana", "Ben", "Chloé", "Dev"], tricks[::-1], Suit.HEARTS)
    assert " à le " not in revoke.value.detail
