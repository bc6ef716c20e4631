"""`escale rules`."""

import click

from escale_cli import options
from escale_cli.terminal.console import Console
from escale_core.display import Language, rules_text


@click.command()
@options.language
def rules(say: Language) -> None:
    """Explain the game.

    \b
    Example:
      escale rules --lang fr
    """
    console = Console()
    for number, (heading, paragraph) in enumerate(rules_text(say)):
        console.print("\n" * bool(number) + heading, style="bold")
        for line in console.wrap(paragraph):
            console.print(line.plain.rstrip())
