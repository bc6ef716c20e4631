"""`nox` runs every check. `nox -l` lists the other sessions."""

import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv"
nox.options.sessions = ["all"]

PROJECT = nox.project.load_toml("pyproject.toml")
# Each package, with the extra that its tests need.
EXTRAS = {"core": "[fast,rl]", "cli": "", "tk": "", "web": "[postgres]"}
PACKAGES = [f"./packages/escale-{name}{extra}" for name, extra in EXTRAS.items()]
BENCHMARKS = "packages/escale-core/benchmarks"
WEB = "packages/escale-web"
CHECKS = [
    "mypy",
    "ruff check",
    "ruff format --check",
    "lint-imports --no-cache",
    "zensical build --clean --strict",
]


def group(*names: str) -> list[str]:
    return nox.project.dependency_groups(PROJECT, *names)


def install_sources(session: nox.Session, *more: str) -> None:
    session.install(*(word for package in PACKAGES for word in ("-e", package)), *more)


def install_wheels(session: nox.Session, folder: Path, *more: str) -> None:
    """Build each wheel from its sdist, as a user's installer would, and install them."""
    shutil.rmtree(folder, ignore_errors=True)
    session.run("uv", "build", "-q", "--all-packages", "-o", str(folder), external=True)
    wheels = [
        f"{wheel}{extra}"
        for name, extra in EXTRAS.items()
        for wheel in folder.glob(f"escale_{name}-*.whl")
    ]
    session.install(*wheels, *more)


def npm(session: nox.Session, *words: str) -> None:
    """Run npm for the web page. Without Node only a warning is given, except in CI."""
    if shutil.which("npm") or os.environ.get("CI"):
        session.run("npm", *words, external=True)
    else:
        session.warn(f"Node is not installed, so this is skipped: npm {' '.join(words)}")


def install_page_tools(session: nox.Session) -> None:
    with session.chdir(WEB):
        npm(session, "install", "--no-audit", "--no-fund")


def install_for_tests(session: nox.Session, *more: str) -> None:
    """The wheels, the tests' libraries, and the page's tools."""
    folder = Path(session.create_tmp(), "dist").resolve()
    # Compiled, since many tests start a Python, which may be told to write no bytecode itself.
    install_wheels(session, folder, "--compile-bytecode", *group("test"), *more)
    install_page_tools(session)


def run_checks(session: nox.Session) -> None:
    """Types, lint, layers and the manual's links, two at a time."""
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(session.run, *command.split()) for command in CHECKS]
        runs.append(pool.submit(npm, session, "--prefix", WEB, "run", "check"))
    for run in runs:
        run.result()


def run_tests(session: nox.Session) -> None:
    # More workers than two cores: browsers, windows and servers spend much of their time waiting.
    session.run("pytest", *(session.posargs or ["-n", "3", "-q"]))


@nox.session(name="all")
def everything(session: nox.Session) -> None:
    """The checks and then the tests, in one environment."""
    install_for_tests(session, *group("lint", "docs"))
    run_checks(session)
    run_tests(session)


@nox.session
def checks(session: nox.Session) -> None:
    """Mypy, Ruff, import-linter, Biome and TypeScript; and build the manual into site/."""
    install_for_tests(session, *group("lint", "docs"))
    run_checks(session)


@nox.session
def tests(session: nox.Session) -> None:
    """Pytest, against built wheels. Arguments after -- go to pytest."""
    install_for_tests(session)
    run_tests(session)


@nox.session
def api(session: nox.Session) -> None:
    """Write docs/api.md from the docstrings."""
    session.install(*group("api"))
    session.run("python", "tools/api_reference.py")


@nox.session
def wheels(session: nox.Session) -> None:
    """Build the wheels into dist/, and play a game from them."""
    install_wheels(session, Path("dist").resolve())
    session.run("escale", "tournament", "easy", "expert", "--games", "10")


@nox.session
def app(session: nox.Session) -> None:
    """Build the game into dist/Escale, and play from it. With -- --windows, do so under Wine."""
    if session.posargs not in ([], ["--windows"]):
        session.error("the only option is --windows")
    install_wheels(session, Path(session.create_tmp(), "dist").resolve(), *group("app"), "uv")
    wine = ["tools/wine.py"] if session.posargs else []
    folder = "dist/windows/Escale" if wine else "dist/Escale"
    session.run("python", *wine, "tools/build_app.py", folder)
    if sys.platform == "linux":
        away = {"TMPDIR": tempfile.gettempdir()}  # The session's own is inside the clone.
        session.run("python", "tools/try_app.py", folder, f"{folder}.png", env=away)
    else:
        session.warn(f"{folder} is built, but only on Linux is it played from")


