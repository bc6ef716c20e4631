"""A real PostgreSQL, in a temporary folder and on loopback."""

import contextlib
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

from parties import eventually

PASSWORD = "open-sesame"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    def __init__(self, programs, folder, account):
        self.programs, self.port = programs, free_port()
        self._options = {"cwd": folder, "stdout": subprocess.DEVNULL, **account}
        (folder / "password").write_text(PASSWORD)
        (folder / "password").chmod(0o644)
        flags = ["-U", "escale", "--pwfile=password", "-A", "scram-sha-256", "--no-sync"]
        subprocess.run(
            [programs / "initdb", *flags, "--no-locale", "-EUTF8", "data"],
            check=True,
            **self._options,
        )

    def url(self, name="postgres"):
        return f"postgresql://escale:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """The URL of an empty database."""
        name = f"test_{secrets.token_hex(4)}"
        sql(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        flags = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]
        self._process = subprocess.Popen([self.programs / "postgres", *flags], **self._options)
        ready = [self.programs / "pg_isready", "-q", "-d", self.url()]
        eventually(lambda: subprocess.run(ready).returncode == 0)

    def stop(self):
        """As in a crash: it must recover when it starts again."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()


def sql(url, query):
    import psycopg

    with psycopg.connect(url, autocommit=True) as db:
        cursor = db.execute(query)
        return cursor.fetchall() if cursor.description else None


@contextlib.contextmanager
def running_cluster(program):
    """`program` is the fixture. Debian keeps PostgreSQL's programs off the PATH."""
    found = program("initdb", *sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb"))))
    root = os.geteuid() == 0  # PostgreSQL refuses root, and others may not reach root's folders.
    with tempfile.TemporaryDirectory(dir="/tmp" if root else None) as folder:
        if root:
            shutil.chown(folder, "nobody")
        account = {"user": "nobody"} if root else {}
        cluster = Cluster(Path(found).resolve().parent, Path(folder), account)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
