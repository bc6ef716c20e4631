import contextlib
import os

import pytest
from games import NAMES, THREE, played

import escale_core as core
from escale_core import Game, Recorder, SaveError, Table


@contextlib.contextmanager
def disk_full_at(size):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def table(path):
    table = Table.new(["rear", "rear"], seed=1)
    with Recorder(table.game, path) as recorder:
        table.attach(recorder)
        yield table


def test_a_game_is_on_disk_after_every_action(table, path):
    while table.game.winner is None:
        table.step()
        assert path.read_text("utf-8") == core.dumps(table.game)


@pytest.mark.posix("limits the size of files")
def test_a_full_disk_is_reported_keeps_what_was_played_and_heals(table, path):
    with disk_full_at(1000), pytest.raises(SaveError, match=r"cannot save .*game\.jsonl"):
        table.play()
    with pytest.warns(core.TruncatedRecordWarning):
        kept = core.load(path)
    assert kept.step >= table.game.step - 2
    assert kept.events == table.game.events[: kept.step]
    table.play()
    assert path.read_text("utf-8") == core.dumps(table.game)


@pytest.mark.posix("limits the size of files")
def test_a_failed_save_leaves_the_old_file_and_no_litter(path):
    path.write_text("precious")
    game = played("rear", "rear")
    with disk_full_at(100), pytest.raises(SaveError):
        core.save(game, path)
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [
        ("game.jsonl", "precious")
    ]


@pytest.mark.posix("needs links and modes")
def test_save_keeps_a_link_and_the_files_mode(path, tmp_path):
    path.touch(0o600)
    link = tmp_path / "link"
    link.symlink_to(path)
    core.save(game := Game.new(NAMES), link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
    assert core.load(path).events == game.events


@pytest.mark.posix("needs a named pipe")
def test_only_ordinary_files_are_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in (("pipe", "ordinary file"), (".", "a folder"), ("no/such", "No such")):
        with pytest.raises(SaveError, match=cause):
            core.save(Game.new(NAMES), tmp_path / name)


def test_a_folder_or_a_missing_file_is_refused(tmp_path):
    for name, cause in ((".", "a folder"), ("absent", "No such file")):
        with pytest.raises(core.RecordError, match=cause):
            core.load(tmp_path / name)


def test_a_new_game_never_overwrites_a_record(path):
    path.write_text("precious")
    with pytest.raises(SaveError, match="already exists"):
        Recorder(Game.new(NAMES), path)
    assert path.read_text() == "precious"


def test_a_record_in_play_has_one_writer(table, path):
    for write in (Recorder, core.save):
        with pytest.raises(SaveError, match="another window"):
            write(Game.new(NAMES), path, **({"overwrite": True} if write is Recorder else {}))
    table.play()
    assert core.load(path).events == table.game.events


def test_resuming_rewrites_a_torn_file_as_clean_lines(path):
    path.write_bytes(THREE.read_text("utf-8")[:2010].encode("utf-16"))
    with pytest.warns(core.TruncatedRecordWarning):
        table = Table.resume(core.load(path), ["rear"] * 3)
    with Recorder(table.game, path, resume=True) as recorder:
        table.attach(recorder)
        table.play()
    assert path.read_text("utf-8") == core.dumps(table.game)
    assert core.load(path).meta["seats"] == ["rear"] * 3


def test_resuming_never_erases_moves_made_elsewhere_meanwhile(path):
    game = played("rear", "rear")
    core.save(game, path)
    with pytest.raises(SaveError, match="has changed since it was opened"):
        Recorder(Game.from_events(game.events[:20]), path, resume=True)
    assert core.load(path).events == game.events


def test_the_games_folder_lists_the_last_played_first():
    assert core.saved_games() == []
    paths = []
    for age in (2, 3, 1):
        with Recorder(Game.new(NAMES)) as recorder:
            paths.append(recorder.path)
        os.utime(recorder.path, (age, age))
    assert core.saved_games() == [paths[1], paths[0], paths[2]]
