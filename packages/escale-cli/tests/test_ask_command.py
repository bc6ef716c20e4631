"""`escale ask`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from shell import ESCALE, escale, run, write_bot

import escale_core as core
from escale_core._hosting.seated_bot import SeatedBot

MOVE = "3,7,20/9,14,18 0 move die=4"
FAILING = """
from escale_core.bots import RememberingBot
def think():
    raise KeyError("oops")
class Mine(RememberingBot):
    def choose(self, view):
        think()
"""


def save_game(path, names=("Ada", "Basile", "Chloé")):
    table = core.Table.new(["easy", "medium", "hard"], names=names, seed=7)
    table.play()
    core.save(table.game, path)
    return path


@pytest.fixture
def record(tmp_path):
    return save_game(tmp_path / "game.jsonl")


def lines(result):
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def test_a_turn_shows_the_ratings_the_picks_and_the_memory(record):
    (answer,) = core.ask("easy", core.load(record), turn=25).choices
    rated = {rating.action: rating for rating in answer.ratings}
    best, picked = rated[core.Move(4)], rated[core.Move(20)]
    shown = lines(run("ask", "easy", record, "--turn", 25))
    assert shown[0] == "easy sits for Chloé (seat 2) in turn 25. Seed: 7."
    assert "Chloé has rolled a 4, and must move." in shown
    assert f"Position: {answer.position.to_text()}" in shown
    assert f"move own disc from 4 to 8 (an entry) {best.chance:.1%} best ← record" in shown
    assert (
        f"move Basile's disc from 20 to 2 {picked.chance:.1%} {100 * picked.loss:.1f} ← bot"
        in shown
    )
    assert sum(line.startswith(("move ", "take ")) and "%" in line for line in shown) == len(rated)
    assert "20 Basile Chloé 51%, Basile 30%, Ada 18% ← wrong: taken for Chloé's" in shown
    assert "21 Basile Basile 74%, Chloé 17%, Ada 9%" in shown
    assert "sees every colour" in " ".join(shown)
    assert "rough" not in " ".join(shown)


def test_a_seat_is_asked_about_the_challenge_in_a_piped_or_the_latest_record(record):
    words = "--turn", 25, "--seat", "basile"
    piped = lines(run("ask", "medium", "-", *words, typed=record.read_bytes()))
    core.games_folder().mkdir()
    save_game(core.games_folder() / "last.jsonl")
    assert lines(run("ask", "medium", *words))[:8] == piped[:8]
    assert "Chloé has moved their own disc from 4 to 9. Allow it, or challenge?" in piped
    assert any(line.endswith("← bot, record") for line in piped)


def test_a_turn_with_no_choice_names_the_nearest(record):
    assert lines(run("ask", "easy", record, "--turn", 1))[-1] == (
        "Ada has no choice to ask about in turn 1. The nearest with one: --turn 2."
    )


def test_the_start_of_a_turn_has_a_row_for_each_roll():
    shown = lines(run("ask", "rear", "--from", "3,7,20/9,14,18 0 gap=10"))
    picks = [line.split()[:2] for line in shown if line.endswith(" ms")]
    assert [die for die, _ in picks] == list("1234566")
    assert picks[5] == ["6", "skip"]
    assert "the ratings are rough" in " ".join(shown)


def test_peeks_are_not_listed_and_a_bot_may_have_no_memory():
    shown = lines(run("ask", "random", "--from", "3,7,20/9,14,18 0 peek die=6"))
    assert sum("peek at" in line for line in shown) <= 1
    assert any(line.startswith("Peeks rate alike") for line in shown)
    assert "This bot has no Memory to show." in shown


def test_long_names_fit_and_stay_text(tmp_path):
    record = save_game(tmp_path / "game.jsonl", ["[red]A[/]", "B" * 40, "漢" * 40])
    output = run("ask", "easy", record, "--turn", 25).stdout
    assert "[red]A[/]" in output
    text = [line for line in output.splitlines() if not line.startswith("Position:")]
    assert max(len(line) + line.count("漢") for line in text) <= 80
    assert "…" not in output


def test_what_a_bot_prints_does_not_spoil_the_json(tmp_path):
    bot = write_bot(tmp_path, "print('one'); os.write(1, b'two'); return view.actions[1]")
    result = escale("ask", bot, "--from", MOVE, "--seed", 4, "--json")
    found = json.loads(result.out)
    assert "one" in result.err
    assert "two" in result.err
    (choice,) = found.pop("choices")
    assert found == {
        "players": ["Player 1", "Player 2"], "seat": 0, "turn": None, "seed": 4, "rough": False,
        "nearest_turns": [], "error": None,
    }  # fmt: skip
    assert choice["position"] == MOVE
    assert choice["picked"] == choice["ratings"][1]["action"] == core.to_json(core.Move(7))


def test_a_failure_comes_after_the_ratings_and_the_memory(tmp_path):
    (tmp_path / "mine.py").write_text(FAILING)
    words = "ask", f"{tmp_path / 'mine.py'}:Mine", "--from", MOVE
    result = run(*words, status=1)
    assert {"The bot failed.", "3 Player 1 Player 1 100%"} <= set(lines(result))
    assert "move own disc from 3 to 8" in result.stdout
    (cause,) = result.stderr.splitlines()
    assert "KeyError: 'oops' (mine.py, line 4)" in cause
    told = run(*words, "--traceback", status=1).stderr
    assert "in choose" in told
    assert "in think" in told
    assert "KeyError" in json.loads(run(*words, "--json", status=1).stdout)["error"]


def test_an_illegal_action_is_named(tmp_path):
    bot = write_bot(tmp_path, "return escale_core.Move(5)")
    assert "there is no disc on space 5" in run("ask", bot, "--from", MOVE, status=1).stderr


def test_a_breakpoint_stops_at_the_choice_that_is_asked_about(tmp_path, record):
    bot = write_bot(tmp_path, "breakpoint(); return view.actions[0]")
    done = subprocess.run(
        [*ESCALE, "ask", bot, str(record), "--turn", "25", "--json"],
        input=b"p view.turn * 1000\nc\n", capture_output=True, timeout=120, check=True,
    )  # fmt: skip
    assert b"25000" in done.stderr
    assert json.loads(done.stdout)["turn"] == 25


def test_each_program_is_stopped(tmp_path, monkeypatch):
    (tmp_path / "first.py").write_text(
        "import json, sys\n"
        "for message in map(json.loads, sys.stdin):\n"
        "    if message['type'] == 'choose':\n"
        "        print(json.dumps(message['view']['actions'][0]), flush=True)\n"
    )
    monkeypatch.chdir(tmp_path)
    closed, close = [], SeatedBot.close
    monkeypatch.setattr(SeatedBot, "close", lambda bot: closed.append(close(bot)))
    bot = f'exec:"{Path(sys.executable).as_posix()}" first.py'
    found = json.loads(run("ask", bot, "--from", MOVE, "--json").stdout)
    assert found["choices"][0]["picked"] == core.to_json(core.Move(3))
    assert len(closed) == 1


def test_a_program_that_fails_at_an_earlier_choice_is_named_with_that_cause(tmp_path, record):
    (script := tmp_path / "babble.py").write_text(
        "import sys\nfor line in sys.stdin:\n    if 'choose' in line: print('pardon', flush=True)"
    )
    bot = f'exec:"{Path(sys.executable).as_posix()}" "{script.as_posix()}"'
    cause = run("ask", bot, record, "--turn", 25, status=1).stderr
    assert "earlier, in turn" in cause
    assert "pardon" in cause


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["easy", "RECORD"], "choose a turn with --turn N, from 1 to 48"),
        (["easy", "RECORD", "--turn", 49], "there is no turn 49"),
        (["easy", "RECORD", "--turn", 3, "--seat", "Zoe"], "the seats are 0 (Ada)"),
        (["easy", "RECORD", "--from", MOVE], "either a record or --from"),
        (["easy", "--from", MOVE, "--turn", 1], "drop --turn"),
        (["easy", "--from", "3/3"], "two discs on space 3"),
        (["esay", "--from", MOVE], "did you mean easy?"),
        (["human", "--from", MOVE], "only a bot"),
    ],
)
def test_bad_input_names_its_cause(record, words, cause):
    words = [record if word == "RECORD" else word for word in words]
    assert cause in run("ask", *words, status=2).stderr
