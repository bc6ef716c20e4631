"""A site that holds the server."""

import re
import runpy
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import uvicorn
from browser import chromium, phone  # noqa: F401
from clubs import KEY, MEMBERS, SIGNED, concede, open_table, play, results
from parties import eventually
from servers import OPENER, Site, in_thread, running

import escale_core as core
from escale_web import Limits, create_app
from escale_web.server import office

# ruff: noqa: F811

CLUB = Path(__file__).parents[3] / "docs/examples/club.py"


@pytest.fixture
def site(tmp_path):
    options = {"lobby": False, "home": "/club", "frame_ancestors": "https://club.test"}
    with in_thread(tmp_path / "db", site_key=KEY, **options) as site:
        yield site


@pytest.mark.parametrize("key", [{}, {"authorization": "Bearer " + "é" * 40}])
def test_without_the_key_nothing_of_the_sites_is_given(site, tmp_path, key):
    code, _ = open_table(site)
    with in_thread(tmp_path / "keyless") as keyless:
        for at, signed in ((site, key), (keyless, SIGNED)):
            answers = [at.request(path, **signed) for path in ("api/results", "metrics")]
            answers.append(at.request(f"api/tables/{code}", method="DELETE", **signed))
            answers.append(at.request("api/tables", {"seats": MEMBERS}, **signed))
            assert {(status, body["code"]) for status, body in answers} == {(401, "bad_key")}
    assert site.request("api/tables", {"seats": ["easy", "easy"]}, **key)[0] == 401


def test_each_result_is_read_once_and_outlives_its_table_and_the_server(tmp_path, monkeypatch):
    monkeypatch.setattr(office, "_PAGE", 2)
    with in_thread(tmp_path / "db", site_key=KEY, limits=Limits(new_tables_per_hour=1)) as site:
        code, tokens = open_table(site)
        winner, codes = play(site, code, tokens)["winner"], [code, concede(site), concede(site)]
    with closing(sqlite3.connect(tmp_path / "db")) as db, db:
        db.executescript("DELETE FROM escale_events; DELETE FROM escale_journal")
    with in_thread(tmp_path / "db", site_key=KEY) as site:
        first = results(site)[1]
        second = results(site, first["cursor"])[1]
        assert results(site, second["cursor"]) == (200, {"results": [], "cursor": second["cursor"]})
        assert {results(site, bad)[1]["code"] for bad in ("9", "3-0", "x")} == {"bad_cursor"}
    found = first["results"] + second["results"]
    assert [result["table"] for result in found] == codes
    assert found[0] == {
        "table": code, "winner": winner, "ids": ["user-17", "user-18"], "seats": ["human"] * 2,
        "places": [1 + winner, 2 - winner], "helped": [0, 0], "resigned": [],
    }  # fmt: skip
    assert (found[1]["winner"], found[1]["resigned"], "Ada" in str(found)) == (1, [0], False)


def test_a_slip_that_would_count_a_game_twice_is_refused(site):
    assert site.request("api/results?cursor=0", **SIGNED)[0] == 400
    assert site.request("api/tables", {"seats": MEMBERS[:1] * 2}, **SIGNED)[0] == 400


def test_a_result_counts_what_a_stand_in_did(site):
    code, tokens = open_table(site, [MEMBERS[0], "easy"])
    with site.guest(code, tokens[0]) as ada:
        assert ada.ask("stand_in", seat=0) is None
        ada.until("table", lambda table: table["over"])
        assert ada.ask("rematch") == "not_offered"
    (result,) = results(site)[1]["results"]
    assert (result["ids"], tokens[1]) == (["user-17", None], None)
    assert result["helped"][0] > result["helped"][1] == 0
    assert "user-17" not in site.request(f"api/tables/{code}/record")[1]


def test_the_same_key_gives_the_same_seats_and_a_closed_table_tells_its_screens(site):
    code, tokens = open_table(site, key="k" * 16)
    assert open_table(site, key="k" * 16) == (code, tokens)
    with site.guest(code, tokens[1]) as basile:
        figures = site.request("metrics", **SIGNED)[1]
        assert site.request(f"api/tables/{code}", method="DELETE", **SIGNED)[0] == 200
        assert basile.until("refused")["code"] == "closed"
    assert {"escale_tables 1", "escale_connections 1"} <= set(figures.splitlines())
    assert re.fullmatch(r"(# (HELP|TYPE) escale_.*\n|escale_\w+ [\d.]+\n)+", figures)


def test_only_the_sites_origin_may_frame_the_page(site, tmp_path):
    framed = {"sec_fetch_site": "cross-site", "sec_fetch_dest": "iframe"}
    with OPENER.open(site.url) as answer:
        assert answer.headers["content-security-policy"].endswith("ancestors https://club.test")
    with in_thread(tmp_path / "other") as plain:
        assert [at.request("", **framed)[0] for at in (site, plain)] == [200, 403]


@pytest.mark.parametrize(
    "options",
    [{"site_key": "short"}, {"home": "javascript:x"}, {"frame_ancestors": ["https://a; b *"]}],
)
def test_a_bad_choice_is_refused_before_a_database_is_made(options, tmp_path):
    with pytest.raises(core.SetupError):
        create_app(tmp_path / "db", **options)
    assert not (tmp_path / "db").exists()


@pytest.mark.needs("playwright")
def test_a_member_is_asked_no_name_sees_the_clock_resigns_and_is_led_home(site, phone):
    code, tokens = open_table(site, turn_seconds=600, stand_ins=False)
    page = phone(site, f"t/{code}#seat={tokens[0]}", expected=["404"])
    page.wait_for_selector('[name="roll"]')
    page.wait_for_selector(".game-cards[style*=' s']")
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Menu").click()
    assert not page.get_by_role("button", name="Pause").count()
    page.get_by_role("button", name="Resign").click()
    page.get_by_text("Basile wins!").wait_for()
    assert not page.get_by_role("button", name="Rematch").count()
    page.get_by_role("button", name="Home").last.click()
    page.wait_for_url("**/club")


@pytest.mark.needs("fastapi")
def test_a_game_is_played_through_the_clubs_site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    club = runpy.run_path(str(CLUB))
    config = uvicorn.Config(club["app"], ws="websockets-sansio", log_config=None)
    with running(uvicorn.Server(config)) as home:
        assert 'data-lobby=""' in home.request("challenge/1/2", b"")[1]
        links = [re.fullmatch(r"/escale/t/(\w+)#seat=(.+)", club["seats"][n]) for n in "12"]
        view = play(Site(f"{home.url}escale/"), links[0][1], [link[2] for link in links])
        name = ["Ada", "Basile"][view["winner"]]
        assert [f"<ol><li>{name}: 1<" in home.request("")[1] for _ in range(2)] == [True, True]
        eventually(lambda: club["escale"].state.hall.connections == 0)
    club["escale"].state.hall.database.close()
