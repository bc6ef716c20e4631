"""Escale for learning agents. The environments need the `rl` extra; the encoder does not."""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, SupportsIndex

from escale_core._engine.board import Board, Penalty, check_seat
from escale_core._engine.game import Game
from escale_core._engine.ranges import PLAYERS, whole
from escale_core._errors import SetupError, quote
from escale_core._hosting.bot import Bot
from escale_core._hosting.host import Host, find_bot
from escale_core._hosting.seating import default_names, is_person
from escale_core._hosting.table import MAX_TURNS, check_max_turns
from escale_core.rl._encoder import Encoder

if TYPE_CHECKING:
    from escale_core.rl._gym_env import GymEnv

__all__ = ["Encoder", "Env", "env", "gym_env"]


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
    _check_max_turns(max_turns)
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper

        from escale_core.rl._environment import Environment
    except ImportError as error:
        raise _needs_the_extra(error) from error
    wrapped: Env = OrderEnforcingWrapper(Environment(board, recall, max_turns, render_mode))
    return wrapped


def gym_env(
    opponents: Sequence[str | type[Bot]] = ("medium", "medium"),
    *,
    seat: int | None = None,
    recall: bool = False,
    gap: int | None = None,
    discs: int = 3,
    penalty: Penalty = "lose_turn",
    max_turns: int = MAX_TURNS,
    render_mode: Literal["ansi", "human", "svg"] | None = None,
    host: Host | None = None,
) -> "GymEnv":
    """A Gymnasium environment for one agent against bots: `gym_env(["easy", "hard"], seat=0)`.

    Actions, observations and rewards are those of `env`, but the mask is in `info["action_mask"]`
    and `action_masks()`. An action that the mask forbids ends the episode, with a reward of -1.
    `env.unwrapped.game` is the `Game`, and `env.unwrapped.seat` is the agent's seat in it.

    Args:
        opponents: One to three bots, named as for a `Table`. They sit clockwise from the agent.
        seat: The agent's seat; seat 0 plays first. By default each `reset` draws one.
        recall: As for `env`.
        gap: As for `Game.new`.
        discs: As for `Game.new`.
        penalty: As for `Game.new`.
        max_turns: The episode is truncated after this many.
        render_mode: As for `env`.
        host: Where the bots come from. By default a new `Host`.

    Raises:
        SetupError: A bot or an option is refused, or the `rl` extra is missing.
    """
    bots = _find_opponents(opponents, host or Host())
    names = default_names(["human:Agent", *opponents])
    board = Board.new(names, gap=gap, discs=discs, penalty=penalty)
    seat = None if seat is None else check_seat(board, seat, "the agent's seat")
    _check_max_turns(max_turns)
    try:
        import gymnasium

        from escale_core.rl._gym_env import GymEnv
        from escale_core.rl.gym import ID
    except ImportError as error:
        raise _needs_the_extra(error) from error
    made = GymEnv(board, bots, seat, recall, max_turns, render_mode)
    # Gymnasium's tools make more environments like this one from its spec.
    options: dict[str, Any] = {
        "opponents": list(opponents), "seat": seat, "recall": recall, "gap": gap, "discs": discs,
        "penalty": penalty, "max_turns": max_turns, "render_mode": render_mode,
    }  # fmt: skip
    if host is not None:  # A spec is copied and pickled, which a host's plugins may not allow.
        options["opponents"] = bots
    made.spec = dataclasses.replace(gymnasium.spec(ID), kwargs=options)
    return made


def _find_opponents(opponents: Sequence[str | type[Bot]], host: Host) -> list[type[Bot]]:
    listed = isinstance(opponents, Sequence) and not isinstance(opponents, str)
    if not listed or len(opponents) + 1 not in PLAYERS or any(map(is_person, opponents)):
        raise SetupError(f"opponents must be a list of 1 to 3 bots, not {quote(opponents)}")
    return [find_bot(opponent, host) for opponent in opponents]


def _check_max_turns(max_turns: int) -> None:
    if check_max_turns(max_turns) < 1:
        raise SetupError(f"max_turns must be at least 1, not {max_turns}")


def _needs_the_extra(error: ImportError) -> SetupError:
    return SetupError(
        f'{error}: install the rl extra, as in pip install "./packages/escale-core[rl]"'
    )
