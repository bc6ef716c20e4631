"""The `escale` group: finds the commands, and turns errors into messages and exit codes."""

import contextlib
import difflib
import os
import sys
import warnings
from typing import Any

import click

from escale_cli import commands, options
from escale_cli.terminal.streams import is_closed_pipe, prepare_streams
from escale_core import EscaleError, Host, SetupError, TruncatedRecordWarning


def _warn(message: str) -> None:
    from escale_cli.terminal.console import warn  # On use: the help and the workers need no rich.

    warn(message)


def _host(context: click.Context) -> Host:
    root = context.find_root()
    if not isinstance(root.obj, Host):
        trust = os.environ.get("ESCALE_TRUST", "").replace(",", " ").split()
        with contextlib.redirect_stdout(sys.stderr):  # A plugin may print as it loads.
            root.obj = Host({"escale-cli": commands}, trust=trust, report=_warn, paths=True)
    return root.obj


def _discard_output() -> None:
    # Otherwise Python tries the failed write again as it exits, and prints a second error.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _Escale(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_host(ctx).commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _host(ctx).commands.get(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        known = self.list_commands(ctx)
        if not ctx.resilient_parsing and args[0] not in known:
            if args[0] == "gui":
                ctx.fail("The desktop game is a package of its own: install packages/escale-tk.")
            if nearest := difflib.get_close_matches(args[0], known, 1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {nearest[0]!r}?")
        return super().resolve_command(ctx, args)

    def main(self, *args: Any, **settings: Any) -> Any:
        try:
            return super().main(*args, **settings)
        except OSError as error:  # From printing the help or the version.
            _discard_output()
            raise SystemExit(1 if is_closed_pipe(error) else f"Error: {error}") from None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("always", TruncatedRecordWarning)
                warnings.showwarning = lambda words, *_, **__: _warn(options.explain(ctx, words))
                super().invoke(ctx)
            sys.stdout.flush()
        except EscaleError as error:
            if options.wants_traceback():
                click.echo(error.traceback, err=True, nl=False)
            kind = click.UsageError if isinstance(error, SetupError) else click.ClickException
            raise kind(options.explain(ctx, error)) from error
        except KeyboardInterrupt as interrupt:
            options.print_interrupt(interrupt)
            raise
        except OSError as error:
            _discard_output()
            if not is_closed_pipe(error):
                raise click.ClickException(str(error)) from error


@click.group(cls=_Escale, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="escale-cli", prog_name="escale")
def escale() -> None:
    """Escale: race your discs round a ring, face down, and remember which are yours.

    \b
    Examples:
      escale rules                   learn the game in a minute
      escale play                    you against two bots
      escale replay                  tell the story of the last game
      escale tournament easy hard --games 1000
      escale compare hard medium     is the first bot better?

    \b
    Tab completion (for zsh or fish, see the manual):
      eval "$(_ESCALE_COMPLETE=bash_source escale)"
    """


def main() -> None:
    prepare_streams()
    escale(prog_name="escale")
