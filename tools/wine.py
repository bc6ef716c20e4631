"""Run a Windows Python under Wine, on the sources of this checkout.

    python tools/wine.py -m pytest packages/escale-core/tests/test_files.py
    python tools/wine.py -m escale_cli play easy hard

All arguments go to python.exe, except a first `--own-display`, which shows windows on your DISPLAY
in place of a hidden screen. The first run builds an environment in .nox/wine, and later runs use it
again. Each run has its own Wine server and its own drive C:, so several can go at once.
"""

import contextlib
import fcntl
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import tomllib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / ".nox/wine"
PYTHON, PREFIX = HOME / "python", HOME / "prefix"
PACKAGES = sorted(file.parent for file in ROOT.glob("packages/*/pyproject.toml"))
VERSION = "3.14"
PROGRAMS = {
    "wine": "on Debian, apt-get install wine wine64",
    "wineserver": "it comes with Wine",
    "Xvfb": "on Debian, apt-get install xvfb",
    "micromamba": "it fetches the Windows Python; see https://mamba.readthedocs.io",
    "uv": "pip install uv",
}
# uv may be beside this Python, in an environment that is not activated.
SEARCH_PATH = os.pathsep.join([os.environ.get("PATH", ""), str(Path(sys.executable).parent)])
# In Wine 8, platform.platform() hangs on WMI, and shutil.copy2() crashes on CopyFile2.
WORKAROUNDS = "import sys, _winapi; sys.modules['_wmi'] = None; vars(_winapi).pop('CopyFile2', 0)\n"

Environment = dict[str, str]


def check_programs() -> None:
    missing = [name for name in PROGRAMS if not shutil.which(name, path=SEARCH_PATH)]
    if missing:
        sys.exit("\n".join(f"{name} is not installed: {PROGRAMS[name]}" for name in missing))


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def run_quietly(*words: str | Path, env: Environment | None = None) -> None:
    """Run a step of the build. If it fails, show its output and exit."""
    command = [shutil.which(words[0], path=SEARCH_PATH), *words[1:]]
    with tempfile.TemporaryFile("a+") as log:
        if run(command, env, subprocess.DEVNULL, log.buffer):
            log.seek(0)
            sys.exit(f"{log.read()}\nThis failed: {' '.join(map(str, words))}")


def run(command: list, env: Environment | None, stdin: int | None, output: object) -> int:
    """Run a command, and copy what it prints. Python under Wine cannot print to a plain file."""
    process = subprocess.Popen(
        command, env=env, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )

    def copy() -> None:
        with contextlib.suppress(ValueError, BrokenPipeError):
            while data := os.read(process.stdout.fileno(), 65536):
                output.write(data)
                output.flush()

    copier = threading.Thread(target=copy, daemon=True)
    copier.start()
    status = process.wait()
    copier.join(1)  # A child that is left behind may keep the pipe open.
    return status


@contextlib.contextmanager
def hidden_screen() -> Iterator[str]:
    """Start Xvfb on a free display, and give the display's name."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1920x1080x24", "-dpi", "96"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            if not (number := server.stdout.readline().strip()):
                sys.exit("Xvfb did not start")
            yield f":{number.decode()}"
        finally:
            server.terminate()


@contextlib.contextmanager
def wine_server(prefix: Path, display: str) -> Iterator[Environment]:
    """Start Wine in a prefix, and give its environment. Afterwards, end that prefix's programs."""
    env = os.environ | {
        "DISPLAY": display,
        "LC_ALL": os.environ.get("LC_ALL") or "C.UTF-8",
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
        # No dialog offers to install Mono or Gecko, or to debug a crash. Wine's ALSA driver is
        # off, since it prints errors where there is no sound card.
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=d;winemenubuilder.exe=d;winealsa.drv=d",
        "WINEPATH": ";".join(windows_path(PYTHON / sub) for sub in ("", "Scripts", "Library/bin")),
    }
    nothing = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    prefix.mkdir(exist_ok=True)
    try:
        # Wine's services start here, so that they do not hold the output of a later command.
        subprocess.run(["wineserver", "-p"], env=env, **nothing)
        subprocess.run(["wine", "cmd", "/c", "exit"], env=env, **nothing)
        yield env
    finally:
        for flag in ("-k", "-w"):
            subprocess.run(["wineserver", flag], env=env, **nothing)


