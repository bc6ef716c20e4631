"""Train a small agent by self-play, seat it as a bot, and see how it does.

    python train_agent.py --games 3000

The policy is one linear layer, trained by REINFORCE, with perfect recall. A win comes too late
to learn much from in minutes, so each decision is rewarded with the lead that soon follows it.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

import escale_core
from escale_core import Action, Bot, Event, GameStarted, Position, View, rl

Array = NDArray[np.floating]
DISCOUNT, PACE = 0.6, 0.02


def policy(weights: Array, seen: Array, mask: Array) -> Array:
    logits = np.where(mask, weights @ seen, -np.inf)
    odds = np.exp(logits - logits.max())
    return odds / odds.sum()


def lead(position: Position, seat: int) -> float:
    """How far the seat is ahead of the others, in rolls of the die."""
    board = position.board
    progress = np.array(position.centre) * (board.size + 4.0)
    for space, owner in position.track.items():
        progress[owner] += board.progress(owner, space)
    return float(progress[seat] - np.delete(progress, seat).mean()) / 3.5


def train(games: int, seed: int) -> Array:
    env, rng = rl.env(players=3, recall=True, max_turns=80), np.random.default_rng(seed)
    (size,) = env.observation_space("player_0")["observation"].shape
    weights, critic = np.zeros((env.action_space("player_0").n, size)), np.zeros(size)
    scale = np.full_like(weights, 1e-3)
    for number in range(games):
        env.reset(seed=seed + number)
        steps: dict[str, list] = {agent: [] for agent in env.agents}
        leads: dict[str, list[float]] = {agent: [] for agent in env.agents}
        for agent in env.agent_iter():
            observation, _, over, cut_short, _ = env.last()
            leads[agent].append(lead(env.unwrapped.game.position, env.possible_agents.index(agent)))
            action = None
            if not (over or cut_short):
                seen = observation["observation"]
                chances = policy(weights, seen, observation["action_mask"])
                action = rng.choice(len(chances), p=chances)
                steps[agent].append((seen, np.eye(len(chances))[action] - chances))
            env.step(action)
        gradient = np.zeros_like(weights)
        for agent, taken in steps.items():
            gain = 0.0
            for (seen, push), reward in zip(taken[::-1], np.diff(leads[agent])[::-1], strict=True):
                gain = reward + DISCOUNT * gain
                surprise = gain - critic @ seen
                critic += 0.002 * surprise * seen
                gradient += surprise * np.outer(push, seen)
        scale += 0.01 * (gradient**2 - scale)  # RMSProp.
        weights += PACE * gradient / np.sqrt(scale + 1e-3)
    return weights


class Agent(Bot):
    """Plays by the trained weights."""

    weights: Array

    def observe(self, event: Event) -> None:
        if isinstance(event, GameStarted):
            board = escale_core.Board(event.players, event.rules)
            self.encoder = rl.Encoder(board, self.seat, recall=True)
        self.encoder.observe(event)

    def choose(self, view: View) -> Action:
        seen, mask = np.array(self.encoder.observation()), np.array(self.encoder.mask())
        return self.encoder.actions[policy(self.weights, seen, mask).argmax()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--games", type=int, default=3000, help="to train on")
    parser.add_argument("--trials", type=int, default=1000, help="against each opponent")
    options = parser.parse_args()
    Agent.weights = train(options.games, seed=1)
    for rival in ("random", "easy"):
        result = escale_core.tournament(
            [Agent, rival, rival], options.trials, seed=1, max_turns=300
        )
        score = result.scores[0]
        low, high = score.interval
        print(f"against two {rival}: {score.rate:.1%} ({low:.1%} to {high:.1%}) of {score.games}")
