"""The Gymnasium environment: one agent against bots."""

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

import attrs
import gymnasium
import numpy as np
from numpy.typing import NDArray

from escale_core._engine.actions import Allow
from escale_core._engine.board import Board
from escale_core._engine.dice import SEED_BITS
from escale_core._engine.events import Event, redact
from escale_core._engine.game import Game
from escale_core._engine.ranges import Range, whole
from escale_core._errors import IllegalActionError, SetupError
from escale_core._hosting.bot import Bot
from escale_core._hosting.seated_bot import SeatedBot
from escale_core.rl._encoder import Encoder
from escale_core.rl._rendering import RENDER_MODES, Renderer, check_render_mode

Observation = NDArray[np.float32]


class GymEnv(gymnasium.Env[Observation, SupportsIndex]):
    """See `escale_core.rl.gym_env`. The board's first name is the agent's."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012
    game: Game
    seat: int

    def __init__(
        self,
        board: Board,
        opponents: Sequence[type[Bot]],
        seat: int | None,
        recall: bool,
        max_turns: int,
        render_mode: str | None,
    ) -> None:
        self.render_mode = check_render_mode(render_mode)
        self._board, self._opponents, self._fixed_seat = board, opponents, seat
        self._recall, self._max_turns = recall, max_turns
        self._encoder = Encoder(board, 0, recall=recall)
        self._renderer: Renderer | None = None
        self._bots: dict[int, SeatedBot] = {}
        self._playing = False
        self.action_space = gymnasium.spaces.Discrete(len(self._encoder.actions))
        self.observation_space = gymnasium.spaces.Box(0, 1, (self._encoder.size,), np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a new game, and play it up to the agent's first choice."""
        if seed is not None and (seed := whole(seed, "the seed")) < 0:
            raise SetupError("the seed must not be negative")
        super().reset(seed=seed)
        self.close()
        self._sit_down()
        self._play_on(self.game.events)
        self._playing = True
        return self._show(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action by its number, and play on up to the agent's next choice."""
        if not self._playing:
            raise IllegalActionError("no episode is under way: call reset", code="game_over")
        actions = self._encoder.actions
        index = whole(action, "an action", Range(0, len(actions) - 1), IllegalActionError)
        illegal = not self.action_masks()[index]
        self._playing = False  # It stays so if a bot raises.
        if not illegal and not self._ended:
            self._play_on(self.game.act(self.seat, actions[index]))
        terminated = illegal or self.game.winner is not None
        truncated = self._ended and not terminated
        self._playing = not (terminated or truncated)
        observation, info = self._show(illegal)
        return observation, -1.0 if illegal else self._reward(), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal now. None is, once the episode is over."""
        if not self._playing:
            return np.zeros(len(self._encoder.actions), np.bool_)
        if self._ended:
            # The game ended before the agent had a choice. Only `step` can say so.
            return np.array([action == Allow() for action in self._encoder.actions])
        return np.array(self._encoder.mask(), np.bool_)

    def render(self) -> Any:
        """Return or print the game, as `render_mode` says."""
        if self._renderer is None:
            raise SetupError("there is no game to render: call reset")
        return self._renderer.render(self.render_mode)

    def close(self) -> None:
        """End the episode, and stop any opponent that is a program."""
        self._playing = False
        while self._bots:
            self._bots.popitem()[1].close()

    @property
    def _ended(self) -> bool:
        return self.game.winner is not None or self.game.turn > self._max_turns

    def _sit_down(self) -> None:
        """Draw the dice and the agent's seat, and seat the bots clockwise from it."""
        names, count = self._board.players, len(self._board.players)
        dice, drawn = map(int, self.np_random.integers([2**SEED_BITS, count]))
        self.seat = drawn if self._fixed_seat is None else self._fixed_seat
        by_seat = names[-self.seat :] + names[: -self.seat]
        self.game = Game.new(by_seat, seed=dice, **attrs.asdict(self._board.rules))
        self._encoder = Encoder(self.game.board, self.seat, recall=self._recall)
        self._renderer = Renderer(self.game)
        for place, kind in enumerate(self._opponents, 1):
            seat = (self.seat + place) % count
            self._bots[seat] = SeatedBot(kind, self.game.board, seat, dice)

    def _play_on(self, events: Iterable[Event]) -> None:
        """Tell every seat, and play until the agent has a choice or the game ends."""
        game = self.game
        while True:
            for event in events:
                self._encoder.observe(redact(event, self.seat))
                for seat, bot in self._bots.items():
                    bot.observe(redact(event, seat))
            if self._ended:
                return
            seat = game.waiting_for[0]
            if seat == self.seat:
                action, *others = game.legal_actions(seat)
                if others:
                    return
            else:
                action = self._bots[seat].choose(game.position)
            events = game.act(seat, action)

    def _reward(self) -> float:
        if self.game.winner is None:
            return 0.0
        return 1.0 if self.game.winner == self.seat else -1 / len(self._opponents)

    def _show(self, illegal: bool) -> tuple[Observation, dict[str, Any]]:
        """The observation and the info. In the mode `"human"`, the game is printed too."""
        if self.render_mode == "human":
            self.render()
        mask = self.action_masks().astype(np.int8)
        info = {"action_mask": mask, "seat": self.seat, "illegal_action": illegal}
        return np.array(self._encoder.observation(), np.float32), info
