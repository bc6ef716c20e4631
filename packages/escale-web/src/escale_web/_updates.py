"""Writes updates as JSON text. What a table's clients have in common is written once."""

from collections.abc import Iterable
from functools import cache, cached_property

import escale_core as core
from escale_web._messages import Json, encode

_PERSONAL = "seat", "shown", "actions"  # All that differs from a spectator's view.


class Updates:
    """For one game, at one step."""

    def __init__(self, game: core.Game) -> None:
        self.game = game
        self._events: dict[core.Event, str] = {}

    def text(self, seat: int | None, since: int, events: Iterable[core.Event], status: Json) -> str:
        """The update for a seat that lacks these events."""
        view = self.game.view(seat)
        shown = encode(core.to_json(view)["shown"]) if view.shown else "[]"
        return (
            f'{{"type":"update","since":{since},"events":[{",".join(map(self._event, events))}],'
            f'"view":{{{self._public},"seat":{"null" if seat is None else seat},"shown":{shown},'
            f'"actions":[{",".join(map(_action, view.actions))}]}},"status":{encode(status)}}}'
        )

    @cached_property
    def _public(self) -> str:
        view = core.to_json(self.game.view(None))
        for key in _PERSONAL:
            del view[key]
        return encode(view)[1:-1]

    def _event(self, event: core.Event) -> str:
        if (text := self._events.get(event)) is None:
            text = self._events[event] = encode(core.to_json(event))
        return text


@cache
def _action(action: core.Action) -> str:
    return encode(core.to_json(action))
