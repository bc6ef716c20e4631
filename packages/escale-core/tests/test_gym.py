import os
import shlex
import subprocess
import sys
from random import Random

import pytest

import escale_core as core
from escale_core import Host, rl

pytestmark = [pytest.mark.needs("gymnasium"), pytest.mark.filterwarnings("error")]
ID = "escale_core.rl.gym:Escale-v0"
TABLES = [
    {"opponents": ["easy"], "gap": 5, "discs": 2, "penalty": "skip_next"},
    {"opponents": ["easy", "random"], "recall": True},
    {"opponents": ["random", "medium", "easy"], "seat": 3, "gap": 3, "discs": 2},
]
PROGRAM = """
import json, os, pathlib, sys
for message in map(json.loads, sys.stdin):
    if message["type"] == "choose":
        pathlib.Path(sys.argv[1]).write_text(str(os.getpid()))
        print(json.dumps(message["view"]["actions"][0]), flush=True)
"""


def episode(env, seed):
    """Play at random. Return each observation with its mask and action, and the last step."""
    rng, choices = Random(seed), []
    seen, info = env.reset(seed=seed)
    while True:
        assert env.action_masks().tolist() == info["action_mask"].tolist()
        action = rng.choice(info["action_mask"].nonzero()[0].tolist())
        choices.append((seen.tolist(), info["action_mask"].tolist(), action))
        seen, reward, over, cut_short, info = env.step(action)
        if over or cut_short:
            assert not info["action_mask"].any()
            return choices, (reward, over, cut_short)
        assert reward == 0


@pytest.mark.parametrize("table", TABLES)
def test_it_passes_gymnasiums_checks(table):
    import gymnasium
    from gymnasium.utils.env_checker import check_env

    check_env(rl.gym_env(**table))
    check_env(gymnasium.make(ID, render_mode="ansi", **table).unwrapped)


@pytest.mark.parametrize("table", TABLES)
def test_a_policy_seated_at_a_table_sees_and_plays_the_same_game(table):
    env = rl.gym_env(**table)
    choices, _ = episode(env, 1)
    game, bots = env.game, ["", *table["opponents"]]

    class Policy(core.Bot):
        encoder = rl.Encoder(game.board, env.seat, recall=table.get("recall", False))

        def observe(self, event):
            self.encoder.observe(event)

        def choose(self, view):
            seen, mask, action = choices.pop(0)
            assert (seen, mask) == (pytest.approx(self.encoder.observation()), self.encoder.mask())
            return self.encoder.actions[action]

    seats = [bots[seat - env.seat] or Policy for seat in game.board.seats]
    options = {key: table[key] for key in ("gap", "discs", "penalty") if key in table}
    again = core.Game.new(game.board.players, seed=game.seed, **options)
    core.Table(again, seats).play()
    assert (again.events, choices) == (game.events, [])
    assert game.board.players[env.seat] == "Agent"


def test_a_seed_repeats_the_seat_the_dice_and_the_bots_draws():
    env = rl.gym_env(["random", "easy"], gap=4, discs=2)
    assert episode(env, 1) == episode(env, 1) != episode(env, 2)
    assert {env.reset()[1]["seat"] for _ in range(20)} == {0, 1, 2}
    assert {rl.gym_env(seat=2).reset(seed=seed)[1]["seat"] for seed in range(5)} == {2}


def test_every_game_is_rewarded_even_if_the_agent_has_no_choice_in_it():
    env, outcomes = rl.gym_env(["rear", "rear"], gap=3, discs=1), set()
    for seed in range(40):
        _, ending = episode(env, seed)
        outcomes.add(won := env.game.winner == env.seat)
        assert ending == (1 if won else -0.5, True, False)
    assert outcomes == {True, False}

    env = rl.gym_env(["rear"], seat=1, gap=4, discs=1)
    seed = next(seed for seed in range(500) if env.reset(seed=seed) and env.game.winner == 0)
    [(_, mask, action)], ending = episode(env, seed)
    assert (sum(mask), action, ending) == (1, 0, (-1, True, False))


