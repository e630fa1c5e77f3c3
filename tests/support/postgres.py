"""A real PostgreSQL server for the tests, in a temporary folder."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import psycopg

from papayoo_league.storage.database import Database

# PostgreSQL refuses to run as root.
OWNER = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def programs():
    """The folder of initdb and pg_ctl. Debian keeps it off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return Path(found).parent if found else None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, folder, durable):
        self.folder = folder
        self.durable = durable
        self.port = free_port()
        self._numbers = itertools.count(1)

    def run(self, program, *arguments):
        command = [programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=OWNER, cwd=self.folder, check=True, capture_output=True)

    def start(self):
        settings = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        settings += "" if self.durable else " -F -c full_page_writes=off"
        self.run("pg_ctl", "-o", settings, "-l", self.folder / "log", "-w", "start")

    def stop(self, mode="fast"):
        self.run("pg_ctl", "-m", mode, "-w", "stop")

    def url(self, name):
        return f"postgresql://club@127.0.0.1:{self.port}/{name}"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    @contextmanager
    def database(self, template="template0"):
        name = f"test_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield self.url(name)
        finally:
            self.execute(f"DROP DATABASE {name} WITH (FORCE)")

    def club(self):
        return self.database(self._empty_club)

    @cached_property
    def _empty_club(self):
        self.execute("CREATE DATABASE empty_club")
        database = Database(self.url("empty_club"))
        database.create()
        with database.writing() as tx:
            tx.club.timezone = "Europe/Paris"
        database.close()
        return "empty_club"


@contextmanager
def running_cluster(durable=False):
    """Unless it is `durable`, it never waits for the disk."""
    # Not under pytest's own folder, which the server's user may not enter.
    with tempfile.TemporaryDirectory(prefix="papayoo-pg-") as folder:
        if OWNER:
            shutil.chown(folder, OWNER)
        cluster = Cluster(Path(folder), durable)
        cluster.run("initdb", "--no-sync", "-A", "trust", "-U", "club", "-E", "UTF8", "--no-locale")
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop("immediate")
