import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from programs import is_running
from shell import ESCALE, escale, run, write_bot

import escale_core as core
from escale_cli import contests
from escale_cli.quoting import command_line
from escale_cli.terminal.full_screen import handling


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
    out = run("tournament", "rear", "random", "--games", 4, "--discs", 2, "--records", folder).out
    assert "100.0%" in out
    assert max(map(len, out.splitlines())) <= 80
    assert [core.load(path).board.rules.discs for path in folder.iterdir()] == [2] * 4


def test_an_unknown_bot_gets_the_nearest_name():
    assert "did you mean expert" in run("tournament", "exprt", "rear", "--games", 1, status=2).err


def test_a_forfeit_comes_with_its_record_and_a_command_that_repeats_it(tmp_path):
    (folder := tmp_path / "Ada's bots").mkdir()
    bot = write_bot(folder, "print('thinking'); return escale_core.Roll()")
    result = escale("tournament", bot, "rear", "--games", 2, "--json", "--gap", 7)
    assert [row["forfeits"] for row in json.loads(result.out)["results"]] == [2, 0]
    record = result.err.split("record: ")[1].splitlines()[0]
    assert "illegal action" in repeat(result.err)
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
    out = run("tournament", "rear", "rear", "--games", 1, "--jobs", 62, "--json").out
    assert json.loads(out)["games"] == 1


def repeat(errors):
    line = errors.split("repeat: ")[1].splitlines()[0]
    line = line.replace("escale", f'"{sys.executable}" -m escale_cli', 1)
    return subprocess.run(line, shell=True, capture_output=True, text=True, timeout=120).stderr


@pytest.mark.parametrize(
    ("body", "limit", "cause"),
    [
        ("os._exit(0)", 99, "the bot Mine ended its process with status 0"),
        ("while True: pass", 0.5, "the bot Mine took more than 0.5 s to choose"),
    ],
)
def test_a_bot_that_dies_or_hangs_forfeits_and_the_repeat_line_shows_it_again(
    tmp_path, body, limit, cause
):
    words = "tournament", write_bot(tmp_path, body), "rear", "--games", 2, "--gap", 7, "--json"
    result = run(*words, "--move-time", limit)
    assert [row["wins"] for row in json.loads(result.out)["results"]] == [0, 2]
    again = repeat(result.err)
    assert cause in result.err
    assert cause in again
    assert again.split("record: ")[1].splitlines()[0] in result.err


@pytest.mark.posix("writes to a pipe by its descriptor")
def test_a_worker_that_dies_halfway_through_a_message_hangs_nothing(tmp_path):
    body = (
        "import gc, multiprocessing.connection as m; [os.write(c.fileno(), bytes([0, 1, 0, 0, 9])) "
        "for c in gc.get_objects() if type(c) is m.Connection]; os._exit(1)"
    )
    words = "tournament", write_bot(tmp_path, body), "rear", "--games", 1
    assert "ended its process with status 1" in run(*words).err


@pytest.mark.parametrize(
    "words", [("tournament", "--games=1"), ("compare", "--games=1"), ("play",)]
)
def test_a_bots_full_traceback_can_be_had(tmp_path, words):
    bot = write_bot(tmp_path, "import json; json.loads('?')")
    command = [*ESCALE, *words, bot, "rear", "--traceback"]
    errors = subprocess.run(command, capture_output=True, text=True).stderr
    assert "json.loads('?')" in errors
    assert "in raw_decode" in errors
    assert "seated_bot.py" not in errors


@pytest.mark.posix("a worker on Windows has the console, but not a pipe")
def test_breakpoint_works_with_one_job_and_stops_the_clock(tmp_path):
    body = "view.turn < 8 and breakpoint(); return view.actions[0]"
    words = "tournament", write_bot(tmp_path, body), "rear", "--games=1", "--seed=1", "--json"
    typed = "p 'seat', self.seat\n!import time; time.sleep(1.2)\n" + "c\n" * 9
    result = escale(*words, "--jobs=1", "--move-time=1", typed=typed)
    assert "('seat', 0)" in result.err
    assert json.loads(result.out)["forfeits"] == []
    assert "stopped after 0 of 1" in escale(*words, "--jobs=1", typed="q\ny\n", status=1).err
    assert "add --jobs 1" in escale(*words, "--jobs=2").err


