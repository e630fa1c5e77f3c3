def since(api, cursor="0", query=""):
    answer = api.get(f"/changes?since={cursor}{query}")
    return [(item["kind"], item["id"]) for item in answer["items"]], answer["cursor"]


def test_a_cursor_gives_each_changed_thing_once_and_no_names(api):
    session = api.seat()
    items, cursor = since(api)
    assert items == [*(("player", one) for one in (1, 2, 3, 4)), ("session", 1)]
    assert since(api, cursor) == ([], cursor)
    api.token("scorer")
    for number in (1, 2):
        api.post(f"{session}/rounds", {"number": number, "scores": [number, 0, 0, 250 - number]})
    api.post("/players/2/anonymise", {"confirm": True})
    api("PUT", "/curtain", {"hidden": True})
    assert since(api, cursor)[0] == [("club", None)]
    api("PUT", "/curtain", {"hidden": False})
    assert since(api, cursor)[0] == [("session", 1), ("player", 2), ("curtain", None)]
    assert "Ana" not in api.send("GET", "/changes").text


def test_a_long_answer_comes_in_parts(sqlite_api):
    sqlite_api.seat()
    first = sqlite_api.get("/changes?limit=4")
    rest = sqlite_api.get(f"/changes?limit=4&since={first['cursor']}")
    assert (first["more"], rest["more"]) == (True, False)
    assert first["items"] + rest["items"] == sqlite_api.get("/changes")["items"]


def test_a_competition_keeps_its_id_when_another_takes_its_name(api):
    api.post("/leagues", {"name": "Spring"})
    api("PATCH", "/leagues/1", {"name": "Old"})
    api.post("/leagues", {"name": "Spring"})
    api.post("/tournaments", {"name": "Spring"})
    assert since(api, query="&limit=2")[0] == [("league", 1)]
    assert since(api)[0] == [("league", 1), ("league", 2), ("tournament", 1)]


def test_after_a_restore_the_whole_club_has_changed(sqlite_api, cli, tmp_path):
    cli("player add Ana")
    cli("backup", tmp_path / "old.backup")
    cli("player add Ben")
    cursor = since(sqlite_api)[1]
    cli("restore --yes", tmp_path / "old.backup")
    cli("player add Chloé Dev")
    items, fresh = since(sqlite_api, cursor)
    assert items == since(sqlite_api, "nonsense")[0] == [("club", None)]
    assert since(sqlite_api, fresh)[0] == []
