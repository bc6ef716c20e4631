"""The players' faces, as Pillow pictures."""

import io
from functools import lru_cache
from typing import Any

from PIL import Image, PngImagePlugin

from escale_core.display import face_picture


@lru_cache(128)
def face_image(face: str, size: int, mood: Any = "calm") -> Image.Image:
    """A face of this many pixels, on a clear ground. It is shared: copy it to draw on it."""
    return _original(face, mood).resize((size, size), Image.Resampling.LANCZOS).convert("RGBA")


@lru_cache(8)
def _original(face: str, mood: Any) -> Image.Image:
    # `Image.open` would first load the readers of four other formats.
    with PngImagePlugin.PngImageFile(io.BytesIO(face_picture(face, mood))) as picture:
        return picture.convert("RGBA").convert("RGBa")  # The mode in which Pillow resizes.
