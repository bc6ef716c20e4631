"""The subscriber that shows a game in play, and puts questions beneath it."""

import contextlib
from collections.abc import Collection, Mapping
from typing import TypeVar

import escale_core as core
from escale_cli.terminal import ring
from escale_cli.terminal.console import QUIT, Console
from escale_cli.terminal.full_screen import FullScreen, QuitError
from escale_cli.terminal.help import play_help
from escale_cli.terminal.keyboard import drop_early_keys
from escale_cli.terminal.page import Page
from escale_core.display import Language, Moment, Narrator

_T = TypeVar("_T")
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


class Screen:
    """Follows the spectators' stream. With no screen to redraw, it prints a line at a time."""

    def __init__(
        self, console: Console, say: Language, people: Collection[int], pace: float, live: bool
    ) -> None:
        self.say = say
        self.live = live
        self._console = console
        self._full_screen = FullScreen(console, say)
        self._hint = say("?: help   q: quit")
        self._people = people
        self._pace = pace
        self._narrator = Narrator(say)
        self._moment: Moment | None = None
        self._last_move: list[Moment] = []
        self.catching_up = True

    def open(self) -> contextlib.AbstractContextManager[None]:
        """Take over the terminal, if there is one, for the length of a `with` block."""
        return self._full_screen.open() if self.live else contextlib.nullcontext()

    def last_move(self) -> str:
        """The words for the latest move and what came of it, short of naming a winner."""
        told = (m.sentence for m in self._last_move if not isinstance(m.event, core.GameWon))
        return " ".join(told)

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
            table = ring.draw(after.view(), self.say, moment.track())
            self._full_screen.show(Page(table, story=self.last_move()))
            self._full_screen.pause(self._pace * _BEATS.get(type(event), 0))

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
        if not self.live:
            self._print(Page(table if draw else (), notes=list(notes)))
        scolding: list[str] = []
        while True:
            if self.live:
                page = Page(table, self._hint, self.last_move(), [*notes, *scolding], prompt)
            else:
                page = Page(prompt=" ".join([*scolding, prompt]))
            answer = self._read(page)
            if answer in answers:
                return answers[answer]
            if answer == "?":
                self._help()
                scolding = []
            else:
                scolding = [
                    self.say("That is not one of the choices (? helps, q saves and quits).")
                ]

    def _read(self, page: Page) -> str:
        # A key pressed while the bots were moving must not allow a move that nobody has seen.
        if self.live:
            self._full_screen.drop_early_keys()
            self._full_screen.show(page)
            return self._full_screen.read() or ""
        drop_early_keys()
        answer = self._console.ask(page.prompt).lower()
        if answer in QUIT:
            raise QuitError
        return answer

    def _help(self) -> None:
        page = Page(notes=[*play_help(self.say), ""], prompt=self.say("Press Enter to go back."))
        if self.live:
            self._read(page)
        else:
            self._print(page)

    def _print(self, page: Page) -> None:
        notes = [line for note in page.notes for line in self._console.wrap(note)]
        for line in [*page.table, *notes]:
            self._console.print(line, soft_wrap=True)
