"""The network that the front-ends are offered, against a real server on loopback."""

import contextlib
import socket
import subprocess
import sys
import time

import pytest
from company import serving
from proxy import Proxy
from servers import in_process, in_thread
from visitors import answer, play_out, until

import escale_core as core
from escale_core.display import Language
from escale_core.play.notices import notices, seats_to_offer
from escale_web.client import line

QUICK = {"countdown": 0, "pace": 0, "discs": 1, "gap": 5}


@pytest.fixture
def site(tmp_path):
    with in_thread(tmp_path / "tables.db") as site:
        yield site


@pytest.fixture
def join():
    with contextlib.ExitStack() as stack:
        network = core.Host().network
        yield lambda *words, **options: stack.enter_context(
            contextlib.closing(network.join(*words, **options))
        )


def link(site, *seats, **options):
    return f"{site.url}t/{site.table(*seats, **QUICK | options)[0]}"


def test_starting_a_program_imports_no_server_and_no_client():
    code = "import sys, escale_core; escale_core.Host(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "escale_web.plugin" in modules
    assert not {"websockets", "starlette", "uvicorn", "segno"} & set(modules)


def test_a_game_its_record_and_a_rematch(site, join):
    table = link(site, "human", "human", "easy")
    ada = join(table, "Ada", face="fox")
    assert [seat.name for seat in core.Host().network.look(table).seats][:2] == ["Ada", None]
    visits = ada, join(table, "Basile"), join(table, watch=True)
    play_out(*visits)
    assert len({visit.keep_record() for visit in visits}) == 1
    game = core.load(*core.saved_games())
    assert [v.connection.log.events for v in visits] == [game.events_for(s) for s in (0, 1, None)]
    ada.ask("rematch")
    until(lambda: ada.news.rematch, ada)
    ada.move_on()
    until(lambda: ada.connection.log, ada)
    assert (ada.connection.log.mover, ada.news.yours) == (1, (0,))
    assert ada.news.link != table
    assert join(ada.news.link, "Ada").news.yours == (0,)


@pytest.mark.parametrize(
    "typed",
    ["", "ABCD2345", "file:///t/ABCD2345", "http://[/t/ABCD2345", "http://127.0.0.1:x/t/ABCD2345"],
)
def test_bad_links(join, typed):
    with pytest.raises(core.NetworkError, match="not a table's link"):
        join(typed)


def test_refusals_name_their_cause(site, join):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        causes = {
            f"http://127.0.0.1:{unused.getsockname()[1]}/t/ABCD2345": "does not answer",
            f"{site.url}t/ABCD2345": "no table with that code",
            link(site, "easy", "easy"): "Every seat",
        }
        for table, cause in causes.items():
            with pytest.raises(core.NetworkError, match=cause):
                join(table, "Ada")


def test_a_seat_is_kept_privately_until_it_is_freed(site, join):
    table = link(site, "human", "human", "human")
    join(table, "Ada").close()
    assert join(table, "Basile").news.yours == (1,)
    assert join(table).news.yours == (0,)
    ada = join(table, "ada")
    assert ada.news.yours == (0,)
    (file,) = (core.games_folder() / ".seats").iterdir()
    assert sys.platform == "win32" or not file.stat().st_mode & 0o077
    ada.ask("leave", 0)
    until(lambda: not ada.news.yours, ada)
    assert join(table, "Ada").news.yours == (0,)


def test_another_table_on_the_same_server_needs_a_seat_of_its_own(site, join):
    tables = [link(site, "human", "human"), link(site, "easy", "human", "human")]
    assert [join(table, "Ada").news.yours for table in tables * 2] == [(0,), (1,)] * 2


def test_a_late_answer_is_no_error(site, join):
    ada = join(link(site, "human", "easy"), "Ada")
    ada.connection.send(0, core.Roll(), at=0)
    until(lambda: ada.connection.shown() or ada.connection.questions, ada)
    assert (ada.connection.error, ada.refusal) == (None, "")


def test_pause_absence_and_a_stand_in(site, join):
    table = link(site, "human", "human")
    ada, basile = join(table, "Ada"), join(table, "Basile")
    until(lambda: ada.connection.shown() or ada.connection.questions, ada)
    ada.ask("recap")
    until(lambda: "owner" in ada.refusal, ada)
    basile.ask("pause")
    until(lambda: ada.news.paused, ada)
    basile.close()
    until(lambda: ada.news.missing == (1,), ada)
    ada.ask("stand_in", 1)
    ada.ask("resume")
    play_out(ada)
    assert ada.news.seats[1].stand_in == "easy"


def test_the_countdown_is_the_servers(site, join):
    ada = join(link(site, "human", "easy", countdown=60, discs=2, gap=9), "Ada")
    connection = ada.connection
    until(lambda: connection.seconds_left or answer(ada, allow=False), ada)
    left = connection.seconds_left
    time.sleep(0.02)
    assert 0 < connection.seconds_left < left <= 60
    assert connection.may_stop == (0,)


