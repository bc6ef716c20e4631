"""Servers on a real PostgreSQL."""

import asyncio
import contextlib
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import clubs
import psutil
import pytest
from cluster import PASSWORD, running_cluster, sql
from parties import Party, eventually, window_is_open
from servers import in_process, in_thread

import escale_core as core
from escale_core.display import Language
from escale_core.rooms import check_store
from escale_web import Limits
from escale_web.client.address import Address
from escale_web.client.connection import RemoteConnection, read_news
from escale_web.client.line import Line
from escale_web.server.databases import open_database

pytestmark = [
    pytest.mark.needs("psycopg"),
    pytest.mark.posix("starts PostgreSQL"),
    pytest.mark.xdist_group("postgres"),
]


@pytest.fixture(scope="module")
def cluster(program):
    with running_cluster(program) as cluster:
        yield cluster


@pytest.fixture
def url(cluster):
    return cluster.new_database()


@pytest.fixture
def sites(url):
    with (
        in_thread(url, limits=Limits().lifted()) as one,
        in_thread(url, limits=Limits().lifted()) as two,
    ):
        yield one, two


def wait_for_table(guest, wanted):
    while not wanted(guest.table):
        guest.receive()


def online(*seats):
    return lambda table: [n for n, s in enumerate(table["seats"]) if s["online"]] == list(seats)


def stored_game(url, code):
    with closing(open_database(url)) as database:
        return [core.to_json(event) for event in database.store(code).read()]


def test_it_keeps_a_stores_promises(url):
    with closing(open_database(url)) as database:
        check_store(database.store)


def test_servers_can_start_together_on_an_empty_database(url):
    with ThreadPoolExecutor(4) as pool:
        for database in pool.map(open_database, [url] * 4):
            database.close()
    assert sql(url, "SELECT * FROM escale_server_schema") == [(1,)]


def test_two_servers_share_a_whole_game(sites):
    with Party(sites[0]).at(*sites) as party:
        party.play()
    one, two = (site.request(f"api/tables/{party.code}/record") for site in sites)
    assert one == two
    game = core.loads(one[1])
    assert game.winner is not None
    for seat, guest in enumerate(party.guests):
        assert guest.events == [core.to_json(event) for event in game.events_for(seat)]


def test_joins_at_once_on_two_servers_get_different_seats(sites):
    code, _ = sites[0].table(*["human"] * 3)

    def join(number):
        return sites[number % 2].request(f"api/tables/{code}/join", {"name": "Ada"})

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(join, range(6)))
    assert sorted(status for status, _ in answers) == [200] * 3 + [409] * 3
    assert sorted(body["seat"] for status, body in answers if status == 200) == [0, 1, 2]


def test_presence_crosses_servers(sites):
    party = Party(sites[0])
    with sites[0].guest(party.code, party.tokens[0]) as ada:
        with sites[1].guest(party.code, party.tokens[1]) as basile:
            wait_for_table(ada, online(0, 1))
            wait_for_table(basile, online(0, 1))
        wait_for_table(ada, online(0))


def test_a_countdown_on_two_servers_ends_once(sites, url):
    with Party(sites[0], countdown=0.5).at(*sites) as party:
        assert party.play(until=window_is_open)
        step, turn = party.view["step"], party.view["turn"]
        party.guests[0].until("update", lambda update: update["view"]["turn"] > turn)
        party.catch_up()
    kinds = [event["type"] for event in stored_game(url, party.code)[step:]]
    assert kinds.count("move_allowed") == 2
    assert kinds.count("turn_started") == 1


def test_of_two_shouts_at_once_on_two_servers_one_counts(sites, url):
    with Party(sites[0]).at(*sites) as party:
        assert party.play(until=lambda view: window_is_open(view) and view["mover"] != 1)
        step, seats = party.view["step"], party.view["waiting_for"]
        with ThreadPoolExecutor(2) as pool:
            codes = list(pool.map(lambda seat: party.act(seat, {"type": "challenge"}), seats))
        party.catch_up(step + 1)
    assert codes.count(None) == 1
    assert "storage" not in codes
    for events in [stored_game(url, party.code), *(guest.events for guest in party.guests)]:
        shouters = [event["seat"] for event in events[step:] if event["type"] == "move_challenged"]
        assert shouters == [seats[codes.index(None)]]


def test_a_game_outlives_the_server_that_made_it(url):
    limits = Limits(heartbeat_seconds=0.2).lifted()
    with in_process(url, "--unlimited") as doomed, in_thread(url, limits=limits) as other:
        with Party(doomed).at(doomed, other) as party:
            party.play(until=lambda view: view["step"] > 25)
            doomed.process.kill()
            wait_for_table(party.guests[1], online(1))
            had = party.guests[0].events
        with party.at(other):
            assert party.guests[0].events == had
            party.play()
        assert other.request(f"api/tables/{party.code}/record")[0] == 200


