"""How large and how deep a record and its events may be."""

import re
from itertools import accumulate

from escale_core._errors import MalformedError, phrase

MAX_FILE_BYTES = 32 * 1024 * 1024
MAX_EVENT_BYTES = 64 * 1024
MAX_DEPTH = 32

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_BRACKET = re.compile(r"[][{}]")


def check_limits(text: str) -> None:
    """Refuse an event's text if it is nested too deep or is too long."""
    if text.count("{") + text.count("[") > MAX_DEPTH:
        brackets = _BRACKET.findall(_STRING.sub("", text[: MAX_EVENT_BYTES + 1]))
        if max(accumulate(1 if b in "[{" else -1 for b in brackets), default=0) > MAX_DEPTH:
            raise MalformedError(
                phrase("this event is nested deeper than the limit of {depth}", depth=MAX_DEPTH)
            )
    if len(text) > MAX_EVENT_BYTES // 4 and _size(text) > MAX_EVENT_BYTES:
        raise MalformedError(phrase("this event is over the limit of 64 KiB"))


def check_size(data: str | bytes) -> None:
    """Refuse a whole record if it is too long."""
    if (_size(data) if isinstance(data, str) else len(data)) > MAX_FILE_BYTES:
        raise MalformedError(phrase("the record is over the limit of 32 MiB"))


def _size(text: str) -> int:
    return len(text.encode("utf-8", "surrogatepass"))
