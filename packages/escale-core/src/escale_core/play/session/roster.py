"""Who sits at a table and how it is set up, as its journal tells."""

from collections.abc import Callable

import attrs

import escale_core as core
from escale_core.display import FACES
from escale_core.play import head_starts, later
from escale_core.play.names import checked
from escale_core.play.session.messages import Json, Member, NewTable, check_keys, not_one_of, read
from escale_core.play.session.refusals import Refusal
from escale_core.play.settings import STARTS
from escale_core.play.setup import HUMAN, new_game, next_first, unused, with_bot_names

_PERSON = "name", "face", "token", "key", "salt", "aid", "head_start"
_DICE: int | core.Dice = core.Dice.FRESH  # Only the tests put a seed here.


@attrs.frozen
class Seat:
    """`kind` is `"human"` or a bot's name.

    Attributes:
        name: A person keeps theirs while the seat is offered to someone else.
        token: The hash of the token that holds it.
        key: The hash of the key with which it was taken, and `salt` makes the token from that key.
        named: Whether a site has seated them, and `id` is what it knows them by.
        aid: Whether they have asked for the beginner's aid.
        head_start: The one that they have asked for. The table's own, if it has any, come first.
        agreed: Whether that was changed at the last podium.
        run: Their wins in a row with this head start, or their losses as a negative.
    """

    kind: str
    name: str | None = None
    face: str | None = None
    token: str | None = None
    key: str | None = None
    salt: str = ""
    named: bool = False
    id: str | None = None
    aid: bool = False
    head_start: int = 0
    agreed: bool = False
    run: int = 0

    @property
    def open(self) -> bool:
        """Whether the next to join may take it."""
        return self.kind == HUMAN and self.token is None


class Roster:
    """The fold of a table's journal. Every server that reads the same notes has the same roster.

    Attributes:
        notes: How many notes it has taken in, the room's own included.
        changes: How many of those were its own.
        setup: The first note, which made the table.
        makers: The seats of whoever made the table.
        resting: The seats whose people have asked for a bot themselves.
        arrived: The named seats whose people have been here.
        resigned: The seats that have, in order.
        recaps: How many recaps the owner has run.
        recapping: Whether the game is paused only for the last of those.
        next_table: The code of the rematch.
    """

    def __init__(self) -> None:
        self.notes = self.changes = 0
        self.setup: Json = {}
        self.seats: list[Seat] = []
        self.makers: set[int] = set()
        self.resting: set[int] = set()
        self.arrived: set[int] = set()
        self.resigned: list[int] = []
        self.paused = self.recapping = self.closed = False
        self.recaps = 0
        self.next_table: str | None = None

    @property
    def full(self) -> bool:
        """Whether every seat has been filled. Then the game starts, and nobody can leave."""
        return all(seat.name or seat.kind != HUMAN for seat in self.seats)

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
                person = {key: note[key] for key in _PERSON if key in note}
                if self.full:  # The game has begun, with the head start that this seat had.
                    person["head_start"] = self.seats[note["seat"]].head_start
                self.seats[note["seat"]] = Seat(HUMAN, **person)
            case "made":
                self.makers = set(note["seats"])
            case "left" | "opened":
                seat = self.seats[at := note["seat"]]
                kept = Seat(HUMAN, seat.name, seat.face, head_start=seat.head_start)
                self.seats[at] = kept if note["type"] == "opened" else Seat(HUMAN)
                self.makers.discard(at)
                self.resting.discard(at)
            case "resting":
                self.resting.add(note["seat"])
            case "give_back":  # The room's own note.
                self.resting.discard(note["seat"])
            case "arrived":
                self.arrived.update(note["seats"])
            case "resigned":
                self.resigned.append(note["seat"])
            case "filled":
                self.seats = [Seat(note["bot"]) if seat.open else seat for seat in self.seats]
            case "paused" | "resumed":
                self.paused, self.recapping = note["type"] == "paused", False
            case "recap":
                self.paused, self.recapping, self.recaps = True, True, self.recaps + 1
            case "closed":
                self.closed = True
            case "rematch":
                self.next_table = note["table"]
            case _:
                return
        self.changes += 1

    @property
    def conceded(self) -> bool:
        """Whether all but one have resigned, which ends the game."""
        return bool(self.resigned) and len(self.resigned) >= len(self.seats) - 1

    def is_expected(self, seat: int) -> bool:
        """Whether a site has seated someone there who has yet to come."""
        return self.seats[seat].named and seat not in self.arrived

    def takes_stand_in(self, seat: int) -> bool:
        """Whether a bot may play for this seat's person."""
        return self.setup.get("stand_ins", True) and not self.is_expected(seat)

    @property
    def head_start(self) -> list[int]:
        """By seat."""
        most = self.setup["options"]["discs"] - 1
        return self.setup.get("head_start") or [min(seat.head_start, most) for seat in self.seats]

    def new_game(self) -> core.Game:
        """The game for these seats, with fresh dice."""
        return _game([name or "" for name in self.names], self.setup, self.head_start)

    def advised(self, winner: int | None) -> list[int] | None:
        """Once the game is won, the head starts to offer for the next. A bot is offered none."""
        if winner is None:
            return None
        discs, standings = (
            self.setup["options"]["discs"],
            zip(self.seats, self.head_start, strict=True),
        )
        return [
            head_starts.advised(given, head_starts.run_after(seat.run, at == winner), discs)
            if seat.kind == HUMAN
            else given
            for at, (seat, given) in enumerate(standings)
        ]

    def rematch(self, winner: int | None, head_start: list[int] | None = None) -> Json:
        """The note that makes the next table: the same people and tokens, and the next to start."""
        options, before = self.setup["options"], self.head_start
        options = options | {"first": next_first(options["first"], len(self.seats))}
        given, seats = before if head_start is None else head_start, []
        _game([seat.kind for seat in self.seats], self.setup, given)  # It refuses a bad one.
        for at, seat in enumerate(self.seats):
            agreed = given[at] != before[at]
            run = 0 if agreed else head_starts.run_after(seat.run, at == winner)
            seat = attrs.evolve(seat, head_start=given[at], agreed=agreed, run=run)
            seats.append(Seat(HUMAN) if seat.open else seat)
        fixed = given if self.setup.get("head_start") else None
        changes = {"seats": list(map(attrs.asdict, seats)), "options": options, "head_start": fixed}
        return self.setup | changes


