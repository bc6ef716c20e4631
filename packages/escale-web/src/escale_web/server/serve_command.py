"""`escale serve`."""

import contextlib
import gc
import logging
import os
import re
import sys

import click

import escale_core as core
from escale_web.server.limits import Limits


def _check_names(_: click.Context, __: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if not re.fullmatch(r"[\w.-]+(:\d+)?", name, re.ASCII):
            raise click.BadParameter(f"give a name alone, such as games.example.org, not {name!r}")
    return names


@click.command()
@click.option(
    "--host",
    "address",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. 0.0.0.0 lets phones on your network in.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8642, show_default=True, help="0 picks one."
)
@click.option(
    "--database",
    metavar="PATH_OR_URL",
    envvar="ESCALE_DATABASE",
    help="A SQLite file, or a postgresql:// URL. By default a file in the data folder.",
)
@click.option(
    "--allow-host",
    "names",
    metavar="NAME",
    multiple=True,
    callback=_check_names,
    help="A public name of this server, such as games.example.org.",
)
@click.option("--unlimited", is_flag=True, help="Lift the limits on rate and numbers.")
@click.option("--no-lobby", is_flag=True, help="Only the site makes tables, with ESCALE_SITE_KEY.")
@click.option("--home", metavar="URL", help="Where the page's way home leads.")
@click.option(
    "--frame-ancestor",
    "ancestors",
    metavar="ORIGIN",
    multiple=True,
    help="A site that may show the page in a frame.",
)
@click.pass_obj
def serve(
    host: core.Host,
    /,
    address: str,
    port: int,
    database: str | None,
    names: tuple[str, ...],
    unlimited: bool,
    no_lobby: bool,
    home: str | None,
    ancestors: tuple[str, ...],
) -> None:
    """Host tables that people join from a browser.

    \b
    Examples:
      escale serve --host 0.0.0.0
      escale serve --database postgresql:///escale --allow-host games.example.org
    """
    from escale_core.display import Language
    from escale_core.play.session.refusals import language
    from escale_web.server.app import create_app
    from escale_web.server.serving import allow_more_sockets, link_to, listen, server_for

    key = os.environ.get("ESCALE_SITE_KEY") or None  # Others can read a command line.
    if no_lobby and key is None:
        raise click.UsageError("with --no-lobby only a site makes tables: set ESCALE_SITE_KEY")
    logging.basicConfig(format="%(asctime)s %(message)s")
    allow_more_sockets()
    say, limits = language(Language().code), Limits().lifted() if unlimited else Limits()
    with listen(address, port) as listener:
        app = create_app(
            database,
            allow_hosts=names,
            limits=limits,
            host=host,
            lobby=not no_lobby,
            site_key=key,
            frame_ancestors=ancestors,
            home=home,
        )
        link = app.state.link = link_to(listener)
        click.echo(say("Escale is at {link} (Ctrl-C stops it; the games are kept).", link=link))
        if "//127." in link or "//[::1]" in link:
            if not names:  # Otherwise a proxy lets them in.
                click.echo(say("Only this computer can open that. For phones, add --host 0.0.0.0"))
        elif sys.stdout.isatty():
            import segno

            segno.make(link, micro=False).terminal(compact=True, border=2)
        # The collector's usual pace makes it walk through every table in memory too often.
        gc.freeze()
        gc.set_threshold(20_000)
        with contextlib.suppress(KeyboardInterrupt):
            server_for(app).run([listener])
