import re
import xml.etree.ElementTree as ET
from itertools import combinations
from math import dist

import pytest
from games import EXPECTED, RECORDS, THREE, played, position, tables
from hypothesis import given

import escale_core as core
from escale_core import display
from escale_core.display import Language, Layout, Narrator

# The pages need no network, and the browser's own services must not look for one.
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-quic", "--disable-gpu"]
NASTY = ["<script>window.hacked=1</script>", "\"'&{x}\uffff", "</svg><img src=x onerror=hacked=1>"]


def story(events, code="en"):
    return [moment.sentence for moment in map(Narrator(code).tell, events)]


def test_a_challenge_is_told_in_both_languages():
    events = core.load(RECORDS / "corners/falsely-accused-at-home.jsonl").events
    assert story(events)[-4:] == [
        "Chloé takes the disc on 8 home.",
        'Ada: "Stop! That\'s not yours!" But it is, so Chloé gets an extra turn.',
        "The disc reaches the centre: it is Chloé's.",
        "Chloé plays again.",
    ]
    assert "« Arrête ! Ce n'est pas le tien »" in story(events, "fr")[-3]


@pytest.mark.parametrize("name", EXPECTED)
def test_every_event_has_a_sentence_and_none_tells_anothers_peek(name):
    game = core.load(RECORDS / name)
    stream = game.events_for(None)
    for event, english, french in zip(stream, story(stream), story(stream, "fr"), strict=True):
        assert english != french
        assert not (isinstance(event, core.DiscPeeked) and "it is" in english)


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "br:fr"}, "fr"),
        ({"LANG": "de_DE"}, "en"),
        ({"LANG": "fr_FR", "ESCALE_LANG": "en"}, "en"),
    ],
)
def test_the_language_comes_from_the_system(environment, code, monkeypatch):
    for name in ("ESCALE_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert Language().code == code


def test_every_built_in_bot_is_described_in_french():
    for bot in core.Host(installed=False).bots.values():
        assert Language("fr").describe_bot(bot) != Language("en").describe_bot(bot)


@given(tables)
def test_nothing_on_the_board_overlaps(options):
    board = core.Board.new(**options)
    layout, numbers = Layout(board), range(board.rules.discs)
    things = [(layout.point(space), layout.radius) for space in range(board.size)]
    for place in (layout.reserve, layout.centre):
        things += [(place(s, n), layout.small_radius) for s in board.seats for n in numbers]
    assert all(dist(a, b) >= r + s for (a, r), (b, s) in combinations(things, 2))


def test_a_game_and_a_view_draw_themselves_with_no_hidden_colour():
    one, other = position({3: 0, 12: 1, 20: 2}), position({3: 2, 12: 0, 20: 1})
    assert one._repr_svg_() == other.view(0)._repr_svg_() == display.svg(other)
    assert display.svg(one, reveal=True) != display.svg(other, reveal=True)
    game = core.load(THREE)
    assert game._repr_svg_() == display.svg(game.view())


def test_names_stay_text_in_svg():
    tree = ET.fromstring(display.svg(core.Game.new(NASTY)))
    assert {node.tag.rpartition("}")[2] for node in tree.iter()} == {
        "svg",
        "title",
        "rect",
        "circle",
        "polygon",
        "text",
    }


@pytest.mark.needs("playwright")
def test_the_pages_work_in_a_browser_and_names_stay_text(program, tmp_path):
    from playwright.sync_api import expect, sync_playwright

    game = played("easy", "easy", "hard", names=NASTY)
    (tmp_path / "replay.html").write_text(display.replay_page(game), "utf-8")
    (tmp_path / "at.html").write_text(display.replay_page(game, turn=7), "utf-8")
    (tmp_path / "review.html").write_text(display.review_page(game, core.analyse(game)), "utf-8")
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=OFFLINE).new_page()
        errors, requests = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "replay.html").as_uri())
        line = page.locator(".line:visible")
        assert NASTY[0] in line.inner_text()
        page.click("#next")
        assert "rolls a" in line.inner_text()
        page.click("#play")
        page.wait_for_function("document.getElementById('scrub').value >= 2")
        page.keyboard.press("End")
        assert f"{NASTY[game.winner]} wins!" in line.inner_text()
        assert page.locator(".frame:visible").count() == 1
        assert page.evaluate("window.hacked") is None
        assert page.url.endswith(f"#{game.turn}")
        page.get_by_role("link").first.click()
        turn = core.analyse(game).turning_points[0].turn
        assert (page.url.rpartition("#")[2], line.inner_text().split()[1]) == (str(turn),) * 2
        page.go_back()
        expect(line).to_contain_text(f"Turn {game.turn}")
        for name, end, turn in [
            *(("replay", end, turn) for end, turn in (("#25", 25), ("#999", game.turn))),
            *(("at", end, turn) for end, turn in (("", 7), ("#<b>", 7), ("#3", 3))),
        ]:
            page.goto(f"{(tmp_path / f'{name}.html').as_uri()}{end}")
            page.wait_for_url(f"**/*#{turn}")
            expect(line).to_contain_text(re.compile(rf"Turn {turn}\D.*(rolls a|wins)"))
        page.goto((tmp_path / "review.html").as_uri())
        assert page.locator("figure svg:visible").count() == 3
        assert page.locator(".chart polyline").count() == 3
        assert page.evaluate("window.hacked") is None
    assert (errors, len(requests)) == ([], 3)
