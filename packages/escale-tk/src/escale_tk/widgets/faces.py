"""The players' faces, as Pillow pictures."""

import io
from functools import lru_cache
from typing import Any

from PIL import Image

from escale_core.display import face_picture


@lru_cache(128)
def face_image(face: str, size: int, mood: Any = "calm") -> Image.Image:
    """A face of this many pixels, on a clear ground. It is shared: copy it to draw on it."""
    with Image.open(io.BytesIO(face_picture(face, mood))) as picture:
        return picture.convert("RGBA").resize((size, size), Image.Resampling.LANCZOS)
