"""The files that every window shares: none is overwritten, and no spoilt value does harm."""

import errno
import json
import os
import shutil
import threading
from pathlib import Path
from unittest import mock

import attrs
import filelock
import pytest
from games import THREE
from hypothesis import given
from hypothesis import strategies as st
from spoiling import JUNK, places, spoilt

import escale_core as core
from escale_core.display import Language
from escale_core.play.kept_settings import KeptSettings
from escale_core.play.settings import Player, Settings, TableChoice
from escale_core.play.solo import game_words
from escale_core.play.solo.levels import Levels
from escale_core.play.solo.library import Library
from escale_tk.model.file_shelf import FileShelf

SAY = Language("en")
RELEASED = Path(__file__).parent / "settings"  # Every later release must read these.
ADA, BASILE = Player("Ada"), Player("Basile")
CHLOE, PAPA = Player("Chloé", "fox", True), Player("Papa", "bear", False, "basile")


def test_the_settings_of_release_1_1_open_whole(tmp_path):
    shutil.copy(RELEASED / "release-1.1.json", tmp_path / "settings.json")
    file = KeptSettings(FileShelf(tmp_path))
    table = TableChoice(("human:Chloé", "human:Papa", "expert"), 9, 2, "skip_next")
    assert not file.damaged
    assert file.now == Settings(
        "fr", "fast", 7, True, True, table, 35, True, 1280, 800, True, True, (CHLOE, PAPA), "basile"
    )


def test_the_levels_of_release_1_1_open_whole_and_outlast_a_new_name(tmp_path):
    shutil.copy(RELEASED / "drill-release-1.1.json", tmp_path / "drill.json")
    for known in ([CHLOE, PAPA], [CHLOE, attrs.evolve(PAPA, name="Dad")]):
        levels = Levels(FileShelf(tmp_path), known)
        assert [levels.of(player) for player in ("", "chloé", "basile", "zoé")] == [2, 9, 6, 4]


def test_an_older_window_leaves_what_a_newer_one_has_saved():
    KeptSettings(FileShelf()).change(players=(ADA, CHLOE))
    older, newer = KeptSettings(FileShelf()), KeptSettings(FileShelf())
    newer.change(players=(ADA, BASILE), language="fr", volume=10)
    older.change(full_screen=True)
    older.change(volume=20)
    wanted = Settings(language="fr", volume=20, full_screen=True, players=(ADA, BASILE))
    assert KeptSettings(FileShelf()).now == wanted
    assert older.now == attrs.evolve(wanted, language=None)


def test_a_window_takes_in_new_players_and_keeps_a_change_that_it_could_not_save():
    one, other = KeptSettings(FileShelf()), KeptSettings(FileShelf())
    refusal = mock.patch("filelock.FileLock.acquire", side_effect=filelock.Timeout("lock"))
    with refusal, pytest.raises(core.SaveError, match="another window is writing it"):
        one.change(players=(ADA,), volume=5)
    other.change(players=(BASILE,))
    one.refresh()
    assert one.now.players == (BASILE, ADA)
    one.change()
    assert KeptSettings(FileShelf()).now == Settings(volume=5, players=(BASILE, ADA))


def test_windows_that_save_at_the_same_moment_lose_nothing():
    def window(letter):
        file, levels = KeptSettings(FileShelf()), Levels(FileShelf(), [])
        for name in (f"{letter}{number}" for number in range(5)):
            file.change(players=(*file.now.players, Player(name)))
            levels.remember(name, 7)

    threads = [threading.Thread(target=window, args=(letter,)) for letter in "abc"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    levels = Levels(FileShelf(), [])
    assert [levels.of(player.id) for player in KeptSettings(FileShelf()).now.players] == [7] * 15


@pytest.mark.posix("modes")
def test_only_their_owner_can_read_them():
    path = FileShelf().file("settings")
    path.parent.mkdir(0o755, parents=True)
    path.write_text('{"format": 1, "volume": "loud"}')
    KeptSettings(FileShelf())
    Levels(FileShelf(), []).remember("", 2)
    Library(FileShelf()).each([str(THREE)])
    files = [path.parent, *path.parent.iterdir()]
    assert {"settings.damaged", "drill.json", "summaries.cache"} < {file.name for file in files}
    assert [file.name for file in files if file.stat().st_mode & 0o077] == []


def test_an_unknown_penalty_goes_back_to_the_usual_one(tmp_path):
    (path := tmp_path / "settings.json").write_text('{"format": 1, "table": {"penalty": "skip"}}')
    file = KeptSettings(FileShelf(path.parent))
    assert (file.now, file.damaged) == (Settings(), True)


@given(st.data(), JUNK)
def test_a_spoilt_cache_changes_no_summary(tmp_path, data, junk):
    (cache := tmp_path / "summaries.cache").unlink(missing_ok=True)
    (wanted,) = Library(FileShelf(tmp_path)).each([str(THREE)])
    good = json.loads(cache.read_bytes())
    cache.write_text(json.dumps(spoilt(good, data.draw(st.sampled_from(places(good))), junk)))
    assert Library(FileShelf(tmp_path)).summaries.of(str(THREE)) == wanted
    assert game_words.when(wanted, SAY)


def test_a_game_is_removed_with_its_journal_but_not_while_it_is_in_play():
    with FileShelf().store(core.Game.new(["Ada", "Basile"])) as held:
        held.note({"type": "joined"}, 0)
        with pytest.raises(core.SaveError, match="another window"):
            Library(FileShelf()).remove(held.path.name, [])
    assert len(list(core.games_folder().iterdir())) == 2
    held.path.with_name("damaged.jsonl").write_text("{")
    for record in (held.path.name, "damaged.jsonl"):
        Library(FileShelf()).remove(record, [])
    assert list(core.games_folder().iterdir()) == []


@pytest.mark.parametrize("cache", [None, b"{", b"[]", b'{"format": 1, "records": {"a": {}}}'])
def test_the_cache_spares_reading_and_can_be_lost(monkeypatch, cache):
    shelf, load, loads = FileShelf(), core.load, []
    shelf.store(core.load(THREE)).close()
    first, file = Library(shelf).each(shelf.records()), shelf.file("summaries")
    monkeypatch.setattr(core, "load", lambda path: loads.append(path) or load(path))
    assert (Library(shelf).each(shelf.records()), loads) == (first, [])
    file.unlink() if cache is None else file.write_bytes(cache)
    assert (Library(shelf).each(shelf.records()), loads) == (first, core.saved_games())


def test_a_record_that_gives_no_time_has_its_files_and_used_days_lie_beside_it():
    core.games_folder().mkdir()
    core.save(
        core.load(THREE).fork(meta={"started": None}), path := core.games_folder() / "x.jsonl"
    )
    os.utime(path, (1e9, 1e9))
    path.with_name("used-days.json").write_text('{"format": 1, "used": [["2026-03-14", "ada"]]}')
    library = Library(FileShelf())
    assert library.summaries.of("x.jsonl").started == 1e9
    assert library.scores([ADA]).day("ada", "2026-03-14").used_up


def test_a_file_that_cannot_be_removed_is_refused_in_french(monkeypatch):
    monkeypatch.setattr(Path, "unlink", mock.Mock(side_effect=OSError(errno.EROFS, "Read-only")))
    with pytest.raises(core.SaveError) as refusal:
        FileShelf().remove("x.jsonl")
    assert "lecture seule" in Language("fr").explain(refusal.value)
