"""Runs the application with uvicorn."""

import contextlib
import errno
import os
import socket
import sys

import uvicorn
from starlette.applications import Starlette

import escale_core as core

_OPEN_FILES = 16_384


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Raises `SetupError` with the cause if there can be none."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()  # The link for phones is of IPv4.
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else error
        if number == errno.EADDRINUSE:
            cause = "it is in use, perhaps by another Escale server. Choose another port"
        raise core.SetupError(f"cannot listen on {host}, port {port}: {cause}") from None
    # Connections inherit this. Without it, a second message can wait 40 ms behind the first.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(app: Starlette) -> uvicorn.Server:
    """A server that logs no address, since a table's link is as good as an invitation."""
    config = uvicorn.Config(
        app,
        access_log=False,
        log_config=None,
        log_level="warning",
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=16 * app.state.hall.limits.message_bytes,
        ws_per_message_deflate=False,
        ws_ping_interval=10,
        ws_ping_timeout=15,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def address_on_network() -> str | None:
    """The address at which other devices nearby reach this machine, if it is on a network."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # This only looks up the route: nothing is sent.
        except OSError:
            return None
        return str(probe.getsockname()[0])


def link_to(listener: socket.socket) -> str:
    """The address of the page, as others should open it."""
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = address_on_network() or "localhost"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def allow_more_sockets() -> None:
    """Raise the limit on open files, which is often only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
