"""People at one table, who play until the game is where a test needs it."""

import contextlib
import time

import attrs
import pytest
from servers import PATIENCE, in_thread
from websockets.exceptions import ConnectionClosed

from escale_web import Limits

NAMES = ["Ada", "Basile", "Chloé", "Dina"]
ROLL, ALLOW, CHALLENGE = ({"type": kind} for kind in ("roll", "allow", "challenge"))


def serving(folder, host=None, **limits):
    """A server with no limits but these. Another on the same folder is a restart."""
    return in_thread(folder / "db", host=host, limits=attrs.evolve(Limits().lifted(), **limits))


def eventually(condition):
    end = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.01)


def closing_code(guest):
    """Read until the server closes the socket."""
    with pytest.raises(ConnectionClosed) as closed:
        guest.until("nothing")
    return closed.value.rcvd and closed.value.rcvd.code


def cause(answer):
    """The status and code of a refused request, which must also have a sentence."""
    status, body = answer
    assert body["message"]
    return status, body["code"]


def types(events):
    return [event["type"] for event in events]


def wander(view):
    """Never takes a disc home, so the game never ends."""
    return next(action for action in view["actions"] if not action.get("home"))


def hurry(view):
    return next((action for action in view["actions"] if action.get("home")), view["actions"][0])


def in_window(view):
    return view["phase"] == "challenge"


def between_legs(view):
    return view["phase"] == "roll" and view["travel"] and view["travel"]["start"] is not None


class Party(contextlib.ExitStack):
    """The people have the first seats, and `guests` has a socket for each one who is here."""

    def __init__(self, site, people=2, bots=(), **options):
        super().__init__()
        self.site, self.guests = site, {}
        seats = ["human"] * people + list(bots)
        self.code, self.owner = site.table(*seats, **{"discs": 1, "gap": 4} | options)
        self.tokens = [site.join(self.code, name) for name in NAMES[:people]]

    def __enter__(self):
        return self.gather()

    def __getitem__(self, seat):
        return self.guests[seat]

    def gather(self):
        """Everyone connects afresh."""
        self.close()
        self.guests = {}
        for seat in range(len(self.tokens)):
            self.come(seat)
        self.catch_up()
        return self

    def come(self, seat, **hello):
        self.guests[seat] = self.visit(self.tokens[seat], **hello)
        return self.guests[seat]

    def visit(self, token, **hello):
        return self.enter_context(self.site.guest(self.code, token, **hello))

    def go(self, seat):
        self.guests.pop(seat).socket.close()
        eventually(lambda: not self.look()["seats"][seat]["online"])

    def look(self):
        return self.site.request(f"api/tables/{self.code}")[1]

    def catch_up(self):
        """Everyone reads what they have been sent. Returns the first one's view."""
        for guest in self.guests.values():
            guest.ask("ping")
        return next(iter(self.guests.values())).view

    def act(self, seat, action):
        return self[seat].ask("act", action=action, at=self[seat].view["step"])

    def play(self, until, choose=wander):
        """Play until a view is as wanted, and return it."""
        end = time.monotonic() + PATIENCE
        while not until(view := self.catch_up()):
            assert time.monotonic() < end
            for seat, guest in self.guests.items():
                if guest.view["actions"]:
                    assert self.act(seat, choose(guest.view)) in (None, "stale")
                    break
        return view

    def finish(self):
        return self.play(lambda view: view["winner"] is not None, hurry)
