"""Invite and Join, in a real window, with guests on loopback."""

import contextlib
import threading
from unittest import mock

import attrs
import pytest
from guests import open_table, take_turn
from hands import change_to_french
from servers import SEED, in_thread
from visitors import answer

import escale_core as core
from escale_tk.model.together import PHONE, kept_tables
from escale_tk.screens import kept_table
from escale_tk.screens.end import EndScreen
from escale_tk.screens.home import HomeScreen
from escale_tk.screens.lobby import LobbyScreen
from escale_tk.screens.shared_play import SharedPlayScreen


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("escale_core.play.session.roster._DICE", SEED)


@pytest.fixture
def join():
    with contextlib.ExitStack() as stack:
        network = core.Host().network
        yield lambda *words, **options: stack.enter_context(
            contextlib.closing(network.join(*words, **options))
        )


def reach(desk, kind, *guests):
    """Play on, at the window and for the guests, until this kind of screen opens."""

    def there():
        for guest in guests:
            answer(guest)
        take_turn(desk)
        return isinstance(desk.screen, kind)

    desk.until(there, 120)


def serving():
    return any(thread.name == "escale server" for thread in threading.enumerate())


def test_without_the_package_it_says_what_to_install(open_desk):
    desk = open_desk()
    desk.app.host = core.Host(installed=False)
    for label in ("Invite phones", "Join a table"):
        desk.press(label)
        assert "install packages/escale-web" in desk.window.dialog.message
        desk.key("Escape")


def test_it_listens_beyond_this_computer_only_with_consent(open_desk):
    desk = open_desk()
    desk.press("Invite phones")
    refusal = core.SetupError("no port is free")
    with mock.patch("escale_web.client.own_server.listen", side_effect=refusal) as listen:
        for choice in ("Cancel", "Only on this computer", "Yes, open the table"):
            desk.press("Invite")
            desk.press(choice)
            desk.until(lambda: desk.screen._arrival._task is None)
    assert [call.args[0] for call in listen.call_args_list] == ["127.0.0.1", "0.0.0.0"]
    assert str(desk.screen.problem["text"]) == "no port is free"


def test_a_shared_board_from_the_lobby_to_a_rematch(open_desk, join):
    desk = open_desk()
    desk.press("Invite phones")
    news = open_table(desk, PHONE, PHONE, PHONE)
    ada, basile = join(news.link, "Ada", face="bear"), join(news.link, "Basile")
    desk.until(lambda: desk.screen.chairs[1].look.title == "Basile")
    assert desk.screen.chairs[0].look.faces == ("bear",)
    desk.press("Start, with bots in the free seats")
    reach(desk, SharedPlayScreen)
    match = desk.screen.match
    reach(desk, EndScreen, ada, basile)
    (record,) = core.saved_games()
    game = core.load(record)
    assert game.meta["seats"] == ["human", "human", "easy"]
    assert match.connection.log.events == game.events_for(None)  # So no peek could be shown.
    assert desk.screen.finishers[0].face == "bear"

    desk.press("Rematch")
    desk.until(lambda: ada.connection.poll() or ada.news.rematch)
    reach(desk, SharedPlayScreen)
    ada.move_on()
    assert desk.screen.together.visit.news.link == ada.news.link != news.link

    desk.app.quit()
    desk.press("Stay")
    assert serving()
    desk.key("Escape")
    desk.press("Leave the table")
    desk.press("Close the table")
    assert isinstance(desk.screen, HomeScreen)
    assert not serving()


def test_pause_recap_and_a_stand_in_go_through_the_server(open_desk, join):
    desk = open_desk()
    desk.press("Invite phones")
    desk.press("Guest")
    assert desk.screen.seats == ["human", PHONE, PHONE]
    guest = join(open_table(desk, "human:Ada", PHONE).link, "Basile")
    reach(desk, SharedPlayScreen)
    screen, match = desk.screen, desk.screen.match
    desk.until(lambda: take_turn(desk) or match.connection.log.turn > 1)
    desk.key("Escape")
    desk.until(lambda: guest.connection.poll() or guest.news.paused)
    with mock.patch.object(match.stage, "cut_to", wraps=match.stage.cut_to) as cut_to:
        desk.press("Show everyone a recap")
        desk.until(lambda: cut_to.called)
    assert isinstance(cut_to.call_args.args[0].event, core.GameStarted)
    desk.until(lambda: guest.connection.poll() or guest.news.recaps)
    desk.press("Keep playing")
    guest.close()
    desk.until(lambda: str(screen.notice["text"]) == "Basile is away.")
    change_to_french(desk)
    desk.until(lambda: desk.window.say("Keep playing") in screen.remedy["text"])
    desk.key("b")
    away = desk.window.say("{name} is away.", name="Basile")
    desk.until(lambda: str(screen.notice["text"]) == away)
    desk.key("b")
    reach(desk, EndScreen)


