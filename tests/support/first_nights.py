"""A club's first night on an installed program, over real connections."""

import json
import subprocess
from contextlib import nullcontext
from urllib.parse import urljoin

from tests.support.laptops import Browser
from tests.support.servers import NO_BROWSER, serving


def run_a_night(scripts, folder):
    """From the set-up to the standings, with the program in `scripts`, on a club in `folder`."""
    program, club = scripts / "papayoo-league", folder / "first night.db"

    def command(*words):
        line = [program, "--db", club, "--json", *words]
        return json.loads(subprocess.check_output(line, cwd=folder))

    owner, phone = Browser(nullcontext()), Browser(nullcontext())
    with serving(club, "--open", program=program, env=NO_BROWSER, cwd=folder) as server:
        [link] = server.set_up_links()
        desk = owner.press(owner.get(link), "Start afresh", name="Lyon", timezone="Europe/Paris")
        seating = owner.get("/organiser/seat")
        owner.press(seating, "Seat them", others="Ana\nBen\nChloé", rounds=1)
        table = phone.get(server.url + command("link", "--url", server.url)["path"])
        phone.score(table, "62 0 188")

        winner = command("session", "show", "1")["seats"][1]["name"]
        standings = phone.get("/tonight?lang=fr")
        assert "Classement" in standings.text
        assert f"1 {winner}" in standings.text
        lines = phone.get("/api/v1/standings").response.json()["items"]
        assert [line["points"] for line in lines] == [0, 62, 188]

        # Whatever these pages load or lead to was installed too.
        pages = (
            desk,
            seating,
            table,
            standings,
            *map(owner.get, ("/guide?lang=fr", "/api/v1/docs")),
        )
        links = {urljoin(page.response.url, link) for page in pages for link in page.links}
        for link in sorted(one for one in links if one.startswith(server.url)):
            assert owner.get(link).status == 200, link
        assert "Traceback" not in server.log()
    command("verify")
