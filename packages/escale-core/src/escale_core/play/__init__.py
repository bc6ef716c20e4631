"""The game as people play it: what a front-end shows, asks and keeps.

It has no widget, socket, thread or path. It serves Escale's own front-ends, and may change in any
release.
"""

from escale_core.display._language import later

__all__ = ["later"]
