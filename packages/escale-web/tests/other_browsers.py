"""Firefox by WebDriver BiDi, and WebKitGTK by WebDriver: open a page, read it, and click."""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import time
import urllib.request

from company import eventually
from servers import OPENER
from websockets.sync.client import connect

# The middle of the first match that can take a tap just now.
_TARGET = """(() => { for (const each of document.querySelectorAll(%s)) {
  if (each.getAttribute("aria-disabled") === "true") continue;
  each.scrollIntoView({block: "nearest"});
  const box = each.getBoundingClientRect(), at = [box.x + box.width / 2, box.y + box.height / 2];
  if (each.contains(document.elementFromPoint(...at))) return at.map(Math.round);
} return null })()"""
_NOTHING_ELSEWHERE = """
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", %(port)d);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", %(port)d);
user_pref("network.proxy.failover_direct", false);
user_pref("network.dns.disabled", true);
"""


class Browser:
    def has(self, selector):
        return self.read(f"document.querySelector({json.dumps(selector)}) !== null")

    def try_tap(self, selector):
        if (at := self.read(_TARGET % json.dumps(selector))) is None:
            return False
        steps = [{"type": "pointerMove", "x": at[0], "y": at[1]}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act({"type": "pointer", "id": "mouse", "actions": steps})
        return True

    def tap(self, selector):
        eventually(lambda: self.try_tap(selector))

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "keys", "actions": keys})

    def play_to_the_podium(self, patience=150):
        """Take the first answer, or else the first disc, until the game is won."""
        end = time.monotonic() + patience
        while not self.has(".shell-podium li"):
            assert time.monotonic() < end
            if not (self.try_tap(".game-answers .main") or self.try_tap(".game-pick")):
                time.sleep(0.05)


class _Firefox(Browser):
    def __init__(self, line):
        self._line = line
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]
        size = {"width": 360, "height": 640}
        self._ask("browsingContext.setViewport", context=self._tab, viewport=size)

    def go(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def read(self, expression):
        script = {"expression": f"JSON.stringify({expression})", "awaitPromise": False}
        answer = self._ask("script.evaluate", target={"context": self._tab}, **script)
        return json.loads(answer["result"]["value"])

    def act(self, source):
        self._ask("input.performActions", context=self._tab, actions=[source])

    def _ask(self, method, **params):
        self._line.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (answer := json.loads(self._line.recv(60))):
            pass
        assert answer["type"] == "success", answer
        return answer["result"]


class _WebKit(Browser):
    def __init__(self, url):
        self._url = url
        self._url += "/session/" + self._ask("/session", {"capabilities": {}})["sessionId"]

    def go(self, url):
        self._ask("/url", {"url": url})

    def read(self, expression):
        return self._ask("/execute/sync", {"script": f"return {expression}", "args": []})

    def act(self, source):
        self._ask("/actions", {"actions": [source]})

    def _ask(self, path, body=None):
        request = urllib.request.Request(self._url + path, body and json.dumps(body).encode())
        with OPENER.open(request, timeout=60) as answer:
            return json.load(answer)["value"]


@contextlib.contextmanager
def _running(command, folder, **options):
    homes = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")}
    environment = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")} | homes
    with subprocess.Popen(command, env=environment, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@contextlib.contextmanager
def firefox(program, folder):
    """All but loopback goes to a proxy that is not listening, so its own requests go nowhere."""
    (profile := folder / "firefox").mkdir()
    command = [program("firefox-esr", "firefox"), "--headless", "--profile", str(profile)]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        (profile / "user.js").write_text(_NOTHING_ELSEWHERE % {"port": deaf.getsockname()[1]})
        flags = ["--remote-debugging-port", "0"]
        with _running([*command, *flags], folder, stderr=subprocess.PIPE, text=True) as process:
            url = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))[0]
            with connect(f"{url}/session", proxy=None, max_size=None) as line:
                yield _Firefox(line)


@contextlib.contextmanager
def webkit(program, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program("xauth")
    command = [program("xvfb-run"), "-a", program("WebKitWebDriver"), f"--port={port}"]

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with _running(command, folder):
        eventually(listening)
        yield _WebKit(f"http://127.0.0.1:{port}")
