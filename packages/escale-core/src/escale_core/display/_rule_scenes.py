"""Pictures for the rules."""

from collections.abc import Collection, Mapping, Sequence

import attrs

from escale_core._engine.board import Board
from escale_core._engine.position import Position
from escale_core.display._scene import Scene

_RED, _BLUE, _GREEN = range(3)


def rule_scenes() -> tuple[Scene, ...]:
    """A picture for each section of `rules_text`, in order. The first seat is the mover."""
    board, mark = Board.new(["A", "B", "C"]), Scene.Mark
    track = {2: _RED, 13: _RED, 21: _RED, 4: _BLUE, 11: _BLUE, 19: _BLUE}
    track |= dict.fromkeys((5, 9, 18), _GREEN)

    def scene(
        track: Mapping[int, int],
        die: int | None = None,
        marks: Sequence[Scene.Mark] = (),
        face_up: Collection[int] = (),
        centre: Sequence[int] = (0, 0, 0),
    ) -> Scene:
        reserve = tuple(3 - centre[seat] - [*track.values()].count(seat) for seat in board.seats)
        view = attrs.evolve(Position.new(board).view(), reserve=reserve, centre=tuple(centre))
        seen = {space: owner if space in face_up else None for space, owner in track.items()}
        return attrs.evolve(Scene.of(view, seen), die=Scene.Die(_RED, die), marks=tuple(marks))

    def way(origin: int, die: int) -> list[Scene.Mark]:
        *steps, landing = board.route(track, origin, die)
        counted = [mark(space, "step", str(count)) for count, space in enumerate(steps, 1)]
        return [mark(origin, "ring"), *counted, mark(landing, "landing", str(die))]

    caught = {14 if space == 11 else space: owner for space, owner in track.items()}
    nearly = {5: _GREEN, 11: _BLUE, 18: _GREEN, 19: _BLUE, 21: _RED}
    to_home = [mark(21, "ring"), mark(22, "step", "1"), mark(23, "step", "2"), mark(0, "home")]
    return (
        scene({5: _GREEN, 11: _BLUE, 18: _GREEN, 19: _BLUE}, centre=(3, 1, 1)),
        scene(track, 3, way(2, 3)),
        scene(track, 3, way(13, 3)),
        scene(track, 6, [mark(13, "ring")], face_up=[13]),
        scene(caught, 2, [mark(11, "origin"), mark(14, "ring")], face_up=[14]),
        scene(nearly, 5, to_home, centre=(2, 1, 1)),
        scene({}),
    )
