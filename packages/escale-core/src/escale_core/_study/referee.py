"""Plays one game between bots, to its end even if one of them fails."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import attrs

from escale_core._engine.events import Event, MoveChallenged, redact
from escale_core._engine.game import Game
from escale_core._engine.log import live_events
from escale_core._errors import BotError
from escale_core._hosting.bot import Bot
from escale_core._hosting.outside import START_UP_SECONDS, ProgramBot, SilenceError
from escale_core._hosting.seated_bot import SeatedBot
from escale_core._records.text import dumps
from escale_core._study.plan import Fixture, Plan
from escale_core._study.slips import find_slips
from escale_core._study.stand_in import furthest, stand_in_action
from escale_core._study.standings import Forfeit, ForfeitKind, Score

_T = TypeVar("_T")
# What a bot is called for, as it ends the sentence "it took too long ...".
TASKS = ("to sit down", "to follow the game", "to choose")
_SITTING, _FOLLOWING, _CHOOSING = range(3)


@attrs.frozen
class Result:
    """How a game went. `winner` is a seat, or `None` at the cap on turns. `scores` are by seat."""

    fixture: Fixture
    winner: int | None
    scores: tuple[Score, ...]
    forfeits: tuple[Forfeit, ...]
    record: str | None


@attrs.frozen
class SoFar:
    """A game that was cut off: each action as its place among the legal ones, and who is out."""

    actions: bytes = b""
    forfeits: tuple[Forfeit, ...] = ()


class Witness:
    """Is told what the referee does, so that another process can step in. This one does nothing."""

    def calling(self, seat: int, task: int, limit: float) -> None:
        """A bot is about to be called. `limit` is in seconds, and 0 is none."""

    def returned(self) -> float:
        """The call is over. Returns the seconds that count against its limit."""
        return 0.0

    def played(self, place: int) -> None:
        """An action has been played: this one among those that were legal."""

    def forfeited(self, forfeit: Forfeit) -> None:
        """A bot is out of the game."""


def replay(plan: Plan, fixture: Fixture, actions: bytes) -> Game:
    """The game after the actions that a witness was told of."""
    game = plan.new_game(fixture)
    for place in actions:
        seat = game.waiting_for[0]
        game.act(seat, game.legal_actions(seat)[place])
    return game


def make_forfeit(
    plan: Plan,
    fixture: Fixture,
    game: Game,
    seat: int,
    kind: ForfeitKind,
    cause: str,
    traceback: str = "",
) -> Forfeit:
    """The note of a bot's failure at this point of the game."""
    labels = plan.labels(fixture)
    return Forfeit(fixture.number, fixture.seed, labels, seat, cause, dumps(game), kind, traceback)


def too_slow(name: str, task: int, limit: float) -> str:
    """The cause of a forfeit on time."""
    return f"the bot {name} took more than {limit:g} s {TASKS[task]}"


