"""A seeded game played through pages, beside a copy of it that says what must happen."""

import contextlib
import re

from browser import seated
from playwright.sync_api import expect

import escale_core as core
from escale_core.play.session.roster import Roster

NAMES = ("Ada", "Ben", "Cleo", "Dan")
DROPPED = ["WebSocket", "ERR_"]  # What Chromium logs while a server is away.
_BUTTONS = {core.Roll: "roll", core.Allow: "allow", core.SkipPeek: "skip"}


def honest(game, seat):
    """Peek, move one's own discs, go home when able, and let every move pass."""
    actions, track = game.view(seat).actions, game.position.track
    own = [a for a in actions if isinstance(a, core.Move) and track[a.origin] == seat]
    if own:
        return max(own, key=lambda move: (move.home, game.board.progress(seat, move.origin)))
    return next(a for a in actions if not isinstance(a, core.Challenge | core.SkipPeek))


class Party:
    """People at a table. Those with a page play on it, and the rest on plain sockets."""

    def __init__(self, site, monkeypatch, people=2, *, seed=1, table=None, **options):
        options = {"gap": 5, "discs": 2, "first": 0} | options
        self.game = core.Game.new(NAMES[:people], seed=seed, **options)
        start = self.game.fork(meta={"seats": ["human"] * people})
        monkeypatch.setattr(Roster, "new_game", lambda _: start)
        self.site, self.pages = site, {}
        self.code, self.owner = site.table(*["human"] * people, **options | (table or {}))
        self.tokens = [site.join(self.code, name) for name in NAMES[:people]]

    def open(self, device, seat, *, via=None, hints=False, saved=None, **options):
        """Open a page for a seat, or with `None` for a spectator. Seat 0 is the owner."""
        token = None if seat is None else self.tokens[seat]
        saved = seated(self.code, token, self.owner if seat == 0 else None) | (saved or {})
        if not hints:
            saved["hints"] = ["roll", "entered", "move", "peek", "home", "stop"]
        self.pages[seat] = page = device(via or self.site, f"t/{self.code}", saved=saved, **options)
        self.caught_up(page)
        return page

    def caught_up(self, page):
        page.locator(f'.game[data-shown="{self.game.step}"]').wait_for()

    def until(self, wanted, choose=honest):
        """Play until `wanted(game)`."""
        with contextlib.ExitStack() as sockets:
            guests = {}
            while not wanted(self.game):
                seat = self.game.waiting_for[0]
                if seat not in self.pages and seat not in guests:
                    guests[seat] = sockets.enter_context(
                        self.site.guest(self.code, self.tokens[seat])
                    )
                self.play(seat, choose(self.game, seat), guests.get(seat))

    def play(self, seat, action, guest=None):
        """Play an action, and then any move that a page sends unasked."""
        game = self.game
        if seat in self.pages:
            self._perform(self.pages[seat], game.view(seat), action)
        else:
            with contextlib.ExitStack() as sockets:
                guest = guest or sockets.enter_context(
                    self.site.guest(self.code, self.tokens[seat])
                )
                self._send(guest, action)
        game.act(seat, action)
        view = game.view(game.view().mover)
        if view.seat in self.pages and _is_forced(view) and view.peeked is None:
            game.act(view.seat, view.actions[0])

    def _send(self, guest, action):
        while guest.view is None or guest.view["step"] < self.game.step:
            guest.receive()
        assert guest.ask("act", action=core.to_json(action), at=self.game.step) is None

    def _perform(self, page, view, action):
        self.caught_up(page)
        if view.peeked is not None and view.seat == view.mover:
            page.locator(".game-answers button").wait_for()
            if page.locator('[name="seen"]').count():
                press(page, "seen")
        if _is_forced(view):
            return
        if isinstance(action, core.Challenge):
            page.locator(".game-stop").click()
        elif isinstance(action, core.Peek):
            point(page, action.space)
            press(page, "look")
        elif isinstance(action, core.Move):
            if view.travel is None:
                point(page, action.origin)
            two_ways = core.Move(action.origin, home=True) in view.actions
            press(page, "home" if action.home else "on" if two_ways else "move")
        else:
            press(page, _BUTTONS[type(action)])


def _is_forced(view):
    return view.phase is core.Phase.MOVE and len(view.actions) == 1


def press(page, name):
    page.locator(f'.game-answers [name="{name}"]').click()


def pick(page, space):
    """A disc that can be chosen. Its label starts with its space, in any language."""
    return page.get_by_role("button", name=re.compile(rf"^\D+{space}\b"))


def point(page, space):
    """Show a disc's way, by a tap or with the keyboard."""
    disc = pick(page, space)
    if page.evaluate("navigator.maxTouchPoints"):
        disc.tap()
    else:
        disc.wait_for()
        while disc.get_attribute("aria-pressed") != "true":
            page.keyboard.press("ArrowRight")
    expect(disc).to_have_attribute("aria-pressed", "true")


def choosing(seat):
    """Whether this seat has a choice of discs to move."""

    def wanted(game):
        view = game.view(seat)
        origins = {action.origin for action in view.actions if isinstance(action, core.Move)}
        return len(origins) > 1 and view.peeked is None

    return wanted


def in_phase(phase, mover):
    return lambda game: game.phase is phase and game.view().mover == mover


SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def status(page):
    return page.locator(".game-status")


def menu(page, label):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("dialog").get_by_role("button", name=label).click()
