"""What a bot answered when it was asked, beside the ratings and its memory."""

from typing import Any

import attrs

from escale_core._engine.actions import Action
from escale_core._engine.board import Board
from escale_core._engine.position import Position
from escale_core._errors import BotError
from escale_core._records.codec import to_json


@attrs.frozen
class Answer:
    """One choice that was put to a bot. Chances run from 0 to 1.

    Attributes:
        position: Where the choice is made, with every colour.
        ratings: One for each legal action, in the order of `view.actions`.
        picked: The bot's action; `None` if it failed, here or before.
        played: The action in the record, if there is one.
        seconds: The time that the bot took to choose. `==` ignores it.
        memory: What it believed as it was asked, for each disc on the track. It is `None`
            unless the bot's `memory` is a `bots.Memory`.
        before_roll: If the die has yet to be rolled, the position that awaits it. The choice is
            then one of those that the six rolls lead to.
    """

    @attrs.frozen
    class Rating:
        """The seat's `chance` to win after `action`, and its `loss` against the best action."""

        action: Action
        chance: float
        loss: float

    @attrs.frozen
    class Belief:
        """The disc on `space` is `owner`'s. The bot takes it for `believed`'s.

        `chances` is its belief, by seat. Both are `None` if its memory has no such disc.
        """

        space: int
        owner: int
        believed: int | None
        chances: tuple[float, ...] | None

    position: Position
    ratings: tuple[Rating, ...]
    picked: Action | None
    played: Action | None
    seconds: float = attrs.field(eq=False)
    memory: tuple[Belief, ...] | None
    before_roll: Position | None


@attrs.frozen
class Answers:
    """What `ask` finds.

    Attributes:
        board: The table.
        seat: Where the bot sat.
        turn: The turn of the game, from 1; `None` for a position.
        seed: The seed that the bot's draws came from.
        choices: In order of play. Where the game stops, a forced move is listed too.
        nearest_turns: If the turn has no choice, the last one before and the first one after
            that have one.
        rough: Whether the table is unusual, so that the ratings come from a simpler model.
        error: The bot's failure, if it failed. It was asked nothing after that.
    """

    board: Board
    seat: int
    turn: int | None
    seed: int
    choices: tuple[Answer, ...]
    nearest_turns: tuple[int, ...]
    rough: bool
    error: BotError | None

    def to_json(self) -> dict[str, Any]:
        """Return the answers as plain data: what `escale ask --json` prints."""
        return {
            "players": list(self.board.players),
            "seat": self.seat,
            "turn": self.turn,
            "seed": self.seed,
            "rough": self.rough,
            "choices": [_answer_to_json(answer) for answer in self.choices],
            "nearest_turns": list(self.nearest_turns),
            "error": None if self.error is None else str(self.error),
        }


def _answer_to_json(answer: Answer) -> dict[str, Any]:
    return {
        "position": answer.position.to_text(),
        "phase": answer.position.phase.value,
        "die": answer.position.die,
        "before_roll": None if answer.before_roll is None else answer.before_roll.to_text(),
        "ratings": [
            {"action": to_json(rating.action), "chance": rating.chance, "loss": rating.loss}
            for rating in answer.ratings
        ],
        "picked": None if answer.picked is None else to_json(answer.picked),
        "played": None if answer.played is None else to_json(answer.played),
        "seconds": answer.seconds,
        "memory": None if answer.memory is None else list(map(_belief_to_json, answer.memory)),
    }


def _belief_to_json(belief: Answer.Belief) -> dict[str, Any]:
    return {
        "space": belief.space,
        "owner": belief.owner,
        "believed": belief.believed,
        "chances": None if belief.chances is None else list(belief.chances),
        "wrong": belief.believed != belief.owner,
    }
