"""Requests that are made again, and players behind an address that others have misused."""

import socket

import pytest
from company import ROLL, Party, cause, serving

from escale_web.server.serving import link_to, listen

KEY = "a key that the client drew"


def test_the_same_key_makes_the_same_table_and_takes_the_same_seat(tmp_path):
    def both(site):
        made = site.request("api/tables", {"seats": ["human", "easy"], "key": KEY})[1]
        join = f"api/tables/{made['table']}/join"
        return made | site.request(join, {"name": "Ada", "key": KEY})[1]

    with serving(tmp_path, new_tables_per_hour=1) as site:
        first = both(site)
        assert both(site) == first
    with serving(tmp_path) as site:
        assert both(site) == first
        with site.guest(first["table"], first["token"], tokens=[first["owner"]]) as guest:
            assert (guest.table["yours"], guest.table["owner"]) == ([0], True)
        other = site.request("api/tables", {"seats": ["human", "easy"], "key": KEY + "2"})[1]
        assert (other["table"] != first["table"], first["token"] != first["owner"]) == (True, True)
        stored = b"".join(file.read_bytes() for file in tmp_path.glob("db*"))
    assert not any(secret.encode() in stored for secret in (KEY, first["token"], first["owner"]))


@pytest.mark.parametrize("key", ["short", "x" * 129, 16 * [1]])
def test_a_key_of_the_wrong_shape_is_refused(tmp_path, key):
    with serving(tmp_path) as site:
        code, _ = site.table("human", "human")
        for path, body in ("", {"seats": ["human"] * 2}), (f"/{code}/join", {"name": "Ada"}):
            answer = site.request(f"api/tables{path}", body | {"key": key})
            assert (cause(answer), '"key"' in answer[1]["message"]) == ((400, "bad_message"), True)


def test_wrong_codes_lock_out_only_those_with_no_token(tmp_path):
    with serving(tmp_path) as site:
        party = Party(site)
    with serving(tmp_path, wrong_codes_per_hour=1) as party.site:
        assert cause(party.site.request("api/tables/AAAABBBB")) == (404, "no_table")
        assert cause(party.site.request(f"api/tables/{party.code}")) == (429, "too_fast")
        for code in party.code, "AAAABBBB":  # Nothing tells which of them exists.
            for token in None, "a guess":
                with party.site.socket(code) as guesser:
                    guesser.send("hello", token=token)
                    assert guesser.receive()["code"] == "too_fast"
        with party:
            assert party.act(0, ROLL) is None
            assert party.look()["started"]


def test_every_address_of_ipv6_takes_in_those_of_ipv4(monkeypatch):
    made = []
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr("escale_web.server.serving.address_on_network", lambda: "192.168.1.20")

    class Listener(socket.socket):
        def getsockname(self):
            return "::", 8642, 0, 0

    monkeypatch.setattr(socket, "create_server", lambda _, **how: made.append(how) or Listener())
    with listen("::", 8642) as listener:
        assert (made[0]["dualstack_ipv6"], link_to(listener)) == (True, "http://192.168.1.20:8642/")
