"""The site that holds the server: its key, and what it has chosen."""

import hmac
import re
from collections.abc import Iterable

import attrs
from starlette.requests import HTTPConnection

import escale_core as core

_SHORTEST_KEY = 32


@attrs.frozen
class Site:
    """`create_app` describes each."""

    lobby: bool = True
    key: str | None = attrs.field(default=None, repr=False)
    frame_ancestors: tuple[str, ...] = ()
    home: str | None = None

    def __attrs_post_init__(self) -> None:
        if self.key is not None and len(self.key) < _SHORTEST_KEY:
            raise core.SetupError(f"the site key must have {_SHORTEST_KEY} characters or more")
        for origin in self.frame_ancestors:
            if not re.fullmatch(r"https?://[\w.*:\[\]-]+", origin, re.ASCII):
                raise core.SetupError(
                    f"a frame's ancestor is an origin, such as https://example.org, not {origin!r}"
                )
        if self.home is not None and not re.fullmatch(r"(https?://|/)\S*", self.home):
            raise core.SetupError(f"home must begin with https:// or /, unlike {self.home!r}")

    def has_signed(self, request: HTTPConnection) -> bool:
        """Whether a request bears the key."""
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if self.key is None or scheme.lower() != "bearer":
            return False
        return hmac.compare_digest(given.strip().encode("latin-1"), self.key.encode())


def as_tuple(words: Iterable[str]) -> tuple[str, ...]:
    """One name alone is not taken for its letters."""
    return (words,) if isinstance(words, str) else tuple(words)
