"""`escale replay` as a picture, and `escale analyse` as rows."""

import csv
import io
import json
import os
import signal
import subprocess

import psutil
import pytest
from games import RECORDS, THREE, played
from shell import ESCALE, escale, run

import escale_core as core

draws = pytest.mark.needs("resvg_py")


@draws
def test_pictures_are_those_of_the_core(tmp_path):
    game, gif, png = core.load(THREE), tmp_path / "a.GIF", tmp_path / "a.png"
    assert not run("replay", THREE, "--turn", 9, "--png", png, "--seat", "Ada").stdout
    assert png.read_bytes() == core.pictures.png(game, turn=9, seat=0)
    run("replay", THREE, "--turn", "1-2", "--gif", gif, "--reveal", "--lang", "fr")
    assert gif.read_bytes() == core.pictures.gif(game, 1, 2, reveal=True, language="fr")
    assert run("replay", THREE, "--png", "-").stdout_bytes == core.pictures.png(game)


@draws
def test_an_animation_shows_progress_and_if_it_is_stopped_the_old_file_stays(tmp_path, monkeypatch):
    monkeypatch.setattr("escale_cli.terminal.progress._SECONDS_BETWEEN_LINES", 0)
    words = "replay", THREE, "--turn", "1-2", "--gif", tmp_path / "a.gif"
    assert run(*words).stderr == "Making the animation 50%\nMaking the animation 100%\n"
    before = (tmp_path / "a.gif").read_bytes()

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("escale_core.pictures._animation._Film._act", interrupt)
    run(*words, "--reveal", status=1)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("replay --svg out.png", "escale replay --png"),
        ("replay --png out.GIF", "escale replay --gif"),
        ("replay --gif out.svg", "escale replay --svg"),
        ("replay --png out.jpg", "end the name in .png"),
        ("replay --html out.csv", "escale analyse --csv"),
        ("analyse --csv out.htm", "--html"),
        ("analyse --csv out.xlsx", "end the name in .csv"),
        ("replay --png --reveal", "give a name before --reveal"),
        ("analyse --semicolons", "goes with --csv"),
        ("replay --png out.png --turn 3-5", "only --gif"),
        ("replay --turn 3-5", "only --gif"),
        ("replay --gif out.gif --turn 5-3", "earlier turn first"),
        ("replay --gif out.gif --turn 5-", "neither a turn"),
        ("replay --gif out.gif --turn 5-26", "there is no turn 26"),
        ("replay --gif out.gif --step", "--step"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(words, told, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("escale_cli.commands.replay.find_spec", lambda name: name)
    assert told in run(*words.split(), THREE, status=2).stderr
    assert not list(tmp_path.iterdir())


def test_without_the_extra_the_error_has_a_command_for_a_clone(tmp_path, monkeypatch):
    monkeypatch.setattr("escale_cli.commands.replay.find_spec", lambda name: None)
    told = run("replay", THREE, "--gif", tmp_path / "a.gif", status=1).stderr
    assert "pip install ./packages/escale-core" in told
    assert "./packages/escale-cli[pictures]" in told


def test_the_story_and_the_page_have_the_date_and_with_reveal_the_wrong_moves(tmp_path):
    game = core.load(RECORDS / "corners/won-on-a-rivals-move.jsonl")
    game = game.fork(meta={"started": "2026-03-14T11:30:00Z"})
    core.save(game, record := tmp_path / "g")
    plain, revealed = (run("replay", record, *more).stdout for more in ([], ["--reveal"]))
    assert plain.startswith("Played on 2026-03-14.\n")
    assert "Wrong disc" not in plain
    assert revealed.count("Wrong") == revealed.count(f"{game.turn}! ") == 1
    page = run("replay", record, "--html", "-", "--turn", 2).stdout
    assert page == core.display.replay_page(game, turn=2) != core.display.replay_page(game)
    assert "Played on 2026-03-14." in page


def rows(data, **dialect):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), **dialect))


