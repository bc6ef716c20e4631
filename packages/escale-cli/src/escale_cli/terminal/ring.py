"""The table, drawn in characters: at most 79 columns by 18 rows."""

import math
from collections.abc import Collection, Mapping
from functools import cache

import attrs
from rich.text import Text

from escale_cli.terminal.console import SEAT_STYLES, letter
from escale_core import Board, View
from escale_core.display import Language, Layout

_MAX_CIRCLE_SPACES = 32  # A larger ring is drawn as a rectangle.
_PANEL_COLUMNS = 28


@attrs.frozen
class _Shape:
    cells: list[tuple[int, int]]  # Each space's first column, and its row.
    pitch: int  # Columns in a cell.
    columns: int
    rows: int


@cache
def _shape(board: Board) -> _Shape:
    size = board.size
    if size <= _MAX_CIRCLE_SPACES:
        points = [Layout(board).point(space, 1) for space in range(size)]
        return _Shape([(21 + round(21 * x), 8 + round(8 * y)) for x, y in points], 4, 46, 17)
    both = math.ceil(size / 2) + 2  # Cells across, plus rows.
    rows = 18 if size > 82 else min(max(both - 12, 10), 17)
    across = both - rows
    pitch, right, bottom = 4 if across <= 19 else 3, across - 1, rows - 1
    edge = [(x, bottom) for x in range(right, 0, -1)] + [(0, y) for y in range(bottom, 0, -1)]
    edge += [(x, 0) for x in range(right)] + [(right, y) for y in range(bottom)]
    cells = [edge[(across // 2 + space * len(edge) // size) % len(edge)] for space in range(size)]
    return _Shape([(x * pitch, y) for x, y in cells], pitch, across * pitch, rows)


def draw(
    view: View,
    say: Language,
    track: Mapping[int, int | None] | None = None,
    numbered: Collection[int] = (),
) -> list[Text]:
    """The table. `track` overrides the colours in sight; `numbered` spaces show their number."""
    shape = _shape(view.board)
    track = view.track if track is None else track
    panel = _panel(view, say)
    lines = [Text(" " * 79) for _ in range(max(shape.rows, len(panel)))]

    def put(column: int, row: int, text: Text) -> None:
        lines[row] = lines[row][:column] + text + lines[row][column + text.cell_len :]

    for space, (column, row) in enumerate(shape.cells):
        cell = _cell(view, space, track, space in numbered, shape.pitch, say)
        put(column + (shape.pitch - len(cell)) // 2, row, cell)
    beside = shape.columns + 3 + _PANEL_COLUMNS <= 79
    middle = shape.columns // 2 if beside else (shape.columns - _PANEL_COLUMNS) // 2
    centre = _centre(view, say)
    for row, text in enumerate(centre, (shape.rows - len(centre)) // 2):
        put(middle - text.cell_len // 2, row, text)
    # Last, since wide characters in a name put the columns after it out of step.
    for row, text in enumerate(panel, (len(lines) - len(panel)) // 2):
        text.truncate(_PANEL_COLUMNS, overflow="ellipsis", pad=True)
        put(
            79 - _PANEL_COLUMNS if beside else shape.columns - shape.pitch - _PANEL_COLUMNS - 1,
            row,
            text,
        )
    for line in lines:
        line.rstrip()
    return lines


def _cell(
    view: View,
    space: int,
    track: Mapping[int, int | None],
    numbered: bool,
    pitch: int,
    say: Language,
) -> Text:
    travel, entries = view.travel, view.board.entries
    if space in track:
        owner = track[space]
        if owner is not None:
            return Text(f"{letter(owner, say)}{space}", f"{SEAT_STYLES[owner]} reverse")
        moved = travel is not None and travel.space == space
        form = ("<{}>" if moved else "({})") if pitch == 4 else ("{}<" if moved else "{}")
        return Text(form.format(space), "bold reverse" if moved else "reverse")
    if space in entries:
        seat = entries.index(space)
        return Text(f"[{letter(seat, say)}]", SEAT_STYLES[seat])
    if travel is not None and travel.start == space:
        return Text("×")
    return Text(str(space), "dim") if numbered and pitch == 4 else Text("·")


def _centre(view: View, say: Language) -> list[Text]:
    pips = Layout.pips(view.die) if view.die else []
    faces = (" ".join("●" if (x, y) in pips else " " for x in (-1, 0, 1)) for y in (-1, 0, 1))
    die = ["┌───────┐", *(f"│ {face} │" for face in faces), "└───────┘"]
    arrived = (
        Text(letter(seat, say) * count, SEAT_STYLES[seat])
        for seat, count in enumerate(view.centre)
        if count
    )
    style = SEAT_STYLES[view.mover] if view.die else "dim"
    label = Text(say("centre"), "dim")
    return [*(Text(row, style) for row in die), label, Text(" ").join(arrived) or Text("-", "dim")]


def _panel(view: View, say: Language) -> list[Text]:
    lines = [Text(say("Turn {turn}", turn=view.turn) if view.turn else "", "dim")]
    for seat, name in enumerate(view.board.players):
        marker = "►" if seat == (view.mover if view.winner is None else view.winner) else " "
        counts = say(
            "reserve {reserve}  centre {centre}/{discs}",
            reserve=view.reserve[seat], centre=view.centre[seat], discs=view.board.rules.discs,
        )  # fmt: skip
        lines += [
            Text.assemble(
                f"{marker} ", (f"{letter(seat, say)} ", SEAT_STYLES[seat]), (name, "bold")
            ),
            Text(f"    {counts}"),
            Text(f"    {say('misses a turn')}" if seat in view.skips else "", "italic"),
        ]
    return lines
