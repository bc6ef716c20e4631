"""Writes a GIF a frame at a time. Pillow's own `save` would hold every frame in memory."""

from collections.abc import Iterable, Iterator

from PIL import GifImagePlugin, Image, ImageChops

from escale_core.pictures._easel import Easel
from escale_core.play.drawing.sprites import Sprite

Frame = tuple[list[Sprite], int]  # What is shown, and for how many hundredths of a second.

_CLEAR = 255  # In a frame, this index keeps what was there.
_KEEP = 1  # The disposal method that draws each frame over the last.
_SAME = [255] + [0] * 255


def encode(easel: Easel, frames: Iterable[Frame], sample: Image.Image) -> Iterator[bytes]:
    """A GIF that loops, in the colours of `sample`. A frame holds only the pixels that changed."""
    # Half for the shades of the large areas, and half for the small bright ones.
    halves = (128, Image.Quantize.MEDIANCUT), (127, Image.Quantize.MAXCOVERAGE)
    colours = [n for half in halves for n in (sample.quantize(*half).getpalette() or [])]
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours)
    canvas, before = Image.new("L", easel.size, _CLEAR), None
    start = canvas.convert("P")
    start.putpalette(colours + [0] * (768 - len(colours)))
    yield b"".join(GifImagePlugin.getheader(start, info={"loop": 0})[0])
    for shown, hundredths in _without_repeats(frames):
        box = easel.box(set(before) ^ set(shown) or shown) if before else (0, 0, *easel.size)
        part = easel.paint(shown, box).quantize(palette=palette, dither=Image.Dither.NONE)
        indexes = Image.frombytes("L", part.size, part.tobytes())
        part.paste(_CLEAR, mask=ImageChops.difference(indexes, canvas.crop(box)).point(_SAME))
        canvas.paste(indexes, box)
        options = {"duration": 10 * hundredths, "disposal": _KEEP}
        options |= {"transparency": _CLEAR} if before else {}
        yield b"".join(GifImagePlugin.getdata(part, box[:2], **options))
        before = shown
    yield b";"


def _without_repeats(frames: Iterable[Frame]) -> Iterator[Frame]:
    last, total = None, 0
    for shown, hundredths in frames:
        if last is not None and shown != last:
            yield last, total
            total = 0
        last, total = shown, total + hundredths
    if last is not None:
        yield last, total
