"""Writes updates as JSON text. What a table's clients have in common is written once."""

from collections.abc import Sequence
from functools import cache, cached_property

import escale_core as core
from escale_core.play.session.messages import encode

_PERSONAL = "seat", "shown", "actions"  # All that differs from a spectator's view.


class Updates:
    """For one game, at one step."""

    def __init__(self, game: core.Game) -> None:
        self.game = game
        self._events: dict[core.Event, str] = {}

    def text(self, seats: Sequence[int], since: int, status: str) -> str:
        """The update for these seats: their own streams, and no more. `status` is JSON already."""
        seat, *others = seats or (None,)
        events = list(self.game.events_for(seat, since))
        for other in others:
            for index, event in enumerate(self.game.events_for(other, since)):
                if isinstance(event, core.DiscPeeked) and event.seat == other:
                    events[index] = event
        spectators, public, shown = self._public
        if spectators.peeked is not None:  # Otherwise every seat sees the same discs.
            shown = encode(core.to_json(self.game.view(seat))["shown"])
        actions = () if seat is None else self.game.legal_actions(seat)
        return (
            f'{{"type":"update","since":{since},"events":[{",".join(map(self._event, events))}],'
            f'"view":{{{public},"seat":{"null" if seat is None else seat},"shown":{shown},'
            f'"actions":[{",".join(map(_action, actions))}]}},"status":{status}}}'
        )

    @cached_property
    def _public(self) -> tuple[core.View, str, str]:
        """The spectators' view, the text of what every view shares, and the text of its discs."""
        data = core.to_json(view := self.game.view(None))
        shown = encode(data["shown"]) if view.shown else "[]"
        for key in _PERSONAL:
            del data[key]
        return view, encode(data)[1:-1], shown

    def _event(self, event: core.Event) -> str:
        if (text := self._events.get(event)) is None:
            text = self._events[event] = encode(core.to_json(event))
        return text


@cache
def _action(action: core.Action) -> str:
    return encode(core.to_json(action))
