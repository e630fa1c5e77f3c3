"""A date is taken as the product prints it, except by the API, whose dates have no language."""

import datetime as dt

import pytest

from papayoo_cli.reference import every_command
from papayoo_league import i18n
from papayoo_league.rules.dates import read_typed
from papayoo_league.storage.database import Database
from papayoo_league.web import visitors
from tests.support.api import Api
from tests.support.pages import Page, Website

FRENCH = {"Accept-Language": "fr"}


@pytest.fixture
def api(cli):
    cli("record Ana=62 Ben=0 Chloé=188 --rounds 1 --date 2026-03-07")
    database = Database(cli.db)
    yield Api(database, language="en")
    database.close()


@pytest.mark.parametrize("code", i18n.LANGUAGES)
def test_every_day_of_a_leap_year_is_read_as_it_is_printed(code):
    with i18n.using_language(code):
        for date in (dt.date(2028, 1, 1) + dt.timedelta(days) for days in range(366)):
            for printed in (i18n.day(date), i18n.day_in_words(date), date.isoformat()):
                assert read_typed(printed) == date


@pytest.mark.parametrize("typed", ["7/3/2026", " 07.03.2026 ", "07-03-2026", "7\xa0MARS 2026"])
def test_french_puts_the_day_first_and_english_does_not_guess(typed):
    assert read_typed(typed) is None
    with i18n.using_language("fr"):
        assert read_typed(typed) == dt.date(2026, 3, 7)


@pytest.mark.parametrize(
    "typed", ["11/20/2026", "29/02/2026", "07/03/26", "07/03/0226", "7 marz 2026", "07/03", ""]
)
def test_what_is_no_whole_date_is_refused_with_an_example_in_the_language(cli, typed):
    result = cli.run("standings --lang fr --date", typed)
    assert result.exit_code == 2
    assert "comme 14/03/2026" in result.stderr


def test_every_option_for_a_date_takes_a_french_one(cli):
    made = cli.json("league create Hiver --lang fr --from 01/11/2026 --to 20/11/2026")
    assert (made["from"], made["to"]) == ("2026-11-01", "2026-11-20")
    options = [one for _path, command in every_command() for one in command.params]
    dated = [one for one in options if {"--date", "--from", "--to"} & set(one.opts)]
    with i18n.using_language("fr"):
        assert {one.type("20/11/2026") for one in dated} == {dt.date(2026, 11, 20)}


def test_a_browser_with_no_date_picker_may_send_what_the_page_prints(api, cli):
    def standings(day, **options):
        return api.client.get(f"/standings?date={day}", **options)

    assert "Chloé" in standings("07/03/2026", headers=FRENCH).text
    assert "Chloé" not in standings("03/07/2026", headers=FRENCH).text
    assert "as in 2026-03-14" in standings("07/03/2026").text
    client = Website(api.database, api.app).visitor("admin").client
    csrf = visitors.form_token(client.get_cookie(visitors.COOKIE).value)

    def create(date):
        form = {"csrf": csrf, "name": "Open", "date": date}
        return client.post("/organiser/tournaments", data=form, headers=FRENCH)

    assert "comme 14/03/2026" in Page(create("31/11/2026").text).text
    create("20/11/2026")
    assert cli.json("tournament show Open")["date"] == "2026-11-20"


def test_the_api_takes_only_the_year_first_in_any_language(api):
    for request in [
        ("POST", "/tournaments", {"name": "Open", "date": "20/11/2026"}),
        ("GET", "/standings?from=20/11/2026"),
    ]:
        assert "comme 2026-03-14" in api.problem(*request, headers=FRENCH)["detail"]
