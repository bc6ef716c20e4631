"""Prints what `escale ask` finds."""

from collections.abc import Sequence
from typing import Literal

from rich import box
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from escale_cli.terminal.console import SEAT_STYLES, Console
from escale_core import (
    Action,
    Allow,
    Answer,
    Answers,
    Challenge,
    Enter,
    Move,
    Peek,
    Phase,
    Position,
)

_WIDTH = 80
_SMALLEST_BELIEF = 0.005  # Less would be printed as 0%.


def print_answers(answers: Answers, bot: str) -> None:
    """Print each choice with its ratings, and the memory whenever it has changed."""
    sheet = _Sheet(answers)
    where = "" if answers.turn is None else f" in turn {answers.turn}"
    name = answers.board.players[answers.seat]
    sheet.write(f"{bot} sits for {name} (seat {answers.seat}){where}. Seed: {answers.seed}.")
    for answer in answers.choices:
        if answer.before_roll is None:
            sheet.choice(answer)
    if rolls := [answer for answer in answers.choices if answer.before_roll is not None]:
        sheet.six_rolls(rolls)
    sheet.notes()


class _Sheet:
    def __init__(self, answers: Answers) -> None:
        self.answers, self.names = answers, answers.board.players
        self.console = Console()
        self.console.width = min(self.console.width, _WIDTH)
        self.memory_shown: tuple[Answer.Belief, ...] | None = None
        self.failed = next((answer for answer in answers.choices if answer.picked is None), None)

    def write(self, text: str, style: str = "") -> None:
        for line in self.console.wrap(text, style):
            self.console.print(line)

    def paragraph(self, text: str, style: str = "") -> None:
        self.console.print()
        self.write(text, style)

    def table(self, table: Table) -> None:
        self.console.print()
        self.console.print(Padding(table, (0, 0, 0, 2), expand=False))

    def choice(self, answer: Answer) -> None:
        position = answer.position
        self.paragraph(_situation(position), "bold")
        self.console.print(f"Position: {position.to_text()}", soft_wrap=True)
        if position.phase is Phase.PEEK:
            self.write(f"Peeks rate alike: {answer.ratings[0].chance:.1%} to win.")
        else:
            self.ratings(answer)
            self.console.print()
        self.write(self.verdict(answer))
        if (later := _yet_to_answer(position, self.answers.seat)) and _moved_wrong(position):
            others = " or ".join(self.names[seat] for seat in later)
            self.write(f"The rating of allowing expects {others} to challenge, if that helps them.")
        self.memory(answer)

    def ratings(self, answer: Answer) -> None:
        table = _table(("Action", "left"), ("To win", "right"), ("Gives away", "right"))
        table.add_column("", no_wrap=True, min_width=1)  # With no width, rich wraps the others.
        for rating in sorted(answer.ratings, key=lambda rating: rating.loss):
            marks = (("bot", answer.picked), ("record", answer.played))
            marked = ", ".join(mark for mark, action in marks if action == rating.action)
            table.add_row(
                Text(_words(answer.position, rating.action)),
                *_rated(rating, forced=len(answer.ratings) == 1),
                f"← {marked}" if marked else "",
                style="bold" if rating.action == answer.picked else "",
            )
        self.table(table)

    def verdict(self, answer: Answer) -> str:
        """What the bot picked, and what the record has."""
        position = answer.position
        if answer.picked is None:
            text = "The bot failed." if answer is self.failed else "The bot was not asked again."
        elif len(answer.ratings) == 1:
            text = "There is no choice, so the bot is not asked."
        else:
            words = _words(position, answer.picked)
            text = f"The bot picks, in {_time(answer.seconds)}: {words}."
        if answer.played is None:
            if position.phase is Phase.CHALLENGE and self.answers.turn is not None:
                return f"{text} The record has no answer from this seat."
            return text
        if answer.played == answer.picked:
            return f"{text} The record has the same."
        return f"{text} The record has: {_words(position, answer.played)}."

    def six_rolls(self, rolls: Sequence[Answer]) -> None:
        position = rolls[0].before_roll
        assert position is not None
        name = self.names[position.mover]
        again = f" again, for the disc on {position.travel.space}" if position.travel else ""
        self.paragraph(f"{name} is about to roll{again}.", "bold")
        self.console.print(f"Position: {position.to_text()}", soft_wrap=True)
        table = _table(
            ("Roll", "right"), ("The bot picks", "left"), ("To win", "right"),
            ("Gives away", "right"), ("Time", "right"),
        )  # fmt: skip
        for answer in rolls:
            self.add_roll(table, answer)
        self.table(table)
        self.memory(rolls[0])

    def add_roll(self, table: Table, answer: Answer) -> None:
        """Add a row for the bot's action, and one for the best if that is another."""
        position, die = answer.position, str(answer.position.die)
        best = min(answer.ratings, key=lambda rating: rating.loss)
        picked = next((rating for rating in answer.ratings if rating.action == answer.picked), None)
        if picked is None:
            table.add_row(die, "failed" if answer is self.failed else "not asked")
        else:
            words = Text(_words(position, picked.action))
            forced = len(answer.ratings) == 1
            rated = ("", "") if position.phase is Phase.PEEK else _rated(picked, forced)
            table.add_row(die, words, *rated, "" if forced else _time(answer.seconds))
        if position.phase is not Phase.PEEK and (picked is None or picked.loss > 0):
            words = Text(f"best: {_words(position, best.action)}")
            table.add_row("", words, f"{best.chance:.1%}", style="dim")

    def memory(self, answer: Answer) -> None:
        if not answer.memory:
            return
        if answer.memory == self.memory_shown:
            self.write("Its memory is as above.")
            return
        self.memory_shown = answer.memory
        table = _table(("Disc on", "right"), ("Owner", "left"), ("The bot believes", "left"))
        table.add_column("", overflow="fold", min_width=1)
        for disc in answer.memory:
            owner = Text(self.names[disc.owner], SEAT_STYLES[disc.owner])
            table.add_row(str(disc.space), owner, Text(self.belief(disc)), self.mistake(disc))
        self.table(table)
        if any(map(_is_not_its_highest_belief, answer.memory)):
            self.paragraph(
                "The marks follow memory.likeliest(), which gives each seat its number of discs.",
                "dim",
            )

    def belief(self, disc: Answer.Belief) -> str:
        if disc.chances is None:
            return "nothing"
        likeliest = sorted(zip(disc.chances, self.names, strict=False), key=lambda it: -it[0])
        return ", ".join(f"{name} {c:.0%}" for c, name in likeliest if c >= _SMALLEST_BELIEF)

    def mistake(self, disc: Answer.Belief) -> Text:
        if disc.believed == disc.owner:
            return Text()
        if disc.believed is None:
            return Text("← not in its memory", "bold")
        return Text(f"← wrong: taken for {self.names[disc.believed]}'s", "bold")

    def notes(self) -> None:
        answers = self.answers
        if all(len(answer.ratings) == 1 for answer in answers.choices):
            self.paragraph(_no_choice(answers))
        if not answers.choices:
            return
        if all(answer.memory is None for answer in answers.choices):
            self.paragraph("This bot has no Memory to show.")
        note = (
            '"To win" is the expert\'s rating. It sees every colour, and expects good play from '
            'all. "Gives away" is in points, against the best action.'
        )
        if answers.rough:
            note += " The table is unusual, so the ratings are rough."
        self.paragraph(note, "dim")