@nox.session
def pocket(session: nox.Session) -> None:
    """Build the pocket game into dist/pocket. With -- --serve, then serve it for a look."""
    wheels = Path(session.create_tmp(), "dist").resolve()
    shutil.rmtree(wheels, ignore_errors=True)
    session.run("uv", "build", "-q", "--all-packages", "-o", str(wheels), external=True)
    session.install(*(str(w) for name in ("core", "web") for w in wheels.glob(f"*_{name}-*.whl")))
    session.install("pillow>=10.3")
    install_page_tools(session)
    session.run("python", "tools/pocket.py", "dist/pocket", *session.posargs)


@nox.session(python="3.11")
def lowest(session: nox.Session) -> None:
    """The tests, on the oldest Python and the lowest versions that the packages allow."""
    needs = []
    for file in Path("packages").glob("*/pyproject.toml"):
        project = nox.project.load_toml(file)["project"]
        needs += project["dependencies"]
        for extra in ("fast", "pictures", "rl", "postgres"):
            needs += project.get("optional-dependencies", {}).get(extra, [])
    free = "escale", "greenlet"  # No Playwright runs on the lowest greenlet.
    install_for_tests(session, *(n.replace(">=", "==") for n in needs if not n.startswith(free)))
    run_tests(session)


@nox.session(python="3.15")
def newest(session: nox.Session) -> None:
    """The core's and the command line's tests on the newest Python, without the extras."""
    late = ("open-spiel", "playwright")  # Their wheels come long after a new Python.
    session.install(*(word for name in EXTRAS for word in ("-e", f"./packages/escale-{name}")))
    session.install(*(need for need in group("test") if not need.startswith(late)))
    folders = "packages/escale-core", "packages/escale-cli"
    session.run("pytest", *(session.posargs or ["-n", "2", "-q", *folders]), env={"CI": None})


@nox.session
def windows(session: nox.Session) -> None:
    """The tests, on a Windows Python under Wine. Arguments after -- go to pytest."""
    session.install("uv")
    session.run("python", "tools/wine.py", "-m", "pytest", *(session.posargs or ["-n", "2", "-q"]))


@nox.session
def bench(session: nox.Session) -> None:
    """The engine's and the server's speed beside others', and the desktop game's frames."""
    install_sources(session, *group("bench"))
    session.run("python", "packages/escale-tk/benchmarks/frames.py")
    session.run("python", "packages/escale-tk/benchmarks/pace.py")
    session.run("python", "packages/escale-tk/benchmarks/home.py")
    session.run("python", "packages/escale-tk/benchmarks/start.py")
    session.run("python", f"{BENCHMARKS}/speed.py", *session.posargs)
    session.run("python", f"{BENCHMARKS}/kernel.py")
    session.run("python", f"{BENCHMARKS}/earlier.py")
    session.run("python", f"{BENCHMARKS}/reviews.py")
    session.run("python", f"{BENCHMARKS}/animations.py")
    session.run("python", f"{BENCHMARKS}/fun.py")
    session.run("python", "packages/escale-web/benchmarks/load.py")
    session.run("python", "packages/escale-web/benchmarks/two_servers.py")
    install_page_tools(session)
    session.run("python", "packages/escale-web/benchmarks/pocket_game.py")


@nox.session
def slow(session: nox.Session) -> None:
    """The tests marked slow; then full training, strength and soak runs, and 100 server kills."""
    install_sources(session, *group("slow"))
    session.run("pytest", "-q", "-m", "slow")
    session.run("python", f"{BENCHMARKS}/train_expert.py", "--out", session.create_tmp())
    session.run("python", f"{BENCHMARKS}/exact.py")
    session.run("python", f"{BENCHMARKS}/strength.py")
    session.run("python", f"{BENCHMARKS}/verdicts.py")
    session.run("python", "docs/examples/train_agent.py")
    rollout = "docs/examples/rollout_bot.py:Rollout"
    session.run("escale", "tournament", rollout, "rear", "rear", "--games", "600", "--seed", "1")
    session.run("pytest", "-q", "-m", "hypothesis", "--hypothesis-profile=soak", "--timeout=3600")
    kills = "packages/escale-web/tests/test_server_kills.py"
    session.run("pytest", "-q", kills, "--timeout=3600", env={"ESCALE_TEST_KILLS": "100"})


@nox.session
def translations(session: nox.Session) -> None:
    """Update and compile the gettext catalogues."""
    session.install("babel")
    session.run("python", "tools/catalogues.py")


@nox.session
def art(session: nox.Session) -> None:
    """Draw the faces and make the sounds. The faces need Chromium or Chrome."""
    session.install("pillow>=10.3", "playwright>=1.45")
    session.run("python", "tools/faces.py")
    session.run("python", "tools/sounds.py")
