"""Where things lie on the board, and what each seat looks like."""

import math

import attrs

from escale_core._engine.board import Board
from escale_core.display._palette import PALETTE

Point = tuple[float, float]

COLOURS = tuple(seat.disc for seat in PALETTE.seats)
"""Red, blue, green and yellow, in shades that colour-blind players can tell apart."""


def _polygon(*radii: float, turn: float = 0.0) -> tuple[Point, ...]:
    angles = (math.tau * (corner / len(radii) + turn) for corner in range(len(radii)))
    return tuple((r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii, angles, strict=True))


SYMBOLS = (
    _polygon(0.62, 0.62, 0.62),
    _polygon(0.56, 0.56, 0.56, 0.56, turn=1 / 8),
    _polygon(0.64, 0.44, 0.64, 0.44),
    _polygon(*(0.66, 0.28) * 5),
)
"""A triangle, a square, a diamond and a star: their corners, on a disc of radius 1."""

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


@attrs.frozen
class Layout:
    """A board in a circle of radius 1 round (0, 0), with y downward and seat 0 at the bottom."""

    board: Board

    RING = 0.865
    """The radius of the track."""
    CENTRE = 0.4
    """The radius of the centre, where discs arrive and the die lies."""
    DIE = 0.115
    """Half the die's side."""

    @property
    def radius(self) -> float:
        """The radius of a space. A disc is a little smaller."""
        return min(0.1, 0.9 * self.RING * math.sin(math.pi / self.board.size))

    @property
    def disc_radius(self) -> float:
        """The radius of a disc on the ring."""
        return 0.84 * self.radius

    @property
    def small_radius(self) -> float:
        """The radius of a disc in a reserve or in the centre."""
        places = len(self.board.players) * (self.board.rules.discs + 0.6)
        return min(0.072, 0.27 * math.sin(math.pi / max(places, 4)))

    def point(self, space: float, distance: float = RING) -> Point:
        """Where a space lies; or a point on the way to it, at `distance` from the middle."""
        angle = math.tau * space / self.board.size
        return -distance * math.sin(angle), distance * math.cos(angle)

    def reserve(self, seat: int, number: int) -> Point:
        """Where one of a seat's discs waits, just inside its entry."""
        return self._fan(seat, number, 0.62)

    def centre(self, seat: int, number: int) -> Point:
        """Where one of a seat's discs comes to rest."""
        return self._fan(seat, number, 0.295)

    @staticmethod
    def pips(value: int) -> list[Point]:
        """The pips of a die's face, on a grid from -1 to 1."""
        return [(int(cell) % 3 - 1, int(cell) // 3 - 1) for cell in _PIPS[value]]

    def _fan(self, seat: int, number: int, distance: float) -> Point:
        along = ((self.board.rules.discs - 1) / 2 - number) * self.small_radius * 2.2
        spaces = along / distance * self.board.size / math.tau
        return self.point(self.board.entries[seat] + spaces, distance)
