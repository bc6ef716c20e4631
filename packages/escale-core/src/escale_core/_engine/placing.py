"""Checks a position that was set up by hand. Each fault is a `SetupError` that names it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from escale_core._engine.board import Board
from escale_core._engine.ranges import whole
from escale_core._errors import SetupError, phrase, quote


def seat_at(board: Board, value: object) -> int:
    """The seat as a plain `int`, if the table has it."""
    seat = whole(value, phrase("a seat"))
    if seat not in board.seats:
        raise SetupError(
            phrase(
                "there is no seat {seat}: the seats are 0 to {last}",
                seat=quote(seat), last=board.seats[-1],
            )
        )  # fmt: skip
    return seat


def space_on(board: Board, value: object) -> int:
    """The space as a plain `int`, if the ring has it."""
    space = whole(value, phrase("a space"))
    if not 0 <= space < board.size:
        raise SetupError(
            phrase(
                "space {space} is off the ring: the spaces are 0 to {last}",
                space=quote(space), last=board.size - 1,
            )
        )  # fmt: skip
    return space


def check_track(
    board: Board, discs: Iterable[tuple[object, object]], moving: int | None = None
) -> dict[int, int]:
    """The owner by space, from pairs of space and owner. Only `moving` may be on an entry."""
    track = {}
    for place, owner in discs:
        space = space_on(board, place)
        if space in track:
            raise SetupError(phrase("there are two discs on space {space}", space=space))
        if space in board.entries and space != moving:
            raise SetupError(
                phrase("space {space} is an entry, and no disc stays on an entry", space=space)
            )
        track[space] = seat_at(board, owner)
    return track


def check_centre(board: Board, centre: Iterable[object]) -> tuple[int, ...]:
    """The number of discs in the centre, by seat."""
    counts = tuple(whole(count, phrase("a number of discs")) for count in _listed(centre, "centre"))
    if len(counts) != len(board.players) or min(counts) < 0:
        raise SetupError(
            phrase(
                "centre must give 0 or more discs for each of the {count} players, not {value}",
                count=len(board.players), value=quote(list(counts)),
            )
        )  # fmt: skip
    return counts


def reserve_left(board: Board, track: Mapping[int, int], centre: Sequence[int]) -> tuple[int, ...]:
    """The discs that are neither on the track nor in the centre, by seat."""
    on_track, discs = Counter(track.values()), board.rules.discs
    reserve = tuple(discs - on_track[seat] - centre[seat] for seat in board.seats)
    for seat, name in enumerate(board.players):
        if reserve[seat] < 0:
            raise SetupError(
                phrase(
                    "{name} has too many discs: {count}, where each player has {discs}",
                    name=name, count=quote(discs - reserve[seat]), discs=discs,
                )
            )  # fmt: skip
        if centre[seat] == discs:
            raise SetupError(
                phrase("{name} has already won, with every disc in the centre", name=name)
            )
    return reserve


def check_skips(board: Board, skips: Iterable[object], mover: int) -> tuple[int, ...]:
    """The seats that will miss their next turn, in order."""
    seats = sorted(seat_at(board, seat) for seat in _listed(skips, "skips"))
    if seats and board.rules.penalty != "skip_next":
        raise SetupError(phrase("a player can miss a turn only with the penalty skip_next"))
    if len(set(seats)) < len(seats):
        raise SetupError(phrase("skips names a seat twice"))
    if mover in seats:
        raise SetupError(
            phrase("{name} cannot both play now and miss a turn", name=board.players[mover])
        )
    return tuple(seats)


def _listed(values: Iterable[object], what: str) -> Iterable[object]:
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise SetupError(
            phrase("{what} must be a list of numbers, not {value}", what=what, value=quote(values))
        )
    return values
