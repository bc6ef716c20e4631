"""A proxy on loopback that can cut a link, stall it, or drop one reply."""

import contextlib
import socket
import threading

from servers import Site


class Proxy(Site):
    """Stands in front of `site`, which may be replaced, as by a restart."""

    def __init__(self, site):
        self._door = socket.create_server(("127.0.0.1", 0))
        super().__init__(f"http://127.0.0.1:{self._door.getsockname()[1]}/")
        self.site, self.refusing, self.dropped = site, False, 0
        self._links, self._unanswered = [], None
        self._flowing = threading.Event()
        self._flowing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut()
        self._door.close()

    def stall(self):
        """Nothing passes, and nothing is closed."""
        self._flowing.clear()

    def cut(self):
        """Close every link, with all that it was holding, and refuse new ones."""
        self.refusing = True
        links, self._links = self._links, []
        _close(*links)
        self._flowing.set()

    def mend(self):
        self.refusing = False
        self._flowing.set()

    def drop_replies_to(self, words):
        """Requests whose first line ends so are carried out, but their answers are lost."""
        self._unanswered = words and f"{words} HTTP/1.1".encode()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self._door.accept()[0]
                try:
                    if self.refusing:
                        raise ConnectionRefusedError
                    far = socket.create_connection(("127.0.0.1", self.site.port))
                except OSError:
                    near.close()
                    continue
                self._links += near, far
                deaf = threading.Event()
                for ends in (near, far, deaf, True), (far, near, deaf, False):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, target, deaf, asking):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                self._flowing.wait()
                if asking and self._unanswered and self._unanswered in data:
                    deaf.set()
                elif not asking and deaf.is_set():
                    self.dropped += 1
                    break
                target.sendall(data)
        _close(source, target)


def _close(*ends):
    for end in ends:
        with contextlib.suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()
