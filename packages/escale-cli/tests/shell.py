"""Runs the real command."""

import os
import subprocess
import sys

from click.testing import CliRunner

from escale_cli.main import escale as group

ESCALE = [sys.executable, "-m", "escale_cli"]


def run(*words, status=0, typed=None):
    """The command in this process, which is faster."""
    result = CliRunner().invoke(group, list(map(str, words)), typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    result.out, result.err = result.stdout, result.stderr
    return result


def escale(*words, typed="", status=0, **environment):
    result = subprocess.run(
        [*ESCALE, *map(str, words)],
        input=typed if isinstance(typed, bytes) else typed.encode(),
        capture_output=True,
        env=os.environ | environment,
        timeout=120,
    )
    result.out, result.err = (
        data.decode(errors="replace").replace(os.linesep, "\n")
        for data in (result.stdout, result.stderr)
    )
    assert "Traceback" not in result.err
    assert result.returncode == status, result.err
    return result


def write_bot(folder, body):
    file = folder / "mine.py"
    file.write_text(
        f"import os, escale_core\nclass Mine(escale_core.Bot):\n def choose(self, view):\n  {body}"
    )
    return f"{file}:Mine"
