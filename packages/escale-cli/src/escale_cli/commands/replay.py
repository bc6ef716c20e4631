"""`escale replay`."""

import contextlib
import json
import re
import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import islice
from typing import Any

import click

import escale_core
from escale_cli import options
from escale_cli.outputs import check_outputs, write_output
from escale_cli.quoting import command_line
from escale_cli.terminal.console import Console
from escale_cli.terminal.progress import progress
from escale_cli.terminal.story import Story
from escale_core import (
    MAX_REVIEW_EVENTS,
    Event,
    Game,
    Host,
    Outcome,
    Position,
    TurnStarted,
    outcome,
)
from escale_core.display import Language, Moment, date_sentence, replay_page, svg


def _turns(context: click.Context, option: click.Parameter, typed: str | None) -> range | None:
    """`--turn`, as a range of one turn or more."""
    if typed is None:
        return None
    if found := re.fullmatch(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?", typed.strip()):
        return range(int(found[1]), int(found[2] or found[1]) + 1)
    raise click.BadParameter(f"{typed!r} is neither a turn, such as 25, nor a range: 24-26.")


def _output(kind: str, job: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(f"--{kind}", type=options.FILE, metavar="FILE", help=job)


@click.command()
@click.argument("file", type=options.FILE, required=False)
@click.option(
    "--turn",
    "turns",
    callback=_turns,
    metavar="N",
    help="Stop at the end of this turn. A page opens at it. --gif shows it, or the turns N-M.",
)
@click.option("--step", is_flag=True, help="Walk forward and back, a turn at a time.")
@click.option("--seat", metavar="SEAT", help="Only what this seat saw: a name, or a number from 0.")
@click.option("--reveal", is_flag=True, help="Show every colour, and mark the wrong moves.")
@click.option("--json", "as_json", is_flag=True, help="Print the last position as JSON.")
@click.option(
    "--position", "as_text", is_flag=True, help="Print the last position as a line for play --from."
)
@_output("gif", "Make an animation.")
@_output("png", "Draw the last move, with its sentence.")
@_output("svg", "Draw the last position.")
@_output("html", "Write a page to step through.")
@options.language
@click.pass_obj
def replay(
    host: Host,
    /,
    file: str | None,
    turns: range | None,
    step: bool,
    seat: str | None,
    reveal: bool,
    as_json: bool,
    as_text: bool,
    say: Language,
    **outputs: str | None,
) -> None:
    """Tell a saved game, and draw its last position.

    FILE is a record, or - for standard input; by default, the latest saved game. The story
    gives the colours away, so an unfinished game is only drawn, unless an option asks for more.

    \b
    Examples:
      escale replay
      escale replay game.jsonl --turn 12 --reveal
      escale replay game.jsonl --step --seat Ada
      escale replay game.jsonl --turn 24-26 --gif bluff.gif
      escale replay game.jsonl --html game.html
      escale replay game.jsonl --turn 12 --position
    """
    targets = {kind: target for kind, target in outputs.items() if target is not None}
    exporting = as_json or as_text or bool(targets)
    if as_text and (step or seat is not None):
        raise click.UsageError(
            say("--position prints one line with every colour: drop --step and --seat")
        )
    if step and (file == "-" or exporting):
        raise click.UsageError(say("--step reads keys: it cannot go with -, --json or an output"))
    if reveal and seat is not None:
        raise click.UsageError(say("choose either --seat or --reveal"))
    if turns is not None and not turns:
        raise click.UsageError(say("give the earlier turn first, as in --turn 24-26"))
    if turns and len(turns) > 1 and (set(targets) != {"gif"} or as_json or as_text):
        raise click.UsageError(say("only --gif takes a range of turns"))
    check_outputs(as_json + as_text, **targets)
    if {"gif", "png"} & set(targets):
        _require_pictures(say)
    file = options.latest_record() if file is None else file
    game, turn = options.read_game(file), turns[-1] if turns else None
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
    events = game.events if reveal else game.events_for(viewer)
    if turn is not None:
        events = _until_the_end_of(turn, events)
    position = game.position if len(events) == game.step else Position.from_events(events)
    found = outcome(game)
    line = _as_line(position, say) if as_text else None
    # All that can be refused comes first, so that nothing has then been written.
    contents = {kind: _make(kind, game, position, turns, viewer, reveal, say) for kind in targets}
    # A plugin that prints must not spoil output that a program will read.
    with contextlib.redirect_stdout(sys.stderr if exporting else sys.stdout):
        host.replay(game, record=None if file == "-" else file)
    story = Story(console, say, game, viewer, reveal)
    if step:
        story.walk(turn or 0)
        return
    for kind, content in contents.items():
        write_output(targets[kind], content)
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
    if date := date_sentence(game, say):
        console.print(date, style="dim")
    tell_story = found.winner is not None or reveal or turn is not None or viewer is not None
    if tell_story:
        story.tell(position.turn)
    story.draw(Moment(events[-1], position, position, ""))
    if not tell_story:
        console.print()
        console.print(
            say("This game is unfinished, so its story stays hidden. To see it, add --reveal.")
        )


def _require_pictures(say: Language) -> None:
    if missing := [name for name in ("PIL", "resvg_py") if find_spec(name) is None]:
        packages = "./packages/escale-core", "./packages/escale-cli[pictures]"
        raise click.ClickException(
            say(
                "pictures need the extra escale-cli[pictures], and {missing} is missing. "
                "In your clone of Escale, run:\n{command}",
                missing=missing[0],
                command=command_line("-m", "pip", "install", *packages, program=sys.executable),
            )
        )


def _make(
    kind: str, game: Game, position: Position, turns: range | None,
    seat: int | None, reveal: bool, say: Language,
) -> str | bytes | Iterator[bytes]:  # fmt: skip
    """What goes into a file of that kind. An animation is drawn while it is written."""
    first, last = (turns[0], turns[-1]) if turns else (None, None)
    eyes: dict[str, Any] = {"seat": seat, "reveal": reveal, "language": say}
    if kind == "svg":
        return svg(position if reveal else position.view(seat), reveal=reveal)
    if kind == "html":
        with progress(say("Making the page")) as report:
            return replay_page(game, turn=first or 0, progress=report, **eyes)
    if kind == "png":
        return escale_core.pictures.png(game, turn=last, **eyes)
    report = click.get_current_context().with_resource(progress(say("Making the animation")))
    return escale_core.pictures.gif_parts(game, first, last, progress=report, **eyes)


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
