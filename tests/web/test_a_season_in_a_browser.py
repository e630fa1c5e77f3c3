"""A club from nothing through a season, with no command but `serve`."""

from playwright.sync_api import expect

from tests.support.browsing import menu, press, says, unfold

OLD_SHEET = "date,Ana,Ben,Chloé,Dev\n2025-03-07,62,0,148,40\n2025-03-07,30,100,75,45\n"


def fill_seats(page, **points):
    for name, taken in points.items():
        page.get_by_label(name, exact=True).fill(str(taken))


def night(page, date, newcomer=None, **points):
    """Seat whoever has points, play one round, and move the session to that date."""
    menu(page, "Desk")
    press(page, "Seat the players")
    page.get_by_role("button", name="Untick all").click()
    for name in points.keys() - {newcomer}:
        page.get_by_label("Search for a name").fill(name)
        page.get_by_role("checkbox", name=name, exact=True).check()
    page.get_by_label("Newcomers").fill(newcomer or "")
    page.get_by_label("Rounds", exact=True).fill("1")
    press(page, "Seat them")
    if newcomer:
        press(page, f"Add {newcomer} as a new player")
    press(page, "Score")
    fill_seats(page, **points)
    page.get_by_role("button", name="Save round 1").click()
    says(page, "This session is over")
    press(page, "Organiser")
    press(page, "Correct")
    unfold(page, "The date or the length is wrong").get_by_label("Played on").fill(date)
    press(page, "Change the session")


def league_table(page):
    menu(page, "Leagues")
    press(page, "2025")
    return page.locator(".standings tbody tr").all_inner_texts()


def test_import_three_nights_a_merge_a_late_sheet_closing_backup_and_restore(new_club, tmp_path):
    page = new_club("Bring a spreadsheet")
    old = {"name": "old.csv", "mimeType": "text/csv", "buffer": OLD_SHEET.encode()}
    page.locator("[type=file]").set_input_files(old)
    press(page, "Read the file")
    press(page, "Import")
    menu(page, "Leagues")
    press(page, "New league")
    page.get_by_label("Name", exact=True).fill("2025")
    page.get_by_label("First night").fill("2025-01-01")
    page.get_by_label("Last night").fill("2025-12-31")
    page.get_by_label("Places: 10").check()
    press(page, "Preview the table")
    says(page, "Preview, not saved yet")
    press(page, "Create the league")

    night(page, "2025-03-14", Ana=10, Ben=40, Chloé=60, Dev=140)
    night(page, "2025-03-21", "Chole", Ana=0, Ben=100, Chole=150)
    night(page, "2025-03-28", Ana=200, Ben=20, Dev=30)
    menu(page, "Desk")
    press(page, "Merge them, or tell them apart")
    press(page, "Merge into Chloé")
    press(page, "Merge into Chloé")

    menu(page, "Desk")
    press(page, "Enter a paper sheet")
    page.get_by_label("Played on").fill("2025-04-04")
    for seat, (name, total) in enumerate({"Ana": 100, "Ben": 150, "Chloé": 250}.items(), 1):
        page.get_by_label(f"Seat {seat}", exact=True).fill(name)
        page.get_by_label(f"Seat {seat}, Total").fill(str(total))
    press(page, "Save the sheet")
    menu(page, "Desk")
    press(page, "Close it, and start the next season")
    press(page, "Close the league")
    closed = league_table(page)
    # Ana: 6.67 for the imported sheet, then 10, 10, 0 and 10.
    assert closed[0].split()[:2] + closed[0].split()[-1:] == ["1", "Ana", "36.67"]
    assert len(closed) == 4

    menu(page, "Desk")
    press(page, "Download a backup")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
    download.value.save_as(tmp_path / "kept.backup")
    league_table(page)
    press(page, "Reopen the league")
    unfold(page, "This league was created by mistake")
    press(page, "Delete the league")
    press(page, "Delete for good")
    menu(page, "Data")
    page.locator("[type=file]").set_input_files(tmp_path / "kept.backup")
    press(page, "Restore this backup")
    with page.expect_navigation():
        page.locator("[name=confirmed]:visible").click()
    assert league_table(page) == closed
    expect(page.get_by_role("button", name="Reopen the league")).to_be_visible()
    menu(page, "Data")
    press(page, "See the history of changes")
    menu(page, "Settings")
