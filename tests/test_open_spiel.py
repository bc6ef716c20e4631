"""The example that registers Escale with OpenSpiel, at a token size."""

from pathlib import Path

import pytest

import escale_core as core

pytestmark = pytest.mark.needs("pyspiel")
EXAMPLE = Path(__file__).parents[1] / "docs/examples/open_spiel_game.py"


def load(**options):
    import open_spiel_game
    import pyspiel

    return pyspiel.load_game(open_spiel_game.GAME_TYPE.short_name, options)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_game_passes_openspiels_checks(players):
    import pyspiel

    game = load(players=players, gap=5, discs=2)
    assert game.num_players() == players
    pyspiel.random_sim_test(game, num_sims=1, serialize=players == 2, verbose=False)


def test_a_game_played_at_a_table_goes_the_same_way_in_openspiel():
    options = {"gap": 5, "discs": 2, "penalty": "skip_next"}
    game, spiel = core.Table.new(["rear"] * 3, seed=1, **options).game, load(**options)
    state = spiel.new_initial_state()
    while game.winner is None:
        seat = game.waiting_for[0]
        legal = game.legal_actions(seat)
        action = legal[game.step % len(legal)]
        event = game.act(seat, action)[0]
        if isinstance(event, core.DieRolled):
            assert state.is_chance_node()
            state.apply_action(event.value - 1)
        else:
            assert state.current_player() == seat
            assert {spiel.actions[number] for number in state.legal_actions()} == set(legal)
            state.apply_action(spiel.numbers[action])
    assert state.is_terminal()
    assert state.returns() == [1 if seat == game.winner else -0.5 for seat in range(3)]


def test_the_search_takes_a_seat_and_beats_random_play(monkeypatch):
    bot = core.Host(paths=True).bot(f"{EXAMPLE}:Mcts")
    monkeypatch.setattr(bot, "simulations", 20)
    score = core.tournament([bot, "random"], 4, seed=1, gap=6, discs=2).scores[0]
    assert (score.games, score.wins, score.false_accusations) == (4, 4, 0)
