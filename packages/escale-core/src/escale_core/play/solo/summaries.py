"""The summaries of a shelf's records, and their cache, which can be lost at any time."""

import contextlib
import hashlib
import json
from functools import cached_property

import attrs
import cattrs

import escale_core as core
from escale_core.play.shelf import Shelf, Stamp
from escale_core.play.solo.summary import Summary, summarise

_FORMAT = 5  # Raise it when a summary changes its meaning.
_CONVERTER = cattrs.Converter(detailed_validation=False)


@attrs.frozen
class _Entry:
    """What a record held when it had this stamp. A damaged one has no summary."""

    stamp: Stamp
    summary: Summary | None


class Summaries:
    """A record is read again only if it has changed."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf, self._changed = shelf, False

    def __contains__(self, record: str) -> bool:
        return record in self._known

    def of(self, record: str) -> Summary | None:
        """The record's summary, or `None` if it is damaged or gone."""
        if (stamp := self._shelf.stamp(record)) is None:
            return None
        if entry := self._entry(record, stamp):
            return entry.summary
        with self._shelf.reading:
            if entry := self._entry(record, stamp):  # Another thread has read it.
                return entry.summary
            try:
                summary = summarise(self._shelf.load(record).game, stamp.time / 1e9, record)
            except core.RecordError as error:
                if isinstance(error.__cause__, OSError):
                    return None  # One that is only busy or forbidden may be readable next time.
                summary = None
            self._known[record], self._changed = _Entry(stamp, summary), True
        return summary

    def save(self) -> None:
        """Write the cache, if there is anything new. A failure only costs time later."""
        if self._changed:
            self._changed = False
            known = {k: v for k, v in self._known.copy().items() if self._shelf.stamp(k)}
            entries = _CONVERTER.unstructure(known, dict[str, _Entry])
            with contextlib.suppress(core.SaveError):
                cache = {"check": _check(entries), "records": entries}
                self._shelf.change("summaries", lambda _: cache)

    @cached_property
    def _known(self) -> dict[str, _Entry]:
        match self._shelf.read("summaries"):
            case {"check": check, "records": records} if check == _check(records):
                return _CONVERTER.structure(records, dict[str, _Entry])
        return {}

    def _entry(self, record: str, stamp: Stamp) -> _Entry | None:
        entry = self._known.get(record)
        return entry if entry and entry.stamp == stamp else None


def _check(records: object) -> str:
    """A digest, since a spoilt number in the cache would change a score."""
    return hashlib.sha256(json.dumps([_FORMAT, records]).encode()).hexdigest()
