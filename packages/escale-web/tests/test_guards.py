"""A server that strangers can reach: mounting, tokens, other sites, limits and bad input."""

import contextlib
import json
import logging
import random
import socket
import threading

import pytest
import uvicorn
from company import ROLL, Party, cause, closing_code, eventually, serving
from servers import OPENER, Site, in_thread
from starlette.applications import Starlette
from starlette.routing import Mount
from websockets.exceptions import ConnectionClosed, InvalidStatus

import escale_core as core
from escale_core.play.session import commands, roster
from escale_web import Limits, create_app
from escale_web.server.hall import _address

REAL_DICE = roster._DICE
TWO = {"seats": ["human", "human"]}


def turned_away(site, code, **hello):
    """The cause that a new socket is given, and the code with which it is closed."""
    with site.socket(code) as guest:
        with contextlib.suppress(ConnectionClosed):
            guest.send("hello", **hello)
        return guest.until("refused")["code"], closing_code(guest)


def test_it_can_be_mounted_in_another_application(tmp_path):
    app = create_app(tmp_path / "db", limits=Limits(heartbeat_seconds=0.02).lifted())
    outer = Starlette(routes=[Mount("/games/escale", app)])
    server = uvicorn.Server(uvicorn.Config(outer, log_config=None, ws="websockets-sansio"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        site = Site(f"http://127.0.0.1:{listener.getsockname()[1]}/games/escale/")
        try:
            with Party(site, 1, ["easy"]) as party:
                party.finish()
                party[0].until("heartbeat")
            assert cause(site.request("api/tables/x")) == (404, "no_table")
            assert cause(site.request("healthz", Host="other.example")) == (400, "bad_host")
        finally:
            server.should_exit = True
            thread.join()
            app.state.hall.database.close()


def test_a_token_acts_for_its_own_seat_only(tmp_path):
    with serving(tmp_path) as site, Party(site) as party:
        for guest in (party[1], party.visit(None), party.visit(party.owner)):
            assert guest.ask("act", action=ROLL, at=2, seat=0) == "not_seated"
        with site.socket(Party(site).code) as guest:
            for token in (party.tokens[0], party.owner, ""):
                assert guest.ask("hello", token=token) == "bad_token"
            assert guest.view is guest.table is None


def test_tokens_are_stored_hashed_and_never_logged(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    with serving(tmp_path) as site, Party(site) as party:
        party.visit(party.owner).ask("pause")
        hashes = [
            seat.token for seat in site.app.state.hall.tables[party.code].sitting.roster.seats
        ]
        with site.socket(party.code) as guest:
            assert guest.ask("hello", token=hashes[0]) == "bad_token"
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("db*"))
    assert hashes[0].encode() in stored
    for token in (party.owner, *party.tokens):
        assert token.encode() not in stored
        assert token not in caplog.text
    assert party.code not in caplog.text


def test_codes_cannot_be_listed_or_tried_for_long(tmp_path):
    with serving(tmp_path, wrong_codes_per_hour=2) as site:
        code, _ = site.table("human", "human")
        site.app.state.hall._visitors.clear()  # It was made from another address.
        assert cause(site.request("api/tables")) == (405, "not_found")
        assert turned_away(site, "22222222") == ("no_table", 1008)
        assert cause(site.request("api/tables/33333333/record")) == (404, "no_table")
        for tried in (code, "44444444"):  # The right one now looks like any other.
            assert cause(site.request(f"api/tables/{tried}")) == (429, "too_fast")


def test_other_sites_cannot_act(tmp_path):
    with in_thread(tmp_path / "db", allow_hosts=["Games.example", "box.example:8443"]) as site:
        for headers in [
            {"Origin": site.url.rstrip("/")},
            {"Host": "localhost:1", "Origin": "http://localhost:1"},
            {"Host": "games.example", "Origin": "https://games.example"},
            {"Host": "box.example:8443", "Origin": "https://box.example:8443"},
            {"Origin": "https://games.example"},
            {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"},  # A followed link.
        ]:
            assert site.request("api/tables", TWO, **headers)[0] == 201, headers
        for origin in ("null", "http://127.0.0.1:1", "https://games.example.other.example", ""):
            assert cause(site.request("api/tables", TWO, Origin=origin)) == (403, "bad_origin")
        picture = {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "image"}
        assert cause(site.request("api/tables/x", **picture)) == (403, "bad_origin")
        for host in ("other.example", "localhost.other.example", "[", ""):
            answer = site.request("api/tables", TWO, Host=host, Origin=f"http://{host}")
            assert cause(answer) == (400, "bad_host")
        code, _ = site.table("human", "human")
        with pytest.raises(InvalidStatus) as refused, site.socket(code, origin="http://a.example"):
            pass
        response = refused.value.response
        assert cause((response.status_code, json.loads(response.body))) == (403, "bad_origin")


def test_browsers_are_told_to_load_nothing_from_elsewhere(tmp_path):
    with serving(tmp_path) as site, OPENER.open(site.url + "healthz") as response:
        policy = response.headers["content-security-policy"].split("; ")
    assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy)


def test_no_request_names_a_file_a_program_or_a_seed(tmp_path):
    (file := tmp_path / "bot.py").write_text("open(__file__ + '.ran', 'w').close()")
    with serving(tmp_path, core.Host(paths=True)) as site, Party(site) as party:
        code, token = site.table("human", "human")
        owner = party.enter_context(site.guest(code, token))
        for bot in (f"{file}:Bot", str(file), "exec:true", "escale_core.bots:Easy"):
            answer = site.request("api/tables", {"seats": ["human", bot]})
            assert cause(answer) == (400, "bad_message")
            assert party[0].ask("stand_in", seat=0, bot=bot) == "bad_message"
            assert owner.ask("start", bot=bot) == "bad_message"
        assert cause(site.request("api/tables", TWO | {"seed": 1})) == (400, "bad_message")
    assert not list(tmp_path.glob("*.ran"))


def test_outside_the_tests_each_table_has_dice_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(roster, "_DICE", REAL_DICE)
    with serving(tmp_path) as site:
        codes = [Party(site).code for _ in range(2)]
        assert len({site.app.state.hall.tables[c].sitting.room.game.seed for c in codes}) == 2


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ("requests_per_minute", "too_fast"),
        ("new_tables_per_hour", "too_fast"),
        ("tables", "too_many"),
    ],
)
def test_the_limits_on_requests(tmp_path, limit, code):
    with serving(tmp_path, **{limit: 1}) as site:
        assert site.request("api/tables", TWO)[0] == 201
        assert cause(site.request("api/tables", TWO)) == (429, code)
        assert site.request("healthz")[0] == 200


