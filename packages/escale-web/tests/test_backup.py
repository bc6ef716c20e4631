"""`escale backup`."""

import stat
import sys

import pytest
from click.testing import CliRunner
from company import Party, serving

import escale_core as core
from escale_cli.main import escale
from escale_web import create_app


def backup(*words):
    return CliRunner().invoke(escale, ["backup", *map(str, words)])


def test_a_copy_made_during_play_is_private_and_goes_on(tmp_path):
    (copy := tmp_path / "copy" / "db").parent.mkdir()
    with serving(tmp_path) as site, Party(site) as party:
        for step in (5, 20):  # The second takes the first one's place.
            party.play(lambda view, step=step: view["step"] > step)
            assert backup(copy, "--database", tmp_path / "db").exit_code == 0
        events = party[0].events
    assert [path.name for path in copy.parent.iterdir()] == ["db"]
    assert sys.platform == "win32" or stat.S_IMODE(copy.stat().st_mode) == 0o600
    with serving(copy.parent) as party.site, party:
        assert party[0].events == events
        party.finish()


def test_a_missing_database_is_refused_and_not_made(tmp_path):
    result = backup(tmp_path / "copy", "--database", tmp_path / "server.sqlite")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "there is no database at" in result.output


@pytest.mark.parametrize(
    ("out", "database", "said"),
    [
        ("db", "db", "the database's own file"),
        ("notes.txt", "db", "exists, and is no unused backup"),
        (".", "db", "is a folder"),
        ("no/copy", "db", "cannot copy"),
        ("copy", "notes.txt", "not a database"),
        ("copy", "postgresql:///escale", "pg_dump"),
    ],
)
def test_a_wrong_place_is_refused_and_nothing_changes(tmp_path, monkeypatch, out, database, said):
    monkeypatch.chdir(tmp_path)
    with serving(tmp_path) as site:
        Party(site)
    (tmp_path / "notes.txt").write_text("Buy milk, and eggs for the morning.")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = backup(out, "--database", database)
    assert result.exit_code
    assert said in result.output
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_empty_database_does_not_take_a_backups_place(tmp_path):
    copy, mistyped = tmp_path / "copy", tmp_path / "mistyped"
    with serving(tmp_path) as site, serving(mistyped):
        Party(site)
        backup(copy, "--database", tmp_path / "db")
        before = copy.read_bytes()
        assert "has no game in it" in backup(copy, "--database", mistyped / "db").output
    assert copy.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="a file in use cannot be deleted there")
def test_a_backup_put_where_a_database_was_lost_is_not_spoilt_by_its_log(tmp_path):
    database, copy = tmp_path / "db", tmp_path / "copy"
    with serving(tmp_path) as site:
        party = Party(site)
        backup(copy, "--database", database)
        Party(site)
        database.unlink()
        with pytest.raises(core.SaveError, match="another Escale server"):
            create_app(database)
        assert not database.exists()
    whole = copy.read_bytes()
    copy.replace(database)
    with pytest.raises(core.SaveError, match="db-wal has the last moves of the database that was"):
        create_app(database)
    assert database.read_bytes() == whole
    (tmp_path / "db-wal").unlink()
    with serving(tmp_path) as party.site, party:
        party.finish()
