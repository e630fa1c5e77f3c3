"""The real `serve` command, as a process of its own on a free loopback port."""

import json
import os
import re
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from tests.support.commands import PROGRAM

NO_BROWSER = {"BROWSER": "false", "DISPLAY": "", "WAYLAND_DISPLAY": "", "TERM": ""}


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    stderr: IO

    @property
    def api(self):
        return f"{self.url}/api/v1"

    def log(self):
        return os.pread(self.stderr.fileno(), 2**20, 0).decode()

    def set_up_links(self, count=1):
        """Those that `--open` has printed for want of a browser, once there are `count`."""
        for _look in range(200):
            if len(found := re.findall(r"/\S*/set-up\?key=\S+", self.log())) >= count:
                return [f"http:{link}" for link in found]
            time.sleep(0.1)
        raise AssertionError(self.log())


@contextmanager
def serving(location, *options, env=None, program=PROGRAM, **how):
    command = [program, "serve", "--db", str(location), "--port", "0", "--json", *options]
    with (
        tempfile.TemporaryFile() as stderr,
        subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            env=os.environ | (env or {}),
            **how,
        ) as process,
    ):
        server = Server("", process, stderr)
        try:
            announced = ""
            for line in process.stdout:
                announced += line
                if line == "}\n":
                    break
            assert '"url"' in announced, server.log()
            server.url = json.loads(announced)["url"]
            yield server
        finally:
            process.terminate()
            try:
                process.wait(20)
            finally:
                process.kill()
