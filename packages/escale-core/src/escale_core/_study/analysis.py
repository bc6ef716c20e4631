"""The review of a game: memory, skill and luck."""

from collections import defaultdict
from itertools import islice
from typing import Any, Literal

import attrs

from escale_core._engine import events as ev
from escale_core._engine.actions import Move, Roll
from escale_core._engine.board import Board
from escale_core._engine.game import Game
from escale_core._engine.log import Log, check_logged
from escale_core._engine.position import Position
from escale_core._engine.state import Phase
from escale_core._records.codec import to_json
from escale_core._study.long_games import Progress, check_length, with_progress
from escale_core._study.slips import Slip, SlipKind, find_slips
from escale_core.bots._network import is_trained_for
from escale_core.bots._outlook import Chances, Outlook, honest_moves, mean

Cause = Literal["roll", "choice", SlipKind]
_TURNING_POINTS = 3


@attrs.frozen
class Choice:
    """A move of one's own disc, where another was better.

    Attributes:
        turn: In which turn, from 1.
        played: The move that was made.
        better: The best move.
        loss: The chance to win that was given away.
    """

    turn: int
    played: Move
    better: Move
    loss: float


@attrs.frozen
class PlayerReview:
    """One player's game. Chances run from 0 to 1.

    Attributes:
        slips: Their lapses of memory, in order.
        choices: Their second-best moves, in order.
        memory_loss: The chance to win that their slips gave away; below 0 if they paid.
        luck: The chance to win that the dice gave them, by everyone's rolls.
        decisions: The turns in which they had more than one honest move, or moved a wrong disc.
        best_decisions: Those in which they made the best move of their own disc.
    """

    slips: tuple[Slip, ...]
    choices: tuple[Choice, ...]
    memory_loss: float
    luck: float
    decisions: int = 0
    best_decisions: int = 0

    @property
    def skill_loss(self) -> float:
        """The chance to win that their choices gave away."""
        return sum((choice.loss for choice in self.choices), 0.0)

    def turns(self, kind: SlipKind) -> tuple[int, ...]:
        """The turns in which they made this kind of slip."""
        return tuple(slip.turn for slip in self.slips if slip.kind == kind)


@attrs.frozen
class TurningPoint:
    """A turn that changed the chances much, told by its weightiest event.

    Attributes:
        turn: Which turn, from 1.
        step: The number of events up to and including that one.
        cause: What kind of thing happened.
        actor: Who rolled, chose or slipped.
        mover: Whose turn it was.
        die: The roll in play.
        seat: Whose chance the sentence follows.
        before: That chance as the turn began.
        after: That chance as it ended.
    """

    turn: int
    step: int
    cause: Cause
    actor: int
    mover: int
    die: int
    seat: int
    before: float
    after: float


@attrs.frozen
class Review:
    """What `analyse` finds.

    Attributes:
        board: The table.
        winner: The seat that won, if the game is finished.
        players: By seat.
        chances: Each seat's chance to win at the start, then after each turn.
        turning_points: Up to three, in order of play.
        rough: Whether the table is unusual, so that the estimates come from a simpler model.
        rolls: Every roll, in order.
    """

    @attrs.frozen
    class Roll:
        """A roll by `seat`. `luck` is the chance to win that it gave each seat."""

        turn: int
        seat: int
        value: int
        luck: tuple[float, ...]

    board: Board
    winner: int | None
    players: tuple[PlayerReview, ...]
    chances: tuple[tuple[float, ...], ...] = attrs.field(repr=False)
    turning_points: tuple[TurningPoint, ...]
    rough: bool
    rolls: tuple[Roll, ...] = attrs.field(default=(), repr=False)

    def to_json(self) -> dict[str, Any]:
        """Return the review as plain data: what `escale analyse --json` prints."""
        players = [
            {
                "name": name,
                "wrong_discs": len(player.turns("wrong_disc")),
                "missed_challenges": len(player.turns("missed_challenge")),
                "false_accusations": len(player.turns("false_accusation")),
                "slips": [{"turn": slip.turn, "kind": slip.kind} for slip in player.slips],
                "memory_loss": player.memory_loss,
                "skill_loss": player.skill_loss,
                "luck": player.luck,
                "choices": [
                    {
                        "turn": c.turn,
                        "played": to_json(c.played),
                        "better": to_json(c.better),
                        "loss": c.loss,
                    }
                    for c in player.choices
                ],
            }
            for name, player in zip(self.board.players, self.players, strict=True)
        ]
        points = [
            {
                key: getattr(point, key)
                for key in ("turn", "cause", "actor", "mover", "seat", "before", "after")
            }
            for point in self.turning_points
        ]
        return {
            "winner": self.winner,
            "rough": self.rough,
            "players": players,
            "chances": [list(chances) for chances in self.chances],
            "turning_points": points,
        }


@attrs.frozen
class _Swing:
    step: int
    cause: Cause
    actor: int
    mover: int
    die: int
    change: Chances


