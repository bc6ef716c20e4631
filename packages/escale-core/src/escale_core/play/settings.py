"""The settings, and how they are read and merged."""

from itertools import count
from typing import Any

import attrs
import cattrs
from attrs.validators import in_, optional

import escale_core as core
from escale_core.display import FACES, LANGUAGES, Language
from escale_core.play import head_starts
from escale_core.play.setup import names_problem, plain, unused

FORMAT = 1
SPEEDS = {"slow": 0.65, "normal": 1.0, "fast": 2.0}
UNTIMED = 0
STARTS = "usual", "quick"


@attrs.frozen
class TableChoice:
    """Who sits where, as a `Room` takes it, and the table options."""

    seats: tuple[str, ...] = ("human", "easy", "medium")
    gap: int | None = None
    discs: int = 3
    penalty: core.Penalty = "lose_turn"
    start: str = attrs.field(default="usual", validator=in_(STARTS))

    def board(self, names: list[str]) -> core.Board:
        """Raises `SetupError` if the engine would refuse this table."""
        return core.Board.new(names, gap=self.gap, discs=self.discs, penalty=self.penalty)

    def problem(self, names: list[str], say: Language) -> str:
        """Why no game can start at this table, or `""`."""
        if len(names) < 2:
            return say("It takes two to play.")
        try:
            self.board(names)
        except core.SetupError:
            return say("That ring is too small: add spaces, or play with fewer discs.")
        return names_problem(names, say)


@attrs.frozen
class Player:
    """A person who is remembered.

    Attributes:
        aid: The beginner's aid, for their own discs.
        id: What records know them by. It comes from their first name, and never changes.
        head_start: Their discs that start at home, except on the ladder and in the day's game.
    """

    name: str = attrs.field()
    face: str = attrs.field(default=FACES[0], validator=in_(FACES))
    aid: bool = False
    id: str = attrs.Factory(lambda self: plain(self.name), takes_self=True)
    head_start: int = attrs.field(default=0, validator=in_(range(head_starts.MOST + 1)))

    @name.validator
    def _check_name(self, _: object, name: str) -> None:
        core.Board.new([name, "-"])


@attrs.frozen
class Settings:
    """What the player has chosen. The manual describes each."""

    language: str | None = attrs.field(default=None, validator=optional(in_(tuple(LANGUAGES))))
    speed: str = attrs.field(default="normal", validator=in_(tuple(SPEEDS)))
    countdown: int = attrs.field(default=2, validator=in_(range(61)))
    reduced_motion: bool = False
    fading_colours: bool = False
    table: TableChoice = TableChoice()
    volume: int = attrs.field(default=70, validator=in_(range(101)))
    muted: bool = False
    window_width: int = attrs.field(default=0, validator=in_(range(2**15)))  # 0 is the usual size.
    window_height: int = attrs.field(default=0, validator=in_(range(2**15)))
    full_screen: bool = False
    taught: bool = False  # Whether the tutorial has been played to its end.
    players: tuple[Player, ...] = ()
    player: str = ""  # The id of the one who plays alone. It is empty until someone has.


def merged(base: Settings, ours: Settings, theirs: Settings) -> Settings:
    """`theirs`, with the changes that led from `base` to `ours`. No player of either is lost."""
    before, after = (attrs.asdict(settings, recurse=False) for settings in (base, ours))
    changes = {key: value for key, value in after.items() if value != before[key]}
    known, kept = {p.id: p for p in base.players}, {p.id for p in ours.players}
    players = {p.id: p for p in theirs.players if p.id in kept or p.id not in known}
    for player in ours.players:
        old, other = known.get(player.id), players.get(player.id)
        if player == old:
            continue
        name, key = player.name, player.id
        if old is None and other is not None and plain(other.name) != plain(name):
            key = next(k for n in count(2) if (k := f"{player.id} {n}") not in {*players, *kept})
        name = unused(name, (p.name for p in players.values() if p.id != key))
        players[key] = attrs.evolve(player, name=name, id=key)
    changes["players"] = tuple(players.values())
    return attrs.evolve(theirs, **changes)


def _exactly(value: Any, kind: type) -> Any:
    """Refuse a value of another type. By default cattrs converts it, and reads "no" as true."""
    if type(value) is not kind:
        raise TypeError(f"{kind.__name__} is needed")
    return value


def _table(data: Any, _: type) -> TableChoice:
    _exactly(_exactly(data, dict).get("seats", []), list)
    choice = _CONVERTER.structure_attrs_fromdict(data, TableChoice)
    choice.board(Language("en").name_seats(choice.seats))
    return choice


_CONVERTER = cattrs.Converter(detailed_validation=False)
for _kind in (bool, int, str):
    _CONVERTER.register_structure_hook(_kind, _exactly)
# The board checks it. By itself, cattrs refuses a penalty with an error of no particular kind.
_CONVERTER.register_structure_hook_func(lambda kind: kind == core.Penalty, lambda value, _: value)
_CONVERTER.register_structure_hook(TableChoice, _table)


def parse(data: dict[str, Any]) -> tuple[Settings, bool]:
    """The settings in the document, and whether any value had to be left out."""
    good = data | {"format": FORMAT}
    if isinstance(data.get("table"), dict):
        good["table"] = _good_values(data["table"], TableChoice)
    if "players" in data:
        good["players"] = _good_players(data["players"])
    good = _good_values(good, Settings)
    return _CONVERTER.structure(good, Settings), good != data


def _good_players(data: Any) -> list[dict[str, Any]]:
    """The entries that have a good name of their own, less any other value that is refused."""
    good: list[dict[str, Any]] = []
    names, ids = set[str](), {""}
    for entry in data if isinstance(data, list) else []:
        values = _good_values(entry, Player) if isinstance(entry, dict) else {}
        if "name" in values:
            player = _CONVERTER.structure(values, Player)
            if plain(player.name) not in names and player.id not in ids:
                good.append(values)
                names.add(plain(player.name))
                ids.add(player.id)
    return good


def _good_values(data: dict[str, Any], kind: type) -> dict[str, Any]:
    """The items of `data` from which a `kind` can be made."""

    def accepted(values: dict[str, Any]) -> bool:
        try:
            _CONVERTER.structure(values, kind)
        except (ValueError, TypeError, KeyError, cattrs.BaseValidationError):
            return False
        return True

    if accepted(data):
        return data
    good: dict[str, Any] = {}
    # Twice, since a small ring is accepted only after its number of discs.
    for key in [*data, *data]:
        if accepted(good | {key: data[key]}):
            good[key] = data[key]
    return good
