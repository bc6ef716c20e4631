"""Who sits at a table and how it is set up, as its journal tells."""

import attrs

import escale_core as core
from escale_core.play import later
from escale_core.play.session.messages import Json, NewTable, check_keys, read
from escale_core.play.session.refusals import Refusal
from escale_core.play.setup import HUMAN, next_first, with_bot_names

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
        return with_bot_names([seat.kind for seat in self.seats], [s.name for s in self.seats])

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
        options = options | {"first": next_first(options["first"], len(self.seats))}
        return self.setup | {"seats": list(map(attrs.asdict, self.seats)), "options": options}


def check_bot(name: object, host: core.Host) -> str:
    """The name of an installed bot. Whatever the host allows, it is never a file or a program."""
    if not isinstance(name, str) or name not in host.bots:
        raise Refusal("bad_message", later("the bots are {names}"), names=", ".join(host.bots))
    return name


def creation(request: Json, owner: str, host: core.Host) -> Json:
    """The first note of a table, from a client's request, which is checked."""
    if "seed" in request:
        raise Refusal("bad_message", later("no client chooses the seed"))
    check_keys(request, NewTable)
    asked = read(request, NewTable)
    kinds = [kind if kind == HUMAN else check_bot(kind, host) for kind in asked.seats]
    options = {key: getattr(asked, key) for key in ("first", "gap", "discs", "penalty")}
    rules = core.Game.new(kinds, **options).board.rules
    return {
        "type": "created",
        "seats": [{"kind": kind} for kind in kinds],
        "options": options | {"gap": rules.gap},
        "countdown": asked.countdown,
        "pace": asked.pace,
        "owner": owner,
    }
