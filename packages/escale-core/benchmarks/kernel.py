"""The compiled kernel's speed beside other game libraries, in one run on one core.

Rivals are measured in turn by CPU time, several times over, and the best of each is kept.
Exits with 1 if a target is missed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count

import numpy as np
import pyspiel
from numpy.typing import NDArray

from escale_core import Board, Position, fast, rl

Work = Callable[[], tuple[int, float]]  # Does a little work. Returns its units and its seconds.
ROUNDS = 15
FIRST_USES = {
    "playouts": "fast.playouts(Game.new(['Ada', 'Basile']).position, 1)",
    "a batch": "batch = fast.Batch(1); batch.step(batch.legal_action_mask.argmax(1))",
}
rng, seeds = np.random.default_rng(1), count()


def rates(works: dict[str, Work], seconds: float) -> dict[str, float]:
    for work in works.values():
        work()  # Compiling is timed apart.
    best = dict.fromkeys(works, 0.0)
    for _ in range(ROUNDS):
        for name, work in works.items():
            done, spent = 0, 0.0
            while spent < seconds / ROUNDS:
                units, took = work()
                done, spent = done + units, spent + took
            best[name] = max(best[name], done / spent)
    return best


def playouts(policy: str) -> Work:
    start = Position.new(Board.new(["Ada", "Basile", "Chloé", "Dev"]))

    def work() -> tuple[int, float]:
        began = time.process_time()
        return fast.playouts(start, 500, policy, next(seeds)).actions, time.process_time() - began

    return work


def maedn() -> Work:
    """A whole game of four random bots, in C++. Its history has the rolls too."""
    game = pyspiel.load_game("maedn", {"players": 4})
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(4)]

    def work() -> tuple[int, float]:
        state, began = game.new_initial_state(), time.process_time()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        took = time.process_time() - began
        return len(state.history()), took

    return work


# The next three time the step alone, with its masks and observations, and not the choice.


def any_legal(masks: NDArray[np.bool_]) -> NDArray[np.int64]:
    return (rng.random(masks.shape, np.float32) + masks).argmax(-1)


def batch(games: int, recall: bool) -> Work:
    stepped = fast.Batch(games, recall=recall, seed=1)

    def work() -> tuple[int, float]:
        actions, began = any_legal(stepped.legal_action_mask), time.process_time()
        stepped.step(actions)
        return games, time.process_time() - began

    return work


def environment(recall: bool) -> Work:
    env = rl.env(recall=recall)
    env.reset(seed=1)
    seen = env.last()[0]

    def work() -> tuple[int, float]:
        nonlocal seen
        action, began = any_legal(seen["action_mask"]), time.process_time()
        env.step(action)
        if env.terminations[env.agent_selection]:
            env.reset()
        seen = env.last()[0]
        return 1, time.process_time() - began

    return work


def connect_four(games: int) -> Work:
    """As in a batch, a game that ends starts again. The keys for that are made beforehand."""
    import jax  # Only now, so that its threads start on the one core.
    import pgx
    from pgx.experimental import auto_reset

    env, keys = pgx.make("connect_four"), jax.random.split(jax.random.PRNGKey(1), games)
    step = jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    state = jax.jit(jax.vmap(env.init))(keys)

    def work() -> tuple[int, float]:
        nonlocal state
        actions = jax.device_put(any_legal(np.asarray(state.legal_action_mask))).block_until_ready()
        began = time.process_time()
        state = jax.block_until_ready(step(state, actions, keys))
        return games, time.process_time() - began

    return work


def compare_playouts(seconds: float) -> float:
    rate = rates(
        {"random": playouts("random"), "rear": playouts("rear"), "maedn": maedn()}, seconds
    )
    ratio = rate["random"] / rate["maedn"]
    print(f"random playouts: {rate['random']:,.0f} actions a second (rear: {rate['rear']:,.0f})")
    print(f"  {ratio:.1f} times OpenSpiel's maedn ({rate['maedn']:,.0f})")
    return ratio


def compare_steps(games: int, recall: bool, seconds: float) -> float:
    works = {"escale": batch(games, recall), "rl.env": environment(recall)}
    rate = rates(works | {"pgx's Connect Four": connect_four(games)}, seconds)
    ours = rate.pop("escale")
    print(f"a batch of {games:,}, recall={recall}: {ours:,.0f} steps a second")
    for rival, theirs in rate.items():
        print(f"  {ours / theirs:.2f} times {rival} ({theirs:,.0f})")
    return ours / rate["rl.env"]


def time_first_use(name: str, use: str) -> None:
    """Time it in two new processes that share a new cache. Importing Numba is included."""
    code = "from time import process_time; from escale_core import Game, fast\n"
    code += f"began = process_time(); {use}; print(process_time() - began)"
    with tempfile.TemporaryDirectory() as cache:
        command, env = [sys.executable, "-c", code], os.environ | {"NUMBA_CACHE_DIR": cache}
        cold, cached = (float(subprocess.check_output(command, env=env)) for _ in range(2))
    print(f"the first use of {name}: {cold:.1f} s to compile, then {cached:.2f} s from the cache")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2.0, help="for each rival in each row")
    parser.add_argument("--games", type=int, default=1024, help="in a batch")
    options = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    targets = [("maedn", 3, compare_playouts(options.seconds))]
    for recall in (True, False):
        targets.append(("rl.env", 100, compare_steps(options.games, recall, options.seconds)))
    for name, use in FIRST_USES.items():
        time_first_use(name, use)
    missed = [
        f"target missed: {ratio:.1f} times {rival}, and the target is {target}"
        for rival, target, ratio in targets
        if ratio < target
    ]
    if missed:
        raise SystemExit("\n".join(missed))


if __name__ == "__main__":
    main()
