"""Build the desktop game as a folder that needs no Python: `python tools/build_app.py FOLDER`.

It is for the system that this Python runs on, and holds the packages that are installed here.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from escale_core.play.drawing import art

# Each comes with its modules, its data and its entry points. To bundle a plugin, add it here.
BUNDLED = ["escale-core", "escale-tk", "escale-web"]
LEFT_OUT = ["gymnasium", "numpy", "pettingzoo", "setuptools", "PIL._avif", "PIL._imagingcms"]
LEFT_OUT += ["llvmlite", "numba"]
LEFT_OUT += ["psycopg", "psycopg_binary"]  # An invitation's tables are kept in SQLite.
UNSEEN = ["PIL._tkinter_finder", "_cffi_backend"]  # Only compiled code imports these.
START = "from escale_tk.launch import without_console\n\nwithout_console()\n"


def build(folder: Path, work: Path) -> None:
    import PyInstaller.__main__

    art.icon(256).save(work / "Escale.ico")
    (work / "start.py").write_text(START)
    options = ["--name=Escale", "--windowed", "--log-level=WARN", f"--specpath={work}"]
    options += [f"--workpath={work / 'build'}", f"--distpath={work / 'dist'}"]
    if sys.platform != "linux":
        options.append(f"--icon={work / 'Escale.ico'}")
    for name in BUNDLED:
        package = name.replace("-", "_")
        options += [f"--collect-submodules={package}", f"--collect-data={package}"]
        options.append(f"--recursive-copy-metadata={name}")  # With the libraries' licences.
    options.append("--collect-submodules=websockets")  # It imports its parts by name.
    options += [f"--exclude-module={name}" for name in LEFT_OUT]
    options += [f"--hidden-import={name}" for name in UNSEEN]
    PyInstaller.__main__.run([*options, str(work / "start.py")])
    keep(work / "dist", folder)
    if sys.platform == "darwin":  # Removing files has broken the signature that PyInstaller made.
        subprocess.run(["codesign", "--force", "--sign", "-", folder / "Escale.app"], check=True)


def keep(dist: Path, folder: Path) -> None:
    """Put what a player starts into `folder`: `Escale.app` on macOS, else the program's folder."""
    built = dist / "Escale"
    if (app := dist / "Escale.app").exists():  # It holds all that the folder does.
        shutil.rmtree(built)
        built.mkdir()
        app.rename(built / app.name)
    for origin in list(built.rglob("*.dist-info/direct_url.json")):
        origin.unlink(missing_ok=True)  # It names a folder of the computer that built it.
    for library in list(built.glob("*/libasound.so*")):
        library.unlink()  # Only the player's own copy knows where its sound drivers are.
    art.icon(256).save(built / "Escale.png")  # For a shortcut: on Linux a program holds no icon.
    if folder.exists():
        if any(folder.iterdir()) and not (folder / "Escale.png").exists():
            sys.exit(f"{folder} is not an earlier build, so it is not replaced")
        shutil.rmtree(folder)
    shutil.copytree(built, folder, symlinks=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(sys.argv[1]), Path(scratch))
