"""Long games: what is refused, what stays cheap, and what shows progress."""

import itertools
import json
import tracemalloc
from contextlib import redirect_stdout

import pytest
from games import THREE
from shell import escale, run

import escale_core as core
from escale_cli import main
from escale_cli.terminal import progress
from escale_core.display import Narrator


def endless(path, events):
    """Save a game in which nobody goes home."""
    game = core.Game.new(["Ada", "Basile"], seed=1)
    while game.step <= events:
        seat = game.waiting_for[0]
        actions = game.legal_actions(seat)
        game.act(seat, next(a for a in actions if not getattr(a, "home", False)))
    core.save(game, path)
    return path


@pytest.fixture(scope="module")
def too_long(tmp_path_factory):
    return endless(tmp_path_factory.mktemp("long") / "game.jsonl", core.MAX_REVIEW_EVENTS)


@pytest.mark.parametrize(
    "command", ["replay --step", "replay --json --svg a.svg --html a.html", "analyse --html a.html"]
)
def test_too_long_a_game_is_refused_with_nothing_written(command, too_long, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*command.split(), too_long, status=1)
    assert "100,000" in result.stderr
    assert (result.stdout, list(tmp_path.glob("a.*"))) == ("", [])


def test_its_last_position_is_still_given_and_no_event_is_put_into_words(too_long, monkeypatch):
    monkeypatch.delattr(Narrator, "tell")
    assert "unfinished" in run("replay", too_long).stdout
    assert json.loads(run("replay", too_long, "--json", "--turn", 9000).stdout)["turns"] == 9000


def test_a_story_is_told_without_keeping_its_positions(tmp_path):
    def peak(*options):
        tracemalloc.start()
        try:
            # Not with `run`, which keeps the output.
            with (tmp_path / "out").open("w", encoding="utf-8") as out, redirect_stdout(out):
                main.escale.main(["replay", str(record), *options], standalone_mode=False)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    record = endless(tmp_path / "game.jsonl", 10_000)
    # Reading a file sets 32 MiB aside, which would hide the rest.
    game = core.load(record)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(core, "load", lambda path: game)
        run("replay", record, "--turn", 1)  # So that no import is counted.
        assert peak("--reveal") - peak("--json") < 100 * game.step


def test_plugins_hear_the_whole_replay_even_for_one_position(tmp_path):
    (info := tmp_path / "ear-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: ear\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[escale]\near = ear\n")
    (tmp_path / "ear.py").write_text(
        "from escale_core import *\n@hookimpl\ndef escale_subscribe():\n"
        " return [Subscription(lambda event: print('heard'))]"
    )
    result = escale("replay", THREE, "--json", "--turn", 2, PYTHONPATH=str(tmp_path))
    assert result.err.count("heard") == core.load(THREE).step


@pytest.mark.parametrize("words", [["analyse", "--json"], ["replay", "--html", "-"]])
def test_only_slow_work_shows_progress_and_only_on_standard_error(words, monkeypatch):
    monkeypatch.setattr(progress, "monotonic", lambda: 0)
    fast = run(*words, THREE)
    monkeypatch.setattr(progress, "monotonic", itertools.count(step=60).__next__)
    slow = run(*words, THREE)
    assert (fast.stderr, slow.stdout) == ("", fast.stdout)
    assert slow.stderr.endswith(" 100%\n")
