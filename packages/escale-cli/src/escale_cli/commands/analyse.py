"""`escale analyse`."""

import json
from collections.abc import Iterator

import click
from rich import box
from rich.table import Table
from rich.text import Text

import escale_core
from escale_cli import options
from escale_cli.outputs import check_outputs, write_output
from escale_cli.terminal.console import SEAT_STYLES, Console, letter
from escale_cli.terminal.progress import progress
from escale_core import Review, display
from escale_core.display import Language

_CHART_ROWS, _CHART_COLUMNS = 11, 70


@click.command()
@click.argument("file", type=options.FILE, required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the review as JSON.")
@click.option("--html", "page", type=options.FILE, metavar="FILE", help="Write it as a page.")
@options.language
def analyse(file: str | None, as_json: bool, page: str | None, say: Language) -> None:
    """Split a result into memory, skill and luck.

    FILE is a record, or - for standard input; by default, the latest saved game.

    \b
    Examples:
      escale analyse
      escale analyse game.jsonl --html review.html
    """
    check_outputs(as_json, page)
    game = options.read_game(file)
    with progress(say("Reviewing the game")) as report:
        review = escale_core.analyse(game, progress=report)
    if page is not None:
        write_output(page, display.review_page(game, review, language=say))
    if as_json:
        click.echo(json.dumps(review.to_json()))
    elif page is None:
        _print(review, say)


def _print(review: Review, say: Language) -> None:
    console, names = Console(), review.board.players
    if review.winner is not None:
        console.print(say("{name} wins!", name=names[review.winner]), style="bold")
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
