"""The settings, and their file."""

import contextlib
import json
from pathlib import Path
from typing import Any

import attrs
import platformdirs
from attrs.validators import deep_iterable, in_, instance_of, optional

import escale_core as core
from escale_core.display import LANGUAGES, Language

FORMAT = 1
SPEEDS = {"slow": 0.65, "normal": 1.0, "fast": 2.0}
UNTIMED = 0


@attrs.frozen
class TableChoice:
    """Who sits where, as `Table.new` takes it, and the table options."""

    seats: tuple[str, ...] = attrs.field(
        default=("human", "easy", "medium"), validator=deep_iterable(instance_of(str))
    )
    gap: int | None = None
    discs: int = 3
    penalty: core.Penalty = "lose_turn"

    def board(self, names: list[str]) -> core.Board:
        """Raises `SetupError` if the engine would refuse this table."""
        return core.Board.new(names, gap=self.gap, discs=self.discs, penalty=self.penalty)


@attrs.frozen
class Settings:
    language: str | None = attrs.field(default=None, validator=optional(in_(tuple(LANGUAGES))))
    speed: str = attrs.field(default="normal", validator=in_(tuple(SPEEDS)))
    countdown: int = attrs.field(default=5, validator=[instance_of(int), in_(range(61))])
    reduced_motion: bool = attrs.field(default=False, validator=instance_of(bool))
    fading_colours: bool = attrs.field(default=False, validator=instance_of(bool))
    table: TableChoice = TableChoice()


class SettingsFile:
    """Reads the settings once, and writes each change at once.

    Attributes:
        damaged: Whether the file could not be used. It is then kept beside the new one.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or platformdirs.user_config_path("escale-game", False) / "settings.json"
        self.now = Settings()
        self.damaged = False
        try:
            self.now = _parse(json.loads(self.path.read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, TypeError, RecursionError):
            self.damaged = True
            with contextlib.suppress(OSError):
                self.path.replace(self.path.with_suffix(".damaged"))

    def change(self, **changes: Any) -> None:
        """Raises `SaveError` if they cannot be written; they hold for this run all the same."""
        self.now = attrs.evolve(self.now, **changes)
        with contextlib.suppress(OSError):  # The write then fails, and names the cause.
            self.path.parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps({"format": FORMAT} | attrs.asdict(self.now), indent=2)
        core.write_atomically(self.path, text + "\n")


def _parse(data: Any) -> Settings:
    values = _known(Settings, data)
    if data.get("format") != FORMAT:
        raise ValueError("unknown format")
    if "table" in values:
        table = _known(TableChoice, values["table"])
        if not isinstance(table.get("seats"), list):
            raise TypeError("the seats must be a list")
        table["seats"] = tuple(table["seats"])
        choice = values["table"] = TableChoice(**table)
        choice.board(Language("en").name_seats(choice.seats))
    return Settings(**values)


def _known(kind: Any, data: Any) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise TypeError("an object is needed")
    return {key: value for key, value in data.items() if key in attrs.fields_dict(kind)}