@pytest.mark.parametrize(
    "limit", ["connections", "connections_per_address", "spectators_per_table"]
)
def test_the_limits_on_sockets(tmp_path, limit):
    with serving(tmp_path, **{limit: 1}) as site:
        code, _ = site.table("human", "human")
        with site.guest(code, None):
            assert turned_away(site, code) == ("too_many", 1013)
        eventually(lambda: site.app.state.hall.connections == 0)
        with site.guest(code, None) as next_one:
            assert next_one.table["table"] == code


def test_an_ipv6_network_counts_as_one_address():
    assert _address("2001:db8::1") == _address("2001:db8::2") != _address("2001:db8:0:1::1")
    assert _address("::ffff:192.0.2.1") == _address("192.0.2.1") != _address("192.0.2.2")


def test_the_limit_on_size(tmp_path):
    with serving(tmp_path, message_bytes=300) as site, Party(site) as party:
        assert cause(site.request("api/tables", TWO | {"x": "x" * 300})) == (413, "too_big")
        party[0].socket.send('{"type": "ping", "x": "' + "é" * 200 + '"}')
        assert party[0].until("refused")["code"] == "too_big"
        party[0].send("ping", x="x" * 10_000)
        assert closing_code(party[0]) in (1009, None)


def test_the_limits_on_a_games_length(tmp_path, monkeypatch):
    monkeypatch.setattr(commands, "_LONGEST_JOURNAL", 5)
    with serving(tmp_path, events_per_game=3) as site, Party(site) as party:
        assert [party.act(0, ROLL), party.act(0, {"type": "enter"})] == [None, "too_long"]
        owner = party.visit(party.owner)
        monkeypatch.setattr("escale_core.play.session.sitting._RECAP_SECONDS", 0)
        assert [owner.ask("recap") for _ in range(3)] == [None, None, "too_long"]
        assert [owner.ask("resume"), owner.ask("pause")] == [None, "too_long"]


def test_a_socket_that_says_no_hello_is_closed(tmp_path):
    with serving(tmp_path) as site:
        code, _ = site.table("human", "human")
    with serving(tmp_path, hello_seconds=0.05) as site:
        with site.socket(code) as guest:
            assert closing_code(guest) == 1013
        eventually(lambda: site.app.state.hall.connections == 0)


