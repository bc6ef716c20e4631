"""A server inside another program, for as long as that has guests."""

import contextlib
import tempfile
import threading
from pathlib import Path

import escale_core as core
from escale_web._app import create_app
from escale_web._serving import link_to, listen, server_for

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
_STOPPING_SECONDS = 5


class OwnServer:
    """Runs in a thread, on a free port. Its tables go when it stops.

    Attributes:
        site: Its URL from this computer.
        shared_site: Its URL for the guests.
    """

    def __init__(self, host: core.Host, *, nearby: bool) -> None:
        with contextlib.ExitStack() as stack:
            scratch = tempfile.TemporaryDirectory(prefix="escale-", ignore_cleanup_errors=True)
            folder = Path(stack.enter_context(scratch))
            listener = stack.enter_context(listen(EVERYWHERE if nearby else LOOPBACK, 0))
            self.site = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
            self.shared_site = link_to(listener)
            app = create_app(folder / "tables.sqlite", host=host)
            app.state.link = self.shared_site
            self._server = server_for(app)
            self._thread = threading.Thread(
                target=self._server.run, args=([listener],), name="escale server", daemon=True
            )
            self._thread.start()
            self._resources = stack.pop_all()

    def stop(self) -> None:
        """Close every socket, and delete the tables."""
        self._server.should_exit = True
        self._thread.join(_STOPPING_SECONDS)
        self._resources.close()