def test_play_is_refused_while_the_database_is_away_and_then_goes_on(cluster, sites, caplog):
    with Party(sites[0]).at(*sites) as party:
        party.play(until=lambda view: view["step"] > 20 and view["phase"] == "roll")
        step = party.view["step"]
        cluster.stop()
        try:
            assert party.act(*party.choice()) == "storage"
            status, refusal = sites[1].request("api/tables", {"seats": ["human", "easy"]})
            assert (status, refusal["code"]) == (503, "storage")
            assert "database is away" in refusal["message"]
            assert [guest.ask("ping") for guest in party.guests] == [None] * 3
            assert {guest.view["step"] for guest in party.guests} == {step}
        finally:
            cluster.start()
        assert party.play(until=lambda view: view["step"] > step + 10)
    assert "cannot use the PostgreSQL database" in caplog.text
    assert PASSWORD not in caplog.text


def test_a_database_that_hangs_holds_up_only_those_who_write(url, sites):
    import psycopg

    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
    with Party(sites[0]).at(sites[0]) as party, ThreadPoolExecutor(1) as pool:
        with psycopg.connect(url) as db:
            db.execute("LOCK escale_events IN EXCLUSIVE MODE")
            roll = pool.submit(party.act, 0, {"type": "roll"})
            eventually(lambda: sql(url, waiting))
            assert sites[0].request("healthz")[0] == 200
            assert party.guests[1].ask("ping") is None
            assert not roll.done()
        assert roll.result() is None


def test_a_write_whose_answer_is_lost_is_made_once(url):
    import psycopg

    execute = psycopg.Connection.execute

    def lose_the_answer(connection, *arguments):
        monkeypatch.undo()
        execute(connection, *arguments)
        connection.close()
        raise psycopg.OperationalError("the connection is lost")

    with closing(open_database(url)) as database:
        store = database.store("TABLE")
        store.note({"type": "first"}, 0)
        with pytest.MonkeyPatch.context() as monkeypatch:
            monkeypatch.setattr(psycopg.Connection, "execute", lose_the_answer)
            store.note({"type": "second"}, 1)
        assert store.notes() == [{"type": "first"}, {"type": "second"}]


def test_an_old_table_is_deleted_whole_and_a_recent_one_is_kept(url):
    with in_thread(url) as site:
        old, recent = Party(site).code, Party(site).code
    sql(url, f"UPDATE escale_tables SET used = used - 31 * 86400 WHERE code = '{old}'")
    with in_thread(url, limits=Limits(heartbeat_seconds=0.05)) as site:
        eventually(lambda: sql(url, "SELECT code FROM escale_tables") == [(recent,)])
        assert [site.request(f"api/tables/{code}")[0] for code in (old, recent)] == [404, 200]
    for table in ("escale_events", "escale_journal"):
        assert sql(url, f"SELECT DISTINCT game FROM {table}") == [(recent,)]


def test_a_newer_schema_is_refused(url):
    open_database(url).close()
    sql(url, "UPDATE escale_server_schema SET version = 99")
    with pytest.raises(core.SaveError, match=r"version 99.*upgrade Escale"):
        open_database(url)


def test_a_dump_restores_a_game_in_progress(cluster, url):
    copy = cluster.new_database()
    with in_thread(url) as site, Party(site).at(site) as party:
        party.play(until=lambda view: view["step"] > 20)
        had, dump = (
            party.guests[0].events,
            subprocess.check_output([cluster.programs / "pg_dump", url]),
        )
    assert not any(token.encode() in dump for token in party.tokens)
    subprocess.run([cluster.programs / "psql", "-q", copy], input=dump, check=True)
    with in_thread(copy) as site, party.at(site):
        assert party.guests[0].events == had
        assert party.play(until=lambda view: view["step"] > len(had))


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("postgresql://escale:xyzzy@127.0.0.1:{port}/postgres", "password authentication failed"),
        ("postgresql://escale:a@xyzzy@127.0.0.1:{port}/postgres", "write @ as %40"),
        ("postgresql://127.0.0.1:xyzzy/a@127.0.0.1:{port}/postgres", "write @ as %40"),
        ("postgresql://escale:xyzzy%@127.0.0.1:{port}/postgres", "write @ as %40"),
        ("postgresql:/escale:xyzzy@127.0.0.1:{port}/postgres", "postgresql://USER@HOST/NAME"),
        ("host=127.0.0.1 port={port} password=xyzzy", "postgresql://USER@HOST/NAME"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(cluster, tmp_path, place, cause):
    command = [sys.executable, "-m", "escale_cli", "serve", "--port", "0", "--database"]
    command.append(place.format(port=cluster.port))
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=30)
    assert done.returncode
    assert cause in done.stderr
    assert "xyzzy" not in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