def test_the_csv_has_the_cores_rows_in_any_language(tmp_path):
    assert not run("analyse", THREE, "--csv", tmp_path / "a.csv", "--lang", "fr").stdout
    expected = core.analyse(core.load(THREE)).to_rows(str(THREE))
    as_text = [{key: "" if it is None else str(it) for key, it in r.items()} for r in expected]
    assert rows((tmp_path / "a.csv").read_bytes()) == as_text
    french = rows(run("analyse", THREE, "--csv", "-", "--semicolons").stdout_bytes, delimiter=";")
    assert french[3]["chance_after"] == as_text[3]["chance_after"].replace(".", ",")
    assert french[0]["name"] == "Chloé"


@pytest.mark.parametrize(
    "cells",
    [
        {"=1+1": "'=1+1", "-A1": "'-A1", "@SUM(A1)": "'@SUM(A1)", " +x": "' +x"},
        {"007": "'007", "1/2": "'1/2", "1e5": "'1e5", "True": "'True"},
        {'a,"b"': 'a,"b"', "a;=b": "a;'=b", "Jean-Luc": "Jean-Luc", "R2 D2": "R2 D2"},
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(cells, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    core.save(played(*["easy"] * 4, names=list(cells), discs=1), "=a")
    found = rows(run("analyse", "=a", "--csv", "-").stdout_bytes)
    for column in ("name", "owner_name"):
        assert {row[column] for row in found} == set(cells.values())
    assert found[0]["game"] == "'=a"


@pytest.fixture
def many(tmp_path):
    (folder := tmp_path / "many").mkdir()
    for seed in range(20):
        core.save(played("easy", "easy", seed=seed, discs=1), folder / f"{seed:02}.jsonl")
    (folder / "05.jsonl").write_text("{}\n")
    (folder / "07.jsonl").write_bytes(THREE.read_bytes()[:-8])
    return folder


def test_workers_give_what_one_process_does(many, tmp_path):
    one, two = (
        escale(
            *("analyse", many, "-", "--json", "--csv", tmp_path / f"{jobs}.csv", "--jobs", jobs),
            *("--lang", "fr"),
            typed=THREE.read_bytes(),
            status=1,
        )
        for jobs in (1, 2)
    )
    assert (one.out, one.err) == (two.out, two.err)
    assert [name in two.err for name in ("05.jsonl", "07.jsonl", "06.jsonl")] == [True, True, False]
    assert (sheet := (tmp_path / "2.csv").read_bytes()) == (tmp_path / "1.csv").read_bytes()
    good = [line["file"] for line in map(json.loads, two.out.splitlines()) if "error" not in line]
    assert list(dict.fromkeys(row["game"] for row in rows(sheet))) == [*good[:-1], "'-"]


def test_rows_that_exist_stay_if_no_record_can_be_read(tmp_path):
    (sheet := tmp_path / "a.csv").write_text("old")
    run("analyse", tmp_path / "a", tmp_path / "b", "--csv", sheet, status=1)
    assert sheet.read_text() == "old"


@pytest.mark.posix("sends signals")
@pytest.mark.parametrize("end", ["interrupt", "kill", "kill a worker"])
def test_no_worker_outlives_the_command(end, many):
    for copy in range(600):
        (many / f"z{copy}.jsonl").write_bytes(THREE.read_bytes())
    pipe, words = subprocess.PIPE, [*ESCALE, "analyse", many, "--json", "--jobs=2"]
    with psutil.Popen(words, stdout=pipe, stderr=pipe, text=True, process_group=0) as command:
        command.stdout.readline()
        workers = [child for child in command.children() if "spawn_main" in str(child.cmdline())]
        assert len(workers) == 2
        if end == "interrupt":
            os.killpg(command.pid, signal.SIGINT)
        else:
            (command if end == "kill" else workers[0]).kill()
        told = command.communicate(timeout=30)[1]  # The pipes close when the last of them ends.
    assert "Traceback" not in told
    assert {"interrupt": "Aborted", "kill": "", "kill a worker": "has died"}[end] in told
