"""The PettingZoo environment."""

from collections.abc import Iterable
from random import Random
from typing import Any

import attrs
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from escale_core._engine.board import Board
from escale_core._engine.dice import SEED_BITS
from escale_core._engine.events import Event, redact
from escale_core._engine.game import Game
from escale_core._engine.ranges import Range, whole
from escale_core._errors import IllegalActionError
from escale_core.rl._encoder import Encoder
from escale_core.rl._rendering import RENDER_MODES, Renderer, check_render_mode


class Environment(AECEnv):  # type: ignore[misc]
    """See `escale_core.rl.env`."""

    metadata = {  # noqa: RUF012
        "name": "escale_v0",
        "render_modes": list(RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(self, board: Board, recall: bool, max_turns: int, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode = check_render_mode(render_mode)
        self.possible_agents = list(board.players)
        self._board, self._recall, self._max_turns = board, recall, max_turns
        self._seeds = Random()
        shape = Encoder(board, 0, recall=recall)
        self.action_spaces = {agent: spaces.Discrete(len(shape.actions)) for agent in board.players}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (shape.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(shape.actions),), np.int8),
            )
            for agent in board.players
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds.seed(whole(seed, "the seed"))
        board = self._board
        dice = self._seeds.getrandbits(SEED_BITS)
        self.game = Game.new(board.players, seed=dice, **attrs.asdict(board.rules))
        self.agents = list(board.players)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._encoders = [Encoder(board, seat, recall=self._recall) for seat in board.seats]
        self._renderer = Renderer(self.game)
        self._play_forced_actions(self.game.events)

    def observe(self, agent: str) -> dict[str, Any]:
        encoder = self._encoders[self.possible_agents.index(agent)]
        mask = np.array(encoder.mask(), np.int8)
        return {
            "observation": np.array(encoder.observation(), np.float32),
            "action_mask": mask if agent == self.agent_selection else np.zeros_like(mask),
        }

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        seat = self.possible_agents.index(agent)
        actions = self._encoders[seat].actions
        index = whole(action, "an action", Range(0, len(actions) - 1), IllegalActionError)
        self._play_forced_actions(self.game.act(seat, actions[index]))

    def render(self) -> str | None:
        return self._renderer.render(self.render_mode)

    def close(self) -> None:
        """Do nothing: the environment holds no resources."""

    def _play_forced_actions(self, events: Iterable[Event]) -> None:
        """Tell the agents, and play forced actions until one of them has a choice."""
        game = self.game
        while True:
            for event in events:
                for seat, encoder in enumerate(self._encoders):
                    encoder.observe(redact(event, seat))
            if game.winner is not None:
                break
            seat = game.waiting_for[0]
            self.agent_selection = self.possible_agents[seat]
            forced, *others = game.legal_actions(seat)
            if others:
                break
            events = game.act(seat, forced)
        if game.winner is not None:
            self.rewards = dict.fromkeys(self.agents, -1 / (len(self.agents) - 1))
            self.rewards[self.possible_agents[game.winner]] = 1.0
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif game.turn > self._max_turns:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()
