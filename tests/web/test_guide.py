"""The organiser's guide: it is served whole, and keeps to the pages and to its other language."""

import re
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin

import pytest

from papayoo_league.app import create_app
from papayoo_league.i18n import LANGUAGES, catalogues
from papayoo_league.storage.database import Database
from papayoo_league.web import first_run
from papayoo_league.web.guide import FOLDER
from tests.support.browsing import serious_violations
from tests.support.pages import Visitor
from tests.support.servers import serving

AUDIT = Path(__file__).with_name("audit.js").read_text("utf-8")
TITLES = {"en": "The organiser's guide", "fr": "Guide de l’organisation"}
MAIN_PAGES = {
    "": "first-night",
    "/seat": "first-night",
    "/players": "players",
    "/leagues": "season",
    "/tournaments": "tournament",
    "/sessions/1": "slips",
    "/data": "backups",
    "/import": "spreadsheet",
    "/sync": "two-laptops",
    "/settings": "helpers",
}


def found(pattern, code):
    return re.findall(pattern, (FOLDER / f"{code}.md").read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("code", LANGUAGES)
def test_it_is_served_whole_before_there_is_a_club(tmp_path, code):
    with closing(Database(tmp_path / "new.db")) as database:
        app, links = create_app(database), []
        first_run.FirstRun(app, database, links.append).offer()
        owner = Visitor(app)
        set_up = owner.get(f"{links[0]}&lang={code}").response.text
        [(address, section)] = re.findall('href="(/guide.*?)#(.*?)"', set_up)
        html = owner.get(address).response.text
        assert f"<h1>{TITLES[code]}</h1>" in html
        assert f'href="/set-up?lang={code}"' in html
        assert {section, *re.findall('href="#(.*?)"', html)} <= set(re.findall(' id="(.*?)"', html))
        assert "//" not in html
        served = [
            owner.client.get(urljoin(address, image), buffered=True).data
            for image in re.findall(r'src="(\S*\.png)"', html)
        ]
    assert sorted(served) == sorted(image.read_bytes() for image in (FOLDER / code).iterdir())
    assert not (tmp_path / "new.db").exists()


def test_a_private_club_shows_the_guide_and_nothing_else_of_its_folder(web, cli):
    cli("club edit --private --name Lyon")
    stranger = web.visitor()
    text = stranger.get("/guide").text
    assert TITLES["en"] in text
    assert "Lyon" not in text
    for name in ("en.md", "pages.py", "en/none.png", "../../../docs/images/scoring.png"):
        assert stranger.get(f"/static/guide/{name}").status == 404


def test_each_main_page_links_to_its_section(web):
    web.table()
    admin = web.visitor("admin")
    for path, section in MAIN_PAGES.items():
        html = admin.get(f"/organiser{path}?lang=fr").response.text
        assert re.findall(r'href="/guide\?lang=fr(.*?)"', html) == [f"#{section}"]
    templates = "".join(path.read_text("utf-8") for path in FOLDER.parent.rglob("*.html"))
    topics = set(re.findall('set topic = "(.*?)"', templates))
    assert set(MAIN_PAGES.values()) <= topics <= set(found('<a id="(.*?)">', "en"))


@pytest.mark.parametrize(
    "pattern",
    [r'^(#+) (<a id=".*?">)?', r"^(\d\.|-|\|)", r"\]\((#.*?)\)", r"\]\(\w\w/(.*?)\)"],
    ids=["sections", "steps and rows", "links", "pictures"],
)
def test_the_languages_have_the_same(pattern):
    assert found(pattern, "en") == found(pattern, "fr") != []


def test_what_is_in_bold_is_a_label_of_the_pages_and_its_translation():
    def numbered(label):
        return re.sub(r"(?<= )\d$", "{number}", label)

    labels = {
        (message.id, message.string)
        for message in catalogues.stored("fr")
        if not all(file.startswith("cli/") for file, _line in message.locations)
    }
    english, french = (map(numbered, found(r"\*\*(.*?)\*\*", code)) for code in ("en", "fr"))
    in_bold = list(zip(english, french, strict=True))
    assert ("Seat the players", "Placer les joueurs") in in_bold
    assert [pair for pair in in_bold if pair not in labels] == []


def test_it_reads_on_a_phone_under_a_prefix(phone, cli):
    cli("player add Ana")
    with serving(cli.db, "--prefix", "club") as server:
        page = phone(f"{server.url}/guide#slips", locale="fr")
        assert 0 <= page.locator("h2", has=page.locator("#slips")).bounding_box()["y"] < 40
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")
        assert page.evaluate(AUDIT) == []
        assert serious_violations(page) == []