class _Ledger:
    """Books each change in the chances to the dice, a choice or a slip."""

    def __init__(self, game: Game | Log) -> None:
        self.outlook = Outlook()
        self.slips = {slip.step: slip for slip in find_slips(game.events)}
        self.choices: dict[int, list[Choice]] = defaultdict(list)
        self.memory = [0.0 for _ in game.board.seats]
        self.rolls: list[Review.Roll] = []
        self.decisions: dict[int, set[int]] = defaultdict(set)
        self.swings: dict[int, list[_Swing]] = defaultdict(list)

    def book(self, before: Position, event: ev.Event, after: Position) -> None:
        """Book an action. `after` includes its consequences."""
        chances, slip = self.outlook.chances, self.slips.get(before.step + 1)
        cause: Cause
        if isinstance(event, ev.DieRolled):
            # Against the mean of the six rolls, so that luck averages zero whatever the estimate.
            usual = mean([chances(rolled) for rolled in before.outcomes(event.seat, Roll())])
            cause, actor, change = "roll", event.seat, _less(chances(after), usual)
            self.rolls.append(Review.Roll(before.turn, actor, event.value, change))
        elif slip is not None:
            cause, actor, change = slip.kind, slip.seat, _less(chances(after), chances(before))
            self.memory[actor] -= change[actor]
        elif isinstance(event, ev.DiscMoved):
            cause, actor, change = "choice", event.seat, _less(chances(after), chances(before))
            moves = honest_moves(before)
            if len(moves) > 1:
                self.decisions[actor].add(before.turn)
            if change[actor] < -1e-9:
                best = max(moves, key=lambda move: chances(before.after(actor, move))[actor])
                assert isinstance(best, Move)
                played = Move(event.origin, event.home)
                self.choices[actor].append(Choice(before.turn, played, best, -change[actor]))
        else:
            return
        die = event.value if isinstance(event, ev.DieRolled) else before.die
        assert die is not None
        self.swings[before.turn].append(
            _Swing(before.step + 1, cause, actor, before.mover, die, change)
        )

    def player(self, seat: int) -> PlayerReview:
        slips = tuple(slip for slip in self.slips.values() if slip.seat == seat)
        missed = {slip.turn for slip in slips if slip.kind == "wrong_disc"}
        missed |= {choice.turn for choice in self.choices[seat]}
        return PlayerReview(
            slips,
            tuple(self.choices[seat]),
            self.memory[seat],
            sum((roll.luck[seat] for roll in self.rolls), 0.0),
            decisions=len(self.decisions[seat] | missed),
            best_decisions=len(self.decisions[seat] - missed),
        )

    def turning_point(self, turn: int, before: Chances, after: Chances) -> TurningPoint:
        change = _less(after, before)
        swing = max(
            self.swings[turn],
            key=lambda swing: sum(a * b for a, b in zip(swing.change, change, strict=True)),
        )
        most = max(range(len(change)), key=lambda seat: abs(change[seat]))
        seat = swing.actor if abs(change[swing.actor]) > abs(change[most]) / 2 else most
        return TurningPoint(
            turn,
            swing.step,
            swing.cause,
            swing.actor,
            swing.mover,
            swing.die,
            seat,
            before[seat],
            after[seat],
        )


def _less(one: Chances, other: Chances) -> Chances:
    return tuple(a - b for a, b in zip(one, other, strict=True))


def analyse(game: Game | Log, *, progress: Progress | None = None) -> Review:
    """Review a game, as far as it goes.

    The estimates assume that from each position on, everyone remembers every disc and plays
    well. A record cannot tell a bluff from a mistake, so both count as slips.

    Args:
        game: The game, or a log of it.
        progress: Called now and then with the number of events done, and their total.

    Raises:
        TooLongError: The game has more than `MAX_REVIEW_EVENTS` events.
    """
    check_logged(game)
    check_length(game.step)
    while (due := game.position.due) is not None:  # A stream may stop within an action.
        game = Log([*game.events, due])
    ledger, events = _Ledger(game), game.events
    before = position = Position.from_events(events[:2])
    chances = [ledger.outlook.chances(position)]
    for event in islice(with_progress(events, progress), 2, None):
        position = position.apply(event)
        if position.phase is not Phase.SETTLING:
            ledger.book(before, events[before.step], position)
            if position.turn > before.turn or position.step == game.step:
                chances.append(ledger.outlook.chances(position))
            before = position

    def size(turn: int) -> float:
        return max(map(abs, _less(chances[turn], chances[turn - 1])))

    biggest = sorted(ledger.swings, key=size, reverse=True)[:_TURNING_POINTS]
    players = tuple(map(ledger.player, game.board.seats))
    points = tuple(ledger.turning_point(t, chances[t - 1], chances[t]) for t in sorted(biggest))
    rough = not is_trained_for(game.board)
    return Review(
        game.board, game.winner, players, tuple(chances), points, rough, tuple(ledger.rolls)
    )
