"""Solve the two-player game exactly, and measure what a bot's choices give away.

In the solved game both players forget nothing, move only their own discs, and take a disc home
when it reaches their entry. Every move adds to the total progress, so one sweep from the most
advanced positions back to the start is enough.
"""

import argparse
from itertools import combinations_with_replacement

import numba
import numpy as np
from honest_play import roll_and_list
from numpy.typing import NDArray

from escale_core import Board, DiscMoved, Host, Phase, Position, Table
from escale_core.bots import honest_moves
from escale_core.fast._kernel.rules import ahead, entry, landing, start_again
from escale_core.fast._kernel.state import ENTER, HOME, KIND, Record, pack

Values = NDArray[np.float64]
Hands = NDArray[np.int16]  # A hand is one player's discs in order: 0 in reserve, `size` at home.
Flags = NDArray[np.bool_]
KNOWN = {"best": 0.58681, "random": 0.875, "rear": 0.552}


def between_legs(board: Board, hands: Hands) -> Flags:
    """Which discs stand on an entry."""
    return (hands > 0) & (hands < board.size) & (hands % (board.rules.gap + 1) == 0)


@numba.njit
def _lay_out(game: Record, hands: Hands) -> None:
    """Put each seat's hand on the table, with seat 0 to roll."""
    start_again(game)
    for seat in range(game.players):
        for progress in hands[seat]:
            game.reserve[seat] -= progress > 0
            game.centre[seat] += progress == game.size
            if 0 < progress < game.size:
                space = ahead(entry(game, seat), progress, game.size)
                game.track[space] = seat
                if progress % (game.gap + 1) == 0:
                    game.space = space


@numba.njit
def _write_moves(game: Record, hands: Hands, after: Hands, legal: Flags) -> None:
    for index in range(len(hands)):
        _lay_out(game, hands[index])
        for die in range(1, 7):
            for choice in range(roll_and_list(game, die)):
                action, disc = game.actions[choice], 0
                while action != ENTER and hands[index, 0, disc] != action % KIND:
                    disc += 1
                to = game.size if action >= HOME else landing(game, action)
                after[index, die - 1, disc, disc], legal[index, disc] = to, True


def moves(board: Board, hands: Hands) -> tuple[Hands, Flags]:
    """From `hands[n, seat]`: seat 0's hand by `[n, roll, disc moved]`, and which discs may move."""
    count, _, discs = hands.shape
    after = np.tile(hands[:, 0, None, None], (1, 6, discs, 1))
    legal = np.zeros((count, discs), np.bool_)
    _write_moves(pack(Position.new(board))[0], hands, after, legal)
    return np.sort(after), legal


