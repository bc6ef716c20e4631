"""Seats, names, starts and rematches: one rule for each, whatever the front-end."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from random import Random
from typing import Any

import attrs

import escale_core as core
from escale_core import rooms
from escale_core.display import CHARACTERS, Language
from escale_core.play.names import checked, look_alike

HUMAN = "human"
_NAME_LENGTH = 40


def kind(seat: str) -> str:
    """`"human"` for a person's seat, named or not. A bot's seat stays as it is."""
    return HUMAN if seat.partition(":")[0] == HUMAN else seat


def plain(name: str) -> str:
    """A name without its case and spaces. Stored players are told apart by this."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def unused(name: str, taken: Iterable[str | None]) -> str:
    """The name, with a number after it if someone has it already."""
    known = [other for other in taken if other]
    numbered = (f"{name[: _NAME_LENGTH - 1 - len(str(n))]} {n}" for n in count(2))
    return next(free for free in chain([name], numbered) if not _is_taken(free, known))


def with_bot_names(seats: Sequence[str], people: Sequence[str | None]) -> list[str | None]:
    """`people`'s names by seat, with each bot's filled in. Bots take the names that are left."""
    names = list(people)
    for at, seat in enumerate(seats):
        if kind(seat) != HUMAN:
            own = CHARACTERS[seat].name if seat in CHARACTERS else seat[:1].upper() + seat[1:38]
            names[at] = unused(own, names)
    return names


def seat_names(seats: Sequence[str], say: Language) -> list[str]:
    """The names at a new table. A bot takes its character's."""
    named = iter(say.name_seats([seat for seat in seats if kind(seat) == HUMAN]))
    people = [next(named) if kind(seat) == HUMAN else None for seat in seats]
    return [name or "" for name in with_bot_names(seats, people)]


def names_problem(names: Sequence[str], say: Language) -> str:
    """Why these names cannot sit together, or `""`. Only a new table is held to this."""
    problems = (_problem(name, names[:at], say) for at, name in enumerate(names))
    return next(filter(None, problems), "")


def name_problem(name: str, others: Sequence[str], say: Language) -> str:
    """Why a person cannot be remembered under this name, or `""` if they can."""
    if not name.strip():
        return say("Type a name first.")
    return _problem(name, [*others, *(character.name for character in CHARACTERS.values())], say)


def _problem(name: str, others: Sequence[str], say: Language) -> str:
    try:
        checked(name)
    except core.SetupError:
        return say("A name can have up to 40 ordinary characters.")
    twin = say("There is already a player called {name}.", name=name)
    return twin if _is_taken(name, others) else ""


def _is_taken(name: str, others: Iterable[str]) -> bool:
    return any(look_alike(name, other) for other in others)


def new_game(
    board: core.Board,
    seed: int | core.Dice | None = None,
    *,
    first: int | None = None,
    quick: bool = False,
    head_start: Sequence[int] = (),
    meta: Mapping[str, Any] | None = None,
) -> core.Game:
    """A game with any of the starts. With the sheet's, its record is in the oldest format."""
    layout = seed if type(seed) is int else None
    if first is None:  # Playing first is worth a little more in a quick start, so it is drawn.
        first = Random(layout).choice(board.seats) if quick else 0
    if quick or any(head_start):
        start = core.Position.opening(board, quick, layout, head_start or None, first=first)
        return core.Game.from_position(start, seed, meta=meta)
    rules = attrs.asdict(board.rules)
    return core.Game.new(board.players, seed=seed, first=first, meta=meta, **rules)


def next_first(first: int, players: int) -> int:
    """The seat that starts a rematch. All else stays as it was, but for the dice."""
    return (first + 1) % players


def open_room(
    game: core.Game, seats: Sequence[str], store: rooms.Store, host: core.Host, timing: rooms.Timing
) -> rooms.Room:
    """A room for a game that is in `store`. If it cannot be made, the store is closed."""
    try:
        room = rooms.Room(game, seats, store, host=host)
        room.retime(timing)
    except BaseException:
        store.close()
        raise
    return room
