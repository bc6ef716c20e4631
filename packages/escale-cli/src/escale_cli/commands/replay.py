"""`escale replay`."""

import contextlib
import json
import sys
from itertools import islice

import click

from escale_cli import options
from escale_cli.outputs import check_outputs, write_output
from escale_cli.terminal.console import Console
from escale_cli.terminal.progress import progress
from escale_cli.terminal.story import Story
from escale_core import MAX_REVIEW_EVENTS, Event, Host, Outcome, Position, TurnStarted, outcome
from escale_core.display import Language, Moment, replay_page, svg


@click.command()
@click.argument("file", type=options.FILE, required=False)
@click.option("--turn", type=click.IntRange(0), metavar="N", help="Stop at the end of this turn.")
@click.option("--step", is_flag=True, help="Walk forward and back, a turn at a time.")
@click.option("--seat", metavar="SEAT", help="Only what this seat saw: a name, or a number from 0.")
@click.option("--reveal", is_flag=True, help="Show every colour.")
@click.option("--json", "as_json", is_flag=True, help="Print the last position as JSON.")
@click.option(
    "--position", "as_text", is_flag=True, help="Print the last position as a line for play --from."
)
@click.option("--svg", "picture", type=options.FILE, metavar="FILE", help="Draw the last position.")
@click.option(
    "--html", "page", type=options.FILE, metavar="FILE", help="Write a page to step through."
)
@options.language
@click.pass_obj
def replay(
    host: Host,
    file: str | None,
    turn: int | None,
    step: bool,
    seat: str | None,
    reveal: bool,
    as_json: bool,
    as_text: bool,
    picture: str | None,
    page: str | None,
    say: Language,
) -> None:
    """Tell a saved game, and draw its last position.

    FILE is a record, or - for standard input; by default, the latest saved game. The story
    gives the colours away, so an unfinished game is only drawn, unless an option asks for more.

    \b
    Examples:
      escale replay
      escale replay game.jsonl --turn 12 --reveal
      escale replay game.jsonl --step --seat Ada
      escale replay game.jsonl --html game.html
      escale replay game.jsonl --turn 12 --position
    """
    if as_text and (step or seat is not None):
        raise click.UsageError(
            say("--position prints one line with every colour: drop --step and --seat")
        )
    exporting = as_json or as_text or picture is not None or page is not None
    if step and (file == "-" or exporting):
        raise click.UsageError(
            say("--step reads keys: it cannot go with -, --json, --svg or --html")
        )
    if reveal and seat is not None:
        raise click.UsageError(say("choose either --seat or --reveal"))
    if page is not None and turn is not None:
        raise click.UsageError(say("--html steps through the whole game: drop --turn"))
    check_outputs(as_json, picture, page, "-" if as_text else None)
    file = options.latest_record() if file is None else file
    game = options.read_game(file)
    if turn is not None and turn > game.turn:
        raise click.UsageError(
            say("there is no turn {turn}: this game has {count}", turn=turn, count=game.turn)
        )
    if step and game.step > MAX_REVIEW_EVENTS:
        raise click.ClickException(
            say(
                "this game has {count} events, and --step takes at "
                "most {limit}: use --turn N to see one position",
                count=f"{game.step:,}",
                limit=f"{MAX_REVIEW_EVENTS:,}",
            )
        )
    viewer, console = None if seat is None else options.find_seat(game.board, seat), Console()
    if page is not None:  # First, so that nothing has been written if the game is too long.
        with progress(say("Making the page")) as report:
            html = replay_page(game, seat=viewer, reveal=reveal, language=say, progress=report)
    # A plugin that prints must not spoil output that a program will read.
    with contextlib.redirect_stdout(sys.stderr if exporting else sys.stdout):
        host.replay(game, record=None if file == "-" else file)
    story = Story(console, say, game, viewer, reveal)
    events = game.events if reveal else game.events_for(viewer)
    if step:
        story.walk(events, turn or 0)
        return
    if turn is not None:
        events = _until_the_end_of(turn, events)
    position = game.position if len(events) == game.step else Position.from_events(events)
    found = outcome(game)
    line = _as_line(position, say) if as_text else None
    if picture is not None:
        write_output(picture, svg(position if reveal else position.view(viewer), reveal=reveal))
    if page is not None:
        write_output(page, html)
    if as_json:
        click.echo(
            json.dumps(
                _summary(position, viewer) | (_ending(found) if position.step == game.step else {})
            )
        )
    if line is not None:
        click.echo(line)
    if exporting:
        return
    tell_story = found.winner is not None or reveal or turn is not None or viewer is not None
    if tell_story:
        story.tell(events, position.turn)
    story.draw(Moment(events[-1], position, position, ""))
    if not tell_story:
        console.print()
        console.print(
            say("This game is unfinished, so its story stays hidden. To see it, add --reveal.")
        )


def _as_line(position: Position, say: Language) -> str:
    """The position's text. The end of one turn is written as the start of the next."""
    while position.due is not None:
        position = position.apply(position.due)
    if position.winner is not None:
        raise click.UsageError(
            say("the game is over in turn {turn}: choose an earlier --turn", turn=position.turn)
        )
    return position.to_text()


def _until_the_end_of(turn: int, events: tuple[Event, ...]) -> tuple[Event, ...]:
    starts = (index for index, event in enumerate(events) if isinstance(event, TurnStarted))
    return events[: next(islice(starts, turn, None), None)]


def _ending(found: Outcome) -> dict[str, object]:
    """What the board cannot say of the result."""
    if not found.forfeits and (found.own_win or found.winner is None):
        return {}
    return {"winner": found.winner, "forfeits": found.forfeits, "own_win": found.own_win}


def _summary(position: Position, seat: int | None) -> dict[str, object]:
    return {
        "winner": position.winner,
        "turns": position.turn,
        "track": position.track if seat is None else position.view(seat).track,
        "reserve": position.reserve,
        "centre": position.centre,
    }
