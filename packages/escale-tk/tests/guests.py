"""Opening a table for guests from the window, and playing at it. It stays on loopback."""

from unittest import mock

import attrs

from escale_tk.screens.lobby import LobbyScreen
from escale_tk.screens.shared_play import SharedPlayScreen


def open_table(desk, *seats, on_asking=lambda: None):
    """From the Invite screen to the lobby of a short game. Returns the table's news."""
    screen = desk.screen
    screen.seats = list(seats or screen.seats)
    screen._table = attrs.evolve(screen._table, discs=1)
    with mock.patch("escale_web.client.own_server.EVERYWHERE", "127.0.0.1"):
        desk.click(screen.first)
        desk.until(lambda: desk.window.dialog)
        on_asking()
        desk.press("Yes, open the table")
        desk.until(lambda: isinstance(desk.screen, LobbyScreen))
    return desk.screen.together.visit.news


def take_turn(desk):
    """Give the first answer to whatever the window asks, and never call "Stop!"."""
    if isinstance(desk.screen, SharedPlayScreen) and (match := desk.screen.match).accepts_input():
        names = [button.name for button in match.prompt.buttons if button.look != "stop"]
        if match.holding:
            desk.pump(0.1)
            match.release()
        elif match.prompt.picks:
            match.pick(min(match.prompt.picks))
        elif names:
            match.press("seen" if "seen" in names else names[0])
