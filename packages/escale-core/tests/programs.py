"""Programs for `exec:` seats, and a way to see whether one still runs."""

import shlex
import sys
import time

import psutil

SOURCE = """
import json, os, subprocess, sys, time
with open(sys.argv[0] + ".pids", "a") as file:
    print(os.getpid(), file=file)
def answer(view):
    print(json.dumps(view["actions"][-1]), flush=True)
for line in sys.stdin:
    message = json.loads(line)
    with open(sys.argv[0] + ".heard", "a") as file:
        file.write(line)
    if message["type"] == "choose":
        view = message["view"]
        {on_choose}
    if message["type"] == "event" and message["event"]["type"] == "game_won":
        {on_win}
"""
# Starts a child that would run for ever, and then hangs.
HANGS_WITH_A_CHILD = (
    "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(999)']); "
    "print(child.pid, file=open(sys.argv[0] + '.pids', 'a'), flush=True); time.sleep(999)"
)


def write_program(folder, on_choose="answer(view)", on_win="pass"):
    """Return the seat."""
    file = folder / "my bot.py"
    file.write_text(SOURCE.format(on_choose=on_choose, on_win=on_win))
    return f"exec:{shlex.quote(sys.executable)} {shlex.quote(str(file))}"


def started(folder):
    file = folder / "my bot.py.pids"
    return list(map(int, file.read_text().split())) if file.exists() else []


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def soon(condition):
    """Whether it comes true, given ample time."""
    deadline = time.monotonic() + 30
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return bool(met)


def all_ended(folder):
    pids = started(folder)
    return bool(pids) and soon(lambda: not any(map(is_running, pids)))
