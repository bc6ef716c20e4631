"""A table that is hosted inside a program outlasts it. All of it stays on loopback."""

import contextlib
import json
import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from browser import chromium, phone, seated  # noqa: F401
from visitors import answer, play_out, until

import escale_core as core
from escale_web.client.kept_seats import keep_seats, kept_seats

QUICK = {"countdown": 0, "pace": 0, "discs": 2, "gap": 5}


@pytest.fixture
def network():
    return core.Host().network


@pytest.fixture
def visiting():
    with contextlib.ExitStack() as stack:
        yield lambda visit: stack.enter_context(contextlib.closing(visit))


@pytest.fixture
def left(network, visiting):
    """A game whose host has quit in its third turn. Gives the host and the guest."""
    host = visiting(network.invite(["human"] * 2, [("Ada", "fox")], options=QUICK))
    guest = visiting(network.join(host.news.link, "Basile", face="bear"))

    def far_enough():
        log = host.connection.log
        return (log and log.turn >= 3) or (answer(host), answer(guest)) is None

    until(far_enough, host, guest)
    assert network.kept_tables() == []  # It is in use.
    host.close()
    until(lambda: not guest.online, guest)
    return host, guest


def test_it_opens_again_at_the_same_address_and_goes_once_its_record_is_kept(
    network, visiting, left
):
    (old, guest), (kept,) = left, network.kept_tables()
    assert (kept.players, kept.nearby) == (("Ada", "Basile"), False)
    host = visiting(network.reopen(kept.key))
    assert (host.news.link, host.news.yours, host.seat_links()) == (old.news.link, (0,), {})
    assert (host.news.owner, host.news.paused) == (True, True)
    assert host.connection.log.events[: old.connection.log.step] == old.connection.log.events
    with pytest.raises(core.NetworkError) as refusal:
        network.discard(kept.key)
    assert refusal.value.code == "in_use"
    host.ask("resume")
    play_out(host, guest)
    host.close()
    host = visiting(network.reopen(kept.key))  # The win was not saved yet.
    host.keep_record()
    host.close()
    assert list(network.tables_folder().iterdir()) == []


def test_if_its_port_is_taken_each_guest_gets_a_link_to_their_seat(network, visiting, left):
    old, (kept,) = left[0], network.kept_tables()
    left[1].close()
    with socket.create_server(("127.0.0.1", urlsplit(old.news.link).port)):
        host = visiting(network.reopen(kept.key))
    ((seat, (link, _)),) = host.seat_links().items()
    assert (seat, host.news.link != old.news.link) == (1, True)
    host.close()
    host = visiting(network.reopen(kept.key))
    assert host.seat_links()[1][0] == link
    guest = visiting(network.join(link))
    assert (guest.news.yours, guest.news.owner) == ((1,), False)
    assert (guest.news.seats[1].name, guest.news.seats[1].face) == ("Basile", "bear")


@pytest.mark.needs("playwright")
@pytest.mark.parametrize("held", [None, "the token of another seat"])
def test_a_phone_takes_the_seat_in_a_link_and_hides_its_token(network, visiting, left, phone, held):  # noqa: F811
    left[1].close()
    with socket.create_server(("127.0.0.1", urlsplit(left[0].news.link).port)):
        host = visiting(network.reopen(network.kept_tables()[0].key))
    site = SimpleNamespace(url=host.news.link.rpartition("t/")[0])
    page, asked = phone(site, saved=seated(host.news.code, held)), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.goto(host.seat_links()[1][0])
    page.wait_for_url(host.news.link)
    until(lambda: not host.news.seats[1].away, host)
    assert len(asked) == bool(held)


def test_a_table_at_which_no_game_began_leaves_nothing(network):
    network.invite(["human"] * 2, [("Ada", "")]).close()
    assert list(network.tables_folder().iterdir()) == []


@pytest.mark.posix("modes")
def test_it_is_private_and_no_spoilt_note_loses_it(network, left):
    (file,) = network.tables_folder().glob("*/table.json")
    assert file.parent.stat().st_mode & 0o077 == 0
    good, junk = json.loads(file.read_bytes()), [None, 7, "http://[", "\ud800", [[]], {"a": 1}]
    for text in ["", "[" * 9999, *(json.dumps(good | {k: v}) for k in good for v in junk)]:
        file.write_text(text)
        assert [kept.players for kept in network.kept_tables()] == [("Ada", "Basile")]
    file.write_text(json.dumps(good | {"site": "http://[", "tokens": [7, *good["tokens"], "x"]}))
    with contextlib.closing(network.reopen(file.parent.name)) as host:
        assert (host.news.yours, list(host.seat_links())) == ((0,), [1])
    file.with_name("tables.sqlite").write_text("spoilt" * 999)
    assert (network.kept_tables(), file.exists()) == ([], True)
    network.discard(file.parent.name)
    assert not file.parent.exists()


def test_two_windows_that_take_seats_at_once_both_keep_theirs():
    link = "http://127.0.0.1:1/t/ABCD2345"
    before = kept_seats(link)
    keep_seats(link, {"ada": "one"}, before)
    keep_seats(link, {"basile": "two"}, before)
    assert kept_seats(link) == {"ada": "one", "basile": "two"}
