"""`escale analyse`."""

import contextlib
import json
import sys
import tempfile
from collections.abc import Iterator
from itertools import chain

import click
from rich import box
from rich.table import Table
from rich.text import Text

import escale_core
from escale_cli import options, spreadsheet
from escale_cli.many_reviews import Reviewed, find_records, is_folder, review_all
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
@click.option(
    "--csv", "sheet", type=options.FILE, metavar="FILE", help="Write a row for each disc moved."
)
@click.option(
    "--semicolons", is_flag=True, help="Write the CSV for an Excel that has a decimal comma."
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Processes, for many records.  [default: one a core]",
)
@options.language
def analyse(
    file: tuple[str, ...],
    as_json: bool,
    page: str | None,
    sheet: str | None,
    semicolons: bool,
    jobs: int | None,
    say: Language,
) -> None:
    """Split a result into memory, skill and luck.

    FILE is a record, or - for standard input; by default, the latest saved game.
    Several files, or a folder of records, are summed up by player.

    \b
    Examples:
      escale analyse
      escale analyse game.jsonl --html review.html
      escale analyse records/ --csv turns.csv
    """
    is_many = len(file) > 1 or any(map(is_folder, file))
    if is_many and page is not None:
        raise click.UsageError(say("--html makes the page of one game: name one record"))
    if semicolons and sheet is None:
        raise click.UsageError(say("--semicolons goes with --csv"))
    check_outputs(as_json, html=page, csv=sheet)
    if sheet is not None and say.code == "fr" and not semicolons and is_terminal(sys.stderr):
        click.echo(say("If Excel shows it all in one column, add --semicolons."), err=True)
    if is_many:
        _analyse_many(find_records(file), jobs or options.cores(), as_json, sheet, semicolons, say)
        return
    game = options.read_game(name := file[0] if file else options.latest_record())
    with progress(say("Reviewing the game")) as report:
        review = escale_core.analyse(game, progress=report)
    if page is not None:
        write_output(page, display.review_page(game, review, language=say))
    if sheet is not None:
        rows = spreadsheet.lines(review.to_rows(name), semicolons)
        write_output(sheet, spreadsheet.heading(semicolons) + rows)
    if as_json:
        click.echo(json.dumps(_as_json(review, display.seat_labels(game))))
    elif page is None and sheet is None:
        _print(game, review, say)


def _analyse_many(
    files: list[str], jobs: int, as_json: bool, sheet: str | None, semicolons: bool, say: Language
) -> None:
    summary = Summary()
    with tempfile.SpooledTemporaryFile(1 << 20) as rows:
        with (
            progress(say("Reviewing the games")) as report,
            contextlib.closing(review_all(files, jobs, say)) as reviews,
        ):
            for done, one in enumerate(reviews, 1):
                _tell(one, as_json)
                if one.review is not None:
                    summary.add(one.labels, one.review)
                    if sheet is not None:
                        rows.write(spreadsheet.lines(one.review.to_rows(one.file), semicolons))
                if not (as_json and is_terminal(sys.stdout)):  # The lines would run into the bar.
                    report(done, len(files))
        if summary.games and sheet is not None:
            rows.seek(0)
            blocks = iter(lambda: rows.read(1 << 16), b"")
            write_output(sheet, chain([spreadsheet.heading(semicolons)], blocks))
    if summary.games and not as_json and sheet is None:
        _print_summary(summary, say)
    if failures := len(files) - summary.games:
        raise click.ClickException(
            say("not reviewed: {count} of {total}", count=failures, total=len(files))
        )


def _tell(one: Reviewed, as_json: bool) -> None:
    for warning in one.warnings:
        warn(warning)
    if one.review is None:
        warn(one.error if one.file in one.error else f"{one.file}: {one.error}")
    if as_json:
        line = {"error": one.error} if one.review is None else _as_json(one.review, one.labels)
        click.echo(json.dumps({"file": one.file, **line}))


def _as_json(review: Review, labels: tuple[str, ...]) -> dict[str, object]:
    return review.to_json() | {"seats": labels}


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
