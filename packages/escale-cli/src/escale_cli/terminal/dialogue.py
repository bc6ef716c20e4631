"""Waiting for the people at the keyboard, while the game goes on."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import attrs

from escale_cli.terminal.console import NO, QUIT
from escale_cli.terminal.full_screen import QuitError
from escale_cli.terminal.help import play_help
from escale_cli.terminal.keyboard import drop_early_keys
from escale_cli.terminal.page import Page
from escale_cli.terminal.screen import Screen
from escale_cli.terminal.table_talk import TableTalk
from escale_core import Phase
from escale_core.rooms import Connection

_T = TypeVar("_T")
POLL_SECONDS = 0.05
# A longer gap between polls means that the program was suspended, which is no part of a countdown.
_LONGEST_GAP = 0.5


class QuestionGoneError(Exception):
    """The game has moved on, so the question on the screen needs no answer."""


class Dialogue:
    """Asks and pauses. On a full screen it polls the connection meanwhile, and hears "Stop!"."""

    def __init__(
        self, connection: Connection, screen: Screen, talk: TableTalk | None = None
    ) -> None:
        self._talk = talk
        self._connection = connection
        self._screen = screen
        self._say = screen.say
        self._polled_at = time.monotonic()
        self._on_show: Page | None = None

    def poll(self, *, paused: bool = False) -> None:
        """Take in what is new. No time passes if `paused`, or while the game cannot be seen."""
        now, full = time.monotonic(), self._screen.full
        seconds, self._polled_at = min(now - self._polled_at, _LONGEST_GAP), now
        self._connection.poll(0 if paused or (full and full.too_small) else seconds)
        for note in self._talk.new_notes() if self._talk and not full else ():
            self._screen.console.print(note, soft_wrap=True)

    def pause(self, seconds: float, page: Page | None = None) -> None:
        """Wait, with `page` on show if one is given. Even 0 seconds hears a "Stop!" typed ahead."""
        full, connection = self._screen.full, self._connection
        if full is None:
            time.sleep(seconds)
            return
        end = connection.now + seconds
        while True:
            if page is not None:
                notes = [*self._stop_notes(), *self._time_notes(), *self._table_notes()]
                self._show(attrs.evolve(page, notes=notes))
            wait = POLL_SECONDS if full.too_small else min(end - connection.now, POLL_SECONDS)
            answer = None
            if full.has_keyboard:
                answer = self._read(wait)
            else:  # Piped answers are kept for the questions.
                time.sleep(max(wait, 0))
            if answer in self._stop_keys():
                self._call_stop(answer)
            elif answer == "?":
                self._help(lambda: True)
            self.poll()
            if answer is None and connection.now >= end and not full.too_small:
                return

    def ask(
        self,
        prompt: str,
        answers: Mapping[str, _T],
        *,
        notes: Sequence[str] = (),
        page: Page | None = None,
    ) -> _T:
        """Ask until one of `answers` is typed; `""` is Enter alone.

        `page` replaces the usual picture of the table. Line mode prints a ring only if it is given.

        Raises:
            QuestionGoneError: The connection's questions have changed meanwhile.
        """
        asked = self._asked()
        return self._ask(prompt, answers, notes, page, lambda: self._asked() == asked)

    def who_calls(self, seats: Sequence[int], note: str) -> int | None:
        """Ask which of these seats has called "Stop!". A local countdown waits for the answer."""
        answers = {"": None} | {str(seat + 1): seat for seat in seats}
        prompt = self._say("Who says so?")
        return self._ask(prompt, answers, [note], None, lambda: bool(self._callers()), paused=True)

    def numbers(self, seats: Sequence[int]) -> str:
        """The number that each of these seats types, as in `2 = Basile, 3 = Chloé`."""
        return ", ".join(f"{seat + 1} = {self._screen.name(seat)}" for seat in seats)

    def _ask(
        self,
        prompt: str,
        answers: Mapping[str, _T],
        notes: Sequence[str],
        page: Page | None,
        still_open: Callable[[], bool],
        paused: bool = False,
    ) -> _T:
        if (full := self._screen.full) is None:
            return self._ask_by_line(prompt, answers, Page(page.table if page else (), notes=notes))
        # A key pressed while the bots were moving must not allow a move that nobody has seen.
        full.drop_early_keys(keep=self._stop_keys())
        page, refusal = page or self._screen.page(), list[str]()
        between_legs = not paused and any(phase != Phase.CHALLENGE for _, phase, _ in self._asked())
        while True:
            stop_notes = self._stop_notes() if between_legs else []
            all_notes = [*notes, *stop_notes, *self._time_notes(), *self._table_notes(), *refusal]
            self._show(attrs.evolve(page, notes=all_notes, prompt=prompt))
            answer = self._read(POLL_SECONDS)
            if answer is not None:
                refusal = []
                if answer in answers:
                    return answers[answer]
                if between_legs and answer in self._stop_keys():
                    self._call_stop(answer)
                elif answer == "?":
                    self._help(still_open)
                else:
                    refusal = [self._refusal()]
            self.poll(paused=paused)
            if self._connection.error is not None or not still_open():
                raise QuestionGoneError

    def _ask_by_line(self, prompt: str, answers: Mapping[str, _T], page: Page) -> _T:
        self._screen.print(page)
        question = prompt
        while True:
            drop_early_keys()
            answer = self._screen.console.ask(question).lower()
            if answer in QUIT:
                raise QuitError
            if answer in answers:
                return answers[answer]
            if answer == "?":
                self._screen.print(self._help_page())
            question = prompt if answer == "?" else f"{self._refusal()} {prompt}"

    def _asked(self) -> list[tuple[int, Phase, int]]:
        return [(asked.seat, asked.phase, asked.view.step) for asked in self._connection.questions]

    def _show(self, page: Page) -> None:
        assert self._screen.full is not None
        if page != self._on_show:
            self._on_show = page
            self._screen.full.show(page)

    def _read(self, seconds: float) -> str | None:
        assert self._screen.full is not None
        answer = self._screen.full.read(seconds)
        if answer is not None:
            self._on_show = None  # Only drawing again wipes what was typed.
        if self._talk is not None and (command := self._talk.commands().get(answer)):
            command()
            return None
        return answer

    def _refusal(self) -> str:
        return self._say("That is not one of the choices (? helps, q saves and quits).")

    def _help_page(self) -> Page:
        full = self._screen.full
        paragraphs = play_help(self._say, early_stop=bool(full and full.has_keyboard))
        if self._talk is not None and self._talk.commands():
            paragraphs = [*paragraphs, self._say("p pauses the game for everyone.")]
        return Page(notes=[*paragraphs, ""], prompt=self._say("Press Enter to go back."))

    def _help(self, still_wanted: Callable[[], bool]) -> None:
        self._show(self._help_page())
        while still_wanted() and self._read(POLL_SECONDS) is None:
            self.poll(paused=True)

    def _callers(self) -> tuple[int, ...]:
        """The seats here that can call "Stop!" on the move that is on the screen."""
        log, shown = self._connection.log, self._screen.moment.after
        if log is None or log.turn != shown.turn or shown.travel is None:
            return ()
        return self._connection.may_stop

    def _stop_keys(self) -> dict[str | None, int | None]:
        """The answers that call "Stop!" now, each with its seat if it names one."""
        full, callers = self._screen.full, self._callers()
        if not (callers and full and full.has_keyboard):
            return {}
        only = callers[0] if len(callers) == 1 else None
        keys: dict[str | None, int | None] = {"s": only}
        # Between legs, "n" and the numbers are the mover's answers.
        if self._screen.moment.after.phase is Phase.CHALLENGE:
            keys |= dict.fromkeys(NO, only)
            if only is None:
                keys |= {str(seat + 1): seat for seat in callers}
        return keys

    def _call_stop(self, key: str | None) -> None:
        seat, callers = self._stop_keys()[key], self._callers()
        if seat is None:
            seat = self.who_calls(callers, self.numbers(callers))
        if seat is not None:
            self._connection.stop(seat)

    def _stop_notes(self) -> list[str]:
        """A line that says how to call "Stop!", or that it has been heard."""
        log, status = self._connection.log, self._connection.status
        if log and status and status.answered and log.phase is not Phase.CHALLENGE:
            names = ", ".join(map(self._screen.name, status.answered))
            return [
                self._say('"Stop!" heard from {name}: it counts when the disc stops.', name=names)
            ]
        return [self._say('To call "Stop!", type s and Enter.')] if self._stop_keys() else []

    def _table_notes(self) -> list[str]:
        return [] if self._talk is None else self._talk.notes()

    def _time_notes(self) -> list[str]:
        if (seconds := self._connection.seconds_left) is None:
            return []
        return [self._say("Time left to challenge: {seconds} s", seconds=math.ceil(seconds))]
