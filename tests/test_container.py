"""The container's command and health check, run without a container."""

import json
import re
import subprocess
import sys
import urllib.request
from urllib.parse import urlsplit

import pytest
import yaml

from tests.support.commands import PROJECT, Cli
from tests.support.servers import serving

SERVICES = yaml.safe_load((PROJECT / "compose.yaml").read_text("utf-8"))["services"]
CONTAINERFILE = (PROJECT / "Containerfile").read_text("utf-8")


def on_loopback(command):
    verb, *options = command
    assert verb == "serve"
    swaps = {"0.0.0.0": "127.0.0.1", "https://${DOMAIN}": "https://scores.example.org"}
    return [swaps.get(word, word) for word in options]


def is_healthy(server):
    check = [
        sys.executable,
        PROJECT / "packaging/container/health.py",
        str(urlsplit(server.url).port),
    ]
    return subprocess.run(check, capture_output=True).returncode == 0


def test_the_first_run_prints_a_public_link_and_is_healthy_until_the_club_is_lost(tmp_path):
    path = tmp_path / "club.db"
    with serving(path, *on_loopback(SERVICES["club"]["command"])) as server:
        [key] = re.findall(r"https://scores\.example\.org(/set-up\?key=\S+)", server.log())
        with urllib.request.urlopen(server.url + key) as page:
            assert str(path) in page.read().decode()
        assert is_healthy(server)
        assert server.log().endswith(f"{key}\n")
        Cli(path)("club edit --name Lyon")
        assert is_healthy(server)
        path.unlink()
        assert not is_healthy(server)
        assert "browser could" not in server.log()
    assert not is_healthy(server)


def test_once_there_is_a_club_the_images_command_gives_no_link(cli):
    command = json.loads(re.search(r"^CMD (.*)", CONTAINERFILE, re.M)[1])
    with serving(cli.db, *on_loopback(command)) as server:
        assert is_healthy(server)
        assert "key=" not in server.log()


@pytest.mark.parametrize("address", ["scores.example.org", "https://", "https://[", ""])
def test_an_address_that_no_link_could_start_with_is_refused(cli, address):
    refusal = cli.run("serve --port 0 --set-up-at", address)
    assert (refusal.exit_code, "--set-up-at" in refusal.stderr) == (2, True)
