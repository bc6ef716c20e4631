"""The tools that train and measure the expert agree with the engine."""

import json

import pytest

import escale_core as core
from escale_core.bots._network import Network
from escale_core.bots._outlook import honest_moves


def progress(position, first):
    board, count = position.board, len(position.board.players)
    hands = [[0] * position.reserve[s] + [board.size] * position.centre[s] for s in board.seats]
    for space, owner in position.track.items():
        hands[owner].append(board.progress(owner, space) or board.size)
    return [sorted(hands[(first + place) % count]) for place in range(count)]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.needs("numpy")
def test_the_array_moves_are_the_engines(players):
    import numpy as np
    from fast_race import moves

    table = core.Table.new(["rear"] * players, seed=players)
    while table.game.winner is None:
        at = table.game.position
        if at.phase is core.Phase.MOVE:
            after, legal = moves(at.board, np.array([progress(at, at.mover)], np.int16))
            expected = [progress(at.after(at.mover, m), at.mover)[0] for m in honest_moves(at)]
            assert sorted(after[0, at.die - 1][legal[0]].tolist()) == sorted(expected)
        table.step()


@pytest.mark.needs("numpy")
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


@pytest.mark.needs("numpy")
def test_training_is_seeded_and_its_weights_play_as_they_were_trained():
    import numpy as np
    import train_expert

    trainers = [train_expert.Trainer(3, seed=1) for _ in range(2)]
    for trainer in trainers:
        for number in range(20):
            trainer.step(number, 0.004)
    data = json.loads(json.dumps(trainer.export()))
    assert data == trainers[0].export()
    weights = [(np.array(data[part]) * data["unit"]).tolist() for part in ("inputs", "outputs")]
    expected = trainer.rate(trainer.sums(trainer.games[:1], trainer.offsets))[1][0]
    assert Network(7, 3, *weights)(trainer.games[0].tolist()) == pytest.approx(expected, abs=0.005)
