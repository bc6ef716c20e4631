"""A game told turn by turn: all at once, or a step at a time."""

import contextlib

from rich.text import Text

from escale_cli.terminal import ring
from escale_cli.terminal.console import Console
from escale_core import Event, Subscription, hookimpl
from escale_core.display import Language, Moment, Narrator


class Story:
    """The subscriber that gathers a replayed game, through one seat's eyes or with all shown."""

    def __init__(self, console: Console, say: Language, seat: int | None, reveal: bool) -> None:
        self.moments: list[Moment] = []
        self._console = console
        self._say = say
        self._seat = seat
        self._reveal = reveal
        self._narrator = Narrator(say)

    @hookimpl
    def escale_subscribe(self) -> list[Subscription]:
        return [Subscription(self._hear, seat=self._seat, unredacted=self._reveal, essential=True)]

    def tell(self, turns: list[list[Moment]]) -> None:
        width = len(str(len(turns) - 1))
        self._console.print(_words(turns[0]))
        for number, turn in enumerate(turns[1:], 1):
            lines = self._console.wrap(_words(turn), indent=width + 2)
            for index, line in enumerate(lines):
                label = Text(f"{'' if index else number:>{width}}  ", "dim")
                self._console.print(Text.assemble(label, line.plain.rstrip()), soft_wrap=True)
        self._console.print()

    def draw(self, moment: Moment) -> None:
        for line in self._table(moment):
            self._console.print(line, soft_wrap=True)

    def walk(self, turns: list[list[Moment]], at: int) -> None:
        console, last = self._console, len(turns) - 1
        keys = self._say("Enter: next, b: back, a number: that turn, q: quit.")
        screen = console.own_screen() if console.has_screen else contextlib.nullcontext()
        with screen, contextlib.suppress(EOFError, KeyboardInterrupt):
            while True:
                table, prompt = self._table(turns[at][-1]), f"[{at}/{last}] {keys} "
                lines = table + [Text(), *console.wrap(_words(turns[at]))][len(table) - 22 :]
                if console.has_screen:
                    console.show(lines, prompt)
                else:
                    console.print(Text("\n").join([*lines, Text(prompt)]), end="", soft_wrap=True)
                answer = console.read().lower()
                if answer in ("q", "quit"):
                    return
                step = {"": 1, "n": 1, "b": -1, "p": -1}.get(answer, 0)
                at = min(max(int(answer[:9]) if answer.isdecimal() else at + step, 0), last)

    def _hear(self, event: Event) -> None:
        self.moments.append(self._narrator.tell(event))

    def _table(self, moment: Moment) -> list[Text]:
        track = moment.after.track if self._reveal else moment.track(self._seat)
        return ring.draw(moment.after.view(self._seat), self._say, track)


def _words(turn: list[Moment]) -> str:
    return " ".join(moment.sentence for moment in turn if moment.notable) or turn[0].sentence
