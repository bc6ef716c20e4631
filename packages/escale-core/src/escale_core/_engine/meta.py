"""The host's notes on a game."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from escale_core._engine.ranges import whole
from escale_core._errors import SetupError, quote


class Meta(Mapping[str, Any]):
    """A JSON object that cannot be changed: it is kept as text, and every read is a copy."""

    __slots__ = ("_text",)

    def __init__(self, notes: Mapping[str, Any]) -> None:
        if not isinstance(notes, Mapping):
            raise SetupError(f"meta must be an object, not {quote(notes)}")
        if "seed" in notes:
            whole(notes["seed"], "the seed")
        try:
            self._text = json.dumps(dict(notes), allow_nan=False)
        except (TypeError, ValueError, RecursionError) as error:
            raise SetupError(f"meta must hold only JSON values: {error}") from None

    def __getitem__(self, key: str) -> Any:
        return self.thaw()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.thaw())

    def __len__(self) -> int:
        return len(self.thaw())

    def __repr__(self) -> str:
        return repr(self.thaw())

    def __reduce__(self) -> tuple[Any, ...]:
        return Meta, (self.thaw(),)

    def thaw(self) -> dict[str, Any]:
        """A copy to change."""
        notes: dict[str, Any] = json.loads(self._text)
        return notes


def freeze(notes: Mapping[str, Any] | None) -> Meta | None:
    """Notes as an event holds them."""
    return notes if notes is None or isinstance(notes, Meta) else Meta(notes)


def thaw(notes: Mapping[str, Any] | None) -> dict[str, Any]:
    """Notes as a dictionary to change."""
    frozen = freeze(notes)
    return {} if frozen is None else frozen.thaw()
