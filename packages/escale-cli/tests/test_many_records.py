import json

import pytest
from games import played
from shell import run

import escale_core as core


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "my [games]").mkdir()
    for seed, bots in enumerate([("easy", "rear"), ("rear", "easy"), ("easy", "hard")]):
        core.save(played(*bots, seed=seed, discs=2), folder / f"{seed}.jsonl")
    (folder / "notes.txt").write_text("not a record")
    return folder


def test_json_has_a_line_for_each_file_with_its_own_review(folder):
    out = run("analyse", folder, folder / "1.jsonl", "--json").stdout
    lines = [json.loads(line) for line in out.splitlines()]
    files = [line.pop("file") for line in lines]
    assert files == [str(folder / f"{seed}.jsonl") for seed in range(3)]
    assert lines == [json.loads(run("analyse", file, "--json").stdout) for file in files]


def test_a_player_is_summed_up_by_name_across_seats(folder):
    reviews = [core.analyse(core.load(folder / f"{seed}.jsonl")) for seed in range(3)]
    seats = list(zip(reviews, (0, 1, 0), strict=True))
    row = next(r for r in run("analyse", folder).stdout.splitlines() if "Easy" in r).split()
    _, games, wins, wrong, *_, luck = row
    assert (int(games), int(wins)) == (3, sum(r.winner == seat for r, seat in seats))
    assert wrong == f"{sum(len(r.players[s].turns('wrong_disc')) for r, s in seats) / 3:.2f}"
    assert luck == f"{100 * sum(r.players[s].luck for r, s in seats) / 3:+.1f}"


def test_bad_files_are_named_and_stop_nothing(folder, tmp_path):
    (folder / "0-bad.jsonl").write_text("{}\n")
    (empty := tmp_path / "empty").mkdir()
    words = "analyse", tmp_path / "missing.jsonl", empty, folder
    result = run(*words, status=1)
    assert "Games reviewed: 3" in result.stdout
    for told in ("missing.jsonl", "0-bad.jsonl", "no record", "not reviewed: 3 of 6"):
        assert told in result.stderr
    lines = map(json.loads, run(*words, "--json", status=1).stdout.splitlines())
    assert ["error" in line for line in lines] == [True] * 3 + [False] * 3


def test_a_page_is_for_one_game(folder, tmp_path):
    assert "one record" in run("analyse", folder, "--html", tmp_path / "a.html", status=2).stderr
