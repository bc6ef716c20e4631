"""`escale plugins`."""

import click

from escale_cli.terminal.console import Console
from escale_core import Host
from escale_core.display import Language


@click.command()
@click.pass_obj
def plugins(host: Host) -> None:
    """List the plugins and bots, and say why any was left out."""
    console = Console()
    console.print("Plugins", style="bold")
    for plugin in host.plugins:
        console.print(f"  {plugin.name} {plugin.version or ''}".rstrip())
        for kind, names in (("bots", plugin.bots), ("commands", plugin.commands)):
            if names:
                console.print(f"    {kind}: {', '.join(names)}")
        if plugin.subscribes:
            console.print("    follows games")
        for problem in plugin.problems:
            console.print(f"    problem: {problem}", style="red", soft_wrap=True)
    console.print("\nBots", style="bold")
    english, width = Language("en"), max(map(len, host.bots))
    for name, bot in host.bots.items():
        console.print(f"  {name:{width}}  {english.describe_bot(bot)}".rstrip(), soft_wrap=True)
