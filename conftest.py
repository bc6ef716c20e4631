"""What every test shares: a home of its own, seeded property tests, and ways to skip."""

import importlib.util
import os
import shutil
import signal
import sys

import platformdirs
import pytest
from hypothesis import HealthCheck, settings

_STEADY = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=25, derandomize=True, **_STEADY)
settings.register_profile("soak", max_examples=1500, derandomize=False, **_STEADY)
settings.load_profile("quick")
# A shell starts background jobs deaf to Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

WINDOWS = sys.platform == "win32"
NOTHING_MAY_BE_MISSING = bool(os.environ.get("CI")) and sys.platform == "linux"
MARKERS = [
    "slow: run only by `nox -s slow`, or `pytest -m slow`",
    "posix(reason): skip on Windows",
    "windows(reason): run only on Windows, or under Wine",
    "not_wine(reason): skip under Wine, which differs from Windows here",
    "needs(*modules): skip if a module is not installed; in CI on Linux, fail",
]


def under_wine():
    if not WINDOWS:
        return False
    import ctypes

    return hasattr(ctypes.windll.ntdll, "wine_get_version")


def pytest_configure(config):
    for marker in MARKERS:
        config.addinivalue_line("markers", marker)


def pytest_collection_modifyitems(items):
    skipped = {"posix": WINDOWS, "windows": not WINDOWS, "not_wine": under_wine()}
    for item in items:
        for marker in list(item.iter_markers()):
            if skipped.get(marker.name):
                reason = marker.kwargs.get("reason") or " ".join(marker.args)
                item.add_marker(pytest.mark.skip(reason=f"{marker.name}: {reason}"))
            elif marker.name == "needs" and not NOTHING_MAY_BE_MISSING:
                for module in marker.args:
                    if importlib.util.find_spec(module) is None:
                        item.add_marker(pytest.mark.skip(reason=f"{module} is not installed"))


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ESCALE_GAMES", str(tmp_path / "games"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "config"))
    if sys.platform == "darwin":
        monkeypatch.setenv("HOME", str(tmp_path))
    if not platformdirs.user_config_path().is_relative_to(tmp_path):
        pytest.exit("The tests would change your own settings. Upgrade platformdirs.", 1)
    monkeypatch.setenv("ESCALE_LANG", "en")
    for name in ("ESCALE_TRUST", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def missing():
    """Give up for want of something: the test skips, or fails in CI on Linux."""
    return pytest.fail if NOTHING_MAY_BE_MISSING else pytest.skip


@pytest.fixture(scope="session")
def program(missing):
    """Find a program that a test needs."""

    def find(*names):
        if found := next(filter(None, map(shutil.which, names)), None):
            return found
        return missing(f"{names[0]} is not installed")

    return find
