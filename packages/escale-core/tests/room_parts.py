"""What the tests of rooms share."""

import escale_core as core
from escale_core.rooms import MemoryStore

ADA, BASILE, CHLOE = range(3)


class FlakyStore(MemoryStore):
    failing = False

    def append(self, events, after):
        self._check()
        super().append(events, after)

    def note(self, entry, after):
        self._check()
        super().note(entry, after)

    def _check(self):
        if self.failing:
            raise core.SaveError("the disk is full")


def moving(die, origin=1):
    """A game with real dice, and one disc each. Ada's is on `origin`, and she has rolled `die`."""
    game = core.Game.new(["Ada", "Basile", "Chloé"], discs=1, seed=core.Dice.HOST)
    for seat, value in enumerate([origin, 4, 4]):
        game.act(seat, core.Roll(), die=value)
        game.act(seat, core.Enter())
    game.act(ADA, core.Roll(), die=die)
    return game


def run_bots(room, now=0, jobs=100_000):
    """Let the bots play until the room has nothing for them, or for so many jobs."""
    for _ in range(jobs):
        if not (due := room.tick(now)):
            return
        for job in due:
            job.run()
            room.finish(job)
