import datetime as dt

import feedparser

from papayoo_league.club import settings
from papayoo_league.club.competitions import curtain, draws, entrants, tournaments
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.people import anonymising
from papayoo_league.club.settings import ClubChanges
from tests.support.busy_clubs import MARKUP
from tests.support.pages import Page

ROUND = "Ana=62 Benoît=0 Chloé=148 Dev=40"
EARLIER = dt.date(2026, 3, 7)


def read(web, address="/feed.atom", **options):
    response = web.visitor().client.get(address, **options)
    assert response.mimetype == "application/atom+xml"
    parsed = feedparser.parse(response.data)
    assert (parsed.version, parsed.bozo) == ("atom10", False)
    return parsed


def paths(web):
    return [entry.link.removeprefix("http://localhost") for entry in read(web).entries]


def test_a_parser_reads_the_feed_and_names_stay_text(web_on_both):
    web = web_on_both
    assert read(web).entries == []
    web.write(settings.edit, ClubChanges(name=MARKUP))
    web.play("Ana=62 <b>Bob</b>&amp;=0 Chloé=188", date=EARLIER)
    parsed = read(web, "/feed.atom?lang=fr", base_url="https://club.example/scores")
    [entry] = parsed.entries
    assert (parsed.feed.title, entry.title) == (MARKUP, "Soirée du 07/03/2026")
    assert entry.link == "https://club.example/scores/nights/2026-03-07?lang=fr"
    assert entry.published_parsed[:3] == (2026, 3, 7)
    assert "1. <b>Bob</b>&amp; (-83,3)" in Page(entry.content[0].value).text
    assert entry.id == read(web).entries[0].id


def test_tonight_and_a_tournament_wait_for_the_last_table_and_the_curtain(web):
    web.play(ROUND, date=EARLIER)
    web.write(tournaments.create, "Cup", TournamentSettings(rotations=1, rounds=1))
    web.write(entrants.add, 1, ["Ana", "Benoît", "Chloé", "Dev"])
    web.write(draws.draw, 1)
    assert paths(web) == ["/nights/2026-03-07"]
    web.write(curtain.edit, hidden=True)
    web.record(ROUND, session_id=2)
    web.write(tournaments.finish, 1, yes=True)
    assert paths(web) == ["/nights/2026-03-07"]
    web.write(curtain.edit, hidden=False)
    assert paths(web) == ["/tournaments/1", "/nights/2026-03-07"]
    assert "/tournaments/1" in web.visitor().get("/nights/2026-03-14").links


def test_anonymising_updates_the_entries_that_named_the_player(web, clock):
    web.play(ROUND, date=EARLIER)
    web.play("Ana=0 Chloé=0 Dev=250")
    before = read(web).entries
    clock.wait(hours=1)
    web.write(anonymising.anonymise, "Benoît", yes=True)
    after = read(web).entries
    assert ("Benoît" in str(before), "Benoît" in str(after)) == (True, False)
    assert [a.updated > b.updated for a, b in zip(after, before, strict=True)] == [False, True]


def test_a_private_club_refuses_a_feed_reader(web):
    web.play(ROUND)
    web.write(settings.edit, ClubChanges(private=True))
    page = web.visitor().get("/feed.atom")
    assert (page.status, "Benoît" in page.html) == (401, False)


def test_a_published_site_has_the_feed(cli, tmp_path):
    cli("record --rounds 1 --yes --date 2020-03-14", *ROUND.split())
    cli("publish --url https://club.example", tmp_path / "site")
    [entry] = feedparser.parse((tmp_path / "site/feed.atom").read_bytes()).entries
    assert entry.link == "https://club.example/nights/2020-03-14.html"
