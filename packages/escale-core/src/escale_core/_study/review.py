"""What the review of a game holds."""

from typing import Any, Literal

import attrs

from escale_core._engine.actions import Move
from escale_core._engine.board import Board
from escale_core._records.codec import to_json
from escale_core._study.slips import Slip, SlipKind

Cause = Literal["roll", "choice", "move", SlipKind, "catch", "forfeit"]
PlayedBy = Literal["player", "stand_in", "clock"]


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
    """One player's game, without what others did for them. Chances run from 0 to 1.

    Attributes:
        slips: Their wrong discs, missed challenges and false accusations, in order.
        choices: Their second-best moves, in order.
        memory_loss: The chance to win that their `lapses` gave away.
        luck: The chance to win that the dice gave them, by everyone's rolls.
        decisions: The turns in which they moved their own disc, and the choice of move mattered.
        best_decisions: Those in which they made the best move.
        by_stand_in: How many of the seat's actions a stand-in made.
        by_clock: How many the clock made.
        owns_up: Whether every wrong disc was on purpose, as the trickster's are.
    """

    slips: tuple[Slip, ...]
    choices: tuple[Choice, ...]
    memory_loss: float
    luck: float
    decisions: int = 0
    best_decisions: int = 0
    by_stand_in: int = 0
    by_clock: int = 0
    owns_up: bool = False

    @property
    def bluffs(self) -> tuple[Slip, ...]:
        """The wrong discs that helped them, or that they own up to."""
        return tuple(s for s in self.slips if s.kind == "wrong_disc" and (s.gain or self.owns_up))

    @property
    def wise_passes(self) -> tuple[Slip, ...]:
        """The wrong moves that it helped them to let pass."""
        return tuple(s for s in self.slips if s.kind == "missed_challenge" and s.gain)

    @property
    def lapses(self) -> tuple[Slip, ...]:
        """Their other slips. Only these count against memory."""
        excused = {*self.bluffs, *self.wise_passes}
        return tuple(slip for slip in self.slips if slip not in excused)

    @property
    def skill_loss(self) -> float:
        """The chance to win that their choices gave away."""
        return sum((choice.loss for choice in self.choices), 0.0)

    def turns(self, kind: SlipKind) -> tuple[int, ...]:
        """The turns in which they made this kind of slip."""
        return tuple(slip.turn for slip in self.slips if slip.kind == kind)


@attrs.frozen
class TurningPoint:
    """A turn that changed the chances much.

    Attributes:
        turn: Which turn, from 1.
        step: The number of events up to and including its weightiest one.
        cause: What kind of thing that was.
        actor: The seat that rolled, chose, slipped, caught a wrong disc or forfeited.
        mover: Whose turn it was.
        die: The roll in play, or 0.
        seat: Whose chance the sentence follows.
        before: That chance as the turn began.
        after: That chance as it ended.
        parts: What made that change, in order of play. They add up to it, to within a point.
    """

    @attrs.frozen
    class Part:
        """One cause: who really played for the seat `actor`, and what it did to the chance."""

        cause: Cause
        actor: int
        by: PlayedBy
        die: int
        change: float

    turn: int
    step: int
    cause: Cause
    actor: int
    mover: int
    die: int
    seat: int
    before: float
    after: float
    parts: tuple[Part, ...] = ()


@attrs.frozen
class Review:
    """What `analyse` finds.

    Attributes:
        board: The table.
        winner: The seat that won, if the game is finished. Forfeits are counted.
        players: By seat.
        chances: Each seat's chance to win at the start, then after each turn.
        turning_points: Up to three, in order of play.
        rough: Whether the table is unusual, so that the estimates come from a simpler model.
        rolls: Every roll, in order.
        forfeits: The seats that forfeited.
        own_win: Whether there is a winner, and not by a stand-in's play: see `Outcome`.
        turns: Every turn in which a disc moved, in order.
    """

    @attrs.frozen
    class Roll:
        """A roll by `seat`. `luck` is the chance to win that it gave each seat."""

        turn: int
        seat: int
        value: int
        luck: tuple[float, ...]

    @attrs.frozen
    class Turn:
        """A turn in which a disc moved.

        Attributes:
            number: Which turn, from 1.
            seat: Whose turn it was.
            by: Who chose the disc for that seat.
            rolls: One for each leg.
            origin: The space that the disc left, or `None` if it came from the reserve.
            to: The space that it reached, even if it was then sent back.
            home: Whether it was taken home.
            owner: The seat whose disc it is.
            challenger: The seat that called "Stop!", if any did.
        """

        number: int
        seat: int
        by: PlayedBy
        rolls: tuple[int, ...]
        origin: int | None
        to: int
        home: bool
        owner: int
        challenger: int | None = None

    COLUMNS = (
        "game", "turn", "seat", "name", "played_by", "rolls", "origin", "to", "home",
        "owner", "owner_name", "challenger", "challenger_name", "challenge",
        "chance_before", "chance_after",
    )  # fmt: skip
    """The keys of each of `to_rows`."""

    board: Board
    winner: int | None
    players: tuple[PlayerReview, ...]
    chances: tuple[tuple[float, ...], ...] = attrs.field(repr=False)
    turning_points: tuple[TurningPoint, ...]
    rough: bool
    rolls: tuple[Roll, ...] = attrs.field(default=(), repr=False)
    forfeits: tuple[int, ...] = ()
    own_win: bool = False
    turns: tuple[Turn, ...] = attrs.field(default=(), repr=False)

    def to_rows(self, game: str = "") -> list[dict[str, Any]]:
        """Return a row for each of `turns`: what `escale analyse --csv` writes.

        `game` fills the first column. For pandas: `DataFrame(analyse(game).to_rows("final"))`.
        """
        rows = ((game, *self._row(turn)) for turn in self.turns)
        return [dict(zip(self.COLUMNS, row, strict=True)) for row in rows]

    def _row(self, turn: Turn) -> tuple[object, ...]:
        names, seat, challenger = self.board.players, turn.seat, turn.challenger
        verdict = "false_alarm" if turn.owner == seat else "caught"
        return (
            turn.number, seat, names[seat], turn.by, "+".join(map(str, turn.rolls)),
            turn.origin, turn.to, int(turn.home), turn.owner, names[turn.owner],
            *((None,) * 3 if challenger is None else (challenger, names[challenger], verdict)),
            *(round(self.chances[at][seat], 4) for at in (turn.number - 1, turn.number)),
        )  # fmt: skip

    def to_json(self) -> dict[str, Any]:
        """Return the review as plain data: what `escale analyse --json` prints."""
        players = [
            {
                "name": name,
                "wrong_discs": len(player.turns("wrong_disc")),
                "missed_challenges": len(player.turns("missed_challenge")),
                "false_accusations": len(player.turns("false_accusation")),
                "slips": [{"turn": slip.turn, "kind": slip.kind} for slip in player.slips],
                "bluffs": [{"turn": slip.turn, "gain": slip.gain} for slip in player.bluffs],
                "wise_passes": [{"turn": s.turn, "gain": s.gain} for s in player.wise_passes],
                "memory_loss": player.memory_loss,
                "skill_loss": player.skill_loss,
                "luck": player.luck,
                "by_stand_in": player.by_stand_in,
                "by_clock": player.by_clock,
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
            | {"parts": [attrs.asdict(part) for part in point.parts]}
            for point in self.turning_points
        ]
        return {
            "winner": self.winner,
            "own_win": self.own_win,
            "forfeits": list(self.forfeits),
            "rough": self.rough,
            "players": players,
            "chances": [list(chances) for chances in self.chances],
            "turning_points": points,
        }