def _game(names: list[str], setup: Json, head_start: list[int] | None) -> core.Game:
    options = dict(setup["options"])
    first, quick = options.pop("first"), setup.get("start") == "quick"
    board = core.Board.new(names, **options)
    given = core.Position.opening(board, head_start=head_start).centre
    return new_game(board, _DICE, first=first, quick=quick, head_start=given)


def check_bot(name: object, host: core.Host) -> str:
    """The name of an installed bot. Whatever the host allows, it is never a file or a program."""
    if not isinstance(name, str) or name not in host.bots:
        raise Refusal("bad_message", later("the bots are {names}"), names=", ".join(host.bots))
    return name


def _member(given: Json, others: list[Json], token: str) -> Json:
    check_keys(given, Member)
    member, faces = read(given, Member), [other.get("face") for other in others]
    if member.id is not None and member.id in (other.get("id") for other in others):
        raise Refusal("bad_message", later('two seats have the same "id"'))
    if member.face is not None and member.face not in FACES:
        raise not_one_of("face", FACES)
    return {
        "kind": HUMAN,
        "name": unused(checked(member.name), (other.get("name") for other in others)),
        "face": member.face or next((face for face in FACES if face not in faces), FACES[0]),
        "token": token,
        "named": True,
        "id": member.id,
    }


def creation(
    request: Json, owner: str, host: core.Host, token_at: Callable[[int], str] | None = None
) -> Json:
    """The first note of a table, from a client's request, which is checked.

    Only a site may name a seat: `token_at` then gives the hash of that seat's token.
    """
    if "seed" in request:
        raise Refusal("bad_message", later("no client chooses the seed"))
    check_keys(request, NewTable)
    asked = read(request, NewTable)
    seats: list[Json] = []
    for at, seat in enumerate(asked.seats):
        if not isinstance(seat, dict):
            seats.append({"kind": seat if seat == HUMAN else check_bot(seat, host)})
        elif token_at is None:
            raise Refusal("bad_key")
        else:
            seats.append(_member(seat, seats, token_at(at)))
    kinds = [seat["kind"] for seat in seats]
    options = {key: getattr(asked, key) for key in ("first", "gap", "discs", "penalty")}
    if asked.start not in STARTS:
        raise not_one_of("start", STARTS)
    trial = _game(kinds, {"options": options, "start": asked.start}, asked.head_start)
    return {
        "type": "created",
        "seats": seats,
        "stand_ins": asked.stand_ins,
        "turn_seconds": asked.turn_seconds,
        "options": options | {"gap": trial.board.rules.gap, "first": trial.mover},
        "start": asked.start,
        "head_start": asked.head_start,
        "countdown": asked.countdown,
        "pace": asked.pace,
        "owner": owner,
    }
