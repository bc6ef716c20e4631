"""Who sits where, and under what name."""

import contextlib
import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path
from typing import Any

from escale_core._engine.board import Board
from escale_core._engine.game import Game
from escale_core._engine.log import Logged
from escale_core._engine.meta import thaw
from escale_core._errors import SetupError, quote
from escale_core._hosting.bot import HUMAN, Bot, check_bot
from escale_core._hosting.hooks import Context
from escale_core._hosting.outside import (
    ProgramBot,
    command_words,
    names_a_file,
    names_a_program,
    short_name,
)
from escale_core._hosting.parameters import without_parameters
from escale_core._records import StrPath

# game_started and turn_started. A game from a position has the same two: its mover never skips.
_EVENTS_BEFORE_A_ROLL = 2
# Who plays a seat: "human", "human:Name", what `Host.bot` takes, or a bot's class.
SeatSpec = str | type[Bot]


def is_person(spec: SeatSpec) -> bool:
    """Whether it is `human` or `human:Name`."""
    return isinstance(spec, str) and spec.partition(":")[0] == HUMAN


def label(spec: SeatSpec) -> str:
    """The seat as it was typed. It may hold a path or a secret, so a record has `noted` instead."""
    if isinstance(spec, str):
        return HUMAN if is_person(spec) else spec
    return check_bot(spec, "a seat that is not a name").__name__


def noted(spec: SeatSpec) -> str:
    """The seat as `meta.seats` has it: a plain name, or else a name and a digest of the rest."""
    text = label(spec)
    if isinstance(spec, type) and issubclass(spec, ProgramBot):
        text = spec._seat
    name = _short_label(text)
    if name == text:
        return name
    digest = blake2b(_identity(text).encode(errors="surrogatepass"), digest_size=4)
    return f"{name}#{digest.hexdigest()}"


def _identity(text: str) -> str:
    """A bot's label, the same from any folder, but another once its Python file is edited."""
    if names_a_program(text):
        words = command_words(text)
        return repr([_file_identity(w) if os.path.isfile(w) else w for w in words])  # noqa: PTH113
    file, dot_py, _ = without_parameters(text).rpartition(".py:")
    return _file_identity(f"{file}.py") + text.removeprefix(file) if dot_py else text


def _file_identity(name: str) -> str:
    with contextlib.suppress(OSError):
        if name.endswith(".py"):
            return os.path.realpath(name) + Path(name).read_text("latin-1")
    return os.path.realpath(name)


def default_names(seats: Sequence[SeatSpec], translate: Callable[[str], str] = str) -> list[str]:
    """Names as given, else "Player" or the bot's own, numbered where there are twins."""
    if isinstance(seats, str):
        raise SetupError(f"the seats must be a list, not {quote(seats)}")
    given = [str(s).partition(":")[2] if is_person(s) and s != HUMAN else None for s in seats]
    stems = []
    for spec, name in zip(seats, given, strict=True):
        stem = "Player" if spec == HUMAN else _short_label(label(spec))
        stems.append(translate(stem[:1].upper() + stem[1:38]) if name is None else name)
    total, seen = Counter(stems), Counter[str]()
    names = []
    for stem, name in zip(stems, given, strict=True):
        seen[stem] += 1
        names.append(f"{stem} {seen[stem]}" if name is None and total[stem] > 1 else stem)
    return names


def _short_label(text: str) -> str:
    """A bot's label without its path, its parameters or the rest of its command."""
    if names_a_program(text):
        return short_name(text)
    text = without_parameters(text)
    return text.rpartition(":")[2] if names_a_file(text) else text


def check_seats(seats: Sequence[SeatSpec], board: Board) -> None:
    """Refuse too few seats, or too many."""
    if isinstance(seats, str) or len(seats) != len(board.players):
        raise SetupError(f"give one seat for each player: {', '.join(board.players)}")


def with_seats(game: Game, seats: Sequence[SeatSpec]) -> Game:
    """A fork of the game, whose `meta` says that these seats play from here on."""
    return game.fork(meta=seated_meta(game.meta, seats, game.step))


def seated_meta(
    meta: Mapping[str, Any] | None, seats: Sequence[SeatSpec], step: int = 0
) -> dict[str, Any]:
    """A game's notes, with those that tell a record's reader who sat where, and when."""
    notes = thaw(meta) | {"seats": [noted(spec) for spec in seats]}
    if step <= _EVENTS_BEFORE_A_ROLL and any(map(is_person, seats)):
        notes.setdefault("started", f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}")
    if "stand_ins" in notes:
        notes["stand_ins"] = [
            span | {"to": step if span["to"] is None else min(span["to"], step)}
            for span in noted_spans(notes)
            if span["from"] < step
        ]
    return notes


def noted_spans(meta: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The entries of `meta.stand_ins` that are sound."""
    spans = meta.get("stand_ins")
    return [span for span in spans if _is_span(span)] if isinstance(spans, list) else []


def _is_span(entry: object) -> bool:
    match entry:
        case {"seat": int(), "bot": str() | None, "from": int(), "to": int() | None}:
            return True
    return False


def live_context(game: Logged, seats: Sequence[SeatSpec], record: StrPath | None) -> Context:
    """What plugins are told of a game that starts or goes on now."""
    history = game.step if game.step > _EVENTS_BEFORE_A_ROLL else 0
    name = None if record is None else os.fspath(record)
    return Context(live=True, history=history, seats=tuple(map(noted, seats)), record=name)