class Referee:
    """Plays one game, as a `Table` would until a bot fails.

    That bot is then out, and its seat cannot win. The last bot left wins at once. While two are
    left, a stand-in keeps the seat's discs moving, so that their race is much the same.
    """

    def __init__(
        self,
        plan: Plan,
        kinds: Sequence[type[Bot]],
        fixture: Fixture,
        so_far: SoFar | None = None,
        witness: Witness | None = None,
    ) -> None:
        so_far = so_far or SoFar()
        self._plan, self._fixture, self._witness = plan, fixture, witness or Witness()
        self._game = replay(plan, fixture, so_far.actions)
        self._kinds = [kinds[entrant] for entrant in fixture.entrants]
        # A program keeps its own time, and can be stopped without stopping this process.
        self._limits = [
            0.0 if issubclass(kind, ProgramBot) else plan.move_time or 0.0 for kind in self._kinds
        ]
        self._forfeits = list(so_far.forfeits)
        self._out_at = {forfeit.seat: forfeit.record.count("\n") for forfeit in so_far.forfeits}
        self._left = [seat for seat in self._game.board.seats if seat not in self._out_at]
        self._bots: dict[int, SeatedBot] = {}

    def play(self) -> Result:
        """Play the game out."""
        game = self._game
        try:
            for seat in game.board.seats:
                self._call(seat, _SITTING, self._sit, seat)
            self._tell(game.events)
            while len(self._left) > 1 and game.winner is None and game.turn <= self._plan.max_turns:
                self._step()
        finally:
            for bot in self._bots.values():
                bot.close()
        return self._result()

    def _sit(self, seat: int) -> None:
        self._bots[seat] = SeatedBot(self._kinds[seat], self._game.board, seat, self._game.seed)

    def _step(self) -> None:
        game = self._game
        seat = game.waiting_for[0]
        actions = game.legal_actions(seat)
        place: int | None = 0
        if len(actions) > 1 and seat in self._left:
            place = self._call(seat, _CHOOSING, self._bots[seat].pick, game.position)
        elif len(actions) > 1:
            place = actions.index(stand_in_action(game.position))
        if place is not None:
            news = game.act(seat, actions[place])
            self._witness.played(place)
            self._tell(news)

    def _tell(self, news: Sequence[Event]) -> None:
        for seat, bot in self._bots.items():
            if bot.observes:
                for event in news:
                    self._call(seat, _FOLLOWING, bot.observe, redact(event, seat))

    def _call(self, seat: int, task: int, method: Callable[[Any], _T], argument: Any) -> _T | None:
        """What a bot returns, or `None` if it is out of the game, or is the last one left."""
        if self._forfeits and (seat not in self._left or len(self._left) == 1):
            return None
        limit = self._limits[seat]
        if limit and task == _SITTING:
            limit += START_UP_SECONDS
        self._witness.calling(seat, task, limit)
        try:
            value = method(argument)
        except BotError as error:
            self._witness.returned()
            is_silent = isinstance(error.__cause__, SilenceError)
            self._put_out(seat, "time" if is_silent else "error", str(error), error.traceback)
            return None
        if self._witness.returned() > limit > 0:
            self._put_out(seat, "time", too_slow(self._game.board.players[seat], task, limit))
            return None
        return value

    def _put_out(self, seat: int, kind: ForfeitKind, cause: str, traceback: str = "") -> None:
        forfeit = make_forfeit(self._plan, self._fixture, self._game, seat, kind, cause, traceback)
        self._forfeits.append(forfeit)
        self._left.remove(seat)
        self._out_at[seat] = self._game.step
        self._witness.forfeited(forfeit)

    def _winner(self) -> int | None:
        game = self._game
        if not self._forfeits or game.winner in self._left:
            return game.winner
        # One is left; or a rival carried the stand-in's last disc home; or the cap was reached.
        return furthest(game.position, self._left)

    def _result(self) -> Result:
        game, winner, record = self._game, self._winner(), None
        if self._plan.keep_records:
            stand_ins = [
                {"seat": seat, "bot": "referee", "from": step, "to": None}
                for seat, step in self._out_at.items()
            ]
            notes = {"forfeits": list(self._out_at), "winner": winner, "stand_ins": stand_ins}
            record = dumps(game.fork(meta=notes) if self._forfeits else game)
        labels = self._plan.labels(self._fixture)
        scores = tuple(map(Score, labels)) if winner is None else self._scores(labels, winner)
        return Result(self._fixture, winner, scores, tuple(self._forfeits), record)

    def _scores(self, labels: Sequence[str], winner: int) -> tuple[Score, ...]:
        events, out_at = live_events(self._game), self._out_at
        slips = Counter(
            (slip.seat, slip.kind)
            for slip in find_slips(events)
            if slip.step <= out_at.get(slip.seat, slip.step)
        )
        challenges = Counter(event.seat for event in events if type(event) is MoveChallenged)
        return tuple(
            Score(
                label,
                games=1,
                wins=int(seat == winner),
                forfeits=int(seat in out_at),
                wrong_discs=slips[seat, "wrong_disc"],
                right_challenges=challenges[seat] - slips[seat, "false_accusation"],
                false_accusations=slips[seat, "false_accusation"],
                missed_challenges=slips[seat, "missed_challenge"],
                decisions=self._bots[seat].decisions if seat in self._bots else 0,
                seconds=self._bots[seat].seconds if seat in self._bots else 0.0,
            )
            for seat, label in enumerate(labels)
        )
