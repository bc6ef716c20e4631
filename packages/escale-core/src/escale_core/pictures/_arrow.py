"""The arrow that shows a move."""

import math

from PIL import Image

from escale_core.display import Layout
from escale_core.play.clips import Point
from escale_core.play.drawing import art

_SWING = 0.19  # How far inside the ring it runs, clear of the discs that were jumped.
_HEAD, _SHAFT, _EDGE = 0.095, 0.034, 0.009
_POINTS = 240


def arrow(
    layout: Layout, origin: int, to: int, place: Point | None, colour: str, scale: int
) -> Image.Image:
    """From one space to another, the way round; with a `place`, on to that one in the centre."""
    spaces = (to - origin) % layout.board.size or layout.board.size
    size = max(10 * layout.radius, 0.45)  # 1 at the usual tables, less if the discs are small.
    way, bend = [], min(spaces / 2, 2.2)  # It leaves the ring, and rejoins it, within `bend`.
    for along in (spaces * point / _POINTS for point in range(_POINTS + 1)):
        from_an_end = min(along, bend if place else spaces - along, bend)
        swing = math.sin(math.pi / 2 * from_an_end / bend) ** 0.5
        way.append(layout.point(origin + along, layout.RING - _SWING * size * swing))
    if place is not None:
        (x, y), end = way[-1], place
        way += [(x + (end[0] - x) * n / 40, y + (end[1] - y) * n / 40) for n in range(1, 41)]
    start, end = way[0], way[-1]
    while len(way) > 2 and math.dist(way[-1], end) < layout.disc_radius:
        way.pop()
    tip = way[-1]
    while len(way) > 2 and math.dist(way[-1], tip) < _HEAD * size:
        way.pop()
    while len(way) > 2 and math.dist(way[0], start) < layout.disc_radius:
        way.pop(0)
    sheet, (x, y) = art.Sheet(scale, oversampling=2), way[-1]
    across, down = 0.55 * (tip[1] - y), -0.55 * (tip[0] - x)
    head = [tip, (x + across, y + down), (x - across, y - down)]
    for fill, edge in ((art.INK, _EDGE * size), (colour, 0)):
        sheet.stroke(way, _SHAFT * size + 2 * edge, fill)
        sheet.stroke([*head, tip], 2 * edge, fill)
        sheet.draw.polygon([sheet.at(*corner) for corner in head], fill)
    return sheet.done()
