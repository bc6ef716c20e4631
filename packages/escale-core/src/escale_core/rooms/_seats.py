"""Who plays each seat of a room, and the work that its bots are given."""

from collections.abc import Sequence

import attrs

from escale_core._engine.actions import Action
from escale_core._engine.events import Event
from escale_core._engine.game import Game
from escale_core._engine.position import Position
from escale_core._engine.state import Phase
from escale_core._errors import BotError, SetupError, phrase
from escale_core._hosting.bot import Bot
from escale_core._hosting.host import Host, find_bot
from escale_core._hosting.outside import ProgramBot
from escale_core._hosting.seated_bot import SeatedBot
from escale_core._hosting.seating import SeatSpec, is_person, label, noted


def noted_seats(game: Game, host: Host) -> list[str]:
    """The seats that a game's `meta` names, if each is a person's or an installed bot's."""
    seats = host.recorded_seats(game)
    if None in seats:
        name = game.board.players[seats.index(None)]
        raise SetupError(phrase("the game names no person or installed bot for {name}", name=name))
    return [seat for seat in seats if seat is not None]


@attrs.define(eq=False)
class Occupant:
    """Who has a seat now. A person has no `kind`; a bot is made by its first job."""

    label: str
    noted: str
    kind: type[Bot] | None
    bot: SeatedBot | None = None
    heard: int = 0
    job: "BotJob | None" = None  # The one that is out.
    answer: tuple[Action, int] | None = None  # With the step at which it was chosen.
    failure: BotError | None = None

    @classmethod
    def of(cls, spec: SeatSpec, host: Host) -> "Occupant":
        return cls(label(spec), noted(spec), None if is_person(spec) else find_bot(spec, host))

    def stop_program(self) -> None:
        """Stop a bot that is a program. If it is needed again, a new one hears the whole game."""
        if self.kind is not None and issubclass(self.kind, ProgramBot):
            bot, self.bot, self.heard, self.job = self.bot, None, 0, None
            if bot is not None:
                bot.close()


class Seats:
    """Who held each seat first, and who plays it now."""

    def __init__(self, specs: Sequence[SeatSpec], host: Host) -> None:
        self.holders = [Occupant.of(spec, host) for spec in specs]
        self.players = list(self.holders)
        self._count()

    def seat(self, seat: int, player: Occupant) -> None:
        """Change who plays a seat."""
        self.players[seat] = player
        self._count()

    def _count(self) -> None:
        self.labels = tuple(player.label for player in self.players)
        self.people = tuple(n for n, player in enumerate(self.players) if player.kind is None)

    def people_awaited(self, game: Game) -> list[int]:
        """The people who may act now."""
        return [seat for seat in game.waiting_for if seat in self.people]

    def bot_awaited(self, game: Game) -> int | None:
        """The bot to ask next. Bots answer after the people, and a person rolls a real die."""
        real_die = game.phase is Phase.ROLL and game.seed is None
        return None if real_die or self.people_awaited(game) else next(iter(game.waiting_for), None)

    def jobs(self, game: Game, shown: bool) -> list["BotJob"]:
        """Hand out the jobs that are due. `shown` says whether the last action has been."""
        if game.winner is not None:  # Bots hear the end too.
            seats = [s for s, p in enumerate(self.players) if p.kind and p.heard < game.step]
        else:
            seats = [] if (awaited := self.bot_awaited(game)) is None or not shown else [awaited]
        jobs = []
        for seat in seats:
            if (player := self.players[seat]).job is None and player.failure is None:
                player.job = BotJob(player, seat, game)
                jobs.append(player.job)
        return jobs

    def stop_programs(self) -> None:
        """Stop the bots that are programs."""
        for player in self.holders + self.players:
            player.stop_program()


class BotJob:
    """A bot's turn to catch up and choose. Call `run` in any thread, then `Room.finish`.

    It shares nothing with the room while it runs, so the room can go on meanwhile.

    Attributes:
        seat: The bot's seat.
    """

    def __init__(self, player: Occupant, seat: int, game: Game) -> None:
        self.seat = seat
        self._player = player
        self._events: Sequence[Event] = game.events_for(seat, player.heard)
        self._position: Position = game.position
        self._seed = game.seed
        self._result: Action | BotError | None = None
        self._done = False

    def run(self) -> None:
        """Let the bot think. If it fails, the room is told by `finish`: nothing is raised here."""
        player, position = self._player, self._position
        assert player.kind is not None
        if self._done:
            return
        try:
            bot = player.bot or SeatedBot(player.kind, position.board, self.seat, self._seed)
            if player.job is self:
                player.bot = bot
            for event in self._events:
                bot.observe(event)
            if self.seat in position.waiting_for:
                self._result = bot.choose(position)
        except BotError as error:
            self._result = error
        self._done = True

    def _hand_in(self) -> None:
        """Leave the result with the seat's player. A job that never ran will be given again."""
        player = self._player
        if player.job is not self:
            return
        player.job = None
        if self._done:
            player.heard = self._position.step
        if isinstance(self._result, BotError):
            player.failure = self._result
        elif self._result is not None:
            player.answer = self._result, self._position.step