@contextlib.contextmanager
def frozen(cluster):
    parent = psutil.Process(cluster._process.pid)
    parent.suspend()
    for child in (children := parent.children()):
        child.suspend()
    try:
        yield
    finally:
        for process in (*children, parent):
            process.resume()


def test_a_frozen_database_is_told_holds_up_no_stop_and_makes_no_refused_move(
    cluster, url, monkeypatch, caplog
):
    from escale_web.server.databases import postgres_pool

    monkeypatch.setattr(postgres_pool, "_ANSWER_SECONDS", 1)
    monkeypatch.setattr(postgres_pool, "_WAIT_SECONDS", 1)
    with contextlib.ExitStack() as later:
        with in_thread(url, site_key=clubs.KEY) as site:
            code, tokens = clubs.open_table(site)
            with site.guest(code, tokens[0]) as ada:
                assert site.request("readyz")[0] == 200
                later.enter_context(frozen(cluster))
                assert ada.ask("act", action={"type": "roll"}, at=2) == "storage"
                assert [site.request(path)[0] for path in ("readyz", "healthz")] == [503, 200]
        assert site.app.state.hall.database._closed.is_set()
    assert (len(stored_game(url, code)), code in caplog.text) == (2, False)


def test_after_a_restore_a_table_loads_again_and_its_clients_follow(url):
    with in_thread(url, site_key=clubs.KEY) as site:
        code, tokens = clubs.open_table(site, discs=2)
        step = clubs.play(site, code, tokens, lambda view: view["turn"] > 3)["step"]
        address = Address.of(f"{site.url}t/{code}", Language("en"))
        news = read_news(site.request(f"api/tables/{code}")[1], site.url, code)
        heard = []
        with closing(RemoteConnection(address, Line(address, tokens[1:]), news)) as basile:
            basile.attach(core.Subscription(heard.append))
            eventually(lambda: basile.poll() or len(heard) == step)
            with site.guest(code, tokens[0]) as ada:
                sql(url, "DELETE FROM escale_events WHERE number >= 2")
                ada.send("pause")
                ada.until("rewound")
            with site.guest(code, tokens[0]) as ada:
                assert ada.ask("act", action={"type": "roll"}, at=2) is None
            eventually(lambda: basile.poll() or len(heard) == step + 3)
            assert (basile.error, tuple(heard[step:])) == (None, basile.log.events)


def test_results_come_once_from_two_servers_and_a_cursor_past_a_restore_is_refused(url):
    options = {"site_key": clubs.KEY}
    with in_thread(url, **options) as one, in_thread(url, **options) as two:
        with ThreadPoolExecutor(4) as pool:
            codes = list(pool.map(clubs.concede, [one, two] * 4))
        page = clubs.results(two)[1]
        assert sorted(result["table"] for result in page["results"]) == sorted(codes)
        sql(url, "DELETE FROM escale_results WHERE number = 8")
        sql(url, "UPDATE escale_result_count SET number = 7")
        clubs.concede(one)
        assert clubs.results(one, page["cursor"])[1]["code"] == "bad_cursor"


def test_two_servers_have_one_deadline_for_a_window(url):
    options = {"site_key": clubs.KEY}
    with in_thread(url, **options) as one, in_thread(url, **options) as two:
        code, tokens = clubs.open_table(one, countdown=500)
        mover = clubs.play(one, code, tokens, lambda view: view["phase"] == "challenge")["mover"]

        def deadlines():
            sessions = [site.app.state.hall.tables[code].session for site in (one, two)]
            found = [s.attendance.deadline_for(s.clients[-1], s.sitting.room) for s in sessions]
            return None not in found and abs(found[0] - found[1]) < 0.25

        with one.guest(code, tokens[1 - mover]):
            time.sleep(0.6)
            with two.guest(code, tokens[mover]):
                eventually(deadlines)
                time.sleep(0.6)
                with two.guest(code, tokens[1 - mover]):
                    eventually(deadlines)


@pytest.mark.parametrize("kind", ["postgres", "sqlite"])
def test_old_tables_are_all_swept_a_few_at_a_time(url, kind, tmp_path):
    async def sweep(database):
        await database.call(lambda: database.touch([f"T{number}" for number in range(120)]))
        await asyncio.sleep(0.02)
        more = []
        while not (more and more[-1] is False and True in more):
            more.append(await database.call(lambda: database.expire(0.002, ["T0"])))
        return more.count(True)

    with closing(open_database(url if kind == "postgres" else tmp_path / "db")) as database:
        assert asyncio.run(sweep(database)) == 2
