"""The hooks by which the command line and the desktop game find this package."""

from typing import Any

import escale_core as core

__all__: list[str] = []


@core.hookimpl
def escale_commands() -> list[Any]:
    from escale_web.server.backup_command import backup
    from escale_web.server.serve_command import serve

    return [serve, backup]


@core.hookimpl
def escale_network(host: core.Host) -> core.Network:
    from escale_web.client.network import WebNetwork

    return WebNetwork(host)
