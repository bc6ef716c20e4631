"""Train the expert's networks by self-play on the kernel, and write them into the package.

Each step rates every roll and choice from a batch of positions. A position's target is the mean,
over the six rolls, of the mover's best choice: averaging the rolls in place of sampling one
removes the dice's noise. A target costs far more than learning from it, so each is used a few
times.
"""

import argparse
import json
import time
from pathlib import Path

import compiled_network as network
import numpy as np
from compiled_network import BLOCK, CROWD, DISCS, HIDDEN, STEPS, vectorised
from honest_play import play, roll_and_list

from escale_core import Board, Position
from escale_core.fast._kernel.dice import draw, give_dice, key_for, roll_die
from escale_core.fast._kernel.playing import random_action
from escale_core.fast._kernel.rules import ahead, start_again
from escale_core.fast._kernel.state import OVER, Array, Record, pack

FOLDER = Path(__file__).parents[1] / "src/escale_core/bots/_weights"
STEPS_FOR = {2: 25_000, 3: 50_000, 4: 45_000}
GAMES, BATCH, KEPT, USES = 4096, 512, 65_536, 4
PACE, UNIT = 0.0012, 1 / 1024
# People and bluffs reach positions that good play does not, and a move that is never tried
# comes to be overrated. So the games stray on purpose, in this many choices of a hundred.
ANY_OWN_DISC, ANY_DISC = 25, 4


@vectorised
def _roll(game: Record, die: int) -> int:
    return roll_and_list(game, die)


@vectorised
def _play(game: Record, action: int) -> None:
    play(game, np.int64(action))


@vectorised
def _play_at_random(game: Record, die: int) -> None:
    """Play the rest of the turn with any disc, as a player who remembers nothing would."""
    turn = game.turn
    while game.turn == turn and game.phase != OVER:
        _roll(game, die)
        _play(game, random_action(game))
        die = roll_die(game)


@vectorised
def self_play(games: Array, samples: Array, weights: Record, scratch: Record) -> None:
    """Write each game's position and its target into `samples`, and play one roll of it."""
    trials, chances, best = games[:2].copy(), scratch.chances, np.zeros(4, np.float32)
    rolled, moved = trials[0], trials[1]
    for index in range(len(games)):
        game, sample = games[index], samples[index]
        players, die, chosen = game.players, roll_die(game), 0
        sample.target[:] = 0
        for value in range(1, 7):
            trials[0], best[0] = games[index], -1
            for choice in range(_roll(rolled, value)):
                trials[1] = trials[0]
                _play(moved, rolled.actions[choice])
                if moved.phase == OVER:
                    chances[:], chances[0] = 0, 1  # The winner is still the mover.
                else:
                    network.describe(moved, sample, scratch)
                    network.rate(sample, players, weights, scratch)
                mover = ahead(game.mover, -moved.mover, players)  # Counted from the next one.
                if chances[mover] > best[0]:
                    for player in range(players):
                        best[player] = chances[ahead(mover, player, players)]
                    chosen = choice if value == die else chosen
            for player in range(players):
                sample.target[player] += best[player] / 6
        network.describe(game, sample, scratch)

        whim = draw(game, 100)
        if whim < ANY_DISC:
            _play_at_random(game, die)
        else:
            choices = _roll(game, die)
            chosen = draw(game, choices) if whim < ANY_DISC + ANY_OWN_DISC else chosen
            _play(game, game.actions[chosen])
        if game.phase == OVER:
            start_again(game)


class Trainer:
    """One network, its optimiser, and the games that it plays against itself."""

    def __init__(self, players: int, seed: int) -> None:
        self.board, self.players = Board.new(list("ABCD"[:players])), players
        self.rng = np.random.default_rng([seed, players])
        self.games = pack(Position.new(self.board)).repeat(GAMES)
        for number, game in enumerate(self.games):
            give_dice(game, key_for(seed), number)
        self.samples = np.zeros(KEPT, network.SAMPLE)
        (self.scratch,) = np.zeros(1, network.SCRATCH)
        tables = np.zeros(4, network.WEIGHTS)  # The last two are Adam's moments.
        self.weights, self.gradient = tables[:2]
        self.flat = tables.view(np.float32).reshape(4, -1)
        self.blocks = self.weights["inputs"].reshape(-1, BLOCK, HIDDEN)[: players * DISCS]
        self.outputs = self.weights["outputs"][:players]
        # Each unit begins as a straight line in each disc's progress.
        shape, line = (len(self.blocks), 1, HIDDEN), np.linspace(-1, 1, self.board.size + 1)
        slope, bias = self.rng.normal(0, 0.3, shape), self.rng.normal(0, 0.1, shape)
        self.blocks[:, : len(line)] = line[:, None] * slope + bias
        self.outputs[:] = self.rng.normal(0, 0.05, self.outputs.shape)

    def step(self, number: int, pace: float) -> None:
        """Play one roll of a batch of games, and learn from the latest positions."""
        seen = number * BATCH
        games, samples = self.games[seen % GAMES :][:BATCH], self.samples[seen % KEPT :][:BATCH]
        self_play(games, samples, self.weights, self.scratch)
        for update in range(number * USES + 1, (number + 1) * USES + 1):
            batch = self.samples.take(self.rng.integers(min(seen + BATCH, KEPT), size=BATCH))
            network.add_gradients(batch, self.players, self.weights, self.gradient, self.scratch)
            unbiased = pace * (1 - 0.999**update) ** 0.5 / (1 - 0.9**update)
            network.adam(*self.flat, np.float32(unbiased))

    def export(self) -> dict[str, object]:
        """The weights as whole numbers of `UNIT`, as the bot reads them."""
        blocks, width = np.rint(self.blocks / UNIT).astype(int), self.board.size + 1
        return {
            "gap": self.board.rules.gap,
            "discs": DISCS,
            "unit": UNIT,
            "progress": blocks[:, :width].tolist(),
            "steps": blocks[:, STEPS : STEPS + width].tolist(),
            "crowd": blocks[:, CROWD:].tolist(),
            "outputs": np.rint(self.outputs / UNIT).astype(int).tolist(),
        }


def train(players: int, steps: int, seed: int, folder: Path) -> None:
    began, trainer = time.process_time(), Trainer(players, seed)
    for number in range(steps):
        trainer.step(number, pace=PACE * (1 - number / steps) + 1e-6)
    text = json.dumps(trainer.export(), separators=(",", ":")).replace("],", "],\n")
    (folder / f"{players}.json").write_text(text + "\n")
    print(f"{players} players: {steps:,} steps in {time.process_time() - began:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", choices=STEPS_FOR, default=STEPS_FOR)
    parser.add_argument("--steps", type=int, help="for each network, in place of the usual")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=FOLDER)
    options = parser.parse_args()
    for players in options.players:
        train(players, options.steps or STEPS_FOR[players], options.seed, options.out)


if __name__ == "__main__":
    main()
