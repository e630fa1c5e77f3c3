"""The Settings page: the club's own, invitations, tokens and revoking."""

from papayoo_league.club import settings
from papayoo_league.club.access import sign_ins, tokens

SETTINGS = "/organiser/settings"
SITE = "https://club.example"


def shown_secret(page):
    return page.html.partition('id="secret">')[2].partition("<")[0]


def press_for(visitor, button, **holder):
    """Press one row's button, by the hidden field that says whose it is."""
    page = visitor.get(SETTINGS)
    [(key, value)] = holder.items()
    page.forms = [form for form in page.forms if form.fields.get(key) == str(value)]
    return visitor.press(page, button)


def test_settings_are_saved_and_going_public_asks(web):
    admin = web.visitor("admin")
    typed = {"name": "Lyon", "private": "on"}
    refused = admin.press(admin.get(SETTINGS), "Save the settings", timezone="Mars", **typed)
    assert "not a time zone" in refused.text
    saved = admin.press(refused, "Save the settings", timezone="Indian/Reunion")
    assert "The settings are saved." in saved.text
    club = web.read(settings.show)
    assert (club.name, club.timezone, club.private) == ("Lyon", "Indian/Reunion", True)
    question = admin.press(saved, "Save the settings", private=[])
    assert web.read(settings.show).private
    admin.press(question, "Make the club public")
    assert not web.read(settings.show).private


def test_an_invitation_survives_a_preview_and_works_once(web_on_both, clock):
    web, admin = web_on_both, web_on_both.visitor("admin")
    made = admin.press(admin.get(SETTINGS), "Make the invitation", name="Odile")
    link = shown_secret(made)
    assert "only this computer can reach" in made.text
    assert "no-store" in made.response.headers["Cache-Control"]
    assert "Set-Cookie" not in made.response.headers
    assert "An unused link lasts until" in admin.get(SETTINGS).text
    bot, odile = web.visitor(), web.visitor()
    preview = bot.get(link)
    assert "Accepting ends that" in admin.get(link).text
    clock.wait(days=6)
    assert odile.press(preview, "Accept the invitation").status == 403
    odile.press(odile.get(link), "Accept the invitation")
    assert "signed in as Odile, with the role scorer" in odile.get("/sign-in").text
    assert odile.get(link).response.request.path == "/organiser"
    assert "already used" in bot.press(preview, "Accept the invitation").text
    assert "An unused link" not in admin.get(SETTINGS).text


def test_a_hosted_invitation_has_a_qr_code(web):
    admin = web.visitor("admin")
    admin.client.set_cookie(
        "papayoo_sign_in", admin.client.get_cookie("papayoo_sign_in").value, domain="club.example"
    )
    page = admin.get(SITE + SETTINGS)
    page.form("Make the invitation").action = f"{SITE}{SETTINGS}/invite"
    made = admin.press(page, "Make the invitation", name="Odile")
    assert shown_secret(made).startswith(f"{SITE}/invitation?key=")
    assert any(link.startswith("data:image/svg") for link in made.links)


def test_an_invitation_ends_when_it_is_old_replaced_or_revoked(web, clock):
    admin, odile = web.visitor("admin"), web.visitor()
    old = web.write(sign_ins.invite_volunteer, "Odile", "reader").path
    clock.wait(days=7, minutes=1)
    assert "too old" in odile.get(old).text
    replaced = web.write(sign_ins.invite_volunteer, "Odile", "reader").path
    latest = shown_secret(press_for(admin, "New link", name="Odile"))
    assert (odile.get(replaced).status, odile.get(latest).status) == (422, 200)
    web.write(tokens.revoke, "Odile")
    assert odile.get(latest).status == 422


def test_inviting_a_name_in_use_asks_and_never_changes_its_role(web):
    admin = web.visitor("admin")
    web.write(sign_ins.invite_volunteer, "Odile", "scorer")
    refused = admin.press(admin.get(SETTINGS), "Make the invitation", name="odile", role="admin")
    assert "There is already a token" in refused.text
    question = admin.press(refused, "Make the invitation", role="scorer")
    assert "Invitation for Odile" in admin.press(question, "Make them a new link").text
    assert [token.role for token in web.read(tokens.search)] == ["admin", "scorer"]


def test_a_token_is_shown_once_and_in_no_cookie(web):
    admin = web.visitor("admin")
    made = admin.press(admin.get(SETTINGS), "Make the token", name="Website")
    assert web.read(tokens.bearer, shown_secret(made)).role == "reader"
    assert not made.response.history
    assert "Set-Cookie" not in made.response.headers
    assert shown_secret(made) not in admin.get(SETTINGS).html


def test_revoking_asks_and_warns_of_ones_own_access(web):
    admin, scorer = web.visitor("admin"), web.visitor("scorer")
    question = press_for(admin, "Revoke", id=2)
    assert "your own" not in question.text
    assert scorer.client.get("/organiser").status_code == 200
    assert "scorer no longer has access" in admin.press(question, "Revoke this access").text
    assert scorer.client.get("/organiser").status_code == 303
    question = press_for(admin, "Revoke", id=1)
    assert "This is your own access" in question.text
    page = admin.press(question, "Revoke this access")
    assert "ask the organiser" in page.text
    assert "papayoo-league" not in page.text
