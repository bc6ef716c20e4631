"""A record that is replaced by something else during play."""

import pytest
from shell import escale, write_bot

import escale_core as core


@pytest.mark.posix("Windows lets nobody replace an open file")
def test_the_game_is_saved_in_a_new_record_which_the_hint_names(tmp_path):
    record, other = tmp_path / "game.jsonl", tmp_path / "other"
    other.write_text("a shopping list")
    bot = write_bot(
        tmp_path, f"os.replace({str(other)!r}, {str(record)!r}); return view.actions[0]"
    )
    result = escale("play", bot, "easy", "--record", record, "--seed", 1, status=1)
    [copy] = core.saved_games()
    assert f"--resume {copy}" in result.err
    assert (core.load(copy).turn > 1, record.read_text()) == (True, "a shopping list")
