"""Books each change in the chances to the dice, a choice, a slip or a forfeit."""

from collections import defaultdict

import attrs

from escale_core._engine import events as ev
from escale_core._engine.actions import Move, Roll
from escale_core._engine.game import Game
from escale_core._engine.log import Log
from escale_core._engine.position import Position
from escale_core._engine.state import Phase
from escale_core._study.bluffs import LEAST, judged_slips
from escale_core._study.outcome import outcome
from escale_core._study.quick_outlook import QuickOutlook
from escale_core._study.review import Cause, Choice, PlayedBy, PlayerReview, Review, TurningPoint
from escale_core._study.stand_in import furthest, stand_in_action
from escale_core._study.turns import played_by
from escale_core.bots._outlook import LEGS, Chances, Outlook, honest_moves, mean

_TRICKSTER = "trickster"  # It forgets nothing, so each of its wrong discs is on purpose.
_MOST_UNTOLD = 0.01  # What a turning point's parts may leave unexplained.


@attrs.frozen
class _AmongTheRest(Outlook):
    """Gives no chance to the seats that are `out`."""

    out: frozenset[int] = frozenset()

    def chances(self, position: Position, legs: int = LEGS) -> Chances:
        if position.phase is Phase.MOVE and position.mover in self.out:
            return self.chances(position.after(position.mover, stand_in_action(position)), legs)
        left = [seat for seat in position.board.seats if seat not in self.out]
        kept = [c * (s in left) for s, c in enumerate(Outlook.chances(self, position, legs))]
        if total := sum(kept):
            return tuple(chance / total for chance in kept)
        return _certain(position, furthest(position, left))

    def _progress(self, position: Position) -> list[list[int]]:
        # As if still in reserve. Beside a seat about to win, the others' chances would be noise.
        by_seat = enumerate(Outlook._progress(self, position))
        return [[0] * len(discs) if seat in self.out else discs for seat, discs in by_seat]


@attrs.frozen
class _Swing:
    step: int
    cause: Cause
    actor: int
    by: PlayedBy
    mover: int
    die: int
    change: Chances


