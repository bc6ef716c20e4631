"""A move that was accepted is stored, or the host is told."""

import contextlib
import os
import shutil
import subprocess
import sys
import threading

import pytest
from games import NAMES, played

import escale_core as core
from escale_core import Game, Recorder, SaveError, Subscription, Table
from escale_core._records import drafts, files, locks, record_file

open_files_can_be_replaced = pytest.mark.posix("Windows lets nobody replace an open file")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def table(path):
    """Twenty actions into a recorded game."""
    table = Table.new(["rear", "rear"], seed=1)
    table.recorder = Recorder(table.game, path)
    table.attach(table.recorder)
    for _ in range(20):
        table.step()
    yield table
    with contextlib.suppress(SaveError):
        table.recorder.close()


@pytest.fixture
def refused(monkeypatch):
    """A list of words. A write that holds one stores half its bytes, and then fails."""
    words = []

    def write_all(file, data):
        if any(word in data for word in words):
            drafts.write_all(file, data[: len(data) // 2])
            raise OSError(5, "Input/output error")
        drafts.write_all(file, data)

    monkeypatch.setattr(record_file, "write_all", write_all)
    return words


def is_whole(path, game):
    return path.read_bytes() == core.dumps(game).encode()


def swap(path, data):
    (copy := path.with_name("copy")).write_bytes(data)
    copy.replace(path)


def reformatted(path):
    return path.read_text("utf-8").replace("\n", "\r\n").encode("utf-16")


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(change, marks=open_files_can_be_replaced, id=name)
        for name, change in {
            "deleted": lambda path: path.unlink(),
            "renamed": lambda path: path.rename(path.with_name("other")),
            "copied": lambda path: swap(path, path.read_bytes()),
            "an older copy": lambda path: swap(path, path.read_bytes()[:500]),
            "saved by an editor": lambda path: swap(path, reformatted(path)),
        }.items()
    ]
    + [
        pytest.param(lambda path: path.write_bytes(b""), id="emptied"),
        pytest.param(lambda path: path.write_bytes(reformatted(path)), id="edited in place"),
    ],
)
@pytest.mark.parametrize("then", ["step", "close"])
def test_a_record_that_is_tampered_with_is_written_again(table, path, change, then):
    change(path)
    table.step() if then == "step" else table.recorder.close()
    assert is_whole(path, table.game)
    if then == "step":
        with pytest.raises(SaveError, match="another window"):
            core.save(table.game, path)


@open_files_can_be_replaced
def test_a_link_that_is_replaced_by_a_copy_is_noticed(path, tmp_path):
    path.symlink_to(tmp_path / "real")
    table = Table.new(["rear", "rear"], seed=1)
    with Recorder(table.game, path) as recorder:
        table.attach(recorder)
        swap(path, path.read_bytes())
        table.step()
        assert is_whole(path, table.game)


@open_files_can_be_replaced
@pytest.mark.parametrize("other", [b"a shopping list", core.dumps(Game.new(NAMES)).encode()])
def test_another_file_in_the_records_place_is_kept_and_the_host_is_told(table, path, other):
    swap(path, other)
    for _ in range(2):
        with pytest.raises(SaveError, match="changed during play"):
            table.play()
    assert path.read_bytes() == other
    path.unlink()
    table.play()
    assert is_whole(path, table.game)


@open_files_can_be_replaced
def test_a_folder_that_is_removed_is_reported(tmp_path):
    table = Table.new(["rear", "rear"])
    table.attach(recorder := Recorder(table.game))
    shutil.rmtree(core.games_folder())
    for attempt in (table.step, recorder.close):
        with pytest.raises(SaveError, match="No such file"):
            attempt()


