"""What docs/server.md prints is run as it stands."""

import contextlib
import http.client
import json
import re
import shlex
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from cluster import free_port
from parties import Party, eventually
from servers import SEED, Guest, Site, in_process, in_thread
from websockets.sync.client import connect

from escale_web import Limits

MANUAL = (Path(__file__).parents[3] / "docs/server.md").read_text("utf-8")
MANUAL += (Path(__file__).parents[3] / "docs/site.md").read_text("utf-8")
NAME = "games.example.org"


def block(language):
    return re.search(rf"^```{language}\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def running(command, port, folder):
    with subprocess.Popen(command, cwd=folder) as process:
        try:
            eventually(lambda: listening(port) or process.poll() is not None)
            assert process.poll() is None
            yield
        finally:
            process.terminate()


class SecureSite(Site):
    """Reached on loopback, but asked for by its public name, as a browser on its page would."""

    def __init__(self, port, certificate):
        super().__init__(f"https://{NAME}:{port}/")
        self.tls = ssl.create_default_context(cafile=certificate)
        self.source = "127.0.0.1"

    def connection(self):
        return socket.create_connection(("127.0.0.1", self.port), 30, (self.source, 0))

    def request(self, path, body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with contextlib.closing(http.client.HTTPConnection(NAME, self.port)) as web:
            web.sock = self.tls.wrap_socket(self.connection(), server_hostname=NAME)
            method, data = ("POST", json.dumps(body)) if body else ("GET", None)
            web.request(method, f"/{path}", data, {"origin": self.url[:-1]} | headers)
            response = web.getresponse()
            is_json = response.headers.get_content_type() == "application/json"
            return response.status, json.load(response) if is_json else response.read().decode()

    @contextlib.contextmanager
    def socket(self, code):
        url = f"wss://{NAME}:{self.port}/api/tables/{code}/socket"
        options = {"ssl": self.tls, "origin": self.url[:-1], "proxy": None, "max_queue": None}
        with connect(url, sock=self.connection(), close_timeout=1, **options) as link:
            yield Guest(link)


@pytest.fixture
def nginx(program, tmp_path):
    """Starts nginx with the manual's configuration. Only its ports and folder are changed."""
    binary, port = program("nginx", "/usr/sbin/nginx"), free_port()
    key = "req -x509 -newkey rsa:2048 -nodes -days 1 -keyout privkey.pem -out fullchain.pem"
    names = ["-subj", f"/CN={NAME}", "-addext", f"subjectAltName=DNS:{NAME}"]
    subprocess.run([program("openssl"), *key.split(), *names], cwd=tmp_path, check=True)

    @contextlib.contextmanager
    def before(site):
        text = block("nginx").replace(":8642", f":{site.port}")
        text = text.replace(" 443", f" 127.0.0.1:{port}").replace("/etc/ssl/escale", str(tmp_path))
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"):
            text += f"{kind}_temp_path {kind};\n"
        top = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        (tmp_path / "nginx.conf").write_text(f"{top}\nhttp {{ access_log off;\n{text}}}")
        with running([binary, "-p", tmp_path, "-c", "nginx.conf"], port, tmp_path):
            yield SecureSite(port, tmp_path / "fullchain.pem")

    return before


@pytest.mark.posix("starts nginx")
def test_a_whole_game_over_https_through_nginx(nginx, tmp_path):
    flags = "--allow-host", NAME, "--unlimited"
    with in_process(tmp_path / "tables.sqlite", *flags) as server, nginx(server) as site:
        with Party(site).at(site) as party:
            party.play()
        status, record = site.request(f"api/tables/{party.code}/record")
        assert (status, "game_won" in record) == (200, True)
        assert site.request(f"t/{party.code}")[0] == 200
        assert site.request("healthz", origin="https://other.example")[0] == 403


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_behind_nginx_each_visitor_has_their_own_limits(nginx, tmp_path):
    options = {"allow_hosts": [NAME], "limits": Limits(new_tables_per_hour=1)}
    request = "api/tables", {"seats": ["human", "human"]}
    with in_thread(tmp_path / "tables.sqlite", **options) as server, nginx(server) as site:
        site.source = "127.0.0.2"
        assert site.request(*request)[0] == 201
        assert site.request(*request, x_forwarded_for="127.0.0.4")[0] == 429
        site.source = "127.0.0.3"
        assert site.request(*request)[0] == 201


def test_the_mounted_application_plays(tmp_path):
    (tmp_path / "mysite.py").write_text(
        f"{block('python')}\nfrom escale_core.play.session import roster\nroster._DICE = {SEED}\n"
    )
    words, port = re.search(r"`(uvicorn .*?)`", MANUAL)[1].split(), free_port()
    with running([sys.executable, "-m", *words, "--port", str(port)], port, tmp_path):
        site = Site(f"http://127.0.0.1:{port}/escale/")
        with Party(site).at(site) as party:
            assert party.play(until=lambda view: view["step"] > 20)
        assert site.request(f"t/{party.code}")[0] == 200


def test_a_backup_made_during_play_restores_the_game(tmp_path):
    _, *words = shlex.split(re.search(r"^escale backup .*", MANUAL, re.MULTILINE)[0])
    with in_thread(tmp_path / "server.sqlite") as site, Party(site).at(site) as party:
        party.play(until=lambda view: view["step"] > 20)
        subprocess.run([sys.executable, "-m", "escale_cli", *words], cwd=tmp_path, check=True)
        had = party.guests[0].events
    with in_thread(tmp_path / "backup.sqlite") as site, party.at(site):
        assert party.guests[0].events == had
        assert party.play(until=lambda view: view["step"] > len(had))


def test_every_limit_is_listed_with_its_default():
    rows = re.findall(r"^\| `(\w+)` \| ([\d.]+) \|", MANUAL, re.MULTILINE)
    assert {name: float(value) for name, value in rows} == attrs.asdict(Limits())
    assert f"nobody opens for {Limits().keep_days} days" in MANUAL
