"""The set-up, Data and Settings pages in Chromium."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.servers import NO_BROWSER, serving

AUDIT = Path(__file__).with_name("audit.js").read_text("utf-8")


def test_from_no_club_to_a_restore_and_back_after_signing_out(phone, tmp_path):
    def press(name):
        assert page.evaluate(AUDIT) == [], page.url
        page.get_by_role("button", name=name, exact=True).click()

    with serving(tmp_path / "new.db", "--open", env=NO_BROWSER) as server:
        page = phone(server.set_up_links()[0], timezone_id="Pacific/Noumea", locale="en")
        expect(page.get_by_label("Time zone")).to_have_value("Pacific/Noumea")
        page.get_by_label("The club's name").fill("Les Cagous")
        press("Start afresh")

        page.get_by_role("link", name="Data").click()
        with page.expect_download() as download:
            press("Download a backup")
        page.get_by_label("The backup file").set_input_files(download.value.path())
        press("Restore this backup")
        press("Replace the club with this backup")
        expect(page.get_by_role("status")).to_contain_text("The backup is restored")

        page.get_by_role("link", name="Settings").click()
        page.get_by_label("Private:").check()
        press("Save the settings")
        page.get_by_label("Their name").fill("Odile")
        press("Make the invitation")
        press("Copy")
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        for path in ("/", "/organiser/history", "/organiser/settings", "/sign-in"):
            page.goto(server.url + path)
            assert page.evaluate(AUDIT) == [], path
        with page.expect_navigation():
            press("Sign out")
        for _page in range(4):
            page.go_back()
            expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")
            assert "Cagous" not in page.content()
