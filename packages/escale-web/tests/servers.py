"""Servers on loopback, and a plain client of the protocol."""

import contextlib
import json
import subprocess
import sys
import threading
import urllib.error
import urllib.request

from websockets.sync.client import connect

from escale_web import create_app
from escale_web.server.serving import link_to, listen, server_for

PATIENCE = 30
SEED = 2_718_281_828_459  # Long, so that a test can look for it in what clients are sent.
_SEEDED_ESCALE = (
    f"import escale_core.play.session.roster as roster; roster._DICE = {SEED}; "
    "import escale_cli.main as cli; cli.main()"
)
# Made once, since each loads the system's certificates, which is slow on Windows.
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Site:
    """A server at `url`, which ends with a slash."""

    def __init__(self, url, *, app=None, process=None):
        self.url, self.app, self.process = url, app, process
        self.port = int(url.split("/")[2].rpartition(":")[2])

    def request(self, path, body=None, method=None, **headers):
        """The status, and the JSON or the text. A `body` makes it a POST."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        try:
            request = urllib.request.Request(self.url + path, data, headers, method=method)
            response = OPENER.open(request, None, 30)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            text = response.read().decode()
            is_json = response.headers.get_content_type() == "application/json"
            return response.status, json.loads(text) if is_json else text

    def table(self, *seats, **options):
        """Make an untimed table with no pace. Returns its code and the owner's token."""
        body = {"seats": seats, "countdown": 0, "pace": 0} | options
        status, made = self.request("api/tables", body)
        assert status == 201, made
        return made["table"], made["owner"]

    def join(self, code, name):
        """Take a seat, and return its token."""
        status, joined = self.request(f"api/tables/{code}/join", {"name": name})
        assert status == 200, joined
        return joined["token"]

    @contextlib.contextmanager
    def socket(self, code, **options):
        """A socket that has yet to say hello."""
        url = f"ws{self.url.removeprefix('http')}api/tables/{code}/socket"
        with connect(url, proxy=None, max_queue=None, close_timeout=1, **options) as socket:
            yield Guest(socket)

    @contextlib.contextmanager
    def guest(self, code, token, **hello):
        """A socket that has said hello, and has been told the table."""
        with self.socket(code) as guest:
            guest.send("hello", **{"token": token, "since": 0} | hello)
            guest.until("table")
            yield guest


class Guest:
    """Keeps the events that it is sent, and the latest view and table."""

    def __init__(self, socket):
        self.socket, self.events, self.view, self.table = socket, [], None, None

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self, timeout=PATIENCE):
        message = json.loads(self.socket.recv(timeout))
        if message["type"] == "update":
            self.events += message["events"]
            self.view = message["view"]
        elif message["type"] == "table":
            self.table = message
        return message

    def until(self, kind, wanted=lambda message: True):
        while (message := self.receive())["type"] != kind or not wanted(message):
            pass
        return message

    def ask(self, kind, **fields):
        """Send a message. Returns the code of its refusal, or `None` if it was done."""
        self.send(kind, id=1, **fields)
        while "id" not in (message := self.receive()):
            pass
        return message.get("code")


@contextlib.contextmanager
def in_thread(database, port=0, **options):
    """A server in this process, which is quick to start. The options are `create_app`'s."""
    app = create_app(database, **options)
    with running(server_for(app), port, app) as site:
        yield site


@contextlib.contextmanager
def running(server, port=0, app=None):
    with listen("127.0.0.1", port) as listener:
        site = Site(link_to(listener), app=app)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield site
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


@contextlib.contextmanager
def in_process(database, *flags, port=0, stderr=None):
    """The real `escale serve`, with the tests' dice. It is killed at the end."""
    command = [sys.executable, "-c", _SEEDED_ESCALE, "serve", "--port", str(port)]
    command += ["--database", str(database), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, text=True) as process:
        try:
            words = process.stdout.readline().split()
            yield Site(next(word for word in words if word.startswith("http")), process=process)
        finally:
            process.kill()