@pytest.mark.parametrize("max_turns", [1, 15])
def test_an_episode_is_truncated_after_max_turns(max_turns):
    env = rl.gym_env(max_turns=max_turns)
    assert episode(env, 1)[1] == (0, False, True)
    assert env.game.turn == max_turns + 1


def test_an_illegal_action_loses_and_a_number_that_is_no_action_is_refused():
    env = rl.gym_env()
    _, info = env.reset(seed=1)
    before = env.game.events
    for wrong in (-1, env.action_space.n, 1.0, None):
        with pytest.raises(core.IllegalActionError, match="an action must be"):
            env.step(wrong)
    _, *ending, after = env.step(info["action_mask"].argmin())
    assert (ending, env.game.events) == ([-1, True, False], before)
    assert (info["illegal_action"], after["illegal_action"]) == (False, True)
    with pytest.raises(core.IllegalActionError, match="call reset"):
        env.step(info["action_mask"].argmax())


def test_opponents_get_only_their_own_streams_and_are_blamed_for_failing():
    class Spy(core.Bot):
        def observe(self, event):
            if isinstance(event, core.DiscPeeked) and event.seat != self.seat:
                raise ValueError(f"saw {event.owner}")

        def choose(self, view):
            return view.actions[0]

    env = rl.gym_env([Spy, Spy])
    with pytest.raises(core.BotError, match="saw None"):
        episode(env, 1)
    assert not env.action_masks().any()


@pytest.mark.posix("asks the system whether a process is alive")
def test_an_opponent_that_is_a_program_is_stopped_by_reset_and_by_close(tmp_path):
    (tmp_path / "bot.py").write_text(PROGRAM)
    command = shlex.join([sys.executable, str(tmp_path / "bot.py"), str(tmp_path / "pid")])
    with rl.gym_env([f"exec:{command}"], max_turns=12, host=Host(paths=True)) as env:
        for leave in (env.reset, env.close):
            assert episode(env, 1)[1] == (0, False, True)
            pid = int((tmp_path / "pid").read_text())
            leave()
            with pytest.raises(ProcessLookupError):
                os.kill(pid, 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *(({"opponents": o}, "1 to 3 bots") for o in ("abc", 2, [], ["easy"] * 4, ["human"])),
        ({"opponents": ["eazy"]}, "did you mean easy"),
        ({"seat": 3}, "from 0 to 2"),
        ({"gap": 2}, "gap"),
        ({"max_turns": 0}, "at least 1"),
        ({"render_mode": "rgb_array"}, "render_mode"),
    ],
)
def test_a_bad_option_is_refused(options, cause):
    with pytest.raises(core.SetupError, match=cause):
        rl.gym_env(**options)


def test_it_renders_as_text_or_a_picture(capsys):
    envs = [rl.gym_env(render_mode=mode) for mode in ("ansi", "human", "svg", None)]
    with pytest.raises(core.SetupError, match="call reset"):
        envs[0].render()
    for env in envs:
        env.reset(seed=1)
    text = envs[0].render()
    assert "Agent" in text
    assert capsys.readouterr().out == text + "\n"
    assert envs[2].render().startswith("<svg")
    assert envs[3].render() is None


def test_a_vector_of_environments_plays_on_through_many_games():
    import gymnasium

    envs, ended = gymnasium.make_vec(ID, 3, opponents=["rear"], gap=4, discs=1), 0
    _, info = envs.reset(seed=1)
    envs.action_space.seed(1)
    for _ in range(40):
        _, _, over, _, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        assert not info["illegal_action"].any()
        ended += over.sum()
    assert ended > 3


def test_a_fresh_process_can_make_it_by_name_without_numba():
    code = f"import sys, gymnasium; gymnasium.make({ID!r}).reset(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "escale_core.rl._gym_env" in loaded
    assert "numba" not in loaded
