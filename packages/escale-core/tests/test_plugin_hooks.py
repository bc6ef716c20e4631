"""What a plugin's hooks are given, and what the host says of their answers."""

from types import SimpleNamespace

import pytest
from games import NAMES
from installing import install

from escale_core import Bot, Game, Host, PluginInfo, SetupError, Subscription, Table, hookimpl

COMMAND = SimpleNamespace(name="wave", make_context=None)


class First(Bot):
    def choose(self, view):
        return view.actions[0]


def plugin(**hooks):
    return SimpleNamespace(**{name: hookimpl(hook) for name, hook in hooks.items()})


class Watcher:
    def __init__(self):
        self.boards, self.heard = [], []

    @hookimpl
    def escale_subscribe(self, board):
        self.boards.append(board)
        return [Subscription(self.heard.append, seat=1, unredacted=True)]


def test_a_subscriber_is_given_the_board_however_it_joins():
    game = Game.new(NAMES[:2], seed=1)
    hosted, attached, replayed = Watcher(), Watcher(), Watcher()
    Table(game, ["human"] * 2, host=Host({"hosted": hosted})).attach(attached)
    Host().replay(game, replayed)
    for watcher in (hosted, attached, replayed):
        assert watcher.boards == [game.board]
        assert tuple(watcher.heard) == game.events


def test_a_subscription_is_for_a_seat_at_the_table():
    table, heard = Table.new(["human"] * 2), []
    table.attach(Subscription(heard.append, seat=1))
    assert tuple(heard) == table.game.events_for(1)
    with pytest.raises(SetupError, match="from 0 to 1, not 2"):
        table.attach(Subscription(heard.append, seat=2))


def test_an_attached_subscriber_that_fails_is_reported_by_its_name():
    def scoreboard(event):
        raise ValueError("oops")

    class Lantern:
        @hookimpl
        def escale_subscribe(self):
            return [Subscription(scoreboard)]

    reports = []
    table = Table.new(["human"] * 2, host=Host(report=reports.append))
    table.attach(Subscription(scoreboard))
    table.attach(Lantern())
    assert [report.split()[2] for report in reports] == ["scoreboard", "Lantern"]


def test_the_host_lists_what_each_plugin_brought(tmp_path, monkeypatch):
    full = plugin(
        escale_bots=lambda: {"first": First},
        escale_commands=lambda: [COMMAND],
        escale_subscribe=lambda: None,
    )
    install(full, tmp_path, monkeypatch)
    host = Host({"bare": plugin(escale_bots=lambda: None)})
    infos = {info.name: info for info in host.plugins}
    assert infos["bare"] == PluginInfo("bare")
    assert infos["guest"] == PluginInfo("guest", "2.5", ("first",), ("wave",), subscribes=True)
    assert host.commands["wave"] is COMMAND
    assert "first" not in Host(installed=False).bots


@pytest.mark.parametrize(
    "offer", ["wave", SimpleNamespace(name="wave"), SimpleNamespace(name=3, make_context=None)]
)
def test_what_is_not_a_command_is_left_out_and_the_rest_are_kept(offer):
    host = Host({"odd": plugin(escale_commands=lambda: [offer, COMMAND])}, installed=False)
    assert host.commands == {"wave": COMMAND}
    assert "click commands" in host.plugins[-1].problems[0]
    with pytest.raises(SetupError, match="problems: odd"):
        host.bot("missing")


@pytest.mark.parametrize("hook", ["escale_bots", "escale_commands", "escale_subscribe"])
def test_ctrl_c_in_a_hook_reaches_the_host(hook):
    def interrupted():
        raise KeyboardInterrupt

    def use_every_hook():
        host = Host({"slow": plugin(**{hook: interrupted})}, installed=False)
        return host.commands, Table.new(["human"] * 2, host=host)

    with pytest.raises(KeyboardInterrupt):
        use_every_hook()


def test_ctrl_c_in_a_subscriber_reaches_the_host():
    def interrupted(event):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Table.new(["human"] * 2).attach(Subscription(interrupted))


@pytest.mark.parametrize("name", [3, "", "human", "two words", "mine.py:Mine", "x" * 41])
def test_a_bot_whose_name_could_not_be_typed_as_a_seat_is_left_out(name):
    host = Host({"odd": plugin(escale_bots=lambda: {name: First, "x" * 40: First})})
    assert host.plugins[1].bots == ("x" * 40,)
    assert "cannot name a bot" in host.plugins[1].problems[0]
