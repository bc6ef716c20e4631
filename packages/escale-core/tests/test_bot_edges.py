import math

import pytest
from games import played

import escale_core as core
from escale_core.bots import Forgetting

HOST = core.Host(installed=False, paths=True)
NAMES = ["easy", "medium", "hard", "expert", "rear"]


@pytest.mark.parametrize("name", NAMES)
def test_a_bot_plays_at_the_edges_of_its_parameters(name):
    for typed in ("trust=0:sure_enough=0", "trust=5e-324", "trust=1e9:sure_enough=1"):
        assert played(f"{name}:{typed}", "medium", host=HOST, discs=2).winner is not None
    blank = type("Blank", (HOST.bot(name),), {"forgetting": Forgetting(0.5, 0.5, 0.5), "trust": 0})
    assert played(blank, "medium", host=HOST, discs=2).winner is not None


@pytest.mark.parametrize("parameter", ["trust", "sure_enough"])
@pytest.mark.parametrize("value", [-1, math.inf, -math.inf, math.nan, 10**400])
def test_a_parameter_beyond_its_edges_is_refused_before_any_game(parameter, value):
    for name in NAMES:
        with pytest.raises(core.SetupError, match=f"{parameter} must be"):
            HOST.bot(f"{name}:{parameter}={value}")


@pytest.mark.parametrize("name", ["rear", "medium"])
def test_a_bot_that_claims_to_choose_without_draws_plays_as_if_it_had_them(name):
    claiming = core.Host(installed=False).bot(name)
    plain = type(claiming.__name__, (claiming,), {})  # A subclass does not inherit the claim.
    one, other = (core.tournament([bot, "easy"], 6, seed=1) for bot in (claiming, plain))
    assert one == other
