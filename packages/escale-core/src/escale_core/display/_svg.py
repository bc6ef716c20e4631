"""The board as SVG."""

import html
import re
from collections.abc import Mapping

from escale_core._engine.board import Board
from escale_core._engine.game import Game
from escale_core._engine.log import Log
from escale_core._engine.position import Position
from escale_core._engine.view import View
from escale_core._errors import SetupError
from escale_core.display._layout import COLOURS, SYMBOLS, Layout, Point

INK, PAPER, _PLATE, _WOOD, _GRAIN = "#26282e", "#f6eedd", "#e9dcc0", "#e3c391", "#b08a52"
_SCALE = 200
_LEGEND_ROW = 24


def text(plain: str) -> str:
    """Text made safe for HTML and XML, which has no way to hold U+FFFE or U+FFFF."""
    return re.sub("[\ufffe\uffff]", "\ufffd", html.escape(plain))


def svg(subject: Game | Log | Position | View, *, reveal: bool = False) -> str:
    """A picture of the table. It holds no hidden colour, even in its markup.

    Args:
        subject: A view is drawn as its seat sees it; a game or position, as a spectator does.
        reveal: Turn over every disc of a game or position.
    """
    if isinstance(subject, View):
        if reveal:
            raise SetupError("a view has no hidden colours to reveal: draw a game or a position")
        return picture(subject.board, pieces(subject, subject.track))
    position = subject.position if isinstance(subject, Game | Log) else subject
    view = position.view()
    return picture(view.board, pieces(view, position.track if reveal else view.track))


def picture(board: Board, content: str) -> str:
    """The empty board and the players' names, with `content` on top."""
    layout, rows = Layout(board), (len(board.players) + 1) // 2
    height = 2 * _SCALE + 24 + rows * _LEGEND_ROW
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-210 -210 420 {height}" width="420" '
        f'height="{height}" font-family="sans-serif" role="img">',
        f"<title>{text(' · '.join(board.players))}</title>",
        f'<rect x="-210" y="-210" width="420" height="{height}" rx="16" fill="{PAPER}"/>',
        _circle((0, 0), layout.CENTRE, _PLATE),
    ]
    for space in range(board.size):
        if space in board.entries:
            parts.append(
                _face(layout.point(space), layout.radius, board.entries.index(space), True)
            )
        else:
            parts.append(_circle(layout.point(space), layout.radius, INK))
        x, y = layout.point(space, layout.RING - layout.radius - 0.04)
        parts.append(
            f'<text x="{_px(x)}" y="{_px(y + 0.014)}" font-size="8" text-anchor="middle" '
            f'fill="#75684c">{space}</text>'
        )
    for seat, name in enumerate(board.players):
        for number in range(board.rules.discs):
            parts.append(_circle(layout.centre(seat, number), layout.small_radius, PAPER))
        x, y = -0.92 + seat % 2, 1.09 + seat // 2 * _LEGEND_ROW / _SCALE
        short = name if len(name) <= 20 else name[:19] + "…"
        parts.append(_face((x, y), 0.045, seat))
        parts.append(
            f'<text x="{_px(x + 0.08)}" y="{_px(y + 0.024)}" font-size="14" fill="{INK}">'
            f"{text(short)}</text>"
        )
    return "".join(parts) + content + "</svg>"


def pieces(view: View, track: Mapping[int, int | None]) -> str:
    """The discs and the die. A face-down disc's markup depends on its space alone."""
    layout, parts = Layout(view.board), []
    for space, owner in track.items():
        point, radius = layout.point(space), layout.radius * 0.8
        if view.travel is not None and view.travel.space == space:
            parts.append(_circle(point, layout.radius * 1.1, "none", "#c2255c", 3))
        if owner is None:
            parts += _circle(point, radius, _WOOD), _circle(point, radius * 0.6, "none", _GRAIN)
        else:
            parts.append(_face(point, radius, owner))
    for seat in view.board.seats:
        places = [layout.reserve(seat, number) for number in range(view.reserve[seat])]
        places += [layout.centre(seat, number) for number in range(view.centre[seat])]
        parts += (_face(place, layout.small_radius, seat) for place in places)
    if view.die is not None:
        corner, side = _px(-layout.DIE), _px(2 * layout.DIE)
        parts.append(
            f'<rect x="{corner}" y="{corner}" width="{side}" height="{side}" rx="9" fill="#fff" '
            f'stroke="{COLOURS[view.mover]}" stroke-width="3"/>'
        )
        step = layout.DIE / 2
        parts += (_circle((x * step, y * step), 0.02, INK) for x, y in layout.pips(view.die))
    return "".join(parts)


def badge(seat: int) -> str:
    """A seat's disc, to stand in a line of text."""
    return f'<svg class="badge" viewBox="-22 -22 44 44">{_face((0, 0), 0.1, seat)}</svg>'


def _face(point: Point, radius: float, seat: int, hollow: bool = False) -> str:
    corners = " ".join(
        f"{_px(point[0] + x * radius)},{_px(point[1] + y * radius)}" for x, y in SYMBOLS[seat]
    )
    if hollow:  # An entry, which must not be taken for a disc.
        disc = _circle(point, radius * 0.9, "#fff", COLOURS[seat], radius * 0.2 * _SCALE)
        return f'{disc}<polygon points="{corners}" fill="{COLOURS[seat]}"/>'
    ink = INK if seat == 3 else "#fff"
    return f'{_circle(point, radius, COLOURS[seat])}<polygon points="{corners}" fill="{ink}"/>'


def _circle(point: Point, radius: float, fill: str, stroke: str = "", width: float = 1.2) -> str:
    edge = f' stroke="{stroke}" stroke-width="{width:.2g}"' if stroke else ""
    return (
        f'<circle cx="{_px(point[0])}" cy="{_px(point[1])}" r="{_px(radius)}" fill="{fill}"{edge}/>'
    )


def _px(length: float) -> str:
    return f"{round(length * _SCALE, 1) + 0.0:g}"
