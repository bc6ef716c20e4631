"""A server inside another program, for as long as that has guests."""

import asyncio
import concurrent.futures
import contextlib
import socket
import threading
from pathlib import Path
from urllib.parse import urlsplit

import escale_core as core
from escale_web.server.app import create_app
from escale_web.server.serving import link_to, listen, server_for

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
_STOPPING_SECONDS = 5


class OwnServer:
    """Takes the port of `old_site` if it can, and else a free one. It answers after `start`.

    Attributes:
        site: Its URL from this computer.
        shared_site: Its URL for the guests.
    """

    def __init__(self, old_site: str = "", *, nearby: bool) -> None:
        self._listener = _listen(EVERYWHERE if nearby else LOOPBACK, old_site)
        self.site = f"http://{LOOPBACK}:{self._listener.getsockname()[1]}/"
        self.shared_site = link_to(self._listener)
        self._thread: threading.Thread | None = None

    def start(self, database: Path, host: core.Host) -> None:
        """Serve this file's tables, in a thread."""
        app = create_app(database, host=host)
        app.state.link = self.shared_site
        self._server, self._hall = server_for(app), app.state.hall
        self._thread = threading.Thread(
            target=self._server.run, args=([self._listener],), name="escale server", daemon=True
        )
        self._thread.start()

    def stop(self, closing: str | None = None) -> None:
        """Close every socket. Those at the table `closing` are first told that it is for good."""
        if self._thread is not None:
            if closing and self._hall.loop is not None:
                told = asyncio.run_coroutine_threadsafe(
                    self._hall.close_table(closing), self._hall.loop
                )
                concurrent.futures.wait([told], _STOPPING_SECONDS)
            self._server.should_exit = True
            self._thread.join(_STOPPING_SECONDS)
        self._listener.close()


def _listen(host: str, old_site: str) -> socket.socket:
    with contextlib.suppress(ValueError, core.SetupError):
        if port := urlsplit(old_site).port:
            return listen(host, port)
    return listen(host, 0)
