"""The board as SVG."""

import html
import re
from collections.abc import Mapping

import attrs

from escale_core._engine.board import Board
from escale_core._engine.game import Game
from escale_core._engine.log import Log
from escale_core._engine.position import Position
from escale_core._engine.view import View
from escale_core._errors import SetupError
from escale_core.display._layout import SYMBOLS, Layout, Point
from escale_core.display._palette import PALETTE
from escale_core.display._scene import Scene, spots

INK = PALETTE.ink
_SCALE = 200
_LEGEND_ROW = 24


def text(plain: str) -> str:
    """Text made safe for HTML and XML, which has no way to hold U+FFFE or U+FFFF."""
    return re.sub("[\ufffe\uffff]", "\ufffd", html.escape(plain))


def svg(subject: Game | Log | Position | View | Scene, *, reveal: bool = False) -> str:
    """A picture of the table. It holds no hidden colour, even in its markup.

    Args:
        subject: A view is drawn as its seat sees it; a game or position, as a spectator does.
            A scene is drawn at rest: its discs, its die and its marks.
        reveal: Turn over every disc of a game or position.
    """
    if isinstance(subject, Scene):
        if reveal:
            raise SetupError("a scene has no hidden colours to reveal: draw a game or a position")
        return picture(subject.board, _contents(subject))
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
        f'<rect x="-210" y="-210" width="420" height="{height}" rx="16" fill="{PALETTE.board}"/>',
        _circle((0, 0), layout.CENTRE, PALETTE.centre),
    ]
    spaces, places = spots(board)
    parts += (_circle((spot.x, spot.y), spot.radius, PALETTE.board) for spot in places)
    size = min(0.065, 1.3 * layout.radius)  # Of the numbers.
    for space, spot in enumerate(spaces):
        if spot.seat is None:
            parts.append(_circle((spot.x, spot.y), spot.radius, INK))
        else:
            parts.append(_face((spot.x, spot.y), spot.radius, spot.seat, hollow=True))
        x, y = layout.point(space, layout.RING - layout.radius - 0.7 * size)
        parts.append(
            f'<text x="{_px(x)}" y="{_px(y + 0.35 * size)}" font-size="{_px(size)}" '
            f'text-anchor="middle" fill="{PALETTE.muted}">{space}</text>'
        )
    for seat, name in enumerate(board.players):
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
    marks, travel = [], view.travel
    if travel is not None and travel.space in track:
        marks.append(Scene.Mark(travel.space, "ring"))
        if travel.start is not None and travel.start not in track:
            marks.append(Scene.Mark(travel.start, "origin"))
    return _contents(attrs.evolve(Scene.of(view, track), marks=tuple(marks)))


def _mark(mark: Scene.Mark, spot: Scene.Spot) -> str:
    point = spot.x, spot.y
    if mark.kind == "origin":  # The dashed outline of the disc that was there.
        outline = _circle(point, spot.radius * 0.72, "none", PALETTE.wood, 2.5)
        return f'<g stroke-dasharray="5 4">{outline}</g>'
    colour = PALETTE.alarm if mark.kind == "ring" else PALETTE.highlight
    drawn = "" if mark.kind == "step" else _circle(point, spot.radius * 1.1, "none", colour, 3)
    if mark.label:
        drawn += _circle(point, spot.radius * 0.62, PALETTE.highlight)
        drawn += (
            f'<text x="{_px(spot.x)}" y="{_px(spot.y + spot.radius * 0.3)}" fill="{INK}" '
            f'font-size="{_px(spot.radius * 0.85)}" font-weight="bold" text-anchor="middle">'
            f"{text(mark.label)}</text>"
        )
    return drawn


def _contents(scene: Scene) -> str:
    parts = [_mark(mark, scene.spaces[mark.space]) for mark in scene.marks]
    for piece in scene.pieces:
        point, radius = (piece.x, piece.y), piece.radius
        if piece.owner is None:
            parts.append(_circle(point, radius, PALETTE.wood))
            parts.append(_circle(point, radius * 0.6, "none", PALETTE.grain))
        else:
            parts.append(_face(point, radius, piece.owner))
    if scene.die.value is not None:
        corner, side = _px(-Layout.DIE), _px(2 * Layout.DIE)
        parts.append(
            f'<rect x="{corner}" y="{corner}" width="{side}" height="{side}" rx="9" fill="#fff" '
            f'stroke="{PALETTE.seats[scene.die.seat].disc}" stroke-width="3"/>'
        )
        step = Layout.DIE / 2
        parts += (_circle((x * step, y * step), 0.02, INK) for x, y in Layout.pips(scene.die.value))
    return "".join(parts)


def badge(seat: int) -> str:
    """A seat's disc, to stand in a line of text."""
    return f'<svg class="badge" viewBox="-22 -22 44 44">{_face((0, 0), 0.1, seat)}</svg>'


def _face(point: Point, radius: float, seat: int, hollow: bool = False) -> str:
    corners = " ".join(
        f"{_px(point[0] + x * radius)},{_px(point[1] + y * radius)}" for x, y in SYMBOLS[seat]
    )
    colours = PALETTE.seats[seat]
    if hollow:  # An entry, which must not be taken for a disc.
        ring = _circle(point, radius * 0.9, "#fff", colours.disc, radius * 0.2 * _SCALE)
        return f'{ring}<polygon points="{corners}" fill="{colours.line}"/>'
    disc = _circle(point, radius, colours.disc)
    return f'{disc}<polygon points="{corners}" fill="{colours.symbol}"/>'


def _circle(point: Point, radius: float, fill: str, stroke: str = "", width: float = 1.2) -> str:
    edge = f' stroke="{stroke}" stroke-width="{width:.2g}"' if stroke else ""
    return (
        f'<circle cx="{_px(point[0])}" cy="{_px(point[1])}" r="{_px(radius)}" fill="{fill}"{edge}/>'
    )


def _px(length: float) -> str:
    return f"{round(length * _SCALE, 1) + 0.0:g}"
