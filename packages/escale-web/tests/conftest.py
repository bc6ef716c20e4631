"""Every table in these tests has the same dice, and so the same bots."""

import pytest
from servers import SEED

from escale_web import _roster


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr(_roster, "_DICE", SEED)