class Solution:
    """The chance of the player to move, for best play against each of three opponents."""

    def __init__(self, board: Board) -> None:
        self.board = board
        size, discs = board.size, board.rules.discs
        hands = [
            hand
            for hand in combinations_with_replacement(range(size + 1), discs)
            if all(hand.count(disc) == 1 for disc in hand if 0 < disc < size)
        ]
        self.hands = np.array(hands, np.int16)
        self.index = np.zeros((size + 1,) * discs, np.int32)
        self.index[tuple(self.hands.T)] = range(len(hands))
        # For each opponent: a table for when the best player moves, and one for when they do.
        shape = len(hands), len(hands)
        best = np.zeros(shape)
        self.tables = {"best": (best, best)}
        self.tables |= {name: (np.zeros(shape), np.zeros(shape)) for name in ("random", "rear")}
        self.positions = 0
        totals = self.hands.sum(1)[:, None] + self.hands.sum(1)
        for total in range(totals.max(), -1, -1):
            self.sweep(*(totals == total).nonzero())

    def sweep(self, mover: NDArray[np.int64], other: NDArray[np.int64]) -> None:
        board, size = self.board, self.board.size
        own, theirs = self.hands[mover], self.hands[other]
        spaces = np.where((theirs > 0) & (theirs < size), (theirs + size // 2) % size, -1)
        possible = (own[:, 0] < size) & (theirs[:, 0] < size)
        possible &= ~between_legs(board, theirs).any(1)
        possible &= ~(own[:, :, None] == spaces[:, None]).any((1, 2))
        if not possible.any():
            return
        mover, other = mover[possible], other[possible]
        self.positions += int((~between_legs(board, own[possible]).any(1)).sum())
        after, legal = moves(board, np.stack([own[possible], theirs[possible]], 1))
        hand, rival = self.index[tuple(np.moveaxis(after, -1, 0))], other[:, None, None]
        again, won, legal = (
            between_legs(board, after).any(-1),
            after[..., 0] == size,
            legal[:, None],
        )
        for name, (best, fixed) in self.tables.items():
            for policy, (mine, yours) in {"best": (best, fixed), name: (fixed, best)}.items():
                worth = np.where(won, 1, np.where(again, mine[hand, rival], 1 - yours[rival, hand]))
                if policy == "best":
                    chosen = np.where(legal, worth, 0).max(-1)
                elif policy == "random":
                    chosen = (worth * legal).sum(-1) / legal.sum(-1)
                else:
                    chosen = np.take_along_axis(worth, legal.argmax(-1)[..., None], -1)[..., 0]
                mine[mover, other] = chosen.mean(1)

    def opening(self, opponent: str) -> float:
        """The first player's chance against "best"; else the best reply's, over both seats."""
        best, fixed = self.tables[opponent]
        return float(best[0, 0] if opponent == "best" else (best[0, 0] + 1 - fixed[0, 0]) / 2)

    def chance(self, position: Position, seat: int) -> float:
        """The exact chance of `seat`, after an honest move."""
        while position.phase is Phase.CHALLENGE:
            rival = position.waiting_for[0]
            position = position.after(rival, position.legal_actions(rival)[0])
        if position.winner is not None:
            return float(position.winner == seat)
        hands = []
        for player in (position.mover, 1 - position.mover):
            track = [s for s, owner in position.track.items() if owner == player]
            hand = [0] * position.reserve[player] + [self.board.size] * position.centre[player]
            hand += [self.board.progress(player, space) for space in track]
            hands.append(self.index[tuple(sorted(hand))])
        chance = float(self.tables["best"][0][hands[0], hands[1]])
        return chance if seat == position.mover else 1 - chance

    def given_away(self, bot: str, games: int) -> tuple[float, float]:
        """The mean chance lost to choices, per player and game of self-play, and its error."""
        host, losses = Host(installed=False), np.zeros(games)
        rules = self.board.rules
        for seed in range(games):
            table = Table.new([bot, bot], seed=seed, gap=rules.gap, discs=rules.discs, host=host)
            while table.game.winner is None:
                before = table.game.position
                event = table.step()[0]
                if isinstance(event, DiscMoved) and before.travel is None:
                    played = self.chance(table.game.position, event.seat)
                    losses[seed] += (self.best_choice(before) - played) / 2
        return float(losses.mean()), float(losses.std() / games**0.5)

    def best_choice(self, position: Position) -> float:
        seat = position.mover
        return max(self.chance(position.after(seat, move), seat) for move in honest_moves(position))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["rear", "expert"], help="bots that never slip")
    parser.add_argument("--games", type=int, default=4000)
    options = parser.parse_args()
    solution = Solution(Board.new(["Ada", "Basile"]))
    print(f"{solution.positions:,} positions")
    for opponent, known in KNOWN.items():
        found = solution.opening(opponent)
        print(f"best play against {opponent}: {found:.5f} (known: {known})")
        if round(found, len(str(known)) - 2) != known:
            raise SystemExit("the solution does not match the known figure")
    for bot in options.bots:
        loss, error = solution.given_away(bot, options.games)
        print(f"{bot} gives away {100 * loss:.3f} ± {100 * error:.3f} points per player and game")


if __name__ == "__main__":
    main()
