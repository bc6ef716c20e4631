"""Rows as CSV that a spreadsheet opens as it should."""

import csv
import io
import re
from collections.abc import Iterable

from escale_core import Review

# Where a formula could begin, also for a spreadsheet that splits cells at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-+=@－＋＝＠])")
_NOT_A_WORD = re.compile(r"[\W\d]*\d[\W\d]*([eE][-+]?\d+)?|true|false|vrai|faux", re.IGNORECASE)
_USERS_TEXT = "game", "name", "owner_name", "challenger_name"


def heading(semicolons: bool) -> bytes:
    """The start of the file. Without its byte order mark, Excel would misread accents."""
    return f"{(';' if semicolons else ',').join(Review.COLUMNS)}\r\n".encode("utf-8-sig")


def lines(rows: Iterable[dict[str, object]], semicolons: bool) -> bytes:
    """A line for each row. With `semicolons`, numbers have a decimal comma."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if semicolons else ",", quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(_cell(column, value, semicolons) for column, value in row.items())
    return text.getvalue().encode(errors="replace")


def _cell(column: str, value: object, semicolons: bool) -> object:
    if column in _USERS_TEXT and isinstance(value, str):
        # An apostrophe keeps it from being taken for a formula, a number or a date.
        return f"'{value}" if _NOT_A_WORD.fullmatch(value) else _FORMULA.sub(r"\1'", value)
    return str(value).replace(".", ",") if semicolons and isinstance(value, float) else value
