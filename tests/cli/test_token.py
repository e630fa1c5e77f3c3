from tests.support.commands import Cli


def test_create_prints_the_secret_alone_and_list_never_does(cli):
    made = cli("token create Tablet --role scorer")
    [secret] = made.stdout.splitlines()
    assert secret.startswith("papayoo_")
    assert "cannot be shown again" in made.stderr
    listed = cli("token list").stdout
    assert "Tablet  scorer" in listed
    assert secret not in listed + cli("token list --json").stdout


def test_the_first_token_may_create_the_club(tmp_path):
    cli = Cli(tmp_path / "new.db")
    assert cli.problem("token list")["code"] == "no_database"
    assert cli.json("token create Boss --role admin")["token"].startswith("papayoo_")
    assert cli.json("token revoke Boss")["revoked_at"]


def test_a_role_must_be_chosen(cli):
    assert cli.run("token create Tablet").exit_code == 2
    assert "no token yet" in cli("token list").stdout


def test_an_invitation_is_a_link_with_its_qr_code(cli):
    link, *code = cli(
        "token invite Odile --role scorer --url https://a.example/"
    ).stdout.splitlines()
    assert link.startswith("https://a.example/invitation?key=")
    assert "▀" in "".join(code)
    again = cli.json("token invite Odile --role scorer")
    assert (again["token_id"], again["role"]) == (1, "scorer")
    assert again["path"] not in link + cli("history --json").stdout
