"""Finds the JSON objects in a record, however it was laid out, encoded or cut short."""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, Generic, NoReturn, TypeVar

from escale_core._engine.limits import MAX_DEPTH, MAX_EVENT_BYTES, check_limits
from escale_core._errors import MalformedError, phrase
from escale_core._records.codec import show

_T = TypeVar("_T")
_SHORT_LINE = 120
_BLANK = re.compile(r"[ \t\r\n]*")
# What the parser may be looking at when the text stops inside a word, a number or an escape.
_STUMP = re.compile(
    r"|t|tr|tru|f|fa|fal|fals|n|nu|nul|-|\.|[eE][+-]?|(\\?u[0-9a-fA-F]{0,4}){1,2}\\?"
)


def _no_twin_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) != len(pairs):
        keys = sorted(key for key, _ in pairs)
        twin = next(a for a, b in pairwise(keys) if a == b)
        raise MalformedError(phrase("the key {value} appears twice", value=show(twin)))
    return data


def _no_constant(word: str) -> NoReturn:
    raise MalformedError(phrase("{word} is not a JSON value", word=word))


_DECODER = json.JSONDecoder(object_pairs_hook=_no_twin_keys, parse_constant=_no_constant)


class Scanner(Generic[_T]):
    """Yields what `make` makes of each JSON value of a record in turn.

    Attributes:
        torn: Whether the text ended inside an event, which was left out.
    """

    def __init__(self, data: str | bytes, make: Callable[[Any], _T]) -> None:
        self._make = make
        self.torn = False
        self._start = 0
        self._bad_bytes: str | None = None  # The text stops where they begin.
        self._cut_character = False
        text = data if isinstance(data, str) else self._decode(data)
        # A power cut can leave zeros in place of a file's last block.
        self._text = text.removeprefix("\ufeff").rstrip("\0")

    @property
    def line(self) -> int:
        """The first line of the value being read."""
        return self._text.count("\n", 0, self._start) + 1

    def mentions(self, word: str) -> bool:
        """Whether a word comes early enough in the text to be in its first event."""
        return word in self._text[: self._start + MAX_EVENT_BYTES]

    def __iter__(self) -> Iterator[_T]:
        text = self._text
        seen: dict[str, _T] = {}
        at = self._skip(0)
        in_array = text.startswith("[", at)
        if in_array:
            at = self._skip(at + 1)
        while at < len(text):
            # Most lines of a record repeat an earlier one, and need no second reading.
            line = text[at : text.find("\n", at, at + _SHORT_LINE) + 1]
            if line in seen:
                yield seen[line]
                at = self._skip(at + len(line))
                continue
            if in_array and text[at] == "]":
                if self._skip(at + 1) < len(text):
                    raise MalformedError(phrase("there is more text after the list of events"))
                break
            try:
                value, end = _DECODER.raw_decode(text, at)
            except (ValueError, RecursionError) as error:
                self._refuse_unless_torn(error)
                return
            if end - at > 2 * MAX_DEPTH:  # Anything shorter is within both limits.
                check_limits(text[at:end])
            made = self._make(value)
            yield made
            if not in_array and line.rstrip(" \t\r\n") == text[at:end]:
                seen[line] = made
            at = self._skip(end)
            if in_array and at < len(text) and text[at] != "]":
                if text[at] != ",":
                    raise MalformedError(phrase("a comma is missing before this event"))
                at = self._skip(at + 1)
        if self._bad_bytes:
            raise MalformedError(self._bad_bytes)
        self.torn = self._cut_character

    def _skip(self, at: int) -> int:
        blank = _BLANK.match(self._text, at)
        assert blank is not None
        self._start = blank.end()
        return self._start

    def _decode(self, data: bytes) -> str:
        encoding = json.detect_encoding(data)
        decoder = codecs.getincrementaldecoder(encoding)()
        try:
            text = decoder.decode(data)
        except UnicodeDecodeError as error:
            self._bad_bytes = phrase(
                "the byte {byte} is not {encoding}: save the file as UTF-8",
                byte=f"0x{error.object[error.start]:02X}",
                encoding=error.encoding[:6].upper(),
            )
            return error.object[: error.start].decode(encoding)
        self._cut_character = bool(decoder.getstate()[0])
        return text

    def _refuse_unless_torn(self, error: Exception) -> None:
        if isinstance(error, MalformedError):
            raise error
        rest = self._text[self._start :].rstrip()
        if not rest.startswith("{") or "\0" in rest[:4]:
            raise MalformedError(phrase("it is not JSON text"))
        try:
            _DECODER.raw_decode(rest)  # Again, without the line end that an editor may have added.
        except json.JSONDecodeError as fault:
            open_string = fault.msg.startswith("Unterminated string")
            at_the_end = open_string or _STUMP.fullmatch(rest, fault.pos) is not None
            check_limits(rest if at_the_end else rest[: fault.pos])
            if at_the_end and self._bad_bytes:
                raise MalformedError(self._bad_bytes) from None
            # A cut line in mid-file can swallow the next as a value: that is damage, not a tear.
            if at_the_end and "\n{" not in rest:
                self.torn = True
                return
            found = show(rest[fault.pos :].partition("\n")[0][:20])
            problem = fault.msg.removesuffix(" at").removesuffix(" starting").lower()
            raise MalformedError(
                phrase("this is not valid JSON: {problem} at {found}", problem=problem, found=found)
            ) from None
        except (ValueError, RecursionError):
            check_limits(rest.partition("\n{")[0])
        raise MalformedError(phrase("this event holds a number too long to read"))
