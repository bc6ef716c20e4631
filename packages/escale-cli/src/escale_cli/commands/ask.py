"""`escale ask`."""

import contextlib
import json
import os
import sys
from collections.abc import Iterator

import click

import escale_core
from escale_cli import options
from escale_cli.answer_sheet import print_answers
from escale_core import Game, Host, Position


@click.command()
@click.argument("bot", shell_complete=options.complete_bot)
@click.argument("file", type=options.FILE, required=False)
@click.option(
    "--turn", type=int, metavar="N", help="Which turn.  [default: where an unfinished game stops]"
)
@click.option("--seat", metavar="SEAT", help="Where the bot sits: a name, or a number from 0.")
@click.option("--from", "start", metavar="TEXT", help="Ask about a position, not a record.")
@click.option(
    "--seed", type=int, metavar="N", help="Fix the bot's draws.  [default: the record's, or 0]"
)
@click.option(
    "--skip-earlier", is_flag=True, help="Do not first put its earlier choices to a slow bot."
)
@click.option("--json", "as_json", is_flag=True, help="Print the answers as JSON.")
@options.traceback
@click.pass_obj
def ask(
    host: Host,
    bot: str,
    file: str | None,
    turn: int | None,
    seat: str | None,
    start: str | None,
    seed: int | None,
    skip_earlier: bool,
    as_json: bool,
) -> None:
    """Show what a bot would do, and what it remembers.

    Each choice is shown beside the expert's rating of every action. BOT is as for escale
    tournament. FILE is a record, or - for standard input; by default, the latest saved game.
    The bot sits for the mover, unless you give --seat. It runs in this process, so breakpoint()
    works.

    \b
    Examples:
      escale ask hard --turn 12
      escale ask my_bot.py:MyBot game.jsonl --turn 12 --seat Ada
      escale ask my_bot.py:MyBot forfeit.jsonl --traceback
      escale ask easy --from "3,7,20/9,14,18 0 move die=4"
    """
    game: Game | Position
    if start is None:
        game = options.read_game(options.latest_record() if file is None else file)
    elif file is not None:
        raise click.UsageError("choose either a record or --from. Is all of its line in quotes?")
    elif turn is not None:
        raise click.UsageError("a position has only one turn: drop --turn")
    else:
        game = Position.from_text(start)
    if isinstance(game, Game) and game.winner is not None and turn is None:
        raise click.UsageError(
            f"this game is over: choose a turn with --turn N, from 1 to {game.turn}.\n"
            "To find the turns that mattered, use escale analyse."
        )
    number = None if seat is None else options.find_seat(game.board, seat)
    with _output_to_stderr() if as_json else contextlib.nullcontext():
        answers = escale_core.ask(
            bot, game, turn=turn, seat=number, seed=seed, earlier=not skip_earlier, host=host
        )
    if as_json:
        click.echo(json.dumps(answers.to_json()))
    else:
        print_answers(answers, bot)
    if answers.error is not None:
        raise answers.error


@contextlib.contextmanager
def _output_to_stderr() -> Iterator[None]:
    """Send to standard error what a bot prints, also from C code or from a child process."""
    sys.stdout.flush()
    saved = os.dup(1)
    try:
        os.dup2(2, 1)
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)
