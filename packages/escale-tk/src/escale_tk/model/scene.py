"""One frame of the table, in the coordinates of `Layout`."""

from collections.abc import Mapping
from typing import Literal

import attrs

from escale_core import Board, View
from escale_core.display import Layout

DISC = 0.84  # A disc's radius, as a share of its space's.


@attrs.frozen
class Piece:
    """A disc. Two that are face down differ in nothing but their place.

    Attributes:
        owner: The colour that shows, if any.
        width: 1 when it lies flat, 0 when it is on edge.
        colour: How much of the colour shows, for the beginner's aid.
    """

    x: float
    y: float
    radius: float
    owner: int | None
    width: float = 1.0
    colour: float = 1.0


@attrs.frozen
class Die:
    seat: int
    value: int | None
    angle: float = 0.0
    x: float = 0.0
    y: float = 0.0


@attrs.frozen
class Mark:
    """A ring round a space, or a numbered stop on a disc's way."""

    space: int
    kind: Literal["ring", "step", "landing", "home"]
    label: str = ""


@attrs.frozen
class Banner:
    title: str
    caption: str = ""
    alarm: bool = False


@attrs.frozen
class Scene:
    """`flying` is the one disc that may be in motion, drawn above the rest."""

    board: Board
    pieces: tuple[Piece, ...]
    die: Die
    flying: Piece | None = None
    marks: tuple[Mark, ...] = ()
    banner: Banner | None = None


def still(
    view: View,
    track: Mapping[int, int | None],
    fading: Mapping[int, tuple[int, float]] | None = None,
) -> Scene:
    """The table at rest, with these discs on the ring. `fading` tints face-down ones."""
    layout, pieces = Layout(view.board), []
    for seat in view.board.seats:
        places = [layout.reserve(seat, number) for number in range(view.reserve[seat])]
        places += [layout.centre(seat, number) for number in range(view.centre[seat])]
        pieces += [Piece(*place, layout.small_radius, seat) for place in places]
    for space, owner in sorted(track.items()):
        face = (fading or {}).get(space, (None, 1.0)) if owner is None else (owner, 1.0)
        pieces.append(Piece(*layout.point(space), layout.radius * DISC, face[0], colour=face[1]))
    return Scene(view.board, tuple(pieces), Die(view.mover, view.die))
