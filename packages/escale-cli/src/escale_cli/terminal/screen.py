"""The subscriber that shows a game in play, and puts questions beneath it."""

import sys
import time
from collections.abc import Collection, Mapping
from typing import TypeVar

from rich.text import Text

import escale_core as core
from escale_cli.terminal import ring
from escale_cli.terminal.console import Console
from escale_core.display import Language, Moment, Narrator

_T = TypeVar("_T")
_ROWS = 23  # One is kept free, or the echo of Enter would scroll the screen.
# How long each event stays on the screen, in units of the pace.
_BEATS: dict[type, float] = {
    core.DieRolled: 0.7,
    core.DiscPeeked: 1.2,
    core.DiscEntered: 1.5,
    core.DiscMoved: 1.2,
    core.MoveChallenged: 2.5,
    core.DiscReturned: 1.2,
    core.DiscArrived: 1.5,
    core.TurnSkipped: 1.2,
}


class QuitError(Exception):
    """Someone typed q."""


class Screen:
    """Follows the spectators' stream. With no screen to redraw, it prints a line at a time."""

    def __init__(
        self, console: Console, say: Language, people: Collection[int], pace: float, live: bool
    ) -> None:
        self.say = say
        self.live = live
        self._console = console
        self._people = people
        self._pace = pace
        self._narrator = Narrator(say)
        self._moment: Moment | None = None
        self._last_move: list[Moment] = []
        self.catching_up = True

    @core.hookimpl
    def escale_subscribe(self) -> list[core.Subscription]:
        return [core.Subscription(self.follow, essential=True)]

    def follow(self, event: core.Event) -> None:
        moment = self._moment = self._narrator.tell(event)
        if not moment.notable:
            return
        # A new move wipes the words for the one before: no history is left to read.
        if isinstance(event, core.DiscEntered | core.DiscMoved | core.GameStarted):
            self._last_move = [m for m in self._last_move if m.after.turn == moment.after.turn]
        self._last_move.append(moment)
        if self.catching_up:
            return
        if not self.live:
            self._console.print(moment.sentence, soft_wrap=True)
            return
        after = moment.after
        forced = after.phase is core.Phase.MOVE and len(after.legal_actions(after.mover)) == 1
        if forced or not any(seat in self._people for seat in after.waiting_for):
            self._show(ring.draw(after.view(), self.say, moment.track()), [], "")
            time.sleep(self._pace * _BEATS.get(type(event), 0))

    def ask(
        self,
        prompt: str,
        answers: Mapping[str, _T],
        *,
        notes: Collection[str] = (),
        view: core.View | None = None,
        numbered: Collection[int] = (),
        draw: bool = False,
        as_it_happened: bool = False,
    ) -> _T:
        """Ask until one of `answers` is typed; `""` is Enter alone.

        `as_it_happened` keeps face up a disc that the last event showed to everyone.
        """
        assert self._moment is not None
        track = self._moment.track() if as_it_happened else None
        table = ring.draw(view or self._moment.after.view(), self.say, track, numbered=numbered)
        lines = [line for note in notes for line in self._console.wrap(note)]
        if not self.live:
            for line in (table if draw else []) + lines:
                self._console.print(line, soft_wrap=True)
        scolding = ""
        while True:
            if self.live:
                _drop_early_keys()
                self._show(
                    table, lines + self._console.wrap(scolding) * bool(scolding), prompt + " "
                )
            else:
                self._console.print(f"{scolding} {prompt} ".lstrip(), end="", soft_wrap=True)
            answer = self._console.read().lower()
            if answer in answers:
                return answers[answer]
            if answer in ("q", "quit"):
                raise QuitError
            scolding = self.say("That is not one of the choices (q saves and quits).")

    def _show(self, table: list[Text], notes: list[Text], prompt: str) -> None:
        below = notes + self._console.wrap(prompt.rstrip(), "bold")[:-1]
        if len(below) > len(notes):
            prompt = self._console.wrap(prompt.rstrip())[-1].plain + " "
        told = self._console.wrap(" ".join(moment.sentence for moment in self._last_move))
        room = max(_ROWS - 1 - len(table) - len(below), 0)
        told = told[max(len(told) - room, 0) :]
        gap = [Text()] * (len(told) < room)
        self._console.show((table + gap + told + below)[1 - _ROWS :], prompt)


def _drop_early_keys() -> None:
    """A key pressed while the bots were moving must not allow a move that nobody has seen."""
    if sys.platform != "win32" and sys.stdin.isatty():
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
