"""Three people who play a game at random, on one server or several."""

import contextlib
import random
import time

from servers import PATIENCE

NAMES = ["Ada", "Basile", "Chloé"]


def eventually(holds):
    end = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.05)


class Party:
    def __init__(self, site, choices=1, **options):
        self.code, _ = site.table(*["human"] * 3, **options)
        self.tokens = [site.join(self.code, name) for name in NAMES]
        self.guests = []
        self._random = random.Random(choices)

    @contextlib.contextmanager
    def at(self, *sites):
        """Connect each player afresh. The sites are given out in turn."""
        with contextlib.ExitStack() as stack:
            self.guests = [
                stack.enter_context(sites[seat % len(sites)].guest(self.code, token))
                for seat, token in enumerate(self.tokens)
            ]
            for guest in self.guests:
                while guest.view is None:
                    guest.receive()
            self.catch_up()
            yield self

    @property
    def view(self):
        return self.guests[0].view

    def catch_up(self, step=0):
        """Read until everyone has the same step, and at least this one."""
        while behind := [g for g in self.guests if g.view["step"] < step] or [
            g for g in self.guests if any(g.view["step"] < o.view["step"] for o in self.guests)
        ]:
            behind[0].receive()

    def act(self, seat, action):
        """Returns the code of the refusal, if there is one."""
        guest = self.guests[seat]
        return guest.ask("act", action=action, at=guest.view["step"])

    def choice(self):
        """Who is awaited, and what they do. They go home when they can, and seldom shout."""
        seat = self.view["waiting_for"][0]
        actions = self.guests[seat].view["actions"]
        if self.view["phase"] == "challenge":
            return seat, {"type": "challenge" if self._random.random() < 0.1 else "allow"}
        return seat, self._random.choice([a for a in actions if a.get("home")] or actions)

    def play(self, until=lambda view: False):
        """Play until a view is as wanted, or the game is won. Returns whether it is as wanted."""
        while not until(self.view):
            if self.view["winner"] is not None:
                return False
            step = self.view["step"]
            assert self.act(*self.choice()) is None
            self.catch_up(step + 1)
        return True


def window_is_open(view):
    return view["phase"] == "challenge" and len(view["waiting_for"]) == 2