@pytest.mark.posix("signals a process group")
def test_ctrl_c_names_a_bot_that_is_still_thinking(tmp_path):
    bot = write_bot(tmp_path, "import time; time.sleep(1); print(os.getpid()); time.sleep(999)")
    command = [*ESCALE, "tournament", "rear", bot, "--games=5", "--jobs=1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as process:
        worker = int(process.stderr.readline())
        os.killpg(process.pid, signal.SIGINT)
        errors = process.stderr.read()
    assert f"{bot} is still thinking in game 1" in errors
    assert 'mine.py", line 4 in choose' in errors
    assert not is_running(worker)


def test_ctrl_c_in_a_game_shows_where_the_bot_was_and_how_to_go_on(tmp_path):
    bot = write_bot(tmp_path, "raise KeyboardInterrupt")
    errors = escale("play", bot, "rear", status=1).err
    assert "the bot Mine was still thinking" in errors
    assert 'mine.py", line 4, in choose' in errors
    assert command_line("play", bot, "rear", "--resume") in errors


@pytest.mark.posix("signals a process group")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_polite_signal_prints_what_has_been_played(tmp_path, name):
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
    with handling(signal.SIGHUP, signal.SIG_DFL):  # The tests may be run under nohup.
        process = subprocess.Popen(command, stdout=pipe, stderr=pipe, start_new_session=True)
    with process:
        try:
            while len(list(folder.glob("*"))) < 10 and process.poll() is None:
                time.sleep(0.05)
            # As a batch system does, which reaches the workers too.
            for each in [*psutil.Process(process.pid).children(), process]:
                each.send_signal(getattr(signal, name))
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()  # Or a failure would go on filling the disk with records.
    assert 0 < json.loads(out)["games"] < 99999
    assert json.loads(out)["forfeits"] == []
    assert all(core.load(file).winner is not None for file in folder.iterdir())
    assert (process.returncode, b"stopped after" in err, b"Traceback" in err) == (1, True, False)


@pytest.mark.posix("limits the size of files")
def test_a_full_disk_leaves_no_broken_record(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    games = f"escale_core.tournament(['rear', 'rear'], 2, records={str(tmp_path / 'kept')!r})"
    command = [sys.executable, "-B", "-c", f"import escale_core; {limit}; {games}"]
    assert "cannot save" in subprocess.run(command, capture_output=True, text=True).stderr
    assert list((tmp_path / "kept").iterdir()) == []


@pytest.mark.parametrize("command", ["tournament", "compare"])
def test_a_stuck_bot_forfeits_with_no_option(tmp_path, monkeypatch, command):
    monkeypatch.setattr(contests, "_PATIENCE_SECONDS", 0.5)
    bot = write_bot(tmp_path, "import time; time.sleep(999)")
    errors = run(command, bot, "rear", "--games=1", "--seed=1", "--jobs=1").stderr
    assert "took more than 0.5 s to choose" in errors


def test_the_default_limit_leaves_a_programs_own_alone(monkeypatch):
    monkeypatch.setenv("ESCALE_PROGRAM_SECONDS", "0.1")
    silent = f'exec:"{sys.executable}" -c "import time; time.sleep(999)"'
    errors = run("tournament", silent, "rear", "--games=1", "--seed=1").stderr
    assert "forfeits" in errors
    assert " 60 s" not in errors


def test_a_bot_that_is_stuck_in_its_import_ends_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(contests, "_PATIENCE_SECONDS", 0.05)
    (file := tmp_path / "stuck.py").write_text("import time; time.sleep(999)")
    errors = run("tournament", f"{file}:Mine", "rear", "--games=1", status=1).stderr
    assert "took more than 0.5 s to load" in errors