def _table(*columns: tuple[str, Literal["left", "right"]]) -> Table:
    """A table whose words may wrap, and whose numbers may not."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for heading, side in columns:
        table.add_column(heading, justify=side, no_wrap=side == "right", overflow="fold")
    return table


def _no_choice(answers: Answers) -> str:
    name, turns = answers.board.players[answers.seat], answers.nearest_turns
    if answers.turn is None:
        return f"{name} has no choice here."
    text = f"{name} has no choice to ask about in turn {answers.turn}."
    if not turns:
        return f"{text} No other turn has one."
    return f"{text} The nearest with one: {' and '.join(f'--turn {turn}' for turn in turns)}."


def _situation(position: Position) -> str:
    name, travel = position.board.players[position.mover], position.travel
    if position.phase is Phase.PEEK:
        return f"{name} has rolled a 6, and may peek."
    if travel is None:
        peeked = position.view().peeked
        after = "" if peeked is None else f", has peeked at {peeked}"
        return f"{name} has rolled a {position.die}{after}, and must move."
    if position.phase is Phase.MOVE:
        return f"{name} has rolled a {position.die} for the disc on the entry at {travel.space}."
    disc = _disc(position, travel.space) if _moved_wrong(position) else "their own disc"
    where = "home" if travel.home else f"to {travel.space}"
    return f"{name} has moved {disc} from {travel.start} {where}. Allow it, or challenge?"


def _words(position: Position, action: Action) -> str:
    """An action in plain words, with the true owner of the disc."""
    match action:
        case Allow():
            return "allow"
        case Challenge():
            return "challenge"
        case Peek():
            return f"peek at {action.space}"
        case Enter():
            return f"enter a disc {_landing(position, action)}"
        case Move():
            disc = _disc(position, action.origin)
            if action.home:
                return f"take {disc} home from {action.origin}"
            return f"move {disc} from {action.origin} {_landing(position, action)}"
    return "skip the peek"


def _disc(position: Position, space: int) -> str:
    owner = position.track[space]
    return "own disc" if owner == position.mover else f"{position.board.players[owner]}'s disc"


def _landing(position: Position, action: Action) -> str:
    space = position.view().route(action)[-1]
    return f"to {space}" + (" (an entry)" if space in position.board.entries else "")


def _is_not_its_highest_belief(disc: Answer.Belief) -> bool:
    if disc.chances is None or disc.believed is None:
        return False
    return disc.chances[disc.believed] < max(disc.chances)


def _moved_wrong(position: Position) -> bool:
    return position.travel is not None and position.track[position.travel.space] != position.mover


def _yet_to_answer(position: Position, seat: int) -> list[int]:
    return [other for other in position.waiting_for if other != seat]


def _rated(rating: Answer.Rating, forced: bool) -> tuple[str, str]:
    """The chance to win, and the points given away."""
    points = f"{100 * rating.loss:.1f}" if rating.loss else "best"
    return f"{rating.chance:.1%}", "forced" if forced else points


def _time(seconds: float) -> str:
    return f"{1000 * seconds:.2f} ms" if seconds < 1 else f"{seconds:.1f} s"
