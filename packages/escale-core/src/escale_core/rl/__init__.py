"""Escale for learning agents. The environment needs the `rl` extra; the encoder does not."""

from collections.abc import Iterable
from typing import Any, Literal, Protocol, SupportsIndex

from escale_core._engine.board import Board, Penalty
from escale_core._engine.game import Game
from escale_core._engine.ranges import PLAYERS, whole
from escale_core._errors import SetupError
from escale_core._hosting.table import MAX_TURNS, check_max_turns
from escale_core.rl._encoder import Encoder

__all__ = ["Encoder", "Env", "env"]


class Env(Protocol):
    """The type of what `env` returns: PettingZoo's `AECEnv`, which itself ships no types.

    An observation is a dictionary of two NumPy arrays, `observation` and `action_mask`.
    """

    possible_agents: list[str]
    agents: list[str]
    agent_selection: str
    rewards: dict[str, float]
    terminations: dict[str, bool]
    truncations: dict[str, bool]
    infos: dict[str, dict[str, Any]]
    game: Game

    @property
    def unwrapped(self) -> "Env":
        """The environment without PettingZoo's checks on the order of calls."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game."""

    def agent_iter(self, max_iter: int = ...) -> Iterable[str]:
        """Yield each agent in turn, until the game is over."""

    def last(
        self, observe: bool = True
    ) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        """Return the selected agent's observation, reward, termination, truncation and info."""

    def observe(self, agent: str) -> dict[str, Any]:
        """Return an agent's observation."""

    def step(self, action: SupportsIndex | None) -> None:
        """Play the selected agent's action, by its number. Pass `None` once its game is over."""

    def render(self) -> str | None:
        """Return or print the game, as `render_mode` says."""

    def close(self) -> None:
        """Do nothing: the environment holds no resources."""

    def __getattr__(self, name: str) -> Any:
        """The rest of `AECEnv`, such as `action_space`."""


def env(
    players: int = 3,
    *,
    recall: bool = False,
    gap: int | None = None,
    discs: int = 3,
    penalty: Penalty = "lose_turn",
    max_turns: int = MAX_TURNS,
    render_mode: Literal["ansi", "human", "svg"] | None = None,
) -> Env:
    """A PettingZoo AEC environment, whose agents are `player_0`, `player_1` and so on.

    Forced actions, such as rolls, are played for the agents. The winner is rewarded with 1, and
    the others share -1. `env.unwrapped.game` is the `Game`.

    Args:
        players: Two to four.
        recall: Show every disc's colour, as a perfect memory would know it. By default an agent
            sees only the table and what has happened since its last decision.
        gap: As for `Game.new`.
        discs: As for `Game.new`.
        penalty: As for `Game.new`.
        max_turns: The game is truncated after this many.
        render_mode: Text that is returned (`"ansi"`) or printed (`"human"`), or an SVG picture.
    """
    names = [f"player_{seat}" for seat in range(whole(players, "players", PLAYERS))]
    board = Board.new(names, gap=gap, discs=discs, penalty=penalty)
    if check_max_turns(max_turns) < 1:
        raise SetupError(f"max_turns must be at least 1, not {max_turns}")
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper

        from escale_core.rl._environment import Environment
    except ImportError as error:
        raise SetupError(
            f'{error}: install the rl extra, as in pip install "./packages/escale-core[rl]"'
        ) from error
    wrapped: Env = OrderEnforcingWrapper(Environment(board, recall, max_turns, render_mode))
    return wrapped