def test_it_catches_up_after_the_server_is_killed(tmp_path, join):
    with in_process(tmp_path / "tables.db") as site:
        ada = join(link(site, "human", "easy", discs=2, gap=7), "Ada")
        until(lambda: answer(ada) or ada.connection.log.turn > 2, ada)
    until(lambda: not ada.online, ada)
    assert ada.connection.questions == ()
    with in_thread(tmp_path / "tables.db", site.port):
        play_out(ada)
        assert ada.connection.log.events == ada.finished_game().events_for(0)


@pytest.mark.posix("freezes the server with a signal")
def test_a_silent_link_is_noticed(tmp_path, join, monkeypatch):
    import signal

    monkeypatch.setattr(line, "QUIET_SECONDS", 0.2)
    monkeypatch.setattr(line, "DEAD_SECONDS", 1)
    with in_process(tmp_path / "tables.db") as site:
        ada = join(link(site, "human", "easy"), "Ada")
        site.process.send_signal(signal.SIGSTOP)
        answer(ada)
        until(lambda: not ada.online, ada)
        site.process.send_signal(signal.SIGCONT)
        play_out(ada)


def test_a_host_plays_several_seats_and_its_server_stops_with_it(join):
    network, people = core.Host().network, [("Ada", "fox"), ("Basile", "")]
    with contextlib.closing(network.invite(["human"] * 3, people, options=QUICK)) as host:
        assert host.news.link.startswith("http://127.0.0.1:")
        assert (host.news.yours, host.news.owner) == ((0, 1), True)
        assert len(host.qr_code()) == len(host.qr_code()[0]) > 21
        play_out(host, guest := join(host.news.link, "Chloé"))
    assert core.load(guest.keep_record()).winner == guest.connection.log.winner
    with pytest.raises(core.NetworkError, match="does not answer"):
        network.look(host.news.link)


def test_a_lost_answer_makes_no_second_table_and_takes_no_second_seat(site, join):
    network, seats = core.Host().network, ["human"] * 3
    with Proxy(site) as proxy:
        proxy.drop_replies_to("/api/tables")
        with pytest.raises(core.NetworkError, match="does not answer"):
            network.make_table(proxy.url, seats)
        proxy.drop_replies_to("/join")
        table = network.make_table(proxy.url, seats)
        with pytest.raises(core.NetworkError, match="does not answer"):
            join(table, "Ada")
        proxy.drop_replies_to(None)
        news = join(table, "Ada").news
        assert ([seat.name for seat in news.seats], news.owner) == (["Ada", None, None], True)
        assert len(site.app.state.hall.tables) == 1
        assert network.make_table(proxy.url, seats) != table


def test_a_stop_and_a_pause_that_a_link_lost_are_sent_again(site, join):
    with Proxy(site) as proxy:
        code, _ = site.table("human", "easy", countdown=60, discs=2, gap=9)
        ada = join(f"{proxy.url}t/{code}", "Ada")
        until(lambda: ada.connection.seconds_left or answer(ada, allow=False), ada)
        step = ada.connection.log.step
        proxy.stall()
        ada.connection.stop(0)
        ada.ask("pause")
        proxy.cut()
        until(lambda: not ada.online, ada)
        proxy.mend()
        until(lambda: ada.news.paused, ada)
        assert (type(ada.connection.log.events[step]), ada.refusal) == (core.MoveChallenged, "")


def test_a_countdown_ends_though_the_player_does_nothing(site, join):
    ada = join(link(site, "human", "easy", countdown=0.2, discs=2, gap=9), "Ada")
    until(lambda: answer(ada, allow=False) or core.MoveAllowed(0) in ada.connection.log.events, ada)


def test_a_recap_ends_once_each_visit_has_shown_it(site, join):
    ada = join(table := core.Host().network.make_table(site.url, ["human"] * 2), "Ada")
    ben = join(table, "Ben")
    ada.ask("recap")
    until(lambda: ada.connection.shown() or (ada.news.recapping and ben.news.recaps), ada, ben)
    until(lambda: ada.connection.shown() or ben.connection.shown() or not ada.news.paused, ada, ben)


def test_a_seat_that_is_offered_is_taken_by_the_next_to_join(tmp_path, join):
    with serving(tmp_path, screen_seconds=0.1) as site:
        ada = join(table := link(site, "human", "human"), "Ada")
        join(table, "Ben").close()
        until(lambda: seats_to_offer(ada.news) == [1], ada)
        ada.ask("open_seat", 1)
        until(lambda: ada.news.seats[1].open, ada)
        assert "The seat of Ben is free." in notices(ada, Language("en"))[-1].words
        play_out(ada, join(table, "Zoé"))


def test_guests_are_told_when_the_host_closes_a_lobby_for_good(join):
    with contextlib.closing(core.Host().network.invite(["human"] * 3, [("Ada", "")])) as host:
        guest = join(host.news.link, "Ben")
    until(lambda: guest.connection.poll() or guest.connection.error)
    assert guest.connection.error.code == "closed"


def test_refusals_follow_a_change_of_language(site, join):
    ada = join(link(site, "human", "easy"), "Ada")
    ada.speak("fr")
    ada.ask("recap")
    until(lambda: ada.refusal, ada)
    assert ada.refusal == Language("fr")("Only the table's owner can do that.")
