"""Lays a picture out: the players' names, the numbered board, and a caption below."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from PIL import Image

from escale_core.display import PALETTE, Layout, Scene
from escale_core.pictures import _lettering as lettering
from escale_core.pictures._lettering import LINE, Word
from escale_core.play.drawing import art, tabletop
from escale_core.play.drawing.sprites import Sprite, sprites

Box = tuple[int, int, int, int]

# Lengths are in the units of `Layout`.
_HALF = 1.25  # From the middle of the board to the side of the picture.
_NUMBERS = 1.145  # Outside the rim, where no disc can hide them.
_NAME_ROW, _NAME_SIZE, _BADGE = 0.19, 0.095, 0.058
_CAPTION_SIZE, _PADDING = 0.098, 0.07


class Easel:
    """Paints sprites on the empty table of one board.

    Attributes:
        scale: The pixels in one unit of `Layout`.
        size: The picture's width and height.
    """

    def __init__(self, scene: Scene, width: int, lines: int) -> None:
        """`lines` is the room for the caption."""
        self.scale = scale = round(width / 2 / _HALF)
        self._picture = lru_cache(512)(_draw)
        self._lines, self._seats, rows = lines, *_name_places(scene.board.players, scale)
        self._x, self._y = width // 2, round((_HALF + rows * _NAME_ROW) * scale)
        bottom = self._y + width // 2
        caption = round((lines * LINE * _CAPTION_SIZE + 2 * _PADDING) * scale) if lines else 0
        self.size = width, bottom + caption
        self._empty = tabletop.spread_cloth(*self.size)
        board = tabletop.backdrop(scene, scale)
        self._empty.paste(board, (self._x - board.width // 2, self._y - board.height // 2))
        self._empty.paste(art.PAPER, (0, bottom, *self.size))
        self._empty = self.paint(self._numbers(Layout(scene.board)))

    def table(self, scene: Scene) -> list[Sprite]:
        """The discs, the die, any banner, and the names, with the mover's lit."""
        return [*sprites(scene, self.scale), *self._names(scene.die.seat), *self._banner(scene)]

    def caption(self, heading: str, sentences: Sequence[str]) -> list[Sprite]:
        """As many of the last sentences as fit. The last one is made smaller if it must be."""
        shrink, scale = 1.0, self.scale
        while len(lines := caption_lines(heading, sentences, self.size[0], shrink)) > (
            self._lines / shrink
        ):
            sentences, shrink = (sentences[1:], 1) if sentences[1:] else (sentences, shrink * 0.85)
        left, top = round((_PADDING - _HALF) * scale), (_HALF + _PADDING) * scale
        pitch = LINE * _CAPTION_SIZE * shrink * scale
        return [
            word
            for row, line in enumerate(lines)
            for word in lettering.set_line(line, left, top + (row + 0.5) * pitch)
        ]

    def box(self, changed: Iterable[Sprite]) -> Box:
        """The part of the picture that these sprites cover."""
        lefts, tops, rights, bottoms = zip(*map(self._box, changed), strict=True)
        width, height = self.size
        return (
            max(min(lefts), 0),
            max(min(tops), 0),
            min(max(rights), width),
            min(max(bottoms), height),
        )

    def paint(self, shown: Iterable[Sprite], box: Box | None = None) -> Image.Image:
        """The picture, or that part of it."""
        left, top, right, bottom = box = box or (0, 0, *self.size)
        image = self._empty.crop(box)
        for sprite in shown:
            x, y, end_x, end_y = self._box(sprite)
            if x < right and y < bottom and end_x > left and end_y > top:
                picture = self._picture(sprite.draw, sprite.arguments)
                image.paste(picture, (x - left, y - top), picture)
        return image

    def _box(self, sprite: Sprite) -> Box:
        width, height = self._picture(sprite.draw, sprite.arguments).size
        left, top = self._x + sprite.x - width // 2, self._y + sprite.y - height // 2
        return left, top, left + width, top + height

    def _numbers(self, layout: Layout) -> list[Sprite]:
        count, scale = layout.board.size, self.scale
        size = round(min(0.1, 0.66 * math.tau * _NUMBERS / count) * scale)
        points = (layout.point(space, _NUMBERS * scale) for space in range(count))
        return [Word(str(n), size, art.PAPER, True).at(*point) for n, point in enumerate(points)]

    def _names(self, mover: int) -> list[Sprite]:
        scale, shown = self.scale, []
        badge, height = round(_BADGE * scale), round(0.86 * _NAME_ROW * scale)
        for seat, (name, left, y) in enumerate(self._seats):
            width = _name_width(name, scale)
            if seat == mover:
                plate = width, height, art.PAPER, art.GOLD, height // 2, 2
                shown.append(Sprite(left + width // 2, y, art.panel, plate))
                name = name._replace(colour=art.INK)
            shown.append(Sprite(left + height // 2, y, art.disc, (badge, seat)))
            shown += lettering.set_line([name], left + height, y)
        return shown

    def _banner(self, scene: Scene) -> list[Sprite]:
        if (banner := scene.banner) is None:
            return []
        scale, width = self.scale, round(1.26 * self.scale)
        title = lettering.words(banner.title, round(0.115 * scale), "#ffffff", bold=True)
        caption = lettering.words(banner.caption, round(0.085 * scale), "#ffffff")
        lines = [
            line for part in (title, caption) for line in lettering.wrap(part, width - scale // 8)
        ]
        height = sum(LINE * line[0].size for line in lines)
        fill = PALETTE.alarm if banner.alarm else art.CLOTH
        plate = width, round(height) + scale // 8, fill, "white", scale // 16, 2
        shown, top = [Sprite(0, 0, art.panel, plate)], -height / 2
        for line in lines:
            left, pitch = -lettering.length(line) // 2, LINE * line[0].size
            shown += lettering.set_line(line, left, top + pitch / 2)
            top += pitch
        return shown


def caption_lines(
    heading: str, sentences: Sequence[str], width: int, shrink: float = 1
) -> list[list[Word]]:
    """A caption as it is wrapped in a picture of that width."""
    scale = width / 2 / _HALF
    size = round(_CAPTION_SIZE * shrink * scale)
    told = lettering.words(" ".join(sentences), size, art.INK)
    bold = lettering.words(heading, size, art.CLOTH, bold=True)
    return lettering.wrap([*bold, *told], round(width - 2 * _PADDING * scale))


def _name_width(name: Word, scale: int) -> int:
    """With its disc, and the plate round both."""
    return name.width + round(1.2 * _NAME_ROW * scale)


def _name_places(players: Sequence[str], scale: int) -> tuple[list[tuple[Word, int, int]], int]:
    """Each name with its left edge and its height; and the rows: one if all fit in it, else two."""
    room = 2 * (_HALF - 0.03) * scale
    names = [Word(name, round(_NAME_SIZE * scale), art.PAPER) for name in players]
    rows = [names]
    if sum(_name_width(name, scale) for name in names) > room:
        half = math.ceil(len(names) / 2)
        widest = room / half - 1.2 * _NAME_ROW * scale
        rows = [[name.cut_to(widest) for name in row] for row in (names[:half], names[half:])]
    places = []
    for number, row in enumerate(rows):
        widths = [_name_width(name, scale) for name in row]
        gap = min((room - sum(widths)) / len(row), 0.12 * scale)
        left = -(sum(widths) + gap * (len(row) - 1)) / 2
        y = round((0.04 - _HALF - (len(rows) - number - 0.5) * _NAME_ROW) * scale)
        for name, width in zip(row, widths, strict=True):
            places.append((name, round(left), y))
            left += width + gap
    return places, len(rows)


def _draw(draw: Callable[..., Image.Image], arguments: tuple[object, ...]) -> Image.Image:
    return draw(*arguments)
