import json

import pytest
from shell import escale, run, write_bot

import escale_core as core


def test_json_is_the_functions_result():
    words = "compare", "easy", "rear", "--against", "medium", "--seed", 1, "--discs", 2, "--json"
    result = json.loads(escale(*words).out)
    assert result == core.compare("easy", "rear", ["medium"], seed=1, discs=2).to_json()
    assert result["verdict"] == "worse"
    assert result["low"] < result["difference"] < result["high"] < 0
    assert result["difference"] == pytest.approx(result["new"]["rate"] - result["old"]["rate"])


def test_the_verdict_is_in_words_that_fit():
    out = escale("compare", "rear", "easy", "--seed", 1, "--jobs", 1).out
    assert "NEW is better. The difference is +" in out
    assert max(map(len, out.splitlines())) <= 80


def test_a_change_that_never_matters_is_pointed_out():
    out = escale("compare", "rear:trust=5", "rear", "--games", 6, "--jobs", 1).out
    assert "Undecided." in out
    assert "No pair had two different results" in out


def test_each_bots_forfeits_are_shown_with_their_own_records(tmp_path):
    bot = write_bot(tmp_path, "raise KeyError(7)")
    (folder := tmp_path / "old").mkdir()
    old = write_bot(folder, "raise KeyError(8)")
    result = escale("compare", bot, old, "--against", "rear", "--games", 2, "--jobs", 1)
    assert f"seat 0: {old}" in result.err
    assert "NEW forfeited 2, OLD 2, and their opponents 0." in result.out
    assert "come into play" not in result.out
    records = [line.split("record: ")[1] for line in result.err.splitlines() if "record: " in line]
    assert len(set(records)) == 3
    assert "add --traceback" in result.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--against=easy"] * 4, "at most three times"),
        (["--against=human"], "only bots"),
        (["--move-time=nan"], "seconds above 0"),
        (["--games=99999999999999999999"], "at most"),
    ],
)
def test_bad_options_name_their_cause(words, cause):
    assert cause in run("compare", "rear", "easy", *words, status=2).output
