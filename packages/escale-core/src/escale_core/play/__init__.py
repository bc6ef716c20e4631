"""The game as people play it: what a front-end shows, asks and keeps.

It has no widget, socket, thread or path. It serves Escale's own front-ends, and may change in any
release.
"""

from collections.abc import Callable

from escale_core._errors import phrase
from escale_core._lazy import on_first_use
from escale_core._records.disk import system_cause
from escale_core.display._language import Language, later

__all__ = ["Progress", "Words", "later", "on_first_use", "phrase", "system_cause"]

Progress = Callable[[int, int], object]  # Slow work calls it with what is done, and the total.
Words = Callable[[Language], str]  # A sentence that can be said again in another language.
