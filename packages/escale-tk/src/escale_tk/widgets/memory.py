"""Giving the memory of pictures back to the system."""

import contextlib
import gc
import sys

from escale_core.play.drawing import art
from escale_tk.widgets.faces import face_image

_M_MMAP_THRESHOLD = -3  # From glibc's malloc.h.
_LARGE_BYTES = 512 * 1024


def tidy() -> None:
    """Free all that the last screen used. Call it from Tk's thread, which must free Tk's objects.

    A full collection now also keeps one from falling due in the middle of a move.
    """
    art.forget()
    face_image.cache_clear()
    gc.collect()
    _ask_glibc("mallopt", _M_MMAP_THRESHOLD, _LARGE_BYTES)  # Or it keeps large blocks for reuse.
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, OSError, AttributeError):  # Another C library.
            import ctypes

            getattr(ctypes.CDLL(None), function)(*arguments)
