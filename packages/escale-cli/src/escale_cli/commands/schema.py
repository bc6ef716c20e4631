"""`escale schema`."""

import json

import click

from escale_core import event_schema


@click.command()
def schema() -> None:
    """Print the JSON Schema of an event.

    It fits each line of a record, and each event of a seat's stream.

    \b
    Example:
      escale schema > escale-event.schema.json
    """
    click.echo(json.dumps(event_schema(), indent=2))
