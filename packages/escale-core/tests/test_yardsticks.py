"""The tools that train and measure the expert agree with the engine."""

import json

import pytest

import escale_core as core
from escale_core.bots._network import Network, best_estimate
from escale_core.bots._outlook import honest_moves

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("kernel")]


def progress(position, first):
    board, count = position.board, len(position.board.players)
    hands = [[0] * position.reserve[s] + [board.size] * position.centre[s] for s in board.seats]
    for space, owner in position.track.items():
        hands[owner].append(board.progress(owner, space) or board.size)
    return [sorted(hands[(first + place) % count]) for place in range(count)]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.needs("numba")
def test_the_array_moves_are_the_engines(players):
    import numpy as np
    from exact import moves

    table = core.Table.new(["rear"] * players, seed=players)
    while table.game.winner is None:
        at = table.game.position
        if at.phase is core.Phase.MOVE:
            after, legal = moves(at.board, np.array([progress(at, at.mover)], np.int16))
            expected = [progress(at.after(at.mover, m), at.mover)[0] for m in honest_moves(at)]
            assert sorted(after[0, at.die - 1][legal[0]].tolist()) == sorted(expected)
        table.step()


@pytest.mark.needs("numba")
def test_the_exact_solution_agrees_with_a_plain_search_of_a_small_game():
    from exact import Solution

    start, known = core.Game.new(["Ada", "Basile"], gap=5, discs=2).position, {}

    def value(at):
        """Seat 0's chance."""
        if at.winner is not None:
            return float(at.winner == 0)
        if at not in known:
            seat = at.waiting_for[0]
            if at.phase is core.Phase.MOVE:
                known[at] = (min if seat else max)(
                    value(at.after(seat, m)) for m in honest_moves(at)
                )
            else:
                actions = at.legal_actions(seat)
                outcomes = at.outcomes(seat, actions[-(at.phase is core.Phase.PEEK)])
                known[at] = sum(map(value, outcomes)) / len(outcomes)
        return known[at]

    assert Solution(start.board).opening("best") == pytest.approx(value(start))


@pytest.mark.needs("numba")
def test_training_is_seeded_and_learns_weights_that_play_as_they_were_trained(monkeypatch):
    import compiled_network
    import train_expert

    from escale_core.fast._kernel.state import pack

    for name, size in {"GAMES": 128, "BATCH": 128, "KEPT": 2048}.items():
        monkeypatch.setattr(train_expert, name, size)
    trainers = [train_expert.Trainer(3, seed=1) for _ in range(2)]
    for trainer in trainers:
        for number in range(5):
            trainer.step(number, 0.004)
    assert trainer.export() == trainers[0].export()
    for number in range(5, 600):
        trainer.step(number, 0.002 * (1 - number / 600))
    data = json.loads(json.dumps(trainer.export()))
    network, sample, scratch = Network(data), trainer.samples[0], trainer.scratch
    table, misses = core.Table.new(["rear"] * 3, seed=1), []
    while table.game.winner is None:
        at = table.game.position
        if at.phase is core.Phase.ROLL:
            compiled_network.describe(pack(at)[0], sample, scratch)
            compiled_network.rate(sample, 3, trainer.weights, scratch)
            chances = network(progress(at, at.mover))
            assert chances == pytest.approx(scratch["chances"][:3], abs=0.003)
            misses.append(abs(chances[0] - best_estimate(at.board, progress(at, at.mover))[0]))
        table.step()
    assert sum(misses) / len(misses) < 0.05  # It has learnt much of what the expert knows.
