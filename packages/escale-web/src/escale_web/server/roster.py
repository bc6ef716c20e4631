"""Who sits at a table and how it is set up, as its journal tells."""

from collections.abc import Iterable

import attrs

import escale_core as core
from escale_core.display import CHARACTERS
from escale_core.play import later
from escale_web.server.messages import Json, check_keys, check_range, field
from escale_web.server.refusals import Refusal

HUMAN = "human"
_LONGEST_COUNTDOWN, _SLOWEST_PACE, _NAME_LENGTH = 600, 10, 40
_KEYS = "seats", "countdown", "pace", "gap", "discs", "penalty", "first"
_DICE: int | core.Dice = core.Dice.FRESH  # Only the tests put a seed here.


@attrs.frozen
class Seat:
    """`kind` is `"human"` or a bot's name. A person's seat is open until it has a token."""

    kind: str
    name: str | None = None
    face: str | None = None
    token: str | None = None  # Its hash.

    @property
    def open(self) -> bool:
        return self.kind == HUMAN and self.token is None


class Roster:
    """The fold of a table's journal. Every server that reads the same notes has the same roster.

    Attributes:
        notes: How many notes it has taken in, the room's own included.
        changes: How many of those were its own.
        setup: The first note, which made the table.
        recaps: How many recaps the owner has run.
        next_table: The code of the rematch.
    """

    def __init__(self) -> None:
        self.notes = self.changes = 0
        self.setup: Json = {}
        self.seats: list[Seat] = []
        self.paused = False
        self.recaps = 0
        self.next_table: str | None = None

    @property
    def full(self) -> bool:
        """Whether every seat is filled. Then the game starts, and nobody can join or leave."""
        return not any(seat.open for seat in self.seats)

    @property
    def names(self) -> list[str | None]:
        """Each seat's name, or `None` while it is open. Bots take the names that people leave."""
        names = [seat.name for seat in self.seats]
        for number, seat in enumerate(self.seats):
            if seat.kind != HUMAN:
                character = CHARACTERS.get(seat.kind)
                names[number] = unused(character.name if character else seat.kind.title(), names)
        return names

    def apply(self, note: Json) -> None:
        """Take in the journal's next note."""
        self.notes += 1
        match note.get("type"):
            case "created":
                self.setup, self.seats = note, [Seat(**seat) for seat in note["seats"]]
            case "joined":
                self.seats[note["seat"]] = Seat(HUMAN, note["name"], note["face"], note["token"])
            case "left":
                self.seats[note["seat"]] = Seat(HUMAN)
            case "filled":
                self.seats = [Seat(note["bot"]) if seat.open else seat for seat in self.seats]
            case "paused" | "resumed":
                self.paused = note["type"] == "paused"
            case "recap":
                self.paused, self.recaps = True, self.recaps + 1
            case "rematch":
                self.next_table = note["table"]
            case _:
                return
        self.changes += 1

    def new_game(self) -> core.Game:
        """The game for these seats, with fresh dice."""
        names = [name or "" for name in self.names]
        return core.Game.new(names, seed=_DICE, **self.setup["options"])

    def rematch(self) -> Json:
        """The note that makes the next table: the same people and tokens, and the next to start."""
        options = self.setup["options"]
        options = options | {"first": (options["first"] + 1) % len(self.seats)}
        return self.setup | {"seats": list(map(attrs.asdict, self.seats)), "options": options}


def unused(name: str, taken: Iterable[str | None]) -> str:
    """The name, with a number after it if someone has it already."""
    known = {other.casefold() for other in taken if other}
    names = [name, *(f"{name[: _NAME_LENGTH - 2]} {number}" for number in range(2, 6))]
    return next(name for name in names if name.casefold() not in known)


def check_bot(name: object, host: core.Host) -> str:
    """The name of an installed bot. Whatever the host allows, it is never a file or a program."""
    if not isinstance(name, str) or name not in host.bots:
        raise Refusal("bad_message", later("the bots are {names}"), names=", ".join(host.bots))
    return name


def creation(request: Json, owner: str, host: core.Host) -> Json:
    """The first note of a table, from a client's request, which is checked."""
    if "seed" in request:
        raise Refusal("bad_message", later("no client chooses the seed"))
    check_keys(request, _KEYS)
    kinds = [k if k == HUMAN else check_bot(k, host) for k in field(request, "seats", list)]
    options = {
        "first": field(request, "first", int, 0),
        "gap": field(request, "gap", int, None),
        "discs": field(request, "discs", int, 3),
        "penalty": field(request, "penalty", str, "lose_turn"),
    }
    rules = core.Game.new(kinds, **options).board.rules
    return {
        "type": "created",
        "seats": [{"kind": kind} for kind in kinds],
        "options": options | {"gap": rules.gap},
        "countdown": _number(request, "countdown", 2, _LONGEST_COUNTDOWN),
        "pace": _number(request, "pace", 1, _SLOWEST_PACE),
        "owner": owner,
    }


def _number(request: Json, key: str, default: float, most: float) -> float:
    value: float = field(request, key, float, default)
    check_range(key, value, most)
    return value
