"""A hosted table in plain Python, with a clock that the test moves."""

import json
import random

import pytest

import escale_core as core
from escale_core.play.session import roster
from escale_core.play.session.client import Client
from escale_core.play.session.messages import Join
from escale_core.play.session.session import Session
from escale_core.play.session.tokens import new_token
from escale_core.rooms import MemoryStore

NAMES = "Ada", "Ben", "Cleo", "Dan"


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr(roster, "_DICE", 3)


class Hosted:
    """A table whose people have joined. `tokens` are theirs, by seat."""

    def __init__(self, *seats, join=True, joins=None, **options):
        self.now, self.store, self.rematches = 0.0, MemoryStore(), []
        self.owner, kept = new_token()
        request = {"seats": list(seats), "countdown": 0, "pace": 0, "gap": 5, "discs": 2} | options
        named = {at: new_token() for at, seat in enumerate(seats) if isinstance(seat, dict)}
        self.store.note(roster.creation(request, kept, core.Host(), lambda at: named[at][1]), 0)
        self.restart()
        people = [seat for seat, kind in enumerate(seats) if kind == "human" and join]
        joins = joins or list(map(Join, NAMES))
        self.tokens = {seat: self.session.sitting.join(joins[seat])[1] for seat in people}
        self.tokens |= {at: token for at, (token, _) in named.items()}
        self.session.settle()

    @property
    def game(self):
        return self.session.sitting.room.game

    def restart(self):
        self.screens = []
        self.session = Session("CODE", self.store, core.Host(), clock=lambda: self.now)

    def wait(self, seconds):
        """Let time pass. The session is woken when it asks, and live screens go on beating."""
        for tenth in range(round(seconds * 10)):
            self.now = round(self.now + 0.1, 6)
            for screen in self.screens:
                if screen.client.beats and not screen.silent and tenth % 2:
                    screen.ask("ping")
            if self.session.wake_at is not None and self.session.wake_at <= self.now:
                self.session.settle()

    def page(self, seat, **hello):
        return Screen(self, **{"token": self.tokens.get(seat), "page": True} | hello)

    def play(self, pages, seed=0):
        """Have the pages play at random, with bluffs and challenges. Yields before each action."""
        choose = random.Random(seed).choice
        while self.game.winner is None:
            yield
            page = next(pages[seat] for seat in self.game.waiting_for if seat in pages)
            offered = page.offered + [page.update["stop"]] * bool(page.update["stop"])
            assert page.act(choose([a for a in offered if a.get("home")] or offered)) is None
        yield


class Screen:
    """A client that keeps what it is sent."""

    def __init__(self, hosted, **hello):
        self.hosted, self.messages, self.closed = hosted, [], None
        self.silent = False  # Its link carries nothing, either way.
        hosted.screens.append(self)
        self.client = Client(self._take, self._hang_up, self._store_table)
        self.refusal = self.ask("hello", **hello)

    def ask(self, kind, **fields):
        """Returns the code of the refusal, if there is one."""
        self.hosted.session.receive(self.client, json.dumps({"type": kind, "id": 1, **fields}))
        return next(m for m in reversed(self.messages) if "id" in m).get("code")

    def act(self, action):
        return self.ask("act", action=action, at=self.update["step"])

    def catch_up(self, **more):
        assert self.ask("shown", step=self.hosted.game.step, **more) is None

    def leave(self):
        self.hosted.screens.remove(self)
        self.hosted.session.leave(self.client)
        self.hosted.session.settle()

    def last(self, *kinds):
        return next(message for message in reversed(self.messages) if message["type"] in kinds)

    @property
    def table(self):
        return self.last("table")

    @property
    def update(self):
        return self.last("update")

    @property
    def status(self):
        return self.last("update", "status")["status"]

    @property
    def moments(self):
        return [moment for message in self.messages for moment in message.get("moments", ())]

    @property
    def offered(self):
        """The actions of its question."""
        if (asked := self.update["question"]) is None:
            return []
        buttons = asked["buttons"] + [b for pick in asked["picks"] for b in pick["buttons"]]
        return [button["action"] for button in buttons] or [asked["forced"]]

    def _take(self, text):
        if not self.silent:
            self.messages.append(json.loads(text))

    def _hang_up(self, code, reason):
        self.closed = code

    def _store_table(self, note):
        self.hosted.rematches.append(note)
        return "NEXT"
