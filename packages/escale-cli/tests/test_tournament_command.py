import json
import os
import signal
import subprocess
import sys
import time

import pytest
from shell import ESCALE, escale, write_bot

import escale_core as core
from escale_cli.quoting import command_line


def test_json_is_the_same_for_any_number_of_jobs_and_any_hash_seed():
    words = "tournament", "hard", "easy", "easy", "--games", 24, "--seed", 4, "--json"
    one, two = (escale(*words, "--jobs", n, PYTHONHASHSEED=str(n)).out for n in (1, 2))
    assert one == two
    result = json.loads(one)
    assert [row["bot"] for row in result["results"]] == ["hard", "easy", "easy"]
    assert sum(row["wins"] for row in result["results"]) == result["games"] == 24
    assert all(row["low"] <= row["rate"] <= row["high"] for row in result["results"])


def test_the_table_fits_and_records_keep_the_options(tmp_path):
    folder = tmp_path / "records"
    out = escale(
        "tournament", "rear", "random", "--games", 4, "--discs", 2, "--records", folder
    ).out
    assert "100.0%" in out
    assert max(map(len, out.splitlines())) <= 80
    assert [core.load(path).board.rules.discs for path in folder.iterdir()] == [2] * 4


def test_an_unknown_bot_gets_the_nearest_name():
    assert (
        "did you mean expert" in escale("tournament", "exprt", "rear", "--games", 1, status=2).err
    )


def test_a_forfeit_comes_with_its_record_and_a_command_that_repeats_it(tmp_path):
    (folder := tmp_path / "Ada's bots").mkdir()
    bot = write_bot(folder, "print('thinking'); return escale_core.Roll()")
    result = escale("tournament", bot, "rear", "--games", 2, "--json", "--gap", 7)
    assert [row["forfeits"] for row in json.loads(result.out)["results"]] == [2, 0]
    record = result.err.split("record: ")[1].splitlines()[0]
    repeat = result.err.split("repeat: ")[1].splitlines()[0]
    repeat = repeat.replace("escale", f'"{sys.executable}" -m escale_cli', 1)
    assert b"illegal action" in subprocess.run(repeat, shell=True, capture_output=True).stderr
    assert core.load(core.saved_games()[0]).events == core.load(record).events


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\bots\mine.py:Mine", r"C:\bots\mine.py:Mine"),
        (r"C:\Ada's bots\a&b.py:Mine", r'''"C:\Ada's bots\a&b.py:Mine"'''),
        ("Ada's $5.jsonl", "'Ada''s $5.jsonl'"),
    ],
)
def test_commands_are_quoted_for_windows(word, quoted):
    assert command_line("play", word, platform="win32") == f"escale play {quoted}"


def test_more_jobs_than_windows_allows_still_play():
    out = escale("tournament", "rear", "rear", "--games", 1, "--jobs", 62, "--json").out
    assert json.loads(out)["games"] == 1


def test_a_bot_that_takes_its_process_down_is_reported(tmp_path):
    words = "tournament", write_bot(tmp_path, "os._exit(0)"), "rear", "--games", 9, "--jobs", 1
    assert "9 of 9 games were not played" in escale(*words, status=1).err


@pytest.mark.posix("writes to a pipe by its descriptor")
def test_a_worker_that_dies_halfway_through_a_result_hangs_nothing(tmp_path):
    half_a_message = "os.write(q._writer.fileno(), bytes([0, 1, 0, 0, 9]))"
    body = (
        "import gc, time, multiprocessing.queues as m; time.sleep(1); "
        f"[{half_a_message} for q in gc.get_objects() if type(q) is m.SimpleQueue]; os._exit(1)"
    )
    words = "tournament", write_bot(tmp_path, body), "rear", "--games", 2, "--jobs", 1
    assert "were not played" in escale(*words, status=1).err


@pytest.mark.posix("signals a process group")
def test_ctrl_c_prints_what_has_been_played(tmp_path):
    folder, pipe = tmp_path / "records", subprocess.PIPE
    command = [
        *ESCALE,
        "tournament",
        "rear",
        "rear",
        "--games=99999",
        "--json",
        "--records",
        folder,
    ]
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, start_new_session=True) as process:
        try:
            while len(list(folder.glob("*"))) < 10 and process.poll() is None:
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()  # Or a failure would go on filling the disk with records.
    assert 0 < json.loads(out)["games"] < 99999
    assert (process.returncode, b"stopped after" in err, b"Traceback" in err) == (1, True, False)
