from random import Random

import pytest

import escale_core as core
from escale_core import Host, Table, tournament
from escale_core.bots import Forgetting, RememberingBot, honest_moves


class Tuned(RememberingBot):
    """Has one of each kind of parameter."""

    depth = 1
    bold = False
    style = "calm"
    weights = (1, 2)
    anything = None

    def __init__(self, seat, rng, last=False):
        super().__init__(seat, rng)
        self.last = last

    def choose(self, view):
        if view.phase is core.Phase.MOVE:
            return honest_moves(core.Position.from_view(view, self.memory.likeliest()))[0]
        return view.actions[-1 if self.last else 0]


class Plugin:
    @core.hookimpl
    def escale_bots(self):
        return {"tuned": Tuned}


def seated(seat):
    return Host({"mine": Plugin()}, installed=False, paths=True).bot(seat)(0, Random())


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("depth=3", 3),
        ("depth=-.5", -0.5),
        ("bold=True", True),
        ("style=7", "7"),
        (r"style=C:\a.py:b", r"C:\a.py:b"),
        ("weights=[3,4.5]", (3, 4.5)),
        ("anything=2", 2),
        ("anything=two", "two"),
        ("last=true", True),
    ],
)
def test_a_typed_parameter_reaches_the_bot_as_a_value(typed, value):
    found = getattr(seated(f"tuned:{typed}"), typed.partition("=")[0])
    assert (found, type(found)) == (value, type(value))


def test_parameters_add_up_and_leave_the_class_alone():
    kind = Tuned.with_parameters(depth=2, last=True).with_parameters(anything=len, depth=3)
    bot, plain = kind(0, Random()), seated("tuned")
    assert (bot.depth, bot.last, bot.anything, kind.__doc__) == (3, True, len, Tuned.__doc__)
    assert (plain.depth, plain.last) == (1, False)
    assert seated("tuned:depth=2:bold=true").bold


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("dept=3", "no parameter dept: did you mean depth"),
        ("choose=3", "no parameter choose"),
        ("seat=1", "no parameter seat"),
        ("__doc__=x", "no parameter __doc__"),
        ("depth=deep", "depth must be a number, not 'deep'"),
        ("depth=3,bold=true", "Put a colon before each parameter"),
        ("depth=nan", "must be a number"),
        ("bold=1", "true or false"),
        ("weights=1", "a list"),
        ("forgetting=1", "set it in Python"),
        ("depth=1:depth=2", "given twice"),
        ("depth", "name=value"),
    ],
)
def test_a_wrong_parameter_is_refused_with_its_cause(typed, cause):
    with pytest.raises(core.SetupError, match=cause):
        seated(f"tuned:{typed}")


def test_settings_are_told_apart_in_results_and_reach_a_worker():
    bots = [
        Tuned.with_parameters(last=True, forgetting=Forgetting(0.1)),
        f"{__file__}:Tuned:depth=2",
    ]
    here = tournament(bots, 4, seed=1, host=Host(paths=True))
    assert here == tournament(bots, 4, seed=1, host=Host(paths=True), jobs=1)
    assert here.scores[0].bot == "Tuned:last=true:forgetting=Forgetting"
    assert here.scores[0].false_accusations > here.scores[1].false_accusations == 0
    assert Table.new(bots, host=Host(paths=True)).game.board.players == ("Tuned 1", "Tuned 2")


def test_a_host_without_paths_takes_no_parameters():
    with pytest.raises(core.SetupError, match="has parameters"):
        Host().bot("hard:bluffs=false")
