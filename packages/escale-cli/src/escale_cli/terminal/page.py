"""What a full screen holds, and how it is fitted to the terminal."""

from collections.abc import Sequence

import attrs
from rich.text import Text

from escale_cli.terminal.console import Console

COLUMNS, ROWS = 80, 24  # Every page fits a terminal of this size.
_ANSWER_COLUMNS = 8
_LEAST_STORY_ROWS = 2


@attrs.frozen
class Page:
    """A screenful, from top to bottom.

    Attributes:
        table: The ring. It is never cut.
        hint: A faint line, left out if rows are short.
        story: What has just happened. It loses its first lines if rows are short.
        notes: Paragraphs that go with the question.
        prompt: The question.
    """

    table: Sequence[Text] = ()
    hint: str = ""
    story: str = ""
    notes: Sequence[str] = ()
    prompt: str = ""

    def lines(self, console: Console) -> list[Text] | None:
        """The rows to draw, with the prompt last, or `None` if the terminal is too small."""
        width, height = console.size
        prompt = console.wrap(self.prompt, "bold", indent=_ANSWER_COLUMNS)
        prompt[-1].append(" " if self.prompt else "")
        below = [line for note in self.notes for line in console.wrap(note)] + prompt
        story = console.wrap(self.story) if self.story else []
        room = height - len(self.table) - len(below)
        too_low = height < ROWS and room < min(len(story), _LEAST_STORY_ROWS)
        too_wide = any(line.cell_len >= width for line in [*self.table, *story, *below])
        if too_low or (width < COLUMNS and too_wide):
            return None
        story = story[max(len(story) - room, 0) :]
        hint = Text(self.hint, "dim")
        hint.align("right", console.text_width())
        gap = [hint] if self.table and len(story) < room else []
        return [*self.table, *gap, *story, *below][-height:]
