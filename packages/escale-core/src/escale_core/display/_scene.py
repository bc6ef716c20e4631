"""What lies where on the table, as plain data that any toolkit can draw."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

import attrs

from escale_core._engine.board import Board
from escale_core._engine.view import View
from escale_core.display._layout import Layout


@attrs.frozen
class Scene:
    """One picture of the table, in the coordinates of `Layout`.

    Make one with `Scene.of(game.view())`. `attrs.asdict(scene)` is ready for `json.dumps`.

    Attributes:
        board: The players and the ring's size.
        spaces: The ring's spaces, by number. An entry has its seat.
        places: The places in the centre where each seat's discs come to rest.
        pieces: The discs at rest. Those on the ring are in the order of their spaces.
        die: The die, in the mover's colour.
        flying: The one disc that is in motion, to be drawn above the rest.
        marks: Signs on the ring's spaces.
        banner: Words across the middle.
    """

    @attrs.frozen
    class Spot:
        """A circle that is printed on the board."""

        x: float
        y: float
        radius: float
        seat: int | None

    @attrs.frozen
    class Piece:
        """A disc. It has no identity: two that are face down differ only in their place.

        Attributes:
            owner: The seat whose colour shows, if any.
            width: 1 when it lies flat, 0 when it is on edge.
            colour: How much of the colour shows, from 0 to 1.
        """

        x: float
        y: float
        radius: float
        owner: int | None
        width: float = 1.0
        colour: float = 1.0

    @attrs.frozen
    class Die:
        """The die. It has no `value` before the roll. `angle` is in degrees."""

        seat: int
        value: int | None
        angle: float = 0.0
        x: float = 0.0
        y: float = 0.0

    @attrs.frozen
    class Mark:
        """A ring round a space, a stop on a disc's way, the space that it left, or a cross."""

        space: int
        kind: Literal["ring", "step", "landing", "home", "origin", "wrong"]
        label: str = ""

    @attrs.frozen
    class Banner:
        """An announcement. `alarm` is for a "Stop!"."""

        title: str
        caption: str = ""
        alarm: bool = False

    board: Board
    spaces: tuple[Spot, ...] = attrs.field(repr=False)
    places: tuple[Spot, ...] = attrs.field(repr=False)
    pieces: tuple[Piece, ...]
    die: Die
    flying: Piece | None = None
    marks: tuple[Mark, ...] = ()
    banner: Banner | None = None

    @classmethod
    def of(
        cls,
        view: View,
        track: Mapping[int, int | None] | None = None,
        tints: Mapping[int, tuple[int, float]] | None = None,
    ) -> "Scene":
        """The table at rest, as the view's seat sees it.

        Args:
            view: Gives the board, the reserves, the centre and the die.
            track: Discs to put on the ring in place of the view's: each space, and its colour.
            tints: For face-down discs, by space: a seat, and how much of its colour shows.
        """
        layout, pieces = Layout(view.board), []
        for seat in view.board.seats:
            points = [layout.reserve(seat, number) for number in range(view.reserve[seat])]
            points += [layout.centre(seat, number) for number in range(view.centre[seat])]
            pieces += [cls.Piece(*point, layout.small_radius, seat) for point in points]
        for space, owner in sorted((view.track if track is None else track).items()):
            shown, share = (tints or {}).get(space, (None, 1.0)) if owner is None else (owner, 1.0)
            pieces.append(cls.Piece(*layout.point(space), layout.disc_radius, shown, colour=share))
        return cls(view.board, *spots(view.board), tuple(pieces), cls.Die(view.mover, view.die))


@lru_cache(8)
def spots(board: Board) -> tuple[tuple[Scene.Spot, ...], tuple[Scene.Spot, ...]]:
    """The ring's spaces, and the places in the centre."""
    layout, entries = Layout(board), {space: seat for seat, space in enumerate(board.entries)}
    spaces = tuple(
        Scene.Spot(*layout.point(space), layout.radius, entries.get(space))
        for space in range(board.size)
    )
    places = tuple(
        Scene.Spot(*layout.centre(seat, number), layout.small_radius, seat)
        for seat in board.seats
        for number in range(board.rules.discs)
    )
    return spaces, places
