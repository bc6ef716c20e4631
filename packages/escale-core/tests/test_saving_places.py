"""Where games are saved, and what saving does to the file."""

import errno
import os
from pathlib import Path

import platformdirs
import pytest
from games import NAMES

from escale_core import (
    Game,
    Recorder,
    Roll,
    SaveError,
    Table,
    games_folder,
    load,
    save,
    saved_games,
)


def test_a_recorder_makes_the_chosen_games_folder_and_saves_there(tmp_path, monkeypatch):
    folder = tmp_path / "club" / "winter" / "games"
    monkeypatch.setenv("ESCALE_GAMES", str(folder))
    assert games_folder() == folder
    assert saved_games() == []
    with Recorder(Game.new(NAMES[:2])) as recorder:
        assert recorder.path.parent == folder
    assert saved_games() == [recorder.path]


def test_the_usual_games_folder_stays_where_earlier_games_were_saved(monkeypatch):
    monkeypatch.delenv("ESCALE_GAMES")
    assert games_folder() == platformdirs.user_data_path("escale-game", appauthor=False) / "games"


@pytest.mark.posix("Windows has no modes")
def test_a_new_record_has_the_mode_of_any_new_file(tmp_path):
    (tmp_path / "plain").touch()
    save(Game.new(NAMES[:2]), tmp_path / "game.jsonl")
    assert (tmp_path / "game.jsonl").stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_a_move_is_appended_without_writing_the_game_again(tmp_path):
    table, path = Table.new(["human"] * 2, seed=1), tmp_path / "game.jsonl"
    with Recorder(table.game, path) as recorder, path.open("rb") as reader:
        table.attach(recorder)
        table.act(0, Roll())
        table.act(0, table.game.legal_actions(0)[0])
        assert os.path.samestat(os.fstat(reader.fileno()), path.stat())
        assert reader.read() == path.read_bytes()
    assert b"\r" not in path.read_bytes()
    assert load(path).events == table.game.events


def denied(*_, **__):
    raise OSError(errno.EIO, "Input/output error")


def test_a_record_or_folder_that_cannot_be_looked_at_is_left_out_of_the_list(monkeypatch):
    games_folder().mkdir()
    good, bad = games_folder() / "good.jsonl", games_folder() / "bad.jsonl"
    for path in (good, bad):
        save(Game.new(NAMES[:2]), path)
    monkeypatch.setattr(Path, "is_file", lambda path: denied() if path == bad else True)
    assert saved_games() == [good]
    monkeypatch.setattr(Path, "glob", denied)
    assert saved_games() == []


def test_a_draft_that_a_failed_save_left_behind_is_swept_up_later(tmp_path, monkeypatch):
    game, path = Game.new(NAMES[:2]), tmp_path / "game.jsonl"
    save(game, path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", denied)
        patch.setattr(os, "unlink", denied)
        with pytest.raises(SaveError):
            save(game, path)
    (draft,) = set(tmp_path.iterdir()) - {path}
    os.utime(draft, (86_400, 86_400))
    Recorder(game, path, resume=True).close()
    assert list(tmp_path.iterdir()) == [path]
