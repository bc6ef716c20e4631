"""Many games that are stepped together."""

from typing import TYPE_CHECKING, Any

from escale_core._engine.board import Board, Penalty
from escale_core._engine.position import Position
from escale_core._engine.ranges import PLAYERS, Range, whole
from escale_core._errors import IllegalActionError, SetupError, quote
from escale_core._hosting.table import MAX_TURNS, check_max_turns
from escale_core.fast._extra import require_extra
from escale_core.rl._encoder import Encoder

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_COUNTS = Range(1, 1_000_000)


class Batch:
    """Games for training, with the actions and observations of `rl.env`: `Batch(1024, seed=1)`.

    Each attribute but `board` is a NumPy array with a row for each game, and each step makes
    new ones. A game that ends starts again at once: `rewards`, `terminated` and `truncated` tell
    of the game that ended, and the other arrays of the new one.

    Args:
        count: How many games, up to a million.
        players: Two to four.
        recall: As for `rl.env`.
        gap: As for `Game.new`.
        discs: As for `Game.new`.
        penalty: As for `Game.new`.
        max_turns: A game is truncated after this many.
        seed: Fixes the dice. A fresh one is drawn by default.

    Attributes:
        board: The table that every game is played at.
        current_player: The seat that must decide.
        legal_action_mask: Which actions that seat may take.
        observation: What that seat sees.
        rewards: By seat: 1 for the winner of a game that has just ended. The others share -1.
        terminated: Whether the last step won the game.
        truncated: Whether the last step took it past `max_turns`.

    Raises:
        SetupError: An argument is refused, or the `fast` extra is not installed.
    """

    board: Board
    current_player: "NDArray[np.int32]"
    legal_action_mask: "NDArray[np.bool_]"
    observation: "NDArray[np.float32]"
    rewards: "NDArray[np.float32]"
    terminated: "NDArray[np.bool_]"
    truncated: "NDArray[np.bool_]"

    def __init__(
        self,
        count: int,
        players: int = 3,
        *,
        recall: bool = False,
        gap: int | None = None,
        discs: int = 3,
        penalty: Penalty = "lose_turn",
        max_turns: int = MAX_TURNS,
        seed: int | None = None,
    ) -> None:
        count = whole(count, "count", _COUNTS)
        names = [f"player_{seat}" for seat in range(whole(players, "players", PLAYERS))]
        self.board = Board.new(names, gap=gap, discs=discs, penalty=penalty)
        if check_max_turns(max_turns) < 1:
            raise SetupError(f"max_turns must be at least 1, not {quote(max_turns)}")
        self._max_turns, self._recall = float(min(max_turns, 2**63)), bool(recall)
        encoder = Encoder(self.board, 0, recall=self._recall)
        self._action_count, self._observation_size = len(encoder.actions), encoder.size
        require_extra()
        import numpy as np

        from escale_core.fast._kernel import dice, history, state, stepping

        self._games = state.pack(Position.new(self.board)).repeat(count)
        self._histories = np.zeros(count, history.HISTORY)
        stepping.begin(self._games, self._histories, dice.key_for(seed))
        self._clear_results()
        self._observe()

    def step(self, actions: "ArrayLike") -> None:
        """Play an action in each game, then the forced ones: `batch.step(scores.argmax(1))`.

        Raises:
            IllegalActionError: An action is refused. No game has changed.
        """
        from escale_core.fast._kernel import stepping

        chosen = self._checked(actions)
        self._clear_results()
        results = self.rewards, self.terminated, self.truncated
        stepping.step(self._games, self._histories, chosen, self._max_turns, *results)
        self._observe()

    def __len__(self) -> int:
        return len(self._games)

    def _checked(self, actions: Any) -> "NDArray[np.int64]":
        """The actions as the kernel numbers them, if every one is legal."""
        import numpy as np

        from escale_core.fast._kernel import stepping

        wanted = f"actions must be {len(self)} whole numbers, one for each game"
        try:
            numbers = np.asarray(actions)
        except (TypeError, ValueError) as error:
            raise IllegalActionError(f"{wanted}: {error}") from error
        if numbers.shape != (len(self),) or numbers.dtype.kind not in "iu":
            raise IllegalActionError(f"{wanted}, not {numbers.dtype} of shape {numbers.shape}")
        chosen = np.empty(len(self), np.int64)
        if (index := stepping.find_actions(self._games, numbers.astype(np.int64), chosen)) >= 0:
            legal = np.flatnonzero(self.legal_action_mask[index]).tolist()
            raise IllegalActionError(
                f"action {numbers[index]} is not legal in game {index}: "
                f"seat {self.current_player[index]} must choose from {legal}"
            )
        return chosen

    def _clear_results(self) -> None:
        import numpy as np

        self.rewards = np.zeros((len(self), len(self.board.players)), np.float32)
        self.terminated, self.truncated = np.zeros((2, len(self)), np.bool_)

    def _observe(self) -> None:
        import numpy as np

        from escale_core.fast._kernel import stepping

        self.current_player = np.zeros(len(self), np.int32)
        self.legal_action_mask = np.zeros((len(self), self._action_count), np.bool_)
        self.observation = np.empty((len(self), self._observation_size), np.float32)
        seen = self.current_player, self.legal_action_mask, self.observation
        stepping.observe(self._games, self._histories, self._recall, *seen)