def test_a_peek_at_the_keyboard_is_hidden_from_the_phones_round_it(open_desk, join, monkeypatch):
    def six_first(seed):
        game = core.Game.from_position(position, seed)
        game.act(0, core.Roll())
        return game.phase is core.Phase.PEEK

    board = core.Board.new(["Ada", "Basile"], discs=1)
    position = core.Position.new(board, track={3: 0, 9: 1})
    game = core.Game.from_position(position, next(filter(six_first, range(100))))
    game = game.fork(meta={"seats": ["human"] * 2})
    monkeypatch.setattr("escale_core.play.session.roster.Roster.new_game", lambda _: game)
    desk = open_desk()
    desk.press("Invite phones")
    join(open_table(desk, "human:Ada", PHONE).link, "Basile")
    reach(desk, SharedPlayScreen)
    match = desk.screen.match
    desk.until(lambda: "look away" in match.prompt.status or take_turn(desk), patience=10)
    assert isinstance(match.connection.log.events[-1], core.DiscPeeked)
    hidden = attrs.evolve(match.stage.scene(), marks=())
    assert attrs.evolve(match.scene, marks=()) == hidden
    desk.question()
    match.press("hold")
    assert attrs.evolve(match.scene, marks=()) != hidden


def test_joining_by_a_pasted_link(open_desk, join, tmp_path):
    desk = open_desk()
    desk.press("Join a table")
    desk.key("x", "Return")
    desk.until(lambda: "not a table's link" in str(desk.screen.problem["text"]))
    with in_thread(tmp_path / "tables.db") as site:
        link = f"{site.url}t/{site.table('human', 'human', discs=1)[0]}"
        desk.root.clipboard_clear()
        desk.root.clipboard_append(link)
        desk.press("Paste")
        desk.screen.name.insert(0, "Zoé")
        desk.press("Take a seat")
        reach(desk, LobbyScreen)
        reach(desk, EndScreen, join(link, "Basile"))
    assert core.load(*core.saved_games()).board.players == ("Zoé", "Basile")
    desk.until(lambda: not desk.app._together.visit.online)
    desk.press("Rematch")
    assert "cannot be reached" in desk.window.dialog.message


def test_a_game_that_is_left_goes_on_from_continue_with_the_same_seats(open_desk, join):
    desk = open_desk()
    desk.press("Invite phones")
    guest = join(open_table(desk, "human:Ada", PHONE).link, "Basile")
    reach(desk, SharedPlayScreen)
    desk.app.home()
    assert "The game is saved" in desk.window.dialog.message
    desk.press("Close the table")
    assert (serving(), desk.screen.first.look.title) == (False, "Continue: Ada, Basile")
    desk.press("Invite phones")
    assert desk.window.dialog.message.startswith("Ada, Basile")
    desk.key("Escape")
    with mock.patch("escale_web.client.own_server.EVERYWHERE", "127.0.0.1"):
        desk.press("Continue")
        desk.press("Yes, open the table")
        desk.until(lambda: isinstance(desk.screen, LobbyScreen))
    desk.until(lambda: desk.screen.chairs[1].look.detail == "ready")
    assert desk.clipped() == []
    desk.press("Continue")
    desk.press("Keep playing")
    reach(desk, EndScreen, guest)
    desk.app.home()
    assert (len(core.saved_games()), list(core.Network.tables_folder().iterdir())) == (1, [])


def test_continue_has_the_keyboard_and_a_double_click_opens_it_once(open_desk, join, monkeypatch):
    desk = open_desk()
    desk.press("Invite phones")
    join(open_table(desk, "human:Ada", PHONE).link, "Basile")
    reach(desk, SharedPlayScreen)
    desk.app.home()
    monkeypatch.setattr("escale_tk.screens.home.QUICK_SECONDS", 0)  # The table is found late.
    desk.press("Close the table")
    desk.until(lambda: desk.screen.first.look.title == "Continue: Ada, Basile")
    desk.until(lambda: desk.root.focus_lastfor() is desk.screen.first)
    (table,) = kept_tables(desk.app.host)
    with mock.patch("escale_web.client.own_server.EVERYWHERE", "127.0.0.1"):
        for _ in range(2):
            kept_table.reopen(desk.app, attrs.evolve(table, nearby=False))
        desk.until(lambda: isinstance(desk.screen, LobbyScreen) or desk.window.dialog)
    assert desk.window.dialog is None
