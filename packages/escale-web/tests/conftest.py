"""Every table in these tests has the same dice, and so the same bots."""

import pytest
from servers import SEED

from escale_web.server import roster


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr(roster, "_DICE", SEED)
