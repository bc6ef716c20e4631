"""`escale analyse`."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import click
from rich import box
from rich.table import Table
from rich.text import Text

import escale_core
from escale_cli import options
from escale_cli.outputs import check_outputs, write_output
from escale_cli.summary import Summary
from escale_cli.terminal.console import SEAT_STYLES, Console, letter, warn
from escale_cli.terminal.progress import progress
from escale_cli.terminal.streams import is_terminal
from escale_core import Game, Review, display
from escale_core.display import Language

_CHART_ROWS, _CHART_COLUMNS = 11, 70


@click.command()
@click.argument("file", type=options.FILE, nargs=-1, metavar="[FILE]...")
@click.option("--json", "as_json", is_flag=True, help="Print the review as JSON.")
@click.option("--html", "page", type=options.FILE, metavar="FILE", help="Write it as a page.")
@options.language
def analyse(file: tuple[str, ...], as_json: bool, page: str | None, say: Language) -> None:
    """Split a result into memory, skill and luck.

    FILE is a record, or - for standard input; by default, the latest saved game.
    Several files, or a folder of records, are summed up by player.

    \b
    Examples:
      escale analyse
      escale analyse game.jsonl --html review.html
      escale analyse records/ --json
    """
    if len(file) > 1 or any(map(_is_folder, file)):
        if page is not None:
            raise click.UsageError(say("--html makes the page of one game: name one record"))
        _analyse_many(file, as_json, say)
        return
    check_outputs(as_json, page)
    game = options.read_game(file[0] if file else options.latest_record())
    with progress(say("Reviewing the game")) as report:
        review = escale_core.analyse(game, progress=report)
    if page is not None:
        write_output(page, display.review_page(game, review, language=say))
    if as_json:
        click.echo(json.dumps(_as_json(game, review)))
    elif page is None:
        _print(game, review, say)


def _analyse_many(paths: tuple[str, ...], as_json: bool, say: Language) -> None:
    summary, failures = Summary(), 0
    files = _find_records(paths)
    with progress(say("Reviewing the games")) as report:
        for done, file in enumerate(files):
            if not (as_json and is_terminal(sys.stdout)):  # The lines would run into the bar.
                report(done, len(files))
            try:
                game = _read(file, say)
                review = escale_core.analyse(game)
            except escale_core.EscaleError as error:
                failures += 1
                cause = say.explain(error)
                warn(cause if file in cause else f"{file}: {cause}")
                line: dict[str, object] = {"error": cause}
            else:
                summary.add(game, review)
                line = _as_json(game, review)
            if as_json:
                click.echo(json.dumps({"file": file} | line))
    if summary.games and not as_json:
        _print_summary(summary, say)
    if failures:
        raise click.ClickException(
            say("not reviewed: {count} of {total}", count=failures, total=len(files))
        )


def _as_json(game: Game, review: Review) -> dict[str, object]:
    return review.to_json() | {"seats": display.seat_labels(game)}


def _is_folder(path: str) -> bool:
    return path != "-" and os.path.isdir(path)  # noqa: PTH112 - Path.is_dir() can raise


def _find_records(paths: tuple[str, ...]) -> list[str]:
    """The files named, and the records in the folders named, each once.

    A folder without records stays in the list, to be reported like a bad file.
    """
    found: dict[str, str] = {}
    for path in paths:
        inside = sorted(map(str, Path(path).glob("[!.]*.jsonl"))) if _is_folder(path) else []
        for file in inside or [path]:
            found.setdefault(os.path.normcase(os.path.realpath(file)), file)
    return list(found.values())


def _read(file: str, say: Language) -> escale_core.Game:
    if _is_folder(file):
        raise escale_core.RecordError(say("this is a folder with no record (*.jsonl) in it"), file)
    return options.read_game(file)


def _print_summary(summary: Summary, say: Language) -> None:
    console = Console()
    console.print(say("Games reviewed: {count}", count=summary.games), style="bold")
    console.print(summary.table(say))
    for note in summary.notes(say):
        console.print(note, soft_wrap=True)
    notes = [
        say("Each figure after the wins is a mean per game. Memory, skill and luck are in points."),
        say("A point is 1% of chance to win, gained or lost."),
    ]
    if summary.rough:
        notes.append(say("Some tables are unusual, so their points are rough."))
    console.print("", *console.wrap(" ".join(notes), "dim"), sep="\n")


def _print(game: Game, review: Review, say: Language) -> None:
    console, names = Console(), review.board.players
    if ending := display.outcome_sentences(game, say):
        console.print(*console.wrap(" ".join(ending), "bold"), sep="\n")
    table = Table("", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for seat, name in enumerate(names):
        heading = Text.assemble((f"{letter(seat, say)} ", SEAT_STYLES[seat]), name)
        table.add_column(heading, overflow="fold")
    for row in display.review_table(review, say)[1:]:
        table.add_row(*map(Text, row))
    console.print(table)
    console.print(say("A point is 1% of chance to win, gained or lost."), style="dim")
    sections = {
        say("Better moves"): [
            Text.assemble((f"{letter(seat, say)} ", SEAT_STYLES[seat]), line)
            for seat in review.board.seats
            for line in display.better_moves(review, seat, say)
        ],
        say("Chances to win, turn by turn"): list(_chart(review, say)),
        say("Turning points"): [
            Text(display.turning_point_sentence(review, point, say))
            for point in review.turning_points
        ],
    }
    for title, lines in sections.items():
        if lines:
            console.print(Text(f"\n{title}", "bold"), *lines, sep="\n")
    console.print("", *display.caveats(review, say), sep="\n", style="dim")


def _chart(review: Review, say: Language) -> Iterator[Text]:
    last = len(review.chances) - 1
    columns = min(_CHART_COLUMNS, last + 1)
    turns = [round(column * last / max(columns - 1, 1)) for column in range(columns)]
    pitch, top = min(_CHART_COLUMNS // columns, 3), _CHART_ROWS - 1
    for row in range(top, -1, -1):
        line = Text(f"{100 * row // top:>3}% ┤" if row % 5 == 0 else "     │")
        for turn in turns:
            here = [
                s for s, chance in enumerate(review.chances[turn]) if round(chance * top) == row
            ]
            if len(here) == 1:
                line.append(letter(here[0], say).ljust(pitch), SEAT_STYLES[here[0]])
            else:
                line.append(("*" if here else "").ljust(pitch))
        line.rstrip()
        yield line
    every = 5 if pitch > 1 else 10
    yield Text("     └" + "─" * columns * pitch)
    yield Text(
        "      " + "".join(str(turn).ljust(every * pitch) for turn in turns[::every]).rstrip()
    )
