"""The file of the days' games that were used up in a way that leaves no record."""

import escale_core as core
from escale_core.play.solo.day_tries import DayKey
from escale_tk.model.shared_file import SharedFile

_FORMAT = 1


def used_days() -> set[DayKey]:
    """Those that can be read."""
    match _file().read():
        case {"used": list(entries)}:
            pairs = (entry for entry in entries if isinstance(entry, list) and len(entry) == 2)
            return {(day, who) for day, who in pairs if type(day) is type(who) is str}
    return set()


def use_up(key: DayKey) -> None:
    """Note that no try of this player's at this date counts. Raises `SaveError`."""
    with (file := _file()).locked():
        file.write({"format": _FORMAT, "used": sorted(used_days() | {key})}, indent=None)


def _file() -> SharedFile:
    """It is among the records, so that a copy of their folder gives the same scores."""
    return SharedFile(core.games_folder() / "used-days.json")
