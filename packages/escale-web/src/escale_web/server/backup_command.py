"""`escale backup`."""

import os
from pathlib import Path

import click

import escale_core as core


@click.command()
@click.argument("out", type=click.Path())
@click.option(
    "--database",
    metavar="PATH",
    envvar="ESCALE_DATABASE",
    help="The SQLite file to copy. By default the server's, in the data folder.",
)
def backup(out: str, database: str | None) -> None:
    """Copy a server's database, even while people play.

    Only you can read the copy. An earlier backup at OUT is replaced; any other file is kept.

    \b
    Example:
      escale backup tables-copy.sqlite --database tables.sqlite
    """
    from escale_core.display import Language
    from escale_core.play.session.refusals import language
    from escale_web.server.databases import names_a_file
    from escale_web.server.databases.backup import back_up
    from escale_web.server.databases.sqlite import sqlite_file

    if not names_a_file(database):
        raise core.SetupError("this copies a SQLite file: for PostgreSQL, use pg_dump")
    source, say = sqlite_file(database), language(Language().code)
    back_up(source, Path(os.path.realpath(out)))
    click.echo(say("Copied {database} to {out}.", database=source, out=out))