def test_a_change_of_folder_does_not_move_the_record(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = Table.new(["rear", "rear"])
    with Recorder(table.game, "game.jsonl") as recorder:
        table.attach(recorder)
        monkeypatch.chdir(tmp_path.parent)
        table.play()
    assert is_whole(tmp_path / "game.jsonl", table.game)


@pytest.mark.parametrize("word", [b"game_won", b"disc_arrived"])
@pytest.mark.parametrize("then", ["play", "close"])
def test_a_write_that_fails_once_is_tried_again(table, path, refused, word, then):
    refused.append(word)
    with pytest.raises(SaveError, match="Input/output error"):
        table.play()
    refused.clear()
    table.play() if then == "play" else table.recorder.close()
    assert is_whole(path, table.game)


def test_closing_says_if_moves_are_still_unwritten_and_lets_go(table, path, refused):
    refused.append(b"game_won")
    with pytest.raises(SaveError):
        table.play()
    with pytest.raises(SaveError, match="Input/output error"), table.recorder:
        pass
    table.recorder.close()
    core.save(table.game, path)


def test_a_closed_recorder_refuses_further_moves(table):
    table.recorder.close()
    with pytest.raises(SaveError, match="has been closed"):
        table.step()


def test_nobody_hears_an_event_before_the_recorder_has_it(path, refused):
    table, heard = Table.new(["human", "human"], seed=1), []
    table.attach(Subscription(heard.append))  # Ahead of the recorder in the list.
    with Recorder(table.game, path) as recorder:
        table.attach(recorder)
        table.attach(Subscription(lambda _: heard.append(path.read_bytes().count(b"\n"))))
        heard.clear()
        refused.append(b"die_rolled")
        with pytest.raises(SaveError):
            table.act(0, core.Roll())
        assert heard == []
        refused.clear()
        with pytest.raises(core.StaleActionError):  # The player has seen nothing, and tries again.
            table.act(0, core.Roll(), at=2)
        assert heard == [table.game.events[2], 3]


def test_nothing_is_written_that_the_reader_would_refuse(table, path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", limit := path.stat().st_size + 300)
    with pytest.raises(SaveError, match="limit of 32 MiB"):
        table.play()
    assert limit - 70 < path.stat().st_size <= limit
    assert core.load(path).step >= table.game.step - 3
    for write in (core.save, Recorder):
        with pytest.raises(SaveError, match="limit of 32 MiB"):
            write(played("rear", "rear"), path.with_name("other"))
    assert not path.with_name("other").exists()


def test_the_file_is_locked_before_it_is_checked(path, monkeypatch):
    core.save(game := Game.new(NAMES), path)
    rivals = []

    def read_with_a_rival(file):
        monkeypatch.undo()
        with pytest.raises(SaveError, match="another window") as caught:
            Recorder(game, path, resume=True)
        rivals.append(caught)
        return files.read_bytes(file)

    monkeypatch.setattr(record_file, "read_bytes", read_with_a_rival)
    Recorder(game, path, resume=True).close()
    assert len(rivals) == 1


def test_of_many_who_resume_one_record_at_once_only_one_plays(path):
    for _ in range(10):
        core.save(Game.new(NAMES[:2]), path)
        start, winners = threading.Barrier(3), []

        def race(start=start, winners=winners):
            table = Table(core.load(path), ["rear", "rear"], host=core.Host(installed=False))
            start.wait()
            with contextlib.suppress(SaveError), Recorder(table.game, path, resume=True) as kept:
                table.attach(kept)
                table.step()
                winners.append(table.game)

        for thread in (threads := [threading.Thread(target=race) for _ in range(3)]):
            thread.start()
        for thread in threads:
            thread.join()
        assert [is_whole(path, game) for game in winners] == [True]


def test_a_record_in_play_in_another_process_is_refused_until_that_is_killed(path):
    code = "import sys, escale_core as c; r = c.Recorder(c.Game.new(['A', 'B']), sys.argv[1])"
    command = [sys.executable, "-c", f"{code}; print(flush=True); input()", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with pytest.raises(SaveError, match="another window"):
            Recorder(core.load(path), path, resume=True)
        other.kill()
    Recorder(core.load(path), path, resume=True).close()


@pytest.mark.parametrize("resume", [False, True])
def test_a_kill_during_start_up_leaves_no_empty_record_and_no_lasting_draft(path, resume):
    if resume:
        core.save(Game.new(NAMES), path)
    code = (
        "import os, sys, escale_core as c; os.fsync = lambda _: os._exit(9); path = sys.argv[1]; "
        f"c.Recorder(c.load(path) if {resume} else c.Game.new(['A', 'B']), path, resume={resume})"
    )
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == 9
    assert path.exists() == resume
    left = list(path.parent.glob(".*"))
    assert len(left) == 1
    left.append(path.with_name(".escale-0123456789ab.tmp"))
    for draft in left:
        draft.touch()
        os.utime(draft, (1, 1))
    (fresh := path.with_name(".escale-ba9876543210.tmp")).touch()  # It may be in use.
    Recorder(Game.new(NAMES), path, overwrite=True).close()
    assert list(path.parent.glob(".*")) == [fresh]


def test_a_new_file_needs_no_link_and_never_takes_anothers_name(path, monkeypatch):
    monkeypatch.delattr(os, "link")  # Pyodide has none.
    drafts.publish(path, b"first", replace=False, private=False).close()
    with pytest.raises(FileExistsError):
        drafts.publish(path, b"second", replace=False, private=False)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"first", [path])


@pytest.mark.posix("Windows refuses to rename a file over another")
def test_a_new_record_waits_for_a_rival_who_has_found_the_name_free(path, monkeypatch):
    locks.lock_file(rival := os.open(path.parent, os.O_RDONLY))

    def let_the_rival_finish(seconds):
        path.write_text("precious")
        os.close(rival)

    monkeypatch.setattr(drafts.time, "sleep", let_the_rival_finish)
    with pytest.raises(SaveError, match="already exists"):
        Recorder(Game.new(NAMES), path)
    assert path.read_text() == "precious"


@pytest.mark.windows("only there does a reader block a save")
def test_a_save_waits_for_a_reader_and_names_one_that_stays(path, monkeypatch):
    core.save(game := Game.new(NAMES), path)
    with path.open("rb") as reader:
        monkeypatch.setattr(drafts.time, "sleep", lambda seconds: None)
        with pytest.raises(SaveError, match="another program has it open"):
            core.save(game, path)
        monkeypatch.setattr(drafts.time, "sleep", lambda seconds: reader.close())
        core.save(later := played("rear", "rear"), path)
    assert (is_whole(path, later), list(path.parent.iterdir())) == (True, [path])
