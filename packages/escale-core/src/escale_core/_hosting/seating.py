"""Who sits where, and under what name."""

import os
from collections import Counter
from collections.abc import Callable, Sequence

from escale_core._engine.board import Board
from escale_core._engine.log import Logged
from escale_core._errors import SetupError, quote
from escale_core._hosting.bot import HUMAN, Bot
from escale_core._hosting.bot_files import check_bot, names_a_file
from escale_core._hosting.hooks import Context
from escale_core._hosting.host import Host
from escale_core._hosting.parameters import without_parameters
from escale_core._hosting.program_bot import names_a_program, short_name
from escale_core._records.disk import StrPath

# game_started and turn_started. A game from a position has the same two: its mover never skips.
_EVENTS_BEFORE_A_ROLL = 2
# Who plays a seat: "human", "human:Name", what `Host.bot` takes, or a bot's class.
SeatSpec = str | type[Bot]


def is_person(spec: SeatSpec) -> bool:
    """Whether it is `human` or `human:Name`."""
    return isinstance(spec, str) and spec.partition(":")[0] == HUMAN


def label(spec: SeatSpec) -> str:
    """The seat as `meta.seats` has it."""
    if isinstance(spec, str):
        return HUMAN if is_person(spec) else spec
    return check_bot(spec, "a seat that is not a name").__name__


def find_bot(spec: SeatSpec, host: Host) -> type[Bot]:
    """The class that a bot's seat stands for."""
    return host.bot(spec) if isinstance(spec, str) else check_bot(spec, "a bot")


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


def seats_meta(seats: Sequence[SeatSpec]) -> dict[str, list[str]]:
    """The note that tells a record's reader who sat where."""
    return {"seats": [label(spec) for spec in seats]}


def live_context(game: Logged, seats: Sequence[SeatSpec], record: StrPath | None) -> Context:
    """What plugins are told of a game that starts or goes on now."""
    history = game.step if game.step > _EVENTS_BEFORE_A_ROLL else 0
    name = None if record is None else os.fspath(record)
    return Context(live=True, history=history, seats=tuple(map(label, seats)), record=name)
