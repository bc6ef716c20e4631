import re
import statistics

import pytest
from games import NAMES, RECORDS, games, played
from hypothesis import given, settings

import escale_core as core
from escale_core import analyse, display


def turns(name):
    review = analyse(core.load(RECORDS / "corners" / f"{name}.jsonl"))
    return [(s.turn, s.seat, s.kind) for player in review.players for s in player.slips]


def test_a_wrong_disc_counts_once_however_many_its_legs():
    assert turns("sent-back-after-two-legs") == [(10, 1, "wrong_disc")]


def test_each_opponent_who_allows_a_wrong_move_has_missed_it():
    assert turns("won-on-a-rivals-move") == [
        (4, 0, "wrong_disc"),
        (4, 1, "missed_challenge"),
        (4, 2, "missed_challenge"),
    ]


def test_a_turning_point_names_both_the_wrong_mover_and_who_let_it_pass():
    review = analyse(core.load(RECORDS / "corners/won-on-a-rivals-move.jsonl"))
    sentence = display.turning_point_sentence(review, review.turning_points[-1])
    assert re.search(r"Ada moved someone else's disc.*, and Basile let it pass", sentence)


def test_a_false_accusation_is_the_challengers_slip():
    assert turns("falsely-accused-at-home") == [(10, 0, "false_accusation")]


@settings(max_examples=15)
@given(games(120))
def test_any_game_is_reviewed_as_far_as_it_goes(game):
    review = analyse(game)
    assert all(sum(row) == pytest.approx(1) for row in review.chances)
    assert sum(player.luck for player in review.players) == pytest.approx(0, abs=1e-9)
    assert all(
        choice.loss > 0 and choice.better != choice.played
        for player in review.players
        for choice in player.choices
    )
    assert len(review.turning_points) <= 3
    assert display.review_page(game, review).count("<figure>") == len(review.turning_points)


def test_a_game_with_no_move_has_only_its_opening_chances():
    review = analyse(core.Game.new(NAMES))
    assert (len(review.chances), review.turning_points) == (1, ())


def test_a_finished_game_has_a_chance_for_each_turn_and_ends_in_certainty():
    game = played("easy", "medium", "hard")
    review = analyse(game)
    assert len(review.chances) == game.turn + 1
    assert review.chances[-1][game.winner] == 1
    for point in review.turning_points:
        assert core.Position.from_events(game.events[: point.step]).turn == point.turn
        assert point.after == review.chances[point.turn][point.seat]


def test_the_expert_gives_nothing_away_and_its_luck_is_its_result():
    host, gaps, lucks = core.Host(installed=False), [], []
    for seed in range(40):
        review = analyse(played("expert", "expert", seed=seed, host=host))
        assert [player.skill_loss for player in review.players] == [0, 0]
        lucks.append(review.players[0].luck)
        gaps.append(abs(review.chances[0][0] + lucks[-1] - (review.winner == 0)))
    assert statistics.mean(gaps) < 0.05
    assert abs(statistics.mean(lucks)) < 3 * statistics.stdev(lucks) / 40**0.5


def test_rear_is_told_its_better_moves():
    review = analyse(played("rear", "rear", "rear"))
    assert sum(player.skill_loss for player in review.players) > 0.02
    assert any(" was better than " in line for line in display.better_moves(review, 0))
