"""The rules compiled, for search and for training. Using them needs the `fast` extra."""

from escale_core.fast._batch import Batch
from escale_core.fast._playouts import Playouts, playouts

__all__ = ["Batch", "Playouts", "playouts"]
