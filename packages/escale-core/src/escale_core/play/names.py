"""The names that people may sit down under, at any front-end."""

import re
import unicodedata

import escale_core as core
from escale_core._errors import phrase

# Letters and marks that draw nothing, though Unicode does not class them as formatting.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# Cyrillic and Greek letters, and the Latin ones that they cannot be told from.
_LATIN = str.maketrans(
    "АВЕЅІЈКМНОРСТУХаеѕіјорсухһԁԛԝӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧονıɑɡ",
    "ABESIJKMHOPCTYXaesijopcyxhdqwlABEZHIKMNOPTYXoviag",
)
_STROKES = str.maketrans("I1|0", "lllO")


def checked(name: str) -> str:
    """The name as it is seated. Any script and any emoji will do, but something must show."""
    core.Board.new([name := name.strip(), "-" * (1 + (name == "-"))])
    if all(unicodedata.category(char).startswith("M") for char in _visible(name)):
        raise core.SetupError(phrase("a name must have something in it that can be seen"))
    return name


def look_alike(one: str, other: str) -> bool:
    """Whether two names differ only in case, in what does not show, or in twin letters."""
    a, b = _visible(one), _visible(other)
    latin_a, latin_b = a.translate(_LATIN), b.translate(_LATIN)
    return (
        a.casefold() == b.casefold()
        or latin_a.casefold() == latin_b.casefold()
        or latin_a.translate(_STROKES) == latin_b.translate(_STROKES)
    )


def _visible(name: str) -> str:
    chars = _BLANKS.sub("", unicodedata.normalize("NFKD", name))
    return "".join(c for c in chars if not c.isspace() and unicodedata.category(c) != "Cf")
