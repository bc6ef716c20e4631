"""Train the expert's networks by self-play, and write them into the package.

Each step rates every roll and choice from a batch of positions, and moves the estimate of each
position toward the mean, over the six rolls, of the mover's best choice. Averaging the rolls in
place of sampling one removes the dice's noise from the target.
"""

import argparse
import json
import os
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

# One thread for each network: faster here, and the same sums in the same order on every run.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from fast_race import Ints, between_legs, moves, usual_board
from numpy.typing import NDArray

Floats = NDArray[np.float32]
WEIGHTS = Path(__file__).parents[1] / "src/escale_core/bots/_weights"
HIDDEN, GAMES, UNIT = 64, 2048, 1 / 1024
BATCH = 256
# People and bluffs reach positions that good play does not, and a move that is never tried
# comes to be overrated. So the games stray on purpose.
RANDOM_CHOICE, SENT_ROUND_AGAIN = 0.3, 0.006


class Trainer:
    """One network, its optimiser, and the games that it plays against itself."""

    def __init__(self, players: int, seed: int) -> None:
        self.board = usual_board(players)
        self.players, self.discs = players, self.board.rules.discs
        self.rng = np.random.default_rng([seed, players])
        slots, self.width = players * self.discs, self.board.size + 1
        self.offsets = (np.arange(slots) * self.width).reshape(players, self.discs)
        slope = np.linspace(-1, 1, self.width)[:, None] * self.rng.normal(
            0, 0.3, (slots, 1, HIDDEN)
        )
        bias = self.rng.normal(0, 0.1, (slots, 1, HIDDEN))
        self.sharing = self.share()
        self.parts = np.zeros((self.sharing.shape[1], HIDDEN), np.float32)
        self.parts[: slots * self.width] = (slope + bias).reshape(-1, HIDDEN)
        self.inputs = self.sharing @ self.parts
        self.outputs = self.rng.normal(0, 0.05, (HIDDEN, players)).astype(np.float32)
        self.moments = [(np.zeros_like(w), np.zeros_like(w)) for w in (self.parts, self.outputs)]
        self.games: Ints = np.zeros((GAMES, players, self.discs), np.int16)

    def share(self) -> Floats:
        """An input's weights are the sum of three parts: its own, its player's, and its space's.

        So what is learnt of a jump over one disc holds for any other disc on that space.
        """
        size, inputs = self.board.size, np.arange(self.players * self.discs * self.width)
        player, progress = inputs // (self.discs * self.width), inputs % self.width
        space = (progress + player * (self.board.rules.gap + 1)) % size
        on_track = ((progress > 0) & (progress < size))[:, None]
        by_player = np.eye(self.players * self.width)[player * self.width + progress]
        parts = np.eye(len(inputs)), by_player, np.eye(size)[space] * on_track
        return np.hstack(parts, dtype=np.float32)

    def rate(self, sums: Floats) -> tuple[Floats, Floats]:
        hidden = np.maximum(sums, 0)
        weights = np.exp(hidden @ self.outputs)
        return hidden, weights / weights.sum(-1, keepdims=True)

    def sums(self, progress: Ints, places: NDArray[np.int64]) -> Floats:
        """What these discs, in these input slots, add to the hidden units."""
        rows = (progress + places).reshape(len(progress), -1).T
        total: Floats = self.inputs[rows].sum(0)
        return total

    def step(self, number: int, pace: float) -> None:
        batch = self.games[number * BATCH % GAMES :][:BATCH]
        after, legal = moves(self.board, batch)
        again = between_legs(self.board, after).any(-1)
        won = after[..., 0] == self.board.size

        # The mover goes to the back of the queue, unless the disc has stopped on an entry.
        flat = after.reshape(-1, self.discs)
        sums = self.sums(flat, self.offsets[-1]).reshape(*again.shape, HIDDEN)
        sums += self.sums(batch[:, 1:], self.offsets[:-1])[:, None, None]
        chances = np.roll(self.rate(sums.reshape(-1, HIDDEN))[1], 1, -1).reshape(*again.shape, -1)
        same_turn = np.concatenate([after[again][:, None], batch[again.nonzero()[0], 1:]], 1)
        if len(same_turn):
            chances[again] = self.rate(self.sums(same_turn, self.offsets))[1]
        chances[won] = np.eye(self.players)[0]

        best = np.where(legal[:, None], chances[..., 0], -1).argmax(-1)
        target = np.take_along_axis(chances, best[..., None, None], 2)[:, :, 0].mean(1)
        self.learn(batch, target, number, pace)

        each, roll = np.arange(BATCH), self.rng.integers(6, size=BATCH)
        whim = (self.rng.random(legal.shape) * legal).argmax(-1)
        disc = np.where(self.rng.random(BATCH) < RANDOM_CHOICE, whim, best[each, roll])
        batch[:, 0] = after[each, roll, disc]
        passed = ~again[each, roll, disc]
        batch[passed] = np.roll(batch[passed], -1, 1)
        batch[won[each, roll, disc]] = 0
        for game in (passed & (self.rng.random(BATCH) < SENT_ROUND_AGAIN)).nonzero()[0]:
            self.send_round_again(batch[game])

    def send_round_again(self, game: Ints) -> None:
        """Carry someone's leading disc just past their entry, as a wrong move may."""
        player, to = self.rng.integers(self.players), self.rng.integers(1, 6)
        size, sector = self.board.size, self.board.rules.gap + 1
        on_track = (game > 0) & (game < size)
        spaces = (game + sector * np.arange(self.players)[:, None]) % size
        if on_track[player].any() and to + sector * player not in spaces[on_track]:
            game[player, on_track[player].nonzero()[0][-1]] = to
            game[player].sort()

    def learn(self, batch: Ints, target: Floats, number: int, pace: float) -> None:
        """One step of Adam on the cross-entropy."""
        active = np.zeros((BATCH, len(self.inputs)), np.float32)
        np.put_along_axis(active, (batch + self.offsets).reshape(BATCH, -1), 1, 1)
        hidden, chances = self.rate(active @ self.inputs)
        error = (chances - target) / BATCH
        to_inputs = active.T @ ((error @ self.outputs.T) * (hidden > 0))
        gradients = self.sharing.T @ to_inputs, hidden.T @ error
        pace *= (1 - 0.999 ** (number + 1)) ** 0.5 / (1 - 0.9 ** (number + 1))
        for weights, gradient, (first, second) in zip(
            (self.parts, self.outputs), gradients, self.moments, strict=True
        ):
            # The small constant keeps unused weights' moments out of slow subnormal numbers.
            first += 0.1 * (gradient + 1e-15 - first)
            second += 0.001 * (gradient**2 + 1e-20 - second)
            weights -= pace * first / (np.sqrt(second) + 1e-8)
        self.inputs = self.sharing @ self.parts

    def export(self) -> dict[str, object]:
        inputs = self.inputs.reshape(-1, self.width, HIDDEN)
        return {
            "gap": self.board.rules.gap,
            "discs": self.discs,
            "unit": UNIT,
            "inputs": np.rint(inputs / UNIT).astype(int).tolist(),
            "outputs": np.rint(self.outputs.T / UNIT).astype(int).tolist(),
        }


def train(players: int, steps: int, seed: int, folder: Path) -> None:
    began, trainer = time.perf_counter(), Trainer(players, seed)
    for number in range(steps):
        trainer.step(number, pace=0.001 * (1 - number / steps) + 1e-5)
    text = json.dumps(trainer.export(), separators=(",", ":")).replace("],", "],\n")
    (folder / f"{players}.json").write_text(text + "\n")
    print(f"{players} players: {steps:,} steps in {time.perf_counter() - began:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    with ProcessPoolExecutor(2) as pool:
        jobs = [pool.submit(train, n, options.steps, options.seed, options.out) for n in (4, 3, 2)]
        for job in jobs:
            job.result()


if __name__ == "__main__":
    main()
