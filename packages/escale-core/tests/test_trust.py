"""What an installed plugin may ask for, and what bots and subscribers can do to each other."""

import pytest
from installing import install

from escale_core import Bot, Dice, Enter, Host, Phase, Roll, Subscription, Table, hookimpl

POWERS = ["unredacted", "essential", "stores"]


class Listener:
    def __init__(self, **wishes):
        self.heard, self.wishes = [], wishes

    @hookimpl
    def escale_subscribe(self):
        return [Subscription(self.heard.append, **self.wishes)]


@pytest.mark.parametrize("power", POWERS)
def test_an_untrusted_plugin_that_asks_for_a_power_hears_nothing(tmp_path, monkeypatch, power):
    plugin, reports = install(Listener(**{power: True}), tmp_path, monkeypatch), []
    Table.new(["human", "human"], host=Host(trust=["another"], report=reports.append))
    assert plugin.heard == []
    assert len(reports) == 1
    assert "guest" in reports[0]
    assert "trust" in reports[0]


@pytest.mark.parametrize("power", POWERS)
def test_a_trusted_plugin_may_have_any_power(tmp_path, monkeypatch, power):
    plugin = install(Listener(**{power: True}), tmp_path, monkeypatch)
    table = Table.new(["human", "human"], host=Host(trust=["guest"]))
    assert len(plugin.heard) == table.game.step


def test_an_essential_error_is_raised_only_when_the_others_have_heard_the_whole_action():
    table = Table.new(["human", "human"], seed=Dice.HOST)
    table.act(0, Roll(), die=1)
    broken, heard = [], []

    def fragile(event):
        if broken:
            raise OSError("the line is down")

    table.attach(Subscription(fragile, essential=True))
    table.attach(Subscription(heard.append, unredacted=True))
    broken.append(True)
    with pytest.raises(OSError, match="the line is down"):
        table.act(0, Enter())
    assert len(heard) == 5
    assert tuple(heard) == table.game.events


def draws(seed):
    """What each of three bots draws as it is seated, and at each of its choices."""
    seated, choosing = [], []

    class Drawer(Bot):
        def __init__(self, seat, rng):
            super().__init__(seat, rng)
            seated.append(rng.random())

        def choose(self, view):
            choosing.append(self.rng.random())
            return view.actions[0]

    table = Table.new([Drawer] * 3, seed=seed)
    while len(choosing) < 12:
        table.step(die=1 if seed is Dice.HOST and table.game.phase is Phase.ROLL else None)
    return seated + choosing


def test_no_two_seats_choices_or_seeds_share_a_draw():
    assert draws(1) == draws(1)
    both = draws(1) + draws(2)
    assert len(set(both)) == len(both)


def test_bots_differ_from_game_to_game_when_the_host_rolls():
    assert set(draws(Dice.HOST)).isdisjoint(draws(Dice.HOST))
