"""Opening a table's page again once the server is out of reach. No request is intercepted here,
since that would turn the browser's cache off.
"""

import base64
import hashlib
import shlex
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import Error, expect

from tests.support.halls import Phone, served
from tests.web.test_phones import HANDS


def until_it_has_its_shell(one):
    for _look in range(200):
        if one.page.evaluate("Phone.hasShell()"):
            return
        one.page.wait_for_timeout(50)
    raise AssertionError("The shell was never kept")


def test_over_plain_http_all_but_a_reload_goes_on_scoring(web, phone):
    link, asked = web.table(rounds=6), []
    with served(web.app) as url:
        one = Phone(phone(url + link), intercepts=False)
        one.save(HANDS[0])
        one.says("Round 1 is stored.")
        until_it_has_its_shell(one)
    page, context = one.page, one.page.context
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))

    one.save(HANDS[1])
    one.says("No connection.")
    one.type([0, 200])
    page.get_by_role("link", name="Français").click()
    one.says("Valider la manche 3")
    assert (one.typed(), asked) == (["0", "200", "", ""], [])
    one.says("Feuille de")
    one.says("Pas de connexion")
    page.go_back()
    one.says("Save round 3")
    one.save(HANDS[2])
    one.says("No connection.")

    page.goto(url + link)
    one.says("Round 3 waits on this phone.")
    one.says("No connection.")
    one.type([1])
    with pytest.raises(Error):
        page.reload()
    assert asked[-1] == "beforeunload"
    page.close()  # As when the phone discards the tab. The code is then scanned again.
    one = Phone(context.new_page(), intercepts=False)
    one.page.goto(url + link)
    one.says("Round 4: Dev deals.")
    assert one.totals() == [167, 230, 183, 170]
    expect(one.page.locator("html")).to_have_css("overscroll-behavior-y", "contain")
    one.save([62, 0, 108, 40])
    one.says("The Papayoo (40 points) may have been forgotten.")
    one.save(HANDS[3])

    with served(web.app, port=int(url.rpartition(":")[2])):
        one.catch_up()
        one.says("Round 4 is stored.")
    assert web.points() == HANDS


def test_over_https_a_reload_does_too(web, browser, tmp_path):
    files = [str(tmp_path / name) for name in ("cert.pem", "key.pem")]
    making = shlex.split("openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -days 1")
    subprocess.run(
        [*making, "-out", files[0], "-keyout", files[1]], check=True, capture_output=True
    )
    # A browser caches nothing from a server whose certificate it doubts, unless it trusts its key.
    key = subprocess.check_output(
        ["openssl", "pkey", "-in", files[1], "-pubout", "-outform", "der"]
    )
    trusted = base64.b64encode(hashlib.sha256(key).digest()).decode()
    arguments = [f"--ignore-certificate-errors-spki-list={trusted}"]
    with ExitStack() as stack:
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=shutil.which("chromium"), args=arguments
        )
        stack.callback(context.close)
        one = Phone(context.new_page(), intercepts=False)
        one.page.on("dialog", lambda dialog: dialog.accept())
        with served(web.app, ssl_context=tuple(files)) as url:
            one.page.goto(url + web.table())
            one.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
            until_it_has_its_shell(one)
        one.save(HANDS[0])
        one.type([105, 30])
        one.page.reload()
        one.says("Round 1 waits on this phone.")
        assert one.typed() == ["105", "30", "", ""]


def test_only_the_script_gets_a_page_that_may_be_kept_and_it_holds_nothing(web):
    link, client = web.table(), web.visitor("scorer").client
    client.set_cookie("papayoo_shell", link.partition("key=")[2])
    shell = client.get(link)
    client.delete_cookie("papayoo_shell")
    assert (shell.cache_control.max_age, shell.cache_control.private) == (86400, True)
    assert "Chlo" not in shell.text
    assert not client.get(link).cache_control.max_age
    assert not web.visitor().client.get(link).cache_control.max_age
