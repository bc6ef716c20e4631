"""Many games between bots, on any executor."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from pathlib import Path

from escale_core._engine.board import Board, Penalty
from escale_core._engine.dice import choose_seed
from escale_core._engine.ranges import whole
from escale_core._errors import SaveError
from escale_core._hosting.bot import Bot
from escale_core._hosting.host import Host, reporter
from escale_core._hosting.seating import default_names
from escale_core._hosting.table import MAX_TURNS
from escale_core._records import StrPath
from escale_core._records.disk import saving
from escale_core._study.plan import Fixture, check_games, make_plan, orders, seed_of_game
from escale_core._study.referee import Result
from escale_core._study.standings import Score, Standings, add_scores, first_forfeits
from escale_core._study.venue import Venue, bulletins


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
    jobs: int | None = None,
    move_time: float | None = None,
    game_seed: int | None = None,
    patience: float | None = None,
) -> Standings:
    """Play games between two to four bots, in every order of seating.

    The result depends on the seed, and not on where or in what order the games are played.
    A bot that fails loses that game, and the tournament goes on.

    Args:
        bots: What `Host.bot` takes, or `Bot` subclasses that a worker can import.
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
        jobs: In place of an executor, play in this many processes. They are watched, so a bot
            that takes its process down only forfeits.
        move_time: A bot that takes more seconds than this over one choice forfeits. The games are
            then played in watched processes, also on an executor.
        game_seed: Gives every game this seed. With a `Forfeit`'s seats and seed, that repeats it.
        patience: A `move_time` for Python bots alone, used if none is given. Programs keep theirs.

    Raises:
        SetupError: A bot or an option is refused.
        TournamentError: The executor lost games. `progress` was told of all the others.
        SaveError: A record cannot be written, or would replace an earlier one.
    """
    board = Board.new(default_names(bots), gap=gap, discs=discs, penalty=penalty)
    games, host = check_games(games), host or Host()
    venue = Venue(jobs, executor, in_flight, reporter(host))
    plan = make_plan(
        bots, host, board.rules, max_turns, move_time,
        patience=patience, load_files=jobs is None, keep_records=records is not None,
    )  # fmt: skip
    chosen = whole(choose_seed(seed), "the seed")
    fixed = None if game_seed is None else whole(game_seed, "game_seed")
    seatings = orders(len(bots))

    def fixture(number: int) -> Fixture:
        dice = seed_of_game(number, chosen) if fixed is None else fixed
        return Fixture(number, dice, seatings[(number - 1) % len(seatings)])

    folder = None if records is None else _prepare_folder(Path(records))
    standings = Standings(chosen, 0, tuple(Score(entrant.label) for entrant in plan.entrants))
    fixtures = map(fixture, range(1, games + 1))
    with bulletins(progress) as post, venue.play(plan, fixtures, games) as results:
        for result in results:
            if folder is not None:
                _write_record(result, folder, digits=len(str(games)))
            standings = _with_result(standings, result)
            post(standings)
    return standings


def _with_result(standings: Standings, result: Result) -> Standings:
    scores = list(standings.scores)
    for entrant, score in zip(result.fixture.entrants, result.scores, strict=True):
        scores[entrant] = add_scores(scores[entrant], score)
    capped = standings.capped + (result.winner is None)
    forfeits = first_forfeits(standings.forfeits + result.forfeits)
    return Standings(standings.seed, standings.games + 1, tuple(scores), capped, forfeits)


def _prepare_folder(folder: Path) -> Path:
    with saving(folder):
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.glob("game-*.jsonl")):
            raise SaveError(f"{folder} already holds a tournament's records: choose another folder")
    return folder


def _write_record(result: Result, folder: Path, digits: int) -> None:
    assert result.record is not None
    path = folder / f"game-{result.fixture.number:0{digits}}.jsonl"
    with saving(path):
        try:
            with path.open("xb") as file:
                file.write(result.record.encode())
        except BaseException as error:  # A full disk or an interrupt must not leave half a record.
            if not isinstance(error, FileExistsError):
                path.unlink(missing_ok=True)
            raise
