"""`escale serve`, as a person runs it."""

import contextlib
import os
import signal
import socket
import sqlite3
import subprocess
import sys

import pytest
from parties import Party
from servers import Site, in_process

from escale_web.server.databases import open_database
from escale_web.server.serve_command import serve
from escale_web.server.serving import listen

SERVE = [sys.executable, "-m", "escale_cli", "serve", "--port", "0"]


@pytest.fixture
def complaint(tmp_path):
    def run(*flags, command=SERVE):
        options = {"capture_output": True, "text": True, "cwd": tmp_path, "timeout": 60}
        done = subprocess.run([*command, *map(str, flags)], **options)
        assert done.returncode
        assert "Traceback" not in done.stderr
        assert not done.stdout
        return done.stderr

    return run


def test_by_default_it_serves_this_computer_from_a_private_file(tmp_path, monkeypatch):
    monkeypatch.delenv("ESCALE_DATABASE", raising=False)
    assert serve.make_context("serve", []).params["port"] == 8642
    with subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = process.stdout.readline().split()[3]
            assert link.startswith("http://127.0.0.1:")
            assert "--host 0.0.0.0" in process.stdout.readline()
            Site(link).table("human", "easy")
        finally:
            process.kill()
    mode = (tmp_path / "server.sqlite").stat().st_mode
    assert os.name == "nt" or mode & 0o077 == 0


def test_a_port_in_use(complaint):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: it is in use" in complaint("--port", port)


def test_a_file_that_is_no_database_is_left_alone(complaint, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Buy milk. " * 100)
    assert "notes.txt: file is not a database" in complaint("--database", notes)
    assert notes.read_text() == "Buy milk. " * 100


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--database", "."], "cannot open the database"),
        (["--database", "mysql://127.0.0.1/escale"], "a file or a postgresql:// URL"),
        (["--allow-host", "https://games.example.org/"], "give a name alone"),
    ],
)
def test_a_bad_option_is_explained(complaint, flags, cause):
    assert cause in complaint(*flags)


def test_a_newer_database_is_refused(complaint, tmp_path):
    open_database(path := tmp_path / "tables.sqlite").close()
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE escale_server_schema SET version = 99")
    assert "upgrade Escale" in complaint("--database", path)


def test_without_psycopg_it_says_what_to_install(complaint):
    script = "import sys; sys.modules['psycopg'] = None; import escale_cli.main as m; m.main()"
    command = [sys.executable, "-c", script, *SERVE[3:]]
    assert "[postgres]" in complaint("--database", "postgresql:///escale", command=command)


@pytest.mark.posix("sends a signal")
def test_ctrl_c_stops_it_quietly_and_keeps_the_game(tmp_path):
    database = tmp_path / "tables.sqlite"
    with in_process(database, stderr=subprocess.PIPE) as site, Party(site).at(site) as party:
        party.play(until=lambda view: view["step"] > 10)
        site.process.send_signal(signal.SIGINT)
        assert site.process.communicate(timeout=30)[1] == ""
        assert site.process.returncode == 0
        had = party.guests[0].events
    with in_process(database, port=site.port) as site, party.at(site):
        assert party.guests[0].events == had


def test_small_messages_are_not_held_back():
    with (
        listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
