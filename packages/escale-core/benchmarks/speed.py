"""The engine's speed beside other game libraries, in one run on one core.

Rivals are measured in turn by CPU time, several times over, and the best of each is kept, so that
other work on the machine counts against neither. Exits with 1 if a target is missed.

Both sides count in the same two units:

- An action is one thing that a player does: a roll, a move, a peek, an answer to a move.
- A full move is a roll with all that follows it. In chess it is a move.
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
from escale_core import Allow, Challenge, DieRolled, Game, Move, Table

NAMES = ["Ada", "Basile", "Chloé", "Dev"]
Work = Callable[[], int]  # Does a little work, and says how many units.
ROUNDS = 15
# The other events follow from these, and are not counted.
ACTION_EVENTS = (
    DieRolled,
    escale_core.DiscPeeked,
    escale_core.PeekSkipped,
    escale_core.DiscEntered,
    escale_core.DiscMoved,
    escale_core.MoveAllowed,
    escale_core.MoveChallenged,
)
rng = random.Random(1)


def rates(works: dict[str, Work], seconds: float) -> dict[str, float]:
    best = dict.fromkeys(works, 0.0)
    for _ in range(ROUNDS):
        for name, work in works.items():
            began, done = time.process_time(), 0
            while (spent := time.process_time() - began) < seconds / ROUNDS:
                done += work()
            best[name] = max(best[name], done / spent)
    return best


def random_game() -> tuple[Game, int]:
    """Play a game, and return it with its number of actions."""
    game, actions = Game.new(NAMES, seed=rng.getrandbits(32)), 0
    while game.winner is None:
        seat = game.waiting_for[0]
        game.act(seat, rng.choice(game.legal_actions(seat)))
        actions += 1
    return game, actions


def count(games: list[Game], kinds: type | tuple[type, ...]) -> int:
    return sum(isinstance(event, kinds) for game in games for event in game.events)


def actions_per_roll(games: list[Game]) -> float:
    return count(games, ACTION_EVENTS) / count(games, DieRolled)


def ludo_actions() -> int:
    """A step of ludopy is two actions: a roll, and then a move or a pass."""
    game, steps, won = ludopy.Game(), 0, False
    while not won:
        (_, pieces, _, _, _, won), _ = game.get_observation()
        *_, won = game.answer_observation(rng.choice(list(pieces)) if len(pieces) else -1)
        steps += 1
    return 2 * steps


def spiel_actions(game: pyspiel.Game) -> int:
    state, actions = game.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        actions += 1
    return actions


def spiel_actions_per_roll(game: pyspiel.Game) -> float:
    """Count apart from the timing, so that the counting does not slow the rival."""
    rolls = []
    for _ in range(50):
        state = game.new_initial_state()
        while not state.is_terminal():
            rolls.append(state.is_chance_node())
            state.apply_action(rng.choice(state.legal_actions()))
    return len(rolls) / sum(rolls)


def random_chess(plies: int) -> chess.Board:
    board = chess.Board()
    # is_game_over() would look for the legal moves a second time.
    while len(board.move_stack) < plies and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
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


def compare(
    title: str, works: dict[str, Work], seconds: float, per_move: dict[str, float] | None = None
) -> float:
    """Print our rate beside each rival's, and return our ratio to the first rival.

    `per_move` gives each side's number of actions in a full move.
    """
    (us, ours), *rivals = rates(works, seconds).items()
    moves = f", or {ours / per_move[us]:,.0f} full moves" if per_move else ""
    print(f"{title}: {ours:,.0f} a second{moves}")
    for name, rate in rivals:
        line = f"  {ours / rate:.2f} times {name} ({rate:,.0f})"
        if per_move:
            line += f"; {ours / per_move[us] / (rate / per_move[name]):.2f} times in full moves"
        print(line)
    return ours / rivals[0][1]


def compare_play(seconds: float) -> float:
    works = {"escale": lambda: random_game()[1], "ludopy": ludo_actions}
    per_move = {"escale": actions_per_roll([random_game()[0] for _ in range(50)]), "ludopy": 2}
    for name, options in (("maedn", {"players": 4}), ("backgammon", {})):
        game = pyspiel.load_game(name, options)
        works[f"OpenSpiel {name}"] = partial(spiel_actions, game)
        per_move[f"OpenSpiel {name}"] = spiel_actions_per_roll(game)
    works["python-chess"] = lambda: len(random_chess(80).move_stack)
    return compare("actions played", works, seconds, per_move | {"python-chess": 1})


def compare_loading(game: Game, seconds: float) -> float:
    actions = count([game], ACTION_EVENTS)
    with tempfile.TemporaryDirectory() as folder:
        record, pgn = Path(folder, "game.jsonl"), Path(folder, "game.pgn")
        escale_core.save(game, record)
        pgn.write_text(str(chess.pgn.Game.from_board(random_chess(80))))

        def load() -> int:
            escale_core.load(record)
            return actions

        works = {"escale": load, "python-chess": partial(read_pgn, pgn)}
        per_move = {"escale": actions_per_roll([game]), "python-chess": 1}
        return compare("actions loaded", works, seconds, per_move)


def compare_forks(game: Game, seconds: float) -> float:
    middle, board = Game.from_events(game.events[: game.step // 2]), random_chess(40)
    works = {
        "escale": partial(repeat, middle.fork),
        "python-chess": partial(repeat, board.copy),
        "python-chess without history": partial(repeat, partial(board.copy, stack=False)),
    }
    return compare("forks", works, seconds)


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
    parser.add_argument("--games", type=int, default=10_000, help="for tournaments; 0 skips them")
    options = parser.parse_args()
    seconds, cores = options.seconds, os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})

    table = Table.new(["hard"] * 4, seed=1)
    table.play()
    usual = table.game
    targets = [
        ("ludopy's actions", 3, compare_play(seconds)),
        ("python-chess's PGN reading", 2, compare_loading(usual, seconds)),
        ("python-chess's Board.copy", 10, compare_forks(usual, seconds)),
    ]
    long_games(usual.step, seconds)

    os.sched_setaffinity(0, cores)
    games = options.games
    # The last two compare memory, on short games so that many can be played.
    plans = (games // 3, 1, 3), (games // 3, 2, 3), (games, 2, 1), (10 * games, 2, 1)
    for plan in plans if games else ():
        run = multiprocessing.Process(target=tournament_run, args=plan)
        run.start()
        run.join()
    missed = [
        f"target missed: {ratio:.2f} times {rival}, and the target is {target}"
        for rival, target, ratio in targets
        if ratio < target
    ]
    if missed:
        raise SystemExit("\n".join(missed))


if __name__ == "__main__":
    main()
