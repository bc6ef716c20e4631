import subprocess
import sys

import pytest

import escale_core as core
from escale_core import Dice, Game, rl


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("recall", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.needs("pettingzoo")
def test_the_environment_passes_pettingzoos_checks(players, recall):
    from pettingzoo.test import api_test, seed_test

    api_test(rl.env(players=players, recall=recall), num_cycles=150)
    seed_test(lambda: rl.env(players=players, recall=recall), num_cycles=100)


@pytest.mark.needs("pettingzoo")
def test_the_mask_is_the_legal_actions_and_the_winner_is_rewarded():
    import numpy as np

    env, rng, rewards = rl.env(render_mode="ansi"), np.random.default_rng(1), {}
    env.reset(seed=1)
    game = env.unwrapped.game
    with pytest.raises(core.IllegalActionError):
        env.step(int(env.last()[0]["action_mask"].argmin()))
    for agent in env.agent_iter():
        seen, rewards[agent], over, _, _ = env.last()
        seat, legal = int(agent[-1]), seen["action_mask"].nonzero()[0]
        actions = rl.Encoder(game.board, seat).actions
        assert {actions[index] for index in legal} == set(game.legal_actions(seat))
        env.step(None if over else rng.choice(legal))
    assert rewards.pop(f"player_{game.winner}") == 1 == -sum(rewards.values())
    assert f"player_{game.winner} wins!" in env.render()


@pytest.mark.parametrize("recall", [False, True])
def test_only_recall_tells_apart_two_pasts_that_look_alike(recall):
    def seen(second_leg):
        game = Game.new(["Ada", "Basile"], seed=Dice.HOST, gap=4, discs=1)
        for die, action in ((5, core.Enter()), (second_leg, core.Move(5)), (1, core.Enter())):
            game.act(game.mover, core.Roll(), die=die)
            game.act(game.mover, action)
        game.act(0, core.Roll(), die=6)
        game.act(0, core.SkipPeek())
        encoder = rl.Encoder(game.board, 0, recall=recall)
        for event in game.events_for(0):
            encoder.observe(event)
        return game.position.track, encoder.observation()

    (one, first), (other, second) = seen(2), seen(1)
    assert (one, other) == ({6: 1, 7: 0}, {6: 0, 7: 1})
    assert (first != second) == recall


def test_the_core_imports_no_optional_dependency():
    code = "import sys, escale_core; escale_core.rl.env; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pettingzoo", "tkinter", "click"} & set(loaded)
