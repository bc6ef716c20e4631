"""Writes updates as JSON text. What clients and tables have in common is written once."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import escale_core as core
from escale_core.play.session.messages import encode

_PERSONAL = "seat", "shown", "actions"  # All that differs from a spectator's view.


class Updates:
    """For one game, at one step."""

    def __init__(self, game: core.Game) -> None:
        self.game = game
        self._streams: dict[int, str | None] = {}  # By `since`: the one that every seat gets.

    def text(self, seats: Sequence[int], since: int, status: str) -> str:
        """The update for these seats: their own streams, and no more. `status` is JSON already."""
        seat = seats[0] if seats else None
        peeking, public, shown = self._public
        if peeking:  # Otherwise every seat sees the same discs.
            shown = encode(core.to_json(self.game.view(seat))["shown"])
        awaited = seat is not None and seat in self.game.waiting_for
        actions = ",".join(map(text_of, self.game.legal_actions(seats[0]))) if awaited else ""
        return (
            f'{{"type":"update","since":{since},"events":[{self._stream(seats, since)}],'
            f'"view":{{{public},"seat":{"null" if seat is None else seat},"shown":{shown},'
            f'"actions":[{actions}]}},"status":{status}}}'
        )

    def _stream(self, seats: Sequence[int], since: int) -> str:
        if since not in self._streams:
            public = self.game.events_for(None, since)
            secret = core.DiscPeeked in map(type, public)
            self._streams[since] = None if secret else ",".join(map(text_of, public))
        if (text := self._streams[since]) is not None:
            return text
        events = list(self.game.events_for(None, since))
        for seat in seats:
            for index, event in enumerate(self.game.events_for(seat, since)):
                if isinstance(event, core.DiscPeeked) and event.seat == seat:
                    events[index] = event
        return ",".join(map(text_of, events))

    @cached_property
    def _public(self) -> tuple[bool, str, str]:
        """Whether a peek shows, the text of what every view shares, and that of its discs."""
        data = core.to_json(view := self.game.view(None))
        shown = encode(data["shown"]) if view.shown else "[]"
        for key in _PERSONAL:
            del data[key]
        return view.peeked is not None, encode(data)[1:-1], shown


def text_of(value: core.Event | core.Action) -> str:
    """Its JSON. All but a game's first event come again and again."""
    return encode(core.to_json(value)) if type(value) is core.GameStarted else _kept(value)


@lru_cache(8192)
def _kept(value: core.Event | core.Action) -> str:
    return encode(core.to_json(value))
