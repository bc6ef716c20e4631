"""Many games between bots, on any executor."""

import pickle
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from contextlib import closing
from pathlib import Path

from escale_core._engine.board import Board, Penalty
from escale_core._engine.dice import choose_seed
from escale_core._engine.ranges import whole
from escale_core._errors import SaveError, SetupError, TournamentError, explain, quote
from escale_core._hosting.bot import Bot
from escale_core._hosting.bot_files import names_a_file
from escale_core._hosting.host import Host
from escale_core._hosting.seating import SeatSpec, default_names, find_bot, is_person, label
from escale_core._hosting.table import MAX_TURNS
from escale_core._records.disk import StrPath, saving
from escale_core._study.batch import Batch, Plan, play_batch
from escale_core._study.standings import Standings, combine

# Long enough to hide the cost of sending a batch, short enough for a lively progress bar.
_BATCH_SECONDS = 0.2
_MAX_GAMES = 10**12  # Over a century of play on one core.


def tournament(
    bots: Sequence[str | type[Bot]],
    games: int,
    *,
    seed: int | None = None,
    gap: int | None = None,
    discs: int = 3,
    penalty: Penalty = "lose_turn",
    max_turns: int = MAX_TURNS,
    records: StrPath | None = None,
    executor: Executor | None = None,
    in_flight: int = 32,
    progress: Callable[[Standings], object] | None = None,
    host: Host | None = None,
) -> Standings:
    """Play games between two to four bots, rotating the seats.

    The result depends on the seed, and not on where or in what order the games are played.

    Args:
        bots: Names, or `Bot` subclasses that a worker can import.
        games: How many to play.
        seed: Fixes every game. A fresh one is drawn by default.
        gap: As for `Game.new`.
        discs: As for `Game.new`.
        penalty: As for `Game.new`.
        max_turns: A game that goes past this many turns is stopped, and counted apart.
        records: A folder to write every game to, from this process.
        executor: Runs the games. By default they run in this process.
        in_flight: The most batches submitted at once. Keep it above the number of workers.
        progress: Called with the standings as they grow.
        host: Where the names are looked up. Its subscribers are not told of these games.

    Raises:
        SetupError: A bot or an option is refused.
        TournamentError: The executor lost games. `progress` was told of all the others.
        SaveError: A record cannot be written, or would replace an earlier one.
    """
    board = Board.new(default_names(bots), gap=gap, discs=discs, penalty=penalty)
    for name, value in (("games", games), ("max_turns", max_turns), ("in_flight", in_flight)):
        if whole(value, name) < 1:
            raise SetupError(f"{name} must be at least 1, not {value}")
    if games > _MAX_GAMES:
        raise SetupError(f"games must be at most {_MAX_GAMES:,}, not {quote(games)}")
    host = host or Host()
    entrants = tuple(_spec_for_workers(bot, host) for bot in bots)
    chosen = whole(choose_seed(seed), "the seed")
    plan = Plan(
        entrants, tuple(map(label, bots)), board.rules, chosen, max_turns, records is not None
    )
    folder = None if records is None else _prepare_folder(Path(records))
    standings = plan.empty_standings()
    with closing(_batches(plan, games, executor, in_flight)) as batches:
        for batch in batches:
            if folder is not None:
                _write_records(batch, folder, digits=len(str(games)))
            standings = combine(standings, batch.standings)
            if progress is not None:
                progress(standings)
    return standings


def _spec_for_workers(bot: SeatSpec, host: Host) -> SeatSpec:
    """Return the bot in a form that can be pickled, and that a worker can load."""
    if is_person(bot):
        raise SetupError("a tournament is for bots only")
    found = find_bot(bot, host)
    if isinstance(bot, str) and names_a_file(bot):
        file, _, name = bot.rpartition(":")
        return f"{Path(file).resolve()}:{name}"
    # A class made inside a plugin's hook cannot be pickled, so the worker looks up its name.
    if isinstance(bot, str) and not _picklable(found) and bot in Host().bots:
        return bot
    return found


def _picklable(bot: type[Bot]) -> bool:
    try:
        pickle.dumps(bot)
    except (pickle.PicklingError, AttributeError):
        return False
    return True


def _prepare_folder(folder: Path) -> Path:
    with saving(folder):
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.glob("game-*.jsonl")):
            raise SaveError(f"{folder} already holds a tournament's records: choose another folder")
    return folder


def _write_records(batch: Batch, folder: Path, digits: int) -> None:
    for number, record in batch.records.items():
        path = folder / f"game-{number:0{digits}}.jsonl"
        with saving(path), path.open("xb") as file:
            file.write(record.encode())


def _batches(
    plan: Plan, games: int, executor: Executor | None, in_flight: int
) -> Generator[Batch, None, None]:
    """Hand out the games a few at a time, so that memory does not grow with their number."""
    left, size, played = range(1, games + 1), 1, 0
    pending: set[Future[Batch]] = set()
    lost: BaseException | None = None
    try:
        while pending or (left and not lost):
            if executor is None:
                done, left = [play_batch(plan, left[:size])], left[size:]
            else:
                while left and not lost and len(pending) < in_flight:
                    share = min(size, len(left) // in_flight + 1)  # Smaller near the end.
                    try:
                        pending.add(executor.submit(play_batch, plan, left[:share]))
                    except Exception as error:
                        lost = error
                    left = left[share:]
                done, failure = _collect(pending)
                lost = lost or failure
            for batch in done:
                played += batch.standings.games
                size = int(_BATCH_SECONDS * batch.standings.games / max(batch.seconds, 1e-3)) + 1
                yield batch
    finally:
        for future in pending:
            future.cancel()
    if lost:
        raise TournamentError(
            f"a worker failed, and {games - played:,} of {games:,} games were not played: "
            + explain(lost)
        ) from lost


def _collect(pending: set[Future[Batch]]) -> tuple[list[Batch], BaseException | None]:
    """Take the finished batches out of `pending`, with an error if one of them failed."""
    # With a time limit, since wait() never hears of a future that a closing executor cancels.
    wait(pending, timeout=1, return_when=FIRST_COMPLETED)
    batches, failure = [], None
    for future in [future for future in pending if future.done()]:
        pending.remove(future)
        error = CancelledError() if future.cancelled() else future.exception()
        if error is None:
            batches.append(future.result())
        failure = failure or error
    return batches, failure
