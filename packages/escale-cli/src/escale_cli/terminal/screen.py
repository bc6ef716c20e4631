"""The subscriber that follows a game in play, and makes the pages that show it."""

import contextlib
from collections import deque
from collections.abc import Collection

import escale_core as core
from escale_cli.terminal import ring
from escale_cli.terminal.console import Console
from escale_cli.terminal.full_screen import FullScreen
from escale_cli.terminal.page import Page
from escale_core.display import Language, Moment, Narrator


class Screen:
    """Follows the spectators' stream. Events may come at any time, so they wait in a queue.

    Attributes:
        full: The full screen, or `None` if the game is printed a line at a time.
        unshown: The events that have come, and have yet to be passed to `tell`.
        moment: The last event that was told.
    """

    moment: Moment

    def __init__(self, console: Console, say: Language, full_screen: bool) -> None:
        self.console = console
        self.say = say
        self.full = FullScreen(console, say) if full_screen else None
        self.unshown: deque[core.Event] = deque()
        self._narrator = Narrator(say)
        self._last_move: list[Moment] = []

    @core.hookimpl
    def escale_subscribe(self) -> list[core.Subscription]:
        return [core.Subscription(self.unshown.append)]

    def open(self) -> contextlib.AbstractContextManager[None]:
        """Take over the terminal, in full-screen mode, for the length of a `with` block."""
        return self.full.open() if self.full else contextlib.nullcontext()

    def tell(self, event: core.Event, *, quietly: bool = False) -> Moment:
        """Move on by one event. In line mode its sentence is printed, unless `quietly`."""
        moment = self.moment = self._narrator.tell(event)
        if self._last_move and shows_starting_discs(self._last_move[0]):
            self._last_move = []  # Those words give the colours, and the discs are now face down.
        if moment.notable:
            # A new move wipes the words for the one before: no history is left to read.
            if isinstance(event, core.DiscEntered | core.DiscMoved | core.GameStarted):
                self._last_move = [m for m in self._last_move if m.after.turn == moment.after.turn]
            self._last_move.append(moment)
            if not (quietly or self.full):
                self.console.print(moment.sentence, soft_wrap=True)
        return moment

    def last_move(self) -> str:
        """The words for the latest move and what came of it, short of naming a winner."""
        told = (m.sentence for m in self._last_move if not isinstance(m.event, core.GameWon))
        return " ".join(told)

    def name(self, seat: int) -> str:
        """A player's name, cut short enough to leave the screen's rows to the ring."""
        name = self.moment.after.board.players[seat]
        return name if len(name) <= 16 else name[:15] + "…"

    def page(
        self,
        view: core.View | None = None,
        *,
        numbered: Collection[int] = (),
        face_up: bool = False,
    ) -> Page:
        """The ring and the last move, as a spectator sees them, or as in `view`.

        `face_up` keeps in sight the discs that the last event showed to everyone.
        """
        moment, track = self.moment, None
        if face_up:
            track = moment.after.track if shows_starting_discs(moment) else moment.track()
        table = ring.draw(view or moment.after.view(), self.say, track, numbered=numbered)
        return Page(table, self.say("?: help   q: quit"), self.last_move())

    def print(self, page: Page) -> None:
        """Print a page's ring and notes, in line mode."""
        notes = [line for note in page.notes for line in self.console.wrap(note)]
        for line in [*page.table, *notes]:
            self.console.print(line, soft_wrap=True)


def shows_starting_discs(moment: Moment) -> bool:
    """Whether it is the start of a game from a position, with discs on the ring for all to see."""
    return isinstance(moment.event, core.GameStarted) and bool(moment.after.track)
