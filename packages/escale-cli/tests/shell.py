"""Runs the real command."""

import os
import subprocess
import sys

ESCALE = [sys.executable, "-m", "escale_cli"]


def escale(*words, typed="", status=0, **environment):
    result = subprocess.run(
        [*ESCALE, *map(str, words)],
        input=typed if isinstance(typed, bytes) else typed.encode(),
        capture_output=True,
        env=os.environ | environment,
        timeout=120,
    )
    result.out, result.err = (s.decode(errors="replace") for s in (result.stdout, result.stderr))
    assert "Traceback" not in result.err
    assert result.returncode == status, result.err
    return result


def write_bot(folder, body):
    file = folder / "mine.py"
    file.write_text(
        f"import os, escale_core\nclass Mine(escale_core.Bot):\n def choose(self, view):\n  {body}"
    )
    return f"{file}:Mine"
