import math
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
import verdicts
from failing_bots import Sore

import escale_core as core
from escale_core import Comparison, Score, compare


def found(only_new, only_old, pairs):
    return Comparison(0, Score("new"), Score("old"), (), pairs, only_new, only_old)


def test_a_better_bot_is_found_early_and_the_result_is_the_same_anywhere():
    seen = []
    result = compare("rear", "easy", seed=1, progress=seen.append)
    assert (result.verdict, result.pairs % 6, seen[0].pairs, seen[-1]) == ("better", 0, 1, result)
    assert 0 < result.low < result.difference < result.high
    assert result.difference == (result.new.wins - result.old.wins) / result.pairs
    assert compare("rear", "easy", seed=1, games=result.pairs - 6).verdict == "undecided"
    assert [score.bot for score in result.against] == ["easy", "easy"]
    assert compare("rear", "easy", seed=1, jobs=2) == result
    with ThreadPoolExecutor(3) as pool:
        assert compare("rear", "easy", seed=1, executor=pool, in_flight=5) == result


def test_swapping_the_bots_mirrors_the_result():
    one, other = (compare(*bots, ["easy"], seed=2) for bots in (("easy", "rear"), ("rear", "easy")))
    assert (one.verdict, other.verdict) == ("worse", "better")
    assert (one.pairs, one.low, one.high) == (other.pairs, -other.high, -other.low)


def test_a_pair_has_the_same_dice_seats_and_draws():
    result = compare("easy", "easy", ["medium", "random", "easy"], games=24, seed=1, discs=2)
    assert (result.pairs, result.only_new, result.only_old) == (24, 0, 0)
    assert result.new == result.old
    assert result.new.wrong_discs > 0
    assert result.low == -result.high < 0


def test_a_bot_that_fails_is_worse_for_it():
    result = compare(Sore, "rear", seed=1)
    assert (result.verdict, result.only_new, result.old.forfeits) == ("worse", 0, 0)
    assert result.to_json()["new"]["forfeits"] == result.new.forfeits > 0
    assert "IndexError" in result.to_json()["forfeits"][0]["cause"]


def test_equal_bots_are_called_different_in_at_most_5_percent_of_runs():
    assert 0.02 < verdicts.exact_false_verdicts(5_000) <= 0.05


def test_the_benchmark_runs(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["verdicts.py", "--runs=1", "--pairs=6", "--jobs=1"])
    verdicts.main()
    assert "called different in 0 of 1 runs" in capsys.readouterr().out


def test_the_interval_holds_the_truth_where_the_run_stops():
    draw, missed = Random(1).random, 0
    for _ in range(100):
        gains = losses = pairs = 0
        while pairs < 1500 and (pairs % 6 or found(gains, losses, pairs).verdict == "undecided"):
            chance = draw()
            gains, losses, pairs = gains + (chance < 0.03), losses + (chance > 0.92), pairs + 1
        result = found(gains, losses, pairs)
        assert result.verdict == "worse"
        assert result.high < 0
        missed += not result.low <= -0.05 <= result.high
    assert missed <= 5


@pytest.mark.parametrize("counts", [(0, 0, 0), (1, 0, 1), (0, 10**6, 10**6), (10**8, 10**8, 10**9)])
def test_the_interval_is_sound_at_the_extremes(counts):
    result = found(*counts)
    assert -1 <= result.low <= result.difference <= result.high <= 1
    assert math.isfinite(result.low + result.high)


@pytest.mark.parametrize(
    "options",
    [{"against": "easy"}, {"against": ["easy"] * 4}, {"against": ["human"]}, {"games": 0}],
)
def test_a_bad_comparison_is_refused(options):
    with pytest.raises(core.SetupError):
        compare("rear", "easy", **options)
