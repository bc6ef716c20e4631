"""Bots in any language, named as `exec:COMMAND`."""

import json
import math
import os
import shutil
from pathlib import Path
from random import Random
from typing import Any, ClassVar

from escale_core._engine.actions import Action
from escale_core._engine.events import Event, GameWon
from escale_core._engine.view import View
from escale_core._errors import EscaleError, SetupError, message_of, phrase, quote
from escale_core._hosting.bot import Bot
from escale_core._hosting.outside import (
    ProgramBot,
    ProgramError,
    SilenceError,
    short_name,
    split_command,
)
from escale_core._outside.program import Program, show_line
from escale_core._records.codec import action_from_json, to_json

_SECONDS_VARIABLE = "ESCALE_PROGRAM_SECONDS"
_USUAL_SECONDS = 10.0
_SEED_BITS = 31  # Fits the integers of any language.


class _PipedBot(ProgramBot):
    _command: ClassVar[tuple[str, ...]]

    def __init__(self, seat: int, rng: Random) -> None:
        super().__init__(seat, rng)
        self._has_heard_the_end = False
        # What a program from an earlier game has been sent in this one, until it first answers.
        self._unconfirmed: list[bytes] | None = [] if self._spare else None
        self._program: Program | None = self._spare.pop() if self._spare else Program(self._command)
        self._send({"type": "start", "seat": seat, "seed": rng.getrandbits(_SEED_BITS)})

    def observe(self, event: Event) -> None:
        self._send({"type": "event", "event": to_json(event)})
        if type(event) is GameWon:
            self._has_heard_the_end = True
            self.close()

    def choose(self, view: View) -> Action:
        unconfirmed, self._unconfirmed = self._unconfirmed, None
        try:
            return self._ask(view)
        except ProgramError as error:
            if unconfirmed is None or isinstance(error, SilenceError):
                raise
        # It may have exited after its last game, which is no fault in this one.
        self._program = Program(self._command)
        self._program.send(b"".join(unconfirmed))
        return self._ask(view)

    def close(self) -> None:
        program, self._program = self._program, None
        if program is None:
            return
        if self._spare is not None:
            self._spare.append(program)
        elif self._has_heard_the_end:
            program.close()
        else:
            program.kill()  # At once, since a window or an event loop may be waiting.

    def _send(self, message: dict[str, Any]) -> None:
        line = _line(message)
        if (program := self._program) is not None:
            program.send(line)
        if self._unconfirmed is not None:
            self._unconfirmed.append(line)

    def _ask(self, view: View) -> Action:
        if (program := self._program) is None:
            raise ProgramError(phrase("its program has been stopped"))
        try:
            question = _line({"type": "choose", "view": to_json(view)})
            return _action(program.ask(question, self._seconds), view)
        except BaseException:
            self._program = None
            program.kill()
            raise


def _line(message: dict[str, Any]) -> bytes:
    return json.dumps(message).encode() + b"\n"


def _action(answer: bytes, view: View) -> Action:
    try:
        action = action_from_json(json.loads(answer))
    except EscaleError as error:
        cause = message_of(error)
    except (ValueError, RecursionError):
        cause = phrase("that is not JSON. Notes belong on standard error")
    else:
        if action in view.actions:
            return action
        cause = phrase("that is not one of view.actions")
    raise ProgramError(
        phrase("its program answered {line}: {cause}", line=show_line(answer), cause=cause)
    )


def program_bot(name: str) -> type[Bot]:
    """The bot for an `exec:` seat. Nothing is run until it sits down."""
    try:
        program, *arguments = split_command(name)
    except ValueError:
        words = phrase(
            "{seat} needs a command with all its quotes closed, as in exec:node bot.js",
            seat=quote(name),
        )
        raise SetupError(words) from None
    if "\0" in name or (found := shutil.which(program)) is None:
        is_file = os.path.isfile(program)  # noqa: PTH113 - Path.is_file raises on a long name
        if is_file:
            words = phrase(
                "{file} cannot be run by that name: make it executable and give its folder, "
                "or name what runs it, as in exec:node bot.js",
                file=quote(program),
            )
        else:
            words = phrase("there is no program called {value}", value=quote(program))
        raise SetupError(words)
    body = {
        "__doc__": ProgramBot.__doc__,
        "_seat": name,
        "_command": (str(Path(found).absolute()), *arguments),
        "_seconds": _usual_seconds(),
    }
    return type(short_name(name), (_PipedBot,), body)


def _usual_seconds() -> float:
    text = os.environ.get(_SECONDS_VARIABLE) or str(_USUAL_SECONDS)
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise SetupError(f"{_SECONDS_VARIABLE} must be a number above 0, not {quote(text)}")
    return seconds
