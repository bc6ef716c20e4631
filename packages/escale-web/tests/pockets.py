"""The pocket game for the tests: a plain static host, and ways to play on its page."""

import contextlib
import http.server
import threading
import time

PLACE = "/games/escale/"
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_TYPES |= {".svg": "image/svg+xml"}


class Host(http.server.ThreadingHTTPServer):
    """Serves `folder` under a path, and knows few types. It cuts off a file that is in `broken`."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.broken, self.online = folder, set(), True
        self.types = dict(_TYPES)
        self.url = f"http://127.0.0.1:{self.server_port}{PLACE}"

    def handle_error(self, request, address):
        """A tab that closes breaks its pipe."""


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        host, name = self.server, self.path.removeprefix(PLACE) or "index.html"
        if not host.online:
            return
        if not self.path.startswith(PLACE) or not (file := host.folder / name).is_file():
            self.send_error(404)
            return
        content = file.read_bytes()
        self.send_response(200)
        self.send_header("content-type", host.types.get(file.suffix, "application/octet-stream"))
        self.send_header("content-length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if name in host.broken else content)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def ask(page, name, /, **fields):
    """Ask the page's own Python, as a screen does."""
    script = """async ([name, fields]) =>
      (await import("./static/pocket/python.js")).python.ask(name, fields)"""
    return page.evaluate(script, [name, fields])


def go(page, place):
    page.evaluate("async (to) => (await import('./static/screens/parts.js')).go(to)", place)


def tap(page, text):
    """Tap a button, once the new screen takes taps."""
    page.get_by_role("button", name=text).first.click()


def hurry(page, times=20):
    """Tell the game of more time than has passed, until the next load."""
    page.evaluate(
        """async (times) => {
          const { python } = await import("./static/pocket/python.js");
          const ask = Object.getPrototypeOf(python).ask.bind(python);
          python.ask = (name, fields, data) => ask(
            name, name === "frame" ? { ...fields, seconds: fields.seconds * times } : fields, data);
        }""",
        times,
    )


def play_until(page, selector, patience=90, stop=False):
    """Take the main answer, or else the first disc."""
    script = """([end, stop]) => {
      if (document.querySelector(end)) return true;
      const live = (them) => document.querySelector(`${them}:not([aria-disabled="true"])`);
      const shout = stop ? live(".game-stop") : null;
      (live(".game-answers .main") ?? live(".game-pick") ?? shout)?.click();
    }"""
    end = time.monotonic() + patience
    while not page.evaluate(script, [selector, stop]):
        assert time.monotonic() < end, page.inner_text("body")
        page.wait_for_timeout(30)
