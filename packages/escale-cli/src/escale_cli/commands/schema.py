"""`escale schema`."""

import json

import click

from escale_core import action_schema, event_schema, view_schema

_SCHEMAS = {"event": event_schema, "view": view_schema, "action": action_schema}


@click.command()
@click.argument("kind", type=click.Choice(list(_SCHEMAS)), default="event")
def schema(kind: str) -> None:
    """Print the JSON Schema of an event, a view or an action.

    The default is the event's. It fits each line of a record, and each event of a seat's stream.

    \b
    Examples:
      escale schema > escale-event.schema.json
      escale schema view
    """
    click.echo(json.dumps(_SCHEMAS[kind](), indent=2))
