"""Who won once forfeits are counted, and what was played for a seat by someone else."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeGuard

import attrs

from escale_core._engine import events as ev
from escale_core._engine.game import Game
from escale_core._engine.log import Log, check_logged, live_events
from escale_core._engine.position import Position
from escale_core._study.stand_in import furthest, stand_in_action

_Move = ev.DiscEntered | ev.DiscMoved
_Act = _Move | ev.DieRolled | ev.DiscPeeked | ev.PeekSkipped | ev.MoveAllowed | ev.MoveChallenged


@attrs.frozen
class Outcome:
    """What `outcome` finds. An action is given by its place in `game.events`.

    Attributes:
        winner: The seat that won, or `None` while the game goes on. Never one that forfeited.
        own_win: Whether there is a winner, who made their seat's last move and most of its moves.
        forfeits: The seats that forfeited or resigned, in order.
        by_stand_in: By seat, the actions that a stand-in made for it.
        by_clock: By seat, the answers that the clock gave while its player was not there.
        estimated: Whether a tournament's record does not say when its stand-ins sat down. Each is
            then given all the play since its seat last did what a stand-in would not.
    """

    winner: int | None
    own_win: bool
    forfeits: tuple[int, ...]
    by_stand_in: tuple[frozenset[int], ...] = attrs.field(repr=False)
    by_clock: tuple[frozenset[int], ...] = attrs.field(repr=False)
    estimated: bool = False

    def is_own(self, seat: int, place: int) -> bool:
        """Whether the seat's action at `game.events[place]` was made by its own player."""
        return place not in self.by_stand_in[seat] and place not in self.by_clock[seat]


@attrs.frozen
class _Spell:
    seat: int
    is_bot: bool
    start: int
    end: int


def outcome(game: Game | Log) -> Outcome:
    """Tell who won a game, and whether by their own play. `game.winner` knows only the board.

    It reads `forfeits`, `winner` and `stand_ins` in `game.meta`, and passes over spoilt values.
    """
    check_logged(game)
    meta, seats, events = game.meta, game.board.seats, live_events(game)
    forfeits = tuple(dict.fromkeys(s for s in _list(meta, "forfeits") if _is_in(s, seats)))
    winner = _winner(game, forfeits, meta.get("winner"))
    spells = list(_spells(_list(meta, "stand_ins"), seats, game.step))
    if estimated := bool(forfeits) and "winner" in meta and "stand_ins" not in meta:
        spells = _unnoted_spells(game, forfeits[: len(seats) - 2])
    by_bot = [_actions(events, seat, [s for s in spells if s.is_bot]) for seat in seats]
    by_clock = [_actions(events, seat, spells) - by_bot[seat] for seat in seats]
    own_win = winner is not None and _led(events, winner, by_bot[winner] | by_clock[winner])
    return Outcome(winner, own_win, forfeits, tuple(by_bot), tuple(by_clock), estimated)


def _list(meta: dict[str, Any], key: str) -> list[Any]:
    value = meta.get(key)
    return value if isinstance(value, list) else []


def _is_in(value: object, numbers: Sequence[int]) -> TypeGuard[int]:
    return type(value) is int and value in numbers


def _winner(game: Game | Log, forfeits: tuple[int, ...], noted: object) -> int | None:
    left = [seat for seat in game.board.seats if seat not in forfeits]
    if not forfeits or game.winner in left:
        return game.winner
    if _is_in(noted, left):
        return noted
    is_over = len(left) == 1 or game.winner is not None
    return furthest(game.position, left) if left and is_over else None


def _spells(notes: list[Any], seats: Sequence[int], steps: int) -> Iterator[_Spell]:
    for note in notes:
        if isinstance(note, dict) and _is_in(seat := note.get("seat"), seats):
            start, end = note.get("from"), steps if note.get("to") is None else note["to"]
            if _is_in(start, range(steps)) and type(end) is int:
                yield _Spell(seat, note.get("bot") is not None, start, min(end, steps))


def _unnoted_spells(game: Game | Log, seats: Sequence[int]) -> list[_Spell]:
    """For a tournament's record with no `stand_ins`: since each seat last played unlike one."""
    events, starts = live_events(game), dict.fromkeys(seats, 0)
    before = Position.from_events(events[:1])
    for place, event in enumerate(events[1:] if seats else (), 1):
        after = before.apply(event)
        if isinstance(event, _Act) and event.seat in starts:
            is_choice = len(before.legal_actions(event.seat)) > 1
            if is_choice and before.after(event.seat, stand_in_action(before)) != _settled(after):
                starts[event.seat] = place + 1
        before = after
    return [_Spell(seat, True, start, game.step) for seat, start in starts.items()]


def _settled(position: Position) -> Position:
    while position.due is not None:
        position = position.apply(position.due)
    return position


def _actions(events: Sequence[ev.Event], seat: int, spells: list[_Spell]) -> frozenset[int]:
    """The places of a seat's actions within its spells, which may overlap."""
    places: list[int] = []
    done = 0
    for start, end in sorted((spell.start, spell.end) for spell in spells if spell.seat == seat):
        places += range(max(start, done), end)
        done = max(done, end)
    return frozenset(p for p in places if isinstance(e := events[p], _Act) and e.seat == seat)


def _led(events: Sequence[ev.Event], seat: int, others: frozenset[int]) -> bool:
    """Whether the seat's own player made its last move, and most of its moves."""
    if not others:
        return True
    own = [p not in others for p, e in enumerate(events) if isinstance(e, _Move) and e.seat == seat]
    return not own or (own[-1] and 2 * sum(own) > len(own))
