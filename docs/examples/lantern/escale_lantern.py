"""An example plugin: a bot that rushes its leading disc home, and a count of the sixes."""

import sys
from collections import Counter

import escale_core as core
from escale_core.bots import Forgetting, RememberingBot


class Sprinter(RememberingBot):
    """Rushes its leading disc home."""

    forgetting = Forgetting(time=0.005, jump=0.02, crowd=0.02)

    def choose(self, view: core.View) -> core.Action:
        if view.phase is core.Phase.PEEK:
            return core.SkipPeek()
        if view.phase is core.Phase.CHALLENGE:
            assert view.travel is not None
            theirs = self.memory.belief(view.travel.space)[view.mover]
            return core.Challenge() if theirs < 0.15 else core.Allow()

        def appeal(move: core.Move) -> tuple[bool, bool, int]:
            mine = self.memory.likeliest()[move.origin] == self.seat
            return mine, move.home, view.board.progress(self.seat, move.origin)

        return max((a for a in view.actions if isinstance(a, core.Move)), key=appeal)


@core.hookimpl
def escale_bots() -> dict[str, type[core.Bot]]:
    return {"sprinter": Sprinter}


@core.hookimpl
def escale_subscribe(board: core.Board) -> list[core.Subscription]:
    sixes: Counter[str] = Counter()

    def count(event: core.Event) -> None:
        if isinstance(event, core.DieRolled) and event.value == 6:
            sixes[board.players[event.seat]] += 1
        elif isinstance(event, core.GameWon):
            print(f"Sixes: {dict(sixes)}", file=sys.stderr)

    return [core.Subscription(count)]
