"""What is kept of PyInstaller's work."""

import runpy
from pathlib import Path

import pytest

keep = runpy.run_path(str(Path(__file__).parents[1] / "tools/build_app.py"))["keep"]
FOLDER = ["Escale/Escale", "Escale/_internal/a.dist-info/direct_url.json"]
BUNDLE = [
    "Escale.app/Contents/MacOS/Escale",
    "Escale.app/Contents/Resources/a.dist-info/direct_url.json",
]


@pytest.mark.parametrize(("built", "program"), [(FOLDER, "Escale"), (FOLDER + BUNDLE, BUNDLE[0])])
def test_the_folder_holds_the_program_once_and_no_path_of_the_builder(tmp_path, built, program):
    for name in built:
        (tmp_path / "dist" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "dist" / name).touch()
    keep(tmp_path / "dist", out := tmp_path / "out")
    kept = {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}
    assert kept == {program, "Escale.png"}
