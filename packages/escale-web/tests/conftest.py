"""Every table in these tests has the same dice, and so the same bots."""

import pytest
from servers import SEED

from escale_core.play.session import roster


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr(roster, "_DICE", SEED)
