"""An import in Chromium, at a phone's size and without JavaScript."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.servers import serving

AUDIT = Path(__file__).with_name("audit.js").read_text("utf-8")
LONG_NAME = "Marie-Hélène de La Rochefoucauld-Doudeauville"
SCORES = f"Lequel;Aller;Retour\n{LONG_NAME};62;100\nMichell;40;50\nChloé;148;100\n"


def test_a_file_is_overruled_imported_and_undone_on_a_phone(cli, phone):
    cli("player add Michel")
    token = cli.json("token create Ana --role admin")["token"]
    with serving(cli.db, "--prefix", "club", env={"PAPAYOO_LANG": "en"}) as server:
        page = phone(f"{server.url}/organiser/import", java_script_enabled=False)

        def press(button):
            page.get_by_role("button", name=button, exact=True).click()
            page.wait_for_load_state()
            assert page.evaluate(AUDIT) == [], button

        page.locator("[name=token]").fill(token)
        press("Sign in")
        file = {"name": "été.csv", "mimeType": "text/csv", "buffer": SCORES.encode("cp1252")}
        page.get_by_label("Spreadsheet").set_input_files(file)
        press("Read the file")
        page.get_by_label("Layout").select_option("pad")
        page.get_by_label("Date of undated scores").fill("2025-03-21")
        press("Preview again")
        page.get_by_role("combobox", name="Michell").first.select_option("Michel")
        press("Preview again")
        press("Import")
        expect(page.get_by_role("status")).to_contain_text("été.csv: 1 session and 2 rounds")
        assert ",Michel,40," in cli("export rounds").stdout
        press("Undo import 1")
        press("Remove them")
        expect(page.get_by_role("status")).to_contain_text("undone")
