"""Words as pictures. resvg draws them, since it finds a system font for each script."""

import io
import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image
from resvg_py import svg_to_bytes

from escale_core._errors import SetupError, phrase
from escale_core.display._svg import text
from escale_core.play.drawing.sprites import Sprite

LINE = 1.3  # From one line to the next, in the font's size.
_SPACE = 0.27
_FONTS = "Segoe UI, Helvetica Neue, Noto Sans, DejaVu Sans, Liberation Sans, Arial, sans-serif"
_EMOJI_FONTS = "Segoe UI Emoji, Apple Color Emoji, Noto Color Emoji"
_OTHER = "[^\0-\u052f\u1e00-\u200b\u2010-\u206f]+"  # Not Latin, Greek, Cyrillic or punctuation.
_RUNS = re.compile(f"({_OTHER}(?: {_OTHER})*)")
_BREAK = re.compile("(?<!«) +(?![:;!?»])")  # French punctuation stays with its word.


class Word(NamedTuple):
    """Text that stays on one line. `size` is in pixels."""

    text: str
    size: int
    colour: str
    bold: bool = False

    @property
    def width(self) -> int:
        return _draw(*self).width

    def at(self, x: float, y: float) -> Sprite:
        """With its middle at that point."""
        return Sprite(round(x), round(y), _draw, self)

    def cut_to(self, width: float) -> "Word":
        """With an ellipsis in place of what would not fit."""
        word, kept = self, len(self.text)
        while word.width > width and kept > 1:
            kept = max(min(kept - 1, int(kept * width / word.width)), 1)
            word = self._replace(text=f"{self.text[:kept].rstrip()}…")
        return word


def check_fonts() -> None:
    """Refuse to make a picture that would have no word or number in it."""
    if _draw("0", 20, "#000000", False).getbbox() is None:
        raise SetupError(
            phrase("pictures need a font: install DejaVu Sans (fonts-dejavu-core on Debian)")
        )


def words(sentences: str, size: int, colour: str, bold: bool = False) -> list[Word]:
    """Split at spaces. A right-to-left name stays whole, or its words would be reversed."""
    parts: list[str] = []
    for part in _BREAK.split(sentences.strip()):
        if parts and _is_leftward(part[:1]) and _is_leftward(parts[-1][-1:]):
            parts[-1] += f" {part}"
        elif part:
            parts.append(part)
    return [Word(part, size, colour, bold) for part in parts]


def wrap(paragraph: Iterable[Word], width: int) -> list[list[Word]]:
    """Lines of at most that width."""
    lines: list[list[Word]] = []
    for word in (word.cut_to(width) for word in paragraph):
        if lines and length([*lines[-1], word]) <= width:
            lines[-1].append(word)
        else:
            lines.append([word])
    return lines


def length(line: list[Word]) -> int:
    return sum(word.width + _space(word) for word in line) - _space(line[-1])


def set_line(line: list[Word], left: int, y: float) -> list[Sprite]:
    """The words side by side."""
    placed = []
    for word in line:
        placed.append(word.at(left + word.width // 2, y))
        left += word.width + _space(word)
    return placed


def _space(word: Word) -> int:
    return round(_SPACE * word.size)


def _is_leftward(letter: str) -> bool:
    return bool(letter) and unicodedata.bidirectional(letter) in ("R", "AL", "NSM")


@lru_cache(512)
def _draw(word: str, size: int, colour: str, bold: bool) -> Image.Image:
    """The middle of a digit is half way down. Each script is apart: resvg can fail on a mixture."""
    runs = [_draw_run(run, size, colour, bold) for run in _RUNS.split(word) if run]
    image, left = Image.new("RGBA", (sum(run.width for run in runs), 2 * size)), 0
    for run in runs:
        image.paste(run, (left, 0))
        left += run.width
    return image


def _fonts(run: str) -> str:
    """Left to itself, resvg may pick a bold face for another script, or none for an emoji."""
    if not _RUNS.match(run):
        return _FONTS
    script = unicodedata.name(run[0], "").partition(" ")[0].title()
    own = _EMOJI_FONTS if unicodedata.category(run[0]) == "So" else f"'Noto Sans {script}'"
    return f"{own}, {_FONTS}"


def _draw_run(run: str, size: int, colour: str, bold: bool) -> Image.Image:
    # resvg cannot measure text. A second copy, which ends at a known point, gives its length.
    end = size * (2 * len(run) + 1)
    markup = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{end + size}" height="{4 * size}" '
        f'font-size="{size}" font-family="{_fonts(run)}" font-weight="{700 if bold else 400}" '
        f'fill="{colour}" xml:space="preserve">'
        f'<text x="{size}" y="{round(1.36 * size)}">{text(run)}</text>'
        f'<text x="{end}" y="{round(3.36 * size)}" text-anchor="end">{text(run)}</text></svg>'
    )
    both = Image.open(io.BytesIO(svg_to_bytes(svg_string=markup))).convert("RGBA")
    image, again = (both.crop((0, top, both.width, top + 2 * size)) for top in (0, 2 * size))
    (left, _, right, _), (moved, *_) = (i.getbbox() or (size, 0, size, 0) for i in (image, again))
    advance = end - size - (moved - left) if right > left else math.ceil(_SPACE * size)
    return image.crop((min(left, size), 0, max(right, size + advance), image.height))
