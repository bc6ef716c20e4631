"""A tournament's records tell what the tournament told, and nothing private."""

import json
import re
import sys

import pytest
from games import played
from shell import run

import escale_core as core
from escale_core import display

BOT = """
import escale_core
class Mine(escale_core.Host(installed=False).bot("rear")):
    key = ""
    def choose(self, view):
        if self.key and view.turn > 12:
            raise RuntimeError(self.key + __file__)
        return super().choose(view)
"""


def rows(folder):
    """Each player's games and wins."""
    out = run("analyse", folder).stdout
    assert "SECRET" not in out
    found = re.findall(r"^(\S+(?: \d)?) +(\d+) +(\d+) +\d\.", out, re.MULTILINE)
    return {name: (int(games), int(wins)) for name, games, wins in found}


def test_a_folder_gives_the_tournaments_wins_and_tells_two_versions_apart(tmp_path):
    for version in ("old", "new"):
        (tmp_path / version).mkdir()
        (tmp_path / version / "private.py").write_text(BOT)
    old, new = f"{tmp_path}/old/private.py:Mine:key=SECRET", f"{tmp_path}/new/private.py:Mine"
    folder = tmp_path / "records"
    out = run("tournament", old, new, "--games=4", "--seed=1", "--records", folder).stdout
    lost, won = re.findall(r" is (Mine#\w+)\.", out)
    assert rows(folder) == {won: (4, 4), lost: (4, 0)}
    assert f"Forfeited by {lost}, and counted as lost: 4." in run("analyse", folder).stdout
    saved = list(tmp_path.rglob("*.jsonl"))
    assert len(saved) > 4  # The forfeits in the games folder too.
    assert not any(re.search("SECRET|private", file.read_text()) for file in saved)

    first = folder / "game-1.jsonl"
    for command in ("replay", "analyse"):
        words = " ".join(run(command, first).stdout.split())
        assert "Mine 1 forfeited. Mine 2 wins!" in words
        assert "unfinished" not in words
        assert "Mine 1 forfeited. Mine 2 wins!" in run(command, first, "--html", "-").stdout
        result = json.loads(run(command, first, "--json").stdout)
        assert (result["winner"], result["forfeits"]) == (1, [0])
    assert "► B Mine 2" in run("replay", first).stdout
    assert json.loads(run("replay", first, "--json", "--turn=3").stdout)["winner"] is None


def test_records_that_hold_seats_as_typed_are_told_apart_without_their_parameters(tmp_path):
    game = played("rear", "rear", discs=1)
    typed = ["o/b.py:M", "n/b.py:M", "n/b.py:M:key=SECRET", "exec:bot --key SECRET", "rear:trust=2"]
    for number, seat in enumerate(typed):
        core.save(game.fork(meta={"seats": [seat, "rear"]}), tmp_path / f"{number}.jsonl")
    found = {re.sub(r"#\w+", "#", name): games for name, (games, _) in rows(tmp_path).items()}
    assert found == {"o/b.py:M": 1, "n/b.py:M": 1, "n/b.py:M#": 1, "bot#": 1, "rear#": 1, "Rear": 5}
    assert "SECRET" not in run("analyse", tmp_path, "--json").stdout


@pytest.mark.parametrize("seats", [None, "ab", ["easy"], [1, {}], ["", "a\0.py:B"]])
def test_spoilt_seats_leave_the_names(seats):
    game = core.Game.new(["Ada", "Basile"], meta={"seats": seats})
    assert display.seat_labels(game) == ("Ada", "Basile")


def test_a_stand_ins_win_is_not_summed_up_as_the_players(tmp_path):
    game = played("easy", "rear", discs=1)
    spell = {"seat": game.winner, "bot": "expert", "from": 2, "to": None}
    core.save(game.fork(meta={"stand_ins": [spell]}), tmp_path / "game.jsonl")
    assert rows(tmp_path) == {"Easy": (1, 0), "Rear": (1, 0)}
    assert "Won by a stand-in" in run("analyse", tmp_path).stdout


def test_a_program_is_not_named_after_an_argument_that_is_no_script():
    label = display.recorded_as(f'exec:"{sys.executable}" --token SECRET.key bot.py')
    assert label.startswith("bot#")
