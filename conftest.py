"""What every test shares: a home of its own, and seeded property tests."""

import os
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

_STEADY = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=40, derandomize=True, **_STEADY)
settings.register_profile("soak", max_examples=1500, derandomize=False, **_STEADY)
settings.load_profile("quick")
# A shell starts background jobs deaf to Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ESCALE_GAMES", str(tmp_path / "games"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("ESCALE_LANG", "en")
    for name in ("ESCALE_TRUST", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def program():
    """Find a program that a test needs. Without it the test skips, but in CI it fails."""

    def find(*names):
        if found := next(filter(None, map(shutil.which, names)), None):
            return found
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"{names[0]} is not installed"
        )

    return find
