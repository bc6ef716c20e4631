"""Two rooms on one store, driven by any order of actions, ticks, faults and restarts."""

import contextlib

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from room_parts import FlakyStore, run_bots

import escale_core as core
from escale_core.rooms import Room, Timing

ROOM, SEAT, PICK = st.integers(0, 1), st.integers(0, 2), st.integers(0, 20)


class Evening(RuleBasedStateMachine):
    @initialize(
        seed=st.integers(0, 99),
        seats=st.lists(st.sampled_from(["human", "human", "easy"]), min_size=3, max_size=3),
        timing=st.builds(Timing, countdown=st.sampled_from([0, 2]), pace=st.sampled_from([0, 1])),
    )
    def sit_down(self, seed, seats, timing):
        game = core.Game.new(["Ada", "Basile", "Chloé"], seed=seed, discs=2, gap=4)
        while any(game.position.reserve):  # Nobody can challenge before this.
            game.act(game.mover, game.legal_actions(game.mover)[-1])
        self.store, self.timing, self.now = FlakyStore(), timing, 0.0
        Room(game, seats, self.store)
        self.rooms, self.jobs, self.sent, self.streams, self.untrue = {}, [], [], {}, []
        self.stored = self.store.read()
        self.restart(0)
        self.restart(1)

    @rule(which=ROOM)
    def restart(self, which):
        self.rooms[which] = room = Room.load(self.store, timing=self.timing)
        self.streams[which] = stream = []

        def hear(event):
            if self.store.read(len(stream))[:1] != [event]:
                self.untrue.append(event)
            stream.append(event)

        room.attach(core.Subscription(hear, unredacted=True))

    def send(self, which, seat, action, at, shared=False):
        room, before = self.rooms[which], self.store.read()
        try:
            room.act(seat, action, at=at, now=self.now, keyboard=room.people if shared else ())
        except (core.IllegalActionError, core.SaveError):
            # Only a "Stop!" that was held at the other room may have been played meanwhile.
            added = self.store.read(len(before))
            assert not added or isinstance(added[0], core.MoveChallenged)

    @rule(which=ROOM, picks=st.lists(PICK, min_size=1, max_size=6), shared=st.booleans())
    def play(self, which, picks, shared):
        for pick in picks:
            game = self.rooms[which].game
            if game.waiting_for:
                seat = game.waiting_for[pick % len(game.waiting_for)]
                actions = game.legal_actions(seat)
                self.sent.append((seat, actions[pick % len(actions)], game.step))
                self.send(which, *self.sent[-1], shared)

    @rule(which=ROOM, pick=PICK)
    def repeat_an_old_action(self, which, pick):
        if self.sent:
            self.send(which, *self.sent[-1 - pick % len(self.sent)])

    @rule(which=ROOM, seat=SEAT, late=st.integers(0, 4))
    def shout(self, which, seat, late):
        self.send(which, seat, core.Challenge(), self.rooms[which].game.step - late)

    @rule(which=ROOM, seconds=st.sampled_from([0, 0.5, 3, 20]))
    def tick(self, which, seconds):
        self.now += seconds
        room = self.rooms[which]
        with contextlib.suppress(core.SaveError):
            self.jobs += [(room, job) for job in room.tick(self.now)]
        assert room.wake_at is None or room.wake_at > self.now

    @rule(pick=PICK)
    def finish_a_job(self, pick):
        if self.jobs:
            room, job = self.jobs.pop(pick % len(self.jobs))
            job.run()
            room.finish(job)
            assert not room.failures

    @rule(which=ROOM, seat=SEAT, away=st.booleans())
    def come_or_go(self, which, seat, away):
        room = self.rooms[which]
        with contextlib.suppress(core.SaveError):
            room.stand_in(seat, "random") if away else room.give_back(seat)

    @rule(which=ROOM, behind=st.integers(0, 2))
    def show(self, which, behind):
        self.rooms[which].shown("screen", self.rooms[which].game.step - behind)

    @rule(failing=st.sampled_from([False, False, True]))
    def fill_or_free_the_disk(self, failing):
        self.store.failing = failing

    @invariant()
    def the_store_is_legal_and_nobody_is_ahead_of_it(self):
        stored = self.store.read()
        assert stored[: len(self.stored)] == self.stored
        assert list(core.Game.from_events(stored).events) == stored
        assert self.untrue == []
        for which, room in self.rooms.items():
            assert self.streams[which] == list(room.game.events) == stored[: room.game.step]
        self.stored = stored

    def teardown(self):
        """Whatever has happened, bots can finish the game."""
        if hasattr(self, "store"):
            self.store.failing = False
            room = Room.load(self.store, timing=Timing())
            for seat in range(3):
                room.stand_in(seat, "rear")
            run_bots(room)
            assert room.game.winner is not None


TestEvening = Evening.TestCase
TestEvening.settings = settings(stateful_step_count=60)