class Ledger:
    """Follows a game from `start`. A turn's swings add up to the change in its chances.

    Attributes:
        chances: At the start, then after each turn so far.
    """

    def __init__(self, game: Game | Log, start: Position) -> None:
        self.outcome = outcome(game)
        self.rolls: list[Review.Roll] = []
        self.swings: dict[int, list[_Swing]] = defaultdict(list)
        # With no date for a forfeit, the seat is given no chance at all, and no turn is named.
        undated = self.outcome.forfeits if self.outcome.estimated else ()
        self._out = frozenset(seat for seat in undated if self.outcome.by_stand_in[seat])
        self._outlook = _AmongTheRest(out=self._out) if self._out else QuickOutlook()
        self.chances = [self._outlook.chances(start)]
        self._slips = {slip.step: slip for slip in judged_slips(game.events, self._outlook)}
        seats = game.meta.get("seats")
        self._tricksters = [seat == _TRICKSTER for seat in seats] if type(seats) is list else []
        self._harm: dict[tuple[int, int], float] = defaultdict(float)  # By seat and turn.
        self._choices: dict[int, list[Choice]] = defaultdict(list)
        self._decisions: dict[int, set[int]] = defaultdict(set)
        self._leaves_at = {
            seat: min(self.outcome.by_stand_in[seat], default=game.step)
            for seat in self.outcome.forfeits[: len(game.board.seats) - 1]
        }

    def book(self, before: Position, event: ev.Event, after: Position) -> None:
        """Book an action. `after` includes its consequences."""
        self._book_forfeits(before)
        chances, slip = self._outlook.chances, self._slips.get(before.step + 1)
        if not isinstance(event, ev.DieRolled | ev.DiscMoved | ev.MoveAllowed | ev.MoveChallenged):
            return  # A peek or a forced entry changes nothing.
        actor, now = event.seat, chances(after)
        is_own = self.outcome.is_own(actor, before.step)
        loss = self.chances[-1][actor] - now[actor]
        cause: Cause
        if isinstance(event, ev.DieRolled):
            # Against the mean of the six rolls, so that luck averages zero whatever the estimate.
            usual = mean([chances(rolled) for rolled in before.outcomes(actor, Roll())])
            self.rolls.append(Review.Roll(before.turn, actor, event.value, _less(now, usual)))
            cause = "roll"
        elif slip is not None:
            cause = slip.kind
            self._harm[actor, before.turn] += loss * is_own
        elif isinstance(event, ev.DiscMoved) and before.track[event.origin] != actor:
            cause = "wrong_disc"  # A later leg of it. Whoever picked the disc bears the slip.
            self._harm[actor, before.turn] += loss * (is_own and self._slipped(before.turn))
        elif isinstance(event, ev.DiscMoved):
            cause = "choice" if loss >= LEAST else "move"
            if is_own:
                self._book_choice(before, Move(event.origin, event.home), loss)
        elif isinstance(event, ev.MoveChallenged):
            cause = "catch"
        else:
            return
        by = played_by(self.outcome, actor, before.step)
        die = event.value if isinstance(event, ev.DieRolled) else before.die
        self._swing(before, before.step + 1, cause, actor, by, die, now)

    def close(self, end: Position) -> None:
        """Book the forfeits that ended the game."""
        self._book_forfeits(end)
        winner = self.outcome.winner
        if winner is not None and self._out and self.chances[-1] != _certain(end, winner):
            last = self.outcome.forfeits[-1]
            self._swing(end, end.step, "forfeit", last, "player", end.die, _certain(end, winner))

    def _open_turn(self, turn: int) -> None:
        """Make the last row of `chances` this turn's."""
        self.chances += [self.chances[-1]] * (turn + 1 - len(self.chances))

    def _book_forfeits(self, at: Position) -> None:
        for seat, step in self._leaves_at.items():
            if step <= at.step and seat not in self._out:
                self._out |= {seat}
                self._outlook = _AmongTheRest(out=self._out)
                now = self._outlook.chances(at)
                self._swing(at, at.step, "forfeit", seat, "player", at.die, now)

    def _swing(
        self, at: Position, step: int, cause: Cause, actor: int, by: PlayedBy,
        die: int | None, now: Chances,
    ) -> None:  # fmt: skip
        self._open_turn(at.turn)
        change, self.chances[-1] = _less(now, self.chances[-1]), now
        self.swings[at.turn].append(_Swing(step, cause, actor, by, at.mover, die or 0, change))

    def _slipped(self, turn: int) -> bool:
        """Whether the mover's own player picked the wrong disc that is moving in this turn."""
        return next(s.by for s in self.swings[turn] if s.cause == "wrong_disc") == "player"

    def _book_choice(self, before: Position, played: Move, loss: float) -> None:
        seat, moves = before.mover, honest_moves(before)
        if len(moves) == 1 and loss < LEAST:
            return
        worth = {move: self._outlook.chances(before.after(seat, move))[seat] for move in moves}
        best = max(worth, key=worth.__getitem__)
        assert isinstance(best, Move)
        if loss >= LEAST:
            self._choices[seat].append(Choice(before.turn, played, best, loss))
        if max(loss, worth[best] - min(worth.values())) >= LEAST:
            self._decisions[seat].add(before.turn)

    def player(self, seat: int) -> PlayerReview:
        """What the seat's own player did."""
        found = self.outcome
        slips = [
            s for s in self._slips.values() if s.seat == seat and found.is_own(seat, s.step - 1)
        ]
        owns_up = self._tricksters[seat : seat + 1] == [True]
        lapses = PlayerReview(tuple(slips), (), 0, 0, owns_up=owns_up).lapses
        missed = {choice.turn for choice in self._choices[seat]}
        return PlayerReview(
            tuple(slips),
            tuple(self._choices[seat]),
            sum((max(self._harm[seat, slip.turn], 0.0) for slip in lapses), 0.0),
            sum((roll.luck[seat] for roll in self.rolls), 0.0),
            decisions=len(self._decisions[seat]),
            best_decisions=len(self._decisions[seat] - missed),
            by_stand_in=len(found.by_stand_in[seat]),
            by_clock=len(found.by_clock[seat]),
            owns_up=owns_up,
        )

    def size(self, turn: int) -> float:
        """The most that a turn changed anyone's chance."""
        return max(map(abs, _less(self.chances[turn], self.chances[turn - 1])))

    def turning_point(self, turn: int) -> TurningPoint:
        """A turn, with the causes of the change in one seat's chance."""
        before, after, swings = self.chances[turn - 1], self.chances[turn], self.swings[turn]
        change = _less(after, before)
        main = max(swings, key=lambda s: sum(a * b for a, b in zip(s.change, change, strict=True)))
        most = max(range(len(change)), key=lambda seat: abs(change[seat]))
        seat = main.actor if abs(change[main.actor]) > abs(change[most]) / 2 else most
        main = max(swings, key=lambda swing: swing.change[seat] * change[seat])
        # The pick of a wrong disc is told even if it cost nothing, since the rest follows from it.
        kept = main, next((swing for swing in swings if swing.cause == "wrong_disc"), main)
        told, untold = list(swings), 0.0
        for swing in sorted(swings, key=lambda swing: abs(swing.change[seat])):
            untold += abs(swing.change[seat])
            if untold <= _MOST_UNTOLD and swing not in kept:
                told.remove(swing)
        parts = tuple(
            TurningPoint.Part(s.cause, s.actor, s.by, s.die, s.change[seat]) for s in told
        )
        return TurningPoint(
            turn, main.step, main.cause, main.actor, main.mover, main.die,
            seat, before[seat], after[seat], parts,
        )  # fmt: skip


def _certain(position: Position, winner: int) -> Chances:
    return tuple(float(seat == winner) for seat in position.board.seats)


def _less(one: Chances, other: Chances) -> Chances:
    return tuple(a - b for a, b in zip(one, other, strict=True))
