"""What a tournament or a comparison will play, in a form that can be sent to a worker."""

import contextlib
import math
import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from hashlib import blake2b
from itertools import permutations
from pathlib import Path
from typing import Any

import attrs

from escale_core._engine.board import Rules
from escale_core._engine.dice import SEED_BITS
from escale_core._engine.game import Game
from escale_core._engine.ranges import whole
from escale_core._errors import SetupError, quote
from escale_core._hosting.bot import Bot
from escale_core._hosting.host import Host, check_allowed, find_bot
from escale_core._hosting.outside import ProgramBot, names_a_file, names_a_program
from escale_core._hosting.parameters import made_from, with_parameters, without_parameters
from escale_core._hosting.seating import SeatSpec, default_names, is_person, label, noted

_MAX_GAMES = 10**12  # Over a century of play on one core.


@attrs.frozen
class Entrant:
    """A bot that takes part. `source` is a name where its class could not be pickled."""

    label: str
    noted: str
    source: SeatSpec
    parameters: Mapping[str, Any] = attrs.field(factory=dict)

    @classmethod
    def of(cls, bot: SeatSpec, host: Host, *, load_files: bool) -> "Entrant":
        """Check a bot. Without `load_files`, a bot's file is left for the workers to import."""
        if is_person(bot):
            raise SetupError("only bots can play here, not a person")
        if isinstance(bot, str):
            check_allowed(host, bot)
            if not names_a_program(bot) and names_a_file(without_parameters(bot)):
                if not load_files:
                    return cls(bot, noted(bot), bot)
                host.bot(bot)
                file, dot_py, _ = without_parameters(bot).rpartition(".py:")
                whole_path = Path(f"{file}.py").absolute()  # A worker may be in another folder.
                return cls(bot, noted(bot), f"{whole_path}:{bot.removeprefix(file + dot_py)}")
        found = find_bot(bot, host)
        if issubclass(found, ProgramBot):
            return cls(label(bot), noted(bot), found._seat)
        kind, parameters = made_from(found)
        # A class made inside a plugin's hook cannot be pickled, so the worker looks up its name.
        if isinstance(bot, str) and not _picklable(kind) and without_parameters(bot) in Host().bots:
            return cls(bot, noted(bot), bot)
        return cls(label(bot), noted(bot), kind, parameters)


def _picklable(bot: type[Bot]) -> bool:
    try:
        pickle.dumps(bot)
    except (pickle.PicklingError, AttributeError):
        return False
    return True


@attrs.frozen
class Fixture:
    """One game to play. `entrants` has, for each seat, a place in the plan's entrants."""

    number: int
    seed: int
    entrants: tuple[int, ...]


@attrs.frozen
class Plan:
    """What stays the same from game to game. A time that is `None` is left at its default."""

    entrants: tuple[Entrant, ...]
    rules: Rules
    max_turns: int
    move_time: float | None
    keep_records: bool
    program_time: float | None

    def labels(self, fixture: Fixture) -> tuple[str, ...]:
        """A game's bots, by seat."""
        return tuple(self.entrants[entrant].label for entrant in fixture.entrants)

    def new_game(self, fixture: Fixture) -> Game:
        """A game as `Table.new` would start it."""
        labels = self.labels(fixture)
        seats = [self.entrants[entrant].noted for entrant in fixture.entrants]
        options = attrs.asdict(self.rules)
        return Game.new(default_names(labels), seed=fixture.seed, meta={"seats": seats}, **options)

    @contextlib.contextmanager
    def bots(self, loading: Callable[[int], object] | None = None) -> Iterator[list[type[Bot]]]:
        """Load the entrants. Those that are programs run until the block ends."""
        host = cache(partial(Host, paths=True))  # The caller's host has allowed each entrant.
        kinds: list[type[Bot]] = []
        spares: list[list[Any]] = []
        for place, entrant in enumerate(self.entrants):
            if loading is not None:
                loading(place)
            source = entrant.source
            kind = host().bot(source) if isinstance(source, str) else source
            if issubclass(kind, ProgramBot):
                spares.append([])
                kept = {"_spare": spares[-1], "_seconds": self.program_time or kind._seconds}
                kind = type(kind.__name__, (kind,), kept)
            kinds.append(with_parameters(kind, entrant.parameters))
        try:
            yield kinds
        finally:
            for spare in spares:
                while spare:
                    spare.pop().close()


def make_plan(
    bots: Sequence[SeatSpec],
    host: Host,
    rules: Rules,
    max_turns: int,
    move_time: float | None,
    *,
    patience: float | None,
    load_files: bool,
    keep_records: bool = False,
) -> Plan:
    """Check the bots and the limits."""
    max_turns, move_time = check_count(max_turns, "max_turns"), _check_move_time(move_time)
    entrants = tuple(Entrant.of(bot, host, load_files=load_files) for bot in bots)
    patience = _check_move_time(patience)
    return Plan(entrants, rules, max_turns, move_time or patience, keep_records, move_time)


def seed_of_game(number: int, seed: int) -> int:
    """The seed of one game, or of one pair of games."""
    digest = blake2b(b"game %d of %d" % (number, seed), digest_size=8).digest()
    return int.from_bytes(digest, "big") >> (64 - SEED_BITS)


@cache
def orders(players: int) -> tuple[tuple[int, ...], ...]:
    """Every order of seating. Each circle of neighbours comes with all its rotations together.

    So in any number of games, each bot has each seat about as often.
    """
    circles = [(0, *others) for others in permutations(range(1, players))]
    return tuple(circle[first:] + circle[:first] for circle in circles for first in range(players))


def check_count(value: int, name: str) -> int:
    """A whole number from 1."""
    count = whole(value, name)
    if count < 1:
        raise SetupError(f"{name} must be at least 1, not {quote(value)}")
    return count


def check_games(value: int) -> int:
    """A number of games, or of pairs."""
    count = check_count(value, "games")
    if count > _MAX_GAMES:
        raise SetupError(f"games must be at most {_MAX_GAMES:,}, not {quote(value)}")
    return count


def _check_move_time(seconds: float | None) -> float | None:
    """A time limit, or `None` for none."""
    if seconds is None:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds > 0:
        raise SetupError(f"the move time must be a number of seconds above 0, not {quote(seconds)}")
    return float(seconds) if seconds < _MAX_GAMES else math.inf