@contextlib.contextmanager
def fresh_wine(display: str) -> Iterator[Environment]:
    """Start Wine in a copy of the prefix. Hard links make the copy quick."""

    def copy(source: str, target: str) -> None:
        # Wine writes to the registry files, so those are not shared.
        (shutil.copy2 if source.endswith(".reg") else os.link)(source, target)

    with tempfile.TemporaryDirectory(prefix="run-", dir=HOME) as folder:
        shutil.copytree(PREFIX, folder, symlinks=True, copy_function=copy, dirs_exist_ok=True)
        with wine_server(Path(folder), display) as env:
            yield env


@contextlib.contextmanager
def build_step(name: str, inputs: object) -> Iterator[bool]:
    """Say whether a step must be run, because its inputs have changed since it last ended well."""
    stamp, text = HOME / f"{name}.json", json.dumps(inputs)
    needed = not stamp.exists() or stamp.read_text() != text
    if needed:
        print(f"Building the {name} in {HOME}", file=sys.stderr, flush=True)
    yield needed
    stamp.write_text(text)


def read_toml(folder: Path) -> dict:
    return tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))


def dependency_group(name: str) -> list[str]:
    needs = []
    for need in read_toml(ROOT)["dependency-groups"][name]:
        needs += [need] if isinstance(need, str) else dependency_group(need["include-group"])
    return needs


def build(display: str) -> None:
    """Make whatever part of the environment is missing or out of date."""
    projects = [read_toml(package)["project"] for package in PACKAGES]
    needs = [need for project in projects for need in project["dependencies"]]
    needs = [need for need in needs if not need.startswith("escale")]
    needs += dependency_group("wine")
    site = PYTHON / "Lib/site-packages"
    python = [VERSION, str(ROOT), WORKAROUNDS]

    with build_step("interpreter", python) as needed:
        if needed:
            shutil.rmtree(PYTHON, ignore_errors=True)
            source = "--platform", "win-64", "-c", "conda-forge"
            run_quietly("micromamba", "create", "-y", "-p", PYTHON, *source, f"python={VERSION}")
            (site / "wine.pth").write_text(WORKAROUNDS)
    wine = subprocess.run(["wine", "--version"], capture_output=True, text=True).stdout
    with build_step("prefix", wine) as needed:
        if needed:
            shutil.rmtree(PREFIX, ignore_errors=True)
            with wine_server(PREFIX, display) as env:
                run_quietly("wine", "winecfg", "-v", "win10", env=env)
    with build_step("libraries", [python, needs]) as needed:
        if needed:
            system = "--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION
            place = "--python", sys.executable, "--target", site
            run_quietly("uv", "pip", "install", *system, *place, *needs)
    with build_step("packages", [python, projects]) as needed:
        if needed:
            # pip runs under Wine, so that it makes escale.exe as it does on Windows.
            pip = "wine", PYTHON / "python.exe", "-m", "pip", "--isolated", "install"
            offline = "--no-index", "--no-deps", "--no-build-isolation"
            editable = [f"--editable={windows_path(package)}" for package in PACKAGES]
            with fresh_wine(display) as env:
                run_quietly(*pip, *offline, *editable, env=env)


def main(words: list[str]) -> int:
    check_programs()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # Clean up after `timeout`, too.
    if words[:1] == ["--own-display"]:
        screen, words = contextlib.nullcontext(os.environ.get("DISPLAY", "")), words[1:]
    else:
        screen = hidden_screen()
    HOME.mkdir(parents=True, exist_ok=True)
    with screen as display:
        with (HOME / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            build(display)
        with fresh_wine(display) as env:
            command = ["wine", PYTHON / "python.exe", *words]
            if sys.stdout.isatty():
                return subprocess.run(command, env=env).returncode
            return run(command, env, None, sys.stdout.buffer)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
