"""What the page fetches, with no browser."""

import asyncio
import contextlib
import http.client
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import segno
from servers import in_thread

import escale_core as core
import escale_web
from escale_core.display import FACES
from escale_core.play.session.refusals import Refusal
from escale_web.page import game_words, words
from escale_web.page.workshop import Workshop

STATIC = Path(escale_web.__file__).parent / "page/static"


@pytest.fixture
def site(tmp_path):
    with in_thread(tmp_path / "tables.db") as site:
        yield site


def played_by_bots(site):
    code, owner = site.table("easy", "hard", discs=1)
    with site.guest(code, owner) as guest:
        if not guest.table["over"]:
            guest.until("table", lambda table: table["over"])
    return code


def test_only_the_pages_own_files_are_served(site):
    assert site.request("static/main.js")[0] == site.request("faces/cat-sad.svg")[0] == 200
    wrong = ["static/..%2Ffiles.py", "static/index.html", "static/screens", "faces/cat-cross.svg"]
    for path in [*wrong, "sounds/bang.wav", "words/de.json", "about/de.json"]:
        assert site.request(path)[0] == 404, path


def test_every_sentence_of_the_screens_is_in_the_catalogue():
    scripts = "".join(file.read_text("utf-8") for file in STATIC.glob("screens/*.js"))
    assert set(re.findall(r'"(shell_\w+)"', scripts)) <= set(words.WORDS)
    assert {f"shell_face_{face}" for face in FACES} <= set(words.WORDS)
    assert not set(words.WORDS) & set(game_words.WORDS)


def test_the_qr_code_holds_the_address_that_the_browser_used(site):
    code, _ = site.table("human", "human")
    link = f"https://games.example.org/escale/t/{code}"
    for token, wanted in (None, link), ("a-token", f"{link}#seat=a-token"):
        answer = site.request(f"t/{code}/invitation", {"token": token}, Referer=link)[1]
        assert (answer["link"], answer["problem"]) == (wanted, None)
        squares = segno.make_qr(wanted, error="m", mask=2).matrix_iter()
        assert [tuple(map(int, row)) for row in answer["qr"]] == list(squares)
    assert site.request("t/AAAABBBB/invitation", {})[0] == 404


def test_an_address_that_phones_cannot_reach_is_replaced_or_explained(site):
    code, _ = site.table("human", "human")
    path, referer = f"t/{code}/invitation", f"http://localhost:8000/t/{code}"
    assert "opened at localhost" in site.request(path, {}, Referer=referer)[1]["problem"]
    site.app.state.link = site.url
    assert "--host 0.0.0.0" in site.request(path, {})[1]["problem"]
    site.app.state.link = "http://games.test:8000/"
    answer = site.request(path, {})[1]
    assert (answer["link"], answer["problem"]) == (f"http://games.test:8000/t/{code}", None)


@pytest.mark.parametrize("name", ["podium", "review", "replay"])
def test_nothing_is_told_before_the_game_is_over(site, name):
    code, _ = site.table("human", "easy")
    site.join(code, "Ada")
    status, refusal = site.request(f"t/{code}/{name}")
    assert (status, refusal["code"]) == (403, "not_over")


def test_the_podium_is_in_each_persons_language(site):
    code = played_by_bots(site)
    english = site.request(f"t/{code}/podium")[1]
    french = site.request(f"t/{code}/podium", Accept_Language="fr-FR")[1]
    assert [(seat["place"], seat["home"]) for seat in english["seats"]] == [(1, 1), (2, 0)]
    assert english["seats"][0]["seat"] == english["winner"] == french["winner"]
    assert english["seats"][0]["award"] != french["seats"][0]["award"]


def test_a_very_long_game_has_a_podium_and_no_review(site, monkeypatch):
    monkeypatch.setattr("escale_core.play.podium.LONGEST_STUDIED", 3)
    code = played_by_bots(site)
    podium = site.request(f"t/{code}/podium")[1]
    assert (podium["studied"], [seat["award"] for seat in podium["seats"]]) == (False, [None, None])
    assert site.request(f"t/{code}/review")[1]["code"] == "too_long"


def test_slow_work_is_done_once_off_the_loop_and_a_greedy_visitor_waits(monkeypatch):
    monkeypatch.setattr("escale_web.page.workshop._JOBS_PER_VISITOR", 12)
    done = []

    def work(name):
        time.sleep(0.002)
        done.append(name)
        return threading.current_thread()

    async def visit():
        workshop = Workshop()
        jobs = [workshop.make(n, "greedy", lambda n=n: work(n)) for n in range(13)]
        jobs += [workshop.make("same", "other", lambda: work("other")) for _ in range(3)]
        return await asyncio.gather(*jobs, return_exceptions=True)

    answers = asyncio.run(visit())
    assert done == [0, "other", *range(1, 12)]
    assert isinstance(answers[12], Refusal)
    assert threading.current_thread() not in answers


def test_a_class_behind_one_address_gets_one_podium_and_no_refusal(site, monkeypatch):
    code, made, analyse = played_by_bots(site), [], core.analyse
    monkeypatch.setattr(core, "analyse", lambda game: made.append(game) or analyse(game))
    with ThreadPoolExecutor(34) as pupils:
        answers = list(pupils.map(site.request, [f"t/{code}/podium"] * 34))
    assert (len(made), {status for status, _ in answers}) == (1, {200})


def test_a_trailing_slash_stays_under_any_path(site):
    connection = http.client.HTTPConnection("127.0.0.1", site.port)
    with contextlib.closing(connection):
        connection.request("GET", "/t/ABCD2345/")
        assert connection.getresponse().headers["location"] == "../ABCD2345"
