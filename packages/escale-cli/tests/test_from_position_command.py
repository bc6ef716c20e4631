import json

import pytest
from games import THREE
from shell import run

import escale_core as core


def latest():
    return core.load(core.saved_games()[0])


def test_a_replay_prints_the_line_that_a_new_game_starts_from():
    line = run("replay", THREE, "--turn", 12, "--position").stdout.strip()
    then = json.loads(run("replay", THREE, "--turn", 12, "--json").stdout)
    assert {str(k): v for k, v in core.Position.from_text(line).track.items()} == then["track"]
    run("play", "rear", "easy", "hard", "--from", line, "--seed", 1)
    assert latest().winner is not None
    assert run("replay", "--turn", 0, "--position").stdout.strip() == line


def test_the_story_and_the_steps_show_the_starting_discs_once():
    assert "R3" in run("play", "rear", "rear", "--from", "3,c,c/9,c,c", "--seed", 1).stdout
    assert "wins!" in run("replay").stdout
    start, first_turn, _ = run("replay", "--step", typed="\nq\n").stdout.split("q: quit.")
    assert ("B9" in start, "B9" in first_turn) == (True, False)


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (["--from", "3/9"], ("Player", "Easy")),
        (["--from", "-/9/-/-"], ("Player", "Easy 1", "Medium", "Easy 2")),
        (["human:Zoe", "hard", "--from", "3/9 names=Ada,Basile"], ("Zoe", "Basile")),
    ],
)
def test_names_come_from_the_seats_or_the_line(words, names):
    run("play", *words, typed="q\n")
    assert latest().board.players == names


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--from", "hello"], "2 to 4 players"),
        (["--from", "3/9 0 move die=2"], "start of a turn"),
        (["--from", "3/9", "easy", "easy", "easy"], "needs 2 seats"),
        (["--from", "3/9", "--gap", 5], "drop --gap"),
        (["--from", "3/9", "--resume", THREE], "either --from or --resume"),
        (["--from", "3/9", "human", "exprt"], "did you mean expert"),
        (["--from", "hello", "--lang", "fr"], "joueurs"),
    ],
)
def test_a_refused_start_names_its_cause_and_saves_nothing(words, cause):
    assert cause in run("play", *words, status=2).stderr
    assert not core.saved_games()


@pytest.mark.parametrize(
    ("words", "cause"),
    [([], "earlier --turn"), (["--json"], "only one result"), (["--seat", 0], "every colour")],
)
def test_a_line_that_cannot_be_printed_is_refused(words, cause):
    assert cause in run("replay", THREE, "--position", *words, status=2).stderr


@pytest.mark.parametrize("kind", ["event", "view", "action"])
def test_each_schema_is_printed(kind):
    assert json.loads(run("schema", kind).stdout) == getattr(core, f"{kind}_schema")()
