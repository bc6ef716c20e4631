"""The expert's network, compiled for training. `escale_core.bots._network` describes it."""

import numba
import numpy as np

from escale_core.bots._network import WINDOW
from escale_core.fast._kernel.rules import ahead, entry
from escale_core.fast._kernel.state import MOST_SEATS, NONE, Array, Record

HIDDEN = 96
DISCS = 3
# Each disc has a block of rows, in three parts. These are where the last two begin, and the end.
STEPS, CROWD, BLOCK = 32, 64, 64 + 2**WINDOW

WEIGHTS = np.dtype(
    [
        ("inputs", np.float32, (MOST_SEATS * DISCS * BLOCK, HIDDEN)),
        ("outputs", np.float32, (MOST_SEATS, HIDDEN)),
    ]
)
# A position as the network sees it. Players are counted from the mover.
SAMPLE = np.dtype(
    [
        ("rows", np.uint16, (MOST_SEATS * DISCS + 1, 3)),  # The last is written, but never read.
        ("target", np.float32, (MOST_SEATS,)),
    ]
)
SCRATCH = np.dtype(
    [
        ("hidden", np.float32, (HIDDEN,)),
        ("blame", np.float32, (HIDDEN,)),
        ("chances", np.float32, (MOST_SEATS,)),
        ("spaces", np.int8, (MOST_SEATS * DISCS + 1,)),
    ],
    align=True,
)

# The sums may be done in any order, so that eight numbers can be added at once.
vectorised = numba.njit(fastmath=True, error_model="numpy")


@vectorised
def _describe_disc(sample: Record, disc: int, progress: int, steps: int, way: int) -> None:
    sample.rows[disc, 0] = disc * BLOCK + progress
    sample.rows[disc, 1] = disc * BLOCK + STEPS + steps
    sample.rows[disc, 2] = disc * BLOCK + CROWD + (way >> (progress + 1)) % 2**WINDOW


@vectorised
def describe(game: Record, sample: Record, scratch: Record) -> None:
    """Write the three rows of each disc: by player from the mover, and then from the rear."""
    size, spaces, count, ring = game.size, scratch.spaces, 0, 0
    for space in range(size):
        taken = game.track[space] != NONE
        spaces[count] = space
        count += taken
        ring |= np.int64(taken) << space
    disc = 0
    for place in range(game.players):
        seat = ahead(game.mover, place, game.players)
        home, rearmost = entry(game, seat), 0
        way = ((ring | ring << size) >> home) & ((1 << size) - 1)
        for index in range(count):
            rearmost += spaces[index] < home
        for _ in range(game.reserve[seat]):
            _describe_disc(sample, disc, 0, size - count + (way & 1), way)
            disc += 1
        for index in range(count):  # Another player's disc is written over by the next one.
            space = spaces[ahead(rearmost, index, count)]
            progress, in_front = ahead(space, -home, size), count - 1 - index
            _describe_disc(sample, disc, progress, size - progress - in_front, way)
            disc += game.track[space] == seat
        for _ in range(game.centre[seat]):
            _describe_disc(sample, disc, size, 0, way)
            disc += 1


@vectorised
def rate(sample: Record, players: int, weights: Record, scratch: Record) -> None:
    """Write each player's chance into `scratch.chances`."""
    hidden, chances, inputs = scratch.hidden, scratch.chances, weights.inputs
    for unit in range(HIDDEN):
        hidden[unit] = 0
    for disc in range(players * DISCS):
        progress, steps, crowd = sample.rows[disc, 0], sample.rows[disc, 1], sample.rows[disc, 2]
        for unit in range(HIDDEN):
            hidden[unit] += inputs[progress, unit] + inputs[steps, unit] + inputs[crowd, unit]
    for unit in range(HIDDEN):
        hidden[unit] = max(hidden[unit], np.float32(0))
    total = np.float32(0)
    for player in range(players):
        score = np.float32(0)
        for unit in range(HIDDEN):
            score += hidden[unit] * weights.outputs[player, unit]
        chances[player] = np.exp(score)
        total += chances[player]
    for player in range(players):
        chances[player] /= total


@vectorised
def add_gradients(
    samples: Array, players: int, weights: Record, gradient: Record, scratch: Record
) -> None:
    """Add the gradient of each sample's cross-entropy."""
    hidden, blame = scratch.hidden, scratch.blame
    for sample in samples:
        rate(sample, players, weights, scratch)
        for unit in range(HIDDEN):
            blame[unit] = 0
        for player in range(players):
            error = scratch.chances[player] - sample.target[player]
            for unit in range(HIDDEN):
                gradient.outputs[player, unit] += error * hidden[unit]
                blame[unit] += error * weights.outputs[player, unit] * (hidden[unit] > 0)
        for disc in range(players * DISCS):
            for part in range(3):
                row = sample.rows[disc, part]
                for unit in range(HIDDEN):
                    gradient.inputs[row, unit] += blame[unit]


@vectorised
def adam(weights: Array, gradient: Array, first: Array, second: Array, pace: np.float32) -> None:
    """Take one step of Adam, on flat arrays, and clear the gradient."""
    for index in range(len(weights)):
        # The small constant keeps unused weights' moments out of slow subnormal numbers.
        slope = gradient[index] + np.float32(1e-15)
        first[index] += np.float32(0.1) * (slope - first[index])
        second[index] += np.float32(0.001) * (slope * slope - second[index])
        weights[index] -= pace * first[index] / (np.sqrt(second[index]) + np.float32(1e-3))
        gradient[index] = 0
