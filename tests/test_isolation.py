"""No test touches the settings or the games of the person who runs it."""

import subprocess
import sys
from pathlib import Path

CODE = """
import escale_core
from escale_tk.model.file_shelf import FileShelf
print(FileShelf().file("settings"), escale_core.games_folder(), sep="\\n")
"""


def test_a_program_that_a_test_starts_has_its_own_settings_and_games(tmp_path):
    lines = subprocess.check_output([sys.executable, "-X", "utf8", "-c", CODE], encoding="utf-8")
    assert [Path(line).is_relative_to(tmp_path) for line in lines.splitlines()] == [True, True]
