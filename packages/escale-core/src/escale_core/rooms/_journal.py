"""The room's own notes on its timing and its stand-ins: how they are written and read."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from escale_core._engine.events import Event, GameStarted, MoveAllowed
from escale_core._engine.meta import thaw
from escale_core._errors import SetupError
from escale_core._hosting.seating import noted_spans
from escale_core.rooms._timing import Timing

Note = Mapping[str, Any]
TIMING, CLOCK, WINDOW = "room_timing", "room_clock", "room_window"
OWN_NOTES = ("stop", "stand_in", "give_back", TIMING, CLOCK, WINDOW)


def timing_note(timing: Timing) -> Note:
    """The note for a timing. JSON has no infinity, so that is `null`."""
    values = attrs.asdict(timing).items()
    return {"type": TIMING} | {name: None if value == math.inf else value for name, value in values}


def noted_timing(note: Note) -> Timing | None:
    """The timing in a note, if it holds one."""
    if note.get("type") != TIMING:
        return None
    known = note.keys() & attrs.fields_dict(Timing)
    try:
        values: dict[str, Any] = {n: math.inf if note[n] is None else note[n] for n in known}
        return Timing(**values)
    except SetupError:
        return None


def stand_ins(events: Sequence[Event], journal: Sequence[Note]) -> list[dict[str, Any]]:
    """The value of `meta.stand_ins`: what the record held already, and what the journal says."""
    start = events[0]
    assert isinstance(start, GameStarted)
    spans = [*noted_spans(thaw(start.meta)), *_spans(events, journal)]
    latest = {(span["from"], span["seat"], span["bot"]): span for span in spans}
    return sorted((s for s in latest.values() if s["from"] != s["to"]), key=lambda s: s["from"])


def _spans(events: Sequence[Event], journal: Sequence[Note]) -> list[dict[str, Any]]:
    spans: list[dict[str, Any]] = []
    lasting: dict[int, dict[str, Any]] = {}
    step = 0  # Release 1.1 noted no steps. Its stand-ins count from the start, if they still play.
    for note in journal:
        kind, seat = note.get("type"), note.get("seat")
        if kind not in ("stand_in", "give_back", CLOCK) or type(seat) is not int:
            continue
        step = note["step"] if type(note.get("step")) is int else step
        if kind == CLOCK:
            # The note is written first, so the answer may never have been stored.
            if events[step : step + 1] and events[step] == MoveAllowed(seat):
                spans.append({"seat": seat, "bot": None, "from": step, "to": step + 1})
            continue
        if seat in lasting:
            lasting.pop(seat)["to"] = step
        if kind == "stand_in":
            lasting[seat] = {"seat": seat, "bot": str(note.get("bot")), "from": step, "to": None}
            spans.append(lasting[seat])
    return spans
