"""A batch of games shows what `rl.env` shows."""

import pytest
from games import tables
from hypothesis import example, given, settings
from hypothesis import strategies as st

import escale_core as core
from escale_core import Dice, Game, Roll, fast, rl

FIELDS = [
    "current_player",
    "legal_action_mask",
    "observation",
    "rewards",
    "terminated",
    "truncated",
]
pytestmark = [pytest.mark.needs("numba"), pytest.mark.xdist_group("kernel")]


def any_legal(batch, rng):
    return (rng.random(batch.legal_action_mask.shape) * batch.legal_action_mask).argmax(1)


def fields(batch):
    return [getattr(batch, name).tolist() for name in FIELDS]


def use_the_kernels_dice(patch, seed, index):
    """Make every `Game` roll what the game at `index` of a batch does."""
    from escale_core.fast._kernel import dice, state

    (twin,), new, act = state.pack(Game.new(["A", "B"]).position), Game.new, Game.act
    dice.give_dice(twin, dice.key_for(seed), index)

    def act_with_die(game, seat, action):
        twin["seat"] = seat
        return act(game, seat, action, die=dice.roll_die(twin) if action == Roll() else None)

    patch.setattr(Game, "new", lambda names, seed, **rules: new(names, seed=Dice.HOST, **rules))
    patch.setattr(Game, "act", act_with_die)


@pytest.mark.needs("pettingzoo")
@pytest.mark.parametrize("recall", [False, True])
@settings(max_examples=4)
@given(table=tables, max_turns=st.sampled_from([30, 1000]), seed=st.integers(0, 10**6))
@example(table={"players": "AB", "gap": 4, "discs": 1}, max_turns=1000, seed=1)
@example(table={"players": "ABCD", "gap": 3, "discs": 1}, max_turns=1000, seed=1)
@example(
    table={"players": "ABC", "gap": 4, "discs": 2, "penalty": "skip_next"}, max_turns=99, seed=1
)
def test_a_batch_shows_what_the_environment_shows(recall, table, max_turns, seed):
    import numpy as np

    options = table | {"players": len(table["players"]), "recall": recall, "max_turns": max_turns}
    batch, env, rng = (
        fast.Batch(3, seed=seed, **options),
        rl.env(**options),
        np.random.default_rng(seed),
    )
    with pytest.MonkeyPatch.context() as patch:
        use_the_kernels_dice(patch, seed, 2)
        env.reset()
        for _ in range(250):
            seen = env.observe(env.agent_selection)
            assert f"player_{batch.current_player[2]}" == env.agent_selection
            assert np.array_equal(batch.legal_action_mask[2], seen["action_mask"])
            assert np.array_equal(batch.observation[2], seen["observation"])
            actions = any_legal(batch, rng)
            batch.step(actions)
            env.step(actions[2])
            ended = env.terminations["player_0"], env.truncations["player_0"]
            assert (batch.terminated[2], batch.truncated[2]) == ended
            assert batch.rewards[2] == pytest.approx(list(env.rewards.values()))
            if any(ended):
                env.reset()


def test_a_seed_repeats_a_batch_whose_games_differ_and_whose_old_arrays_are_kept():
    import numpy as np

    one, again, other = (fast.Batch(8, seed=seed) for seed in (1, 1, 2))
    assert fields(one) == fields(again) != fields(other)
    assert len(np.unique(one.observation, axis=0)) == len(one) == 8
    kept = [getattr(one, name) for name in FIELDS]
    one.step(any_legal(one, np.random.default_rng(1)).tolist())
    assert [array.tolist() for array in kept] == fields(again) != fields(one)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda legal: [*legal[:3], 3], "action 3 is not legal in game 3: seat . must choose from"),
        (lambda legal: [*legal[:3], -1], "action -1 is not legal in game 3"),
        (lambda legal: [*legal[:3], 2**40], "not legal in game 3"),
        (
            lambda legal: legal[:3],
            r"4 whole numbers, one for each game, not int\d+ of shape \(3,\)",
        ),
        (lambda legal: legal * 1.0, "not float64"),
        (lambda legal: [*legal[:3], [1, 2]], "4 whole numbers"),
        (lambda legal: None, "4 whole numbers"),
    ],
)
def test_an_illegal_action_is_refused_and_changes_no_game(spoil, cause):
    import numpy as np

    batch, twin = fast.Batch(4, seed=1), fast.Batch(4, seed=1)
    legal = any_legal(batch, np.random.default_rng(1))
    with pytest.raises(core.IllegalActionError, match=cause):
        batch.step(spoil(legal))
    assert fields(batch) == fields(twin)
    batch.step(legal)
    twin.step(legal)
    assert fields(batch) == fields(twin)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count": 0}, "count must be from 1"),
        ({"players": 5}, "players must be from 2 to 4"),
        ({"gap": 3, "discs": 5}, "too small"),
        ({"max_turns": 0}, "max_turns"),
        ({"seed": 1.5}, "the seed"),
    ],
)
def test_a_batch_refuses_bad_options(options, cause):
    with pytest.raises(core.SetupError, match=cause):
        fast.Batch(**{"count": 2} | options)
