"""The engine's speed beside other game libraries, in one run on one core.

Rivals are measured in turn, several times over, and the best of each is kept, so that a busy
moment on the machine counts against neither. Exits with 1 if a target is missed.
"""

import argparse
import multiprocessing
import os
import random
import resource
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import chess
import chess.pgn
import ludopy
import pyspiel

import escale_core
from escale_core import Allow, Challenge, Game, Move, Table

NAMES = ["Ada", "Basile", "Chloé", "Dev"]
Work = Callable[[], int]  # Does a little work, and says how many units.
rng = random.Random(1)


def rates(works: dict[str, Work], seconds: float) -> dict[str, float]:
    best = dict.fromkeys(works, 0.0)
    for _ in range(5):
        for name, work in works.items():
            began, done = time.perf_counter(), 0
            while (spent := time.perf_counter() - began) < seconds / 5:
                done += work()
            best[name] = max(best[name], done / spent)
    return best


def escale_actions() -> int:
    game, actions = Game.new(NAMES, seed=rng.getrandbits(32)), 0
    while game.winner is None:
        seat = game.waiting_for[0]
        game.act(seat, rng.choice(game.legal_actions(seat)))
        actions += 1
    return actions


def ludo_steps() -> int:
    game, steps, won = ludopy.Game(), 0, False
    while not won:
        (_, pieces, _, _, _, won), _ = game.get_observation()
        *_, won = game.answer_observation(rng.choice(list(pieces)) if len(pieces) else -1)
        steps += 1
    return steps


def spiel_actions(game: pyspiel.Game) -> int:
    state, actions = game.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        actions += 1
    return actions


def random_chess(plies: int) -> chess.Board:
    board = chess.Board()
    while len(board.move_stack) < plies and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return board


def read_pgn(path: Path) -> int:
    with path.open() as file:
        return chess.pgn.read_game(file).end().ply()


def repeat(call: Callable[[], object]) -> int:
    for _ in range(200):
        call()
    return 200


def endless_game(events: int) -> Game:
    """A random game in which no disc goes home."""
    game = Game.new(NAMES, seed=1)
    while game.step < events:
        seat = game.waiting_for[0]
        actions = [a for a in game.legal_actions(seat) if not (isinstance(a, Move) and a.home)]
        game.act(seat, Allow() if Challenge() in actions else rng.choice(actions))
    return game


def compare(title: str, works: dict[str, Work], target: float, seconds: float) -> bool:
    (_, ours), *rivals = rates(works, seconds).items()
    print(f"{title}: {ours:,.0f} a second")
    for name, rate in rivals:
        print(f"  {ours / rate:.2f} times {name} ({rate:,.0f})")
    return ours / rivals[0][1] >= target


def long_games(usual: int, seconds: float) -> None:
    games = {times: endless_game(times * usual) for times in (1, 10)}
    texts = {times: escale_core.dumps(game) for times, game in games.items()}
    play = rates({t: lambda t=t: endless_game(t * usual).step for t in games}, seconds)
    load = rates({t: lambda t=t: escale_core.loads(texts[t]).step for t in games}, seconds)
    for times, text in texts.items():
        tracemalloc.start()
        game = escale_core.loads(text)
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        print(
            f"a game of {game.step:,} events, per event: {1e6 / play[times]:.1f} µs to play, "
            f"{1e6 / load[times]:.1f} µs to load, {held / game.step:.0f} bytes"
        )


def tournament_run(games: int, workers: int, discs: int) -> None:
    """Run in a process of its own, so that its peak of memory is its own."""
    began = time.perf_counter()
    with ProcessPoolExecutor(workers) as pool:
        escale_core.tournament(
            ["rear"] * 3, games, seed=1, discs=discs, executor=pool, in_flight=2 * workers
        )
    rate = games / (time.perf_counter() - began)
    peaks = [resource.getrusage(who).ru_maxrss / 1024 for who in (0, resource.RUSAGE_CHILDREN)]
    print(
        f"{games:,} games, {discs} discs each, {workers} workers: {rate:,.0f} a second, "
        f"peak {peaks[0]:.1f} MiB in the parent and {peaks[1]:.1f} in a worker"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3.0, help="for each rival in each row")
    parser.add_argument("--games", type=int, default=10_000, help="for the smaller tournaments")
    options = parser.parse_args()
    seconds, cores = options.seconds, os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})

    table = Table.new(["hard"] * 4, seed=1)
    table.play()
    usual, board = table.game, random_chess(80)
    middle, chess_middle = Game.from_events(usual.events[: usual.step // 2]), random_chess(40)
    players = {
        "escale": escale_actions,
        "ludopy": ludo_steps,
        "OpenSpiel maedn": partial(spiel_actions, pyspiel.load_game("maedn", {"players": 4})),
        "OpenSpiel backgammon": partial(spiel_actions, pyspiel.load_game("backgammon")),
        "python-chess": lambda: len(random_chess(80).move_stack),
    }
    with tempfile.TemporaryDirectory() as folder:
        record, pgn = Path(folder, "game.jsonl"), Path(folder, "game.pgn")
        escale_core.save(usual, record)
        pgn.write_text(str(chess.pgn.Game.from_board(board)))
        loaders = {
            "escale": lambda: escale_core.load(record).step,
            "python-chess": partial(read_pgn, pgn),
        }
        copiers = {
            "escale": partial(repeat, middle.fork),
            "python-chess": partial(repeat, chess_middle.copy),
        }
        met = [
            compare("actions", players, 3, seconds),
            compare("events loaded", loaders, 2, seconds),
            compare("forks", copiers, 10, seconds),
        ]
    long_games(usual.step, seconds)

    os.sched_setaffinity(0, cores)
    games = options.games
    # The last two compare memory, on short games so that many can be played.
    for plan in ((games // 3, 1, 3), (games // 3, 2, 3), (games, 2, 1), (10 * games, 2, 1)):
        run = multiprocessing.Process(target=tournament_run, args=plan)
        run.start()
        run.join()
    if not all(met):
        raise SystemExit("a target was missed")


if __name__ == "__main__":
    main()
