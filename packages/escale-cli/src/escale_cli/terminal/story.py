"""A game told turn by turn: all at once, or a step at a time."""

import contextlib
from collections.abc import Iterator
from itertools import islice

import attrs
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from escale_cli.terminal import ring
from escale_cli.terminal.console import QUIT, Console
from escale_cli.terminal.full_screen import FullScreen, QuitError
from escale_cli.terminal.help import replay_help
from escale_cli.terminal.page import Page
from escale_cli.terminal.progress import progress
from escale_core import Game, outcome
from escale_core.display import Language, Moment, StoryTurn, date_sentence, story

_SEGMENTS_AT_ONCE = 1000  # Printing each line by itself would take most of a long story's time.
_DIM, _WRONG = Style(dim=True), Style(color="red", bold=True)


class Story:
    """Tells the events that one seat saw, or the whole log with every colour shown."""

    def __init__(
        self, console: Console, say: Language, game: Game, seat: int | None, reveal: bool
    ) -> None:
        self._game, self._outcome = game, outcome(game)
        self._console = console
        self._say = say
        self._seat = seat
        self._reveal = reveal

    def tell(self, last_turn: int) -> None:
        """Print each turn as it is reached, so that a long game takes no more memory."""
        console, digits = self._console, len(str(last_turn))
        width, turns = console.text_width(digits + 2), islice(self._turns(), last_turn + 1)
        console.print(next(turns).words)
        segments: list[Segment] = []
        for turn in turns:
            label = f"{turn.number:>{digits}}{'!' if turn.wrong_disc else ' '} "
            style = _WRONG if turn.wrong_disc else _DIM
            for line in console.split(turn.words, width):
                segments += Segment(label, style), Segment(f"{line}\n")
                label = " " * len(label)
            if len(segments) >= _SEGMENTS_AT_ONCE or turn.number == last_turn:
                console.print(Segments(segments), soft_wrap=True)
                segments = []
        console.print()

    def draw(self, moment: Moment) -> None:
        """Print the table."""
        for line in self._table(moment):
            self._console.print(line, soft_wrap=True)

    def walk(self, at: int) -> None:
        """Show turn `at`, then whichever turn is asked for, until q is typed."""
        turns = []
        with progress(self._say("Reading the game")) as report:
            for turn in self._turns():
                date = "" if turn.number else date_sentence(self._game, self._say)
                turns.append((f"{date} {turn.words}".strip(), turn.moments[-1]))
                report(turn.moments[-1].after.step, self._game.step)
        last = len(turns) - 1
        keys = self._say("Enter: next, b: back, a number: that turn, q: quit.")
        hint = self._say("← →: step   ?: help")
        screen = FullScreen(self._console, self._say) if self._console.has_screen else None
        with (
            screen.open() if screen else contextlib.nullcontext(),
            contextlib.suppress(QuitError, EOFError, KeyboardInterrupt),
        ):
            while True:
                words, moment = turns[at]
                page = Page(self._table(moment), hint, words, prompt=f"[{at}/{last}] {keys}")
                answer = self._ask(screen, page, last)
                if answer == "?":
                    back = self._say("Press Enter to go back.")
                    self._ask(screen, Page(notes=[*replay_help(self._say), ""], prompt=back), last)
                step = {"": 1, "n": 1, "b": -1, "p": -1}.get(answer, 0)
                at = min(max(int(answer[:9]) if answer.isdecimal() else at + step, 0), last)

    def _ask(self, screen: FullScreen | None, page: Page, last: int) -> str:
        if screen is not None:
            screen.show(page)
            arrows = {"right": "n", "down": "n", "left": "b", "up": "b"}
            return screen.read(shortcuts=arrows | {"home": "0", "end": str(last)}) or ""
        console, paragraphs = self._console, page.notes or ["", page.story]
        for line in [*page.table, *(line for text in paragraphs for line in console.wrap(text))]:
            console.print(line, soft_wrap=True)
        answer = console.ask(page.prompt).lower()
        if answer in QUIT:
            raise QuitError
        return answer

    def _turns(self) -> Iterator[StoryTurn]:
        return story(self._game, seat=self._seat, reveal=self._reveal, language=self._say)

    def _table(self, moment: Moment) -> list[Text]:
        face_up = self._reveal or moment.after.turn == 0  # Starting discs are shown to everyone.
        track = moment.after.track if face_up else moment.track(self._seat)
        view = moment.after.view(self._seat)
        if view.step == self._game.step:  # The ring points at the winner.
            view = attrs.evolve(view, winner=self._outcome.winner)
        return ring.draw(view, self._say, track)