def test_a_client_that_floods_is_warned_and_then_dropped(tmp_path):
    with serving(tmp_path, messages_per_second=1) as site, Party(site) as party:
        noisy = party.visit(None)
        answers = []
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            for _ in range(1000):
                answers.append(noisy.ask("ping"))
        assert set(answers) == {None, "too_fast"}
        assert party.act(0, ROLL) is None


def test_a_client_that_never_reads_is_dropped_and_holds_up_nobody(tmp_path, monkeypatch):
    # So that the system's buffers are soon full.
    monkeypatch.setattr("escale_core.play.session.herald.page_update", lambda *_: "x" * 500_000)
    with serving(tmp_path, backlog=10) as site, Party(site) as party:
        hall = site.app.state.hall
        with site.socket(party.code) as deaf, deaf.socket.protocol_mutex:
            # With its lock held, the client's own thread stops reading too.
            deaf.socket.protocol.send_text(b'{"type": "hello", "page": true}')
            deaf.socket.send_data()
            eventually(lambda: len(hall.tables[party.code].session.clients) == 3)
            party.play(lambda view: hall.connections == 2)
        step = party.catch_up()["step"]
        party.play(lambda view: view["step"] > step)


ODD = [
    *("null", "true", "0", "-1", "1", "2", "1.5", "1e999", "NaN", "9" * 30, "-" + "9" * 1500),
    *('""', '"x"', '"human"', '"{x}%s"', r'"\ud800"', r'"\u0000"', '"' + "é" * 700 + '"'),
    *("[]", "{}", "[[]]", "[null, {}]", '{"type": []}', r'{"type": "\ud800"}', r'["\ud800", 1]'),
    *("[" * 900 + "]" * 900, '{"a":' * 500 + "1" + "}" * 500),
]
MESSAGES = [
    {"type": "act", "action": ROLL, "at": 2, "seat": 0},
    {"type": "act", "action": {"type": "move", "origin": 1, "home": False}, "at": 2},
    {"type": "act", "action": {"type": "peek", "space": 1}, "at": 2},
    {"type": "act", "action": {"type": "challenge"}, "at": 2},
    {"type": "shown", "step": 2, "id": 5},
    {"type": "stand_in", "seat": 2, "bot": "easy"},
    {"type": "leave", "seat": 0},
    {"type": "start", "bot": "easy"},
]


def spoilt(value):
    """Texts of a JSON value, in which each part in turn is each odd value."""
    yield from ODD
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            marked = value.copy()
            marked[key] = "HERE"
            yield from (json.dumps(marked).replace('"HERE"', odd) for odd in spoilt(value[key]))


def garbled(value, count=30):
    rng, text = random.Random(1), json.dumps(value).encode()
    for _ in range(count):
        cut = rng.randrange(len(text))
        yield text[:cut] + rng.randbytes(rng.randrange(3)) + text[cut + rng.randrange(3) :]


def test_no_request_makes_the_server_fail(tmp_path, caplog):
    options = {"first": 0, "gap": 5, "discs": 1, "penalty": "lose_turn", "countdown": 1, "pace": 1}
    person = {"name": "Ada", "face": None}
    with serving(tmp_path) as site:
        for body in [*map(str.encode, spoilt(TWO | options)), *garbled(TWO), b"[" * 4000]:
            status, answer = site.request("api/tables", body)
            assert status == 201 or cause((status, answer))[0] in (400, 401), body
        for body in [*map(str.encode, spoilt(person)), *garbled(person)]:
            code, _ = site.table("human", "easy")
            status, answer = site.request(f"api/tables/{code}/join", body)
            assert status == 200 or cause((status, answer))[0] == 400, body
        for code in ("%00", "%ff", "%ed%a0%80", "x" * 3000, "..%2f.."):
            assert site.request(f"api/tables/{code}/record", Accept_Language=";,\xe9")[0] == 404
    assert not caplog.records


def test_no_message_makes_the_server_fail(tmp_path, caplog):
    with serving(tmp_path) as site, Party(site, 2, ["easy"], pace=1) as party:
        ada = party.come(0, tokens=[party.owner])
        for message in MESSAGES:
            for text in [*spoilt(message), *garbled(message)]:
                ada.socket.send(text)
                ada.send("ping")
                ada.until("heartbeat")
        hello = {"type": "hello", "token": party.tokens[1], "tokens": [party.owner], "since": 0}
        for text in spoilt(hello | {"shown": 0, "language": "fr", "page": False}):
            with site.socket(party.code) as guest:
                guest.socket.send(text)
                assert guest.receive()["type"] in ("refused", "table")
        party.catch_up()
        assert not ada.table["stalled"]
    assert not caplog.records
