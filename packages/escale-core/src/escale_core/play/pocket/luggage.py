"""One file that holds all of a pocket game, and how it is put back."""

import json
import re
from typing import Any

import attrs

import escale_core as core
from escale_core._errors import phrase
from escale_core.play.kept_settings import KeptSettings
from escale_core.play.settings import Settings, merged
from escale_core.play.shelf import MemoryShelf
from escale_core.play.solo.levels import Levels, read_levels
from escale_core.play.solo.library import Library, used_days

FORMAT = 1  # Of the browser's storage, and of the file.
_MARK = "escale_pocket"


def check_format(number: object) -> None:
    """Refuse what a later release has written, and so leave it as it is."""
    if type(number) is not int or number > FORMAT:
        raise core.RecordError(phrase("this was saved by a newer Escale: update it first"))


def pack(shelf: MemoryShelf) -> str:
    """The file's text. The summaries are only a cache."""
    values = {key: text for key, text in shelf.values.items() if key != "document/summaries"}
    return json.dumps({_MARK: FORMAT, "values": values}, indent=0)


def unpack(data: bytes) -> MemoryShelf | None:
    """What such a file holds, or `None` if this is some other file."""
    try:
        found: Any = json.loads(data)
    except (ValueError, RecursionError):
        if _MARK.encode() not in data[:40]:
            return None
        found = {_MARK: FORMAT}
    if not isinstance(found, dict) or _MARK not in found:
        return None
    check_format(found[_MARK])
    values = found.get("values")
    if not isinstance(values, dict) or not all(isinstance(text, str) for text in values.values()):
        raise core.RecordError(phrase("this copy is damaged or cut off"))
    return MemoryShelf(values)


def put_back(other: MemoryShelf, library: Library, settings: KeptSettings) -> int:
    """Add another shelf to this one, and lose nothing of either. Returns the games gained."""
    shelf, theirs, gained = library.shelf, KeptSettings(other).now, 0
    assert isinstance(shelf, MemoryShelf)
    ours = shelf.texts
    for name, text in other.texts.items():
        if any(own.startswith(text) for own in ours.values()):
            continue
        record = name if re.fullmatch(r"\w{1,40}", name) else f"{len(ours) + gained}"
        while not text.startswith(shelf.values.get(f"record/{record}", "")):
            record += "x"  # The game has gone another way here.
        for kind in ("record", "time", "journal"):
            shelf.keep(f"{kind}/{record}", other.values.get(f"{kind}/{name}"))
        gained += 1
    # Ours win, unless nothing has been played here yet.
    first, then = (theirs, settings.now) if ours else (settings.now, theirs)
    both = merged(Settings(), then, first)
    settings.change(**attrs.asdict(both, recurse=False))
    levels = Levels(shelf, both.players)
    for player, level in read_levels(other.read("levels"), theirs.players).items():
        levels.remember(player, max(level, levels.of(player)))
    for day in used_days(other.read("used_days")):
        library.use_up(day)
    return gained
