"""Phones that sleep, reload and die, links that fail, and thumbs that slip, in real Chromium."""

import re

import pytest

pytest.importorskip("playwright")

from browser import axe_faults, chromium, computer, phone, seated  # noqa: F401
from company import eventually, serving
from game_pages import DROPPED, Party, choosing, honest, in_phase, menu, pick, press, status
from playwright.sync_api import expect
from proxy import Proxy

import escale_core as core

# ruff: noqa: F811
expect.set_options(timeout=20_000)
ADA = {"person": {"name": "Ada", "face": "fox"}}
CHALLENGE = core.Phase.CHALLENGE


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path) as site:
        yield site


@pytest.fixture
def proxy(site):
    with Proxy(site) as proxy:
        yield proxy


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def table_at(site, code):
    return site.request(f"api/tables/{code}")[1]


def test_a_stalled_link_is_told_and_its_stop_is_sent_again(site, proxy, monkeypatch, phone):
    party = Party(site, monkeypatch, table={"countdown": 2})
    party.until(choosing(1))
    page = party.open(phone, 0, via=proxy, expected=DROPPED)
    with site.guest(party.code, party.tokens[1]) as ben:
        party.until(in_phase(CHALLENGE, 1))
        page.locator(".game-time").wait_for()
        proxy.stall()
        page.locator(".game-stop").tap()
        expect(status(page)).to_contain_text("The connection is weak")
        ben.until("table", lambda table: table["seats"][0]["awaited"])
        proxy.cut()
        expect(status(page)).to_have_text("No connection. Trying again...")
        proxy.mend()
        assert ben.until("update")["events"][0] == {
            "type": "move_challenged",
            "seat": 0,
            "owner": 1,
        }
    expect(status(page)).not_to_contain_text(re.compile("connection|late"))


def test_a_stop_that_comes_too_late_is_told(tmp_path, monkeypatch, phone):
    with serving(tmp_path, screen_seconds=0.1) as site, Proxy(site) as proxy:
        party = Party(site, monkeypatch, table={"countdown": 1})
        party.until(in_phase(CHALLENGE, 1))
        page = party.open(phone, 0, via=proxy, expected=DROPPED)
        page.locator(".game-time").wait_for()
        proxy.stall()
        page.locator(".game-stop").tap()
        with site.guest(party.code, party.tokens[1]) as ben:
            proxy.cut()
            ben.until("update", lambda update: update["view"]["mover"] == 0)
            proxy.mend()
            expect(status(page)).to_have_text('Your "Stop!" came too late.')


def test_a_dialog_stops_the_countdown_and_back_closes_it(site, monkeypatch, computer):
    party = Party(site, monkeypatch, table={"countdown": 30})
    party.until(in_phase(CHALLENGE, 1))
    init = "navigator.wakeLock.request = async () => { window.awake = true; return {release() {}} }"
    page = party.open(computer, 0)
    page.context.add_init_script(init)
    page.reload()
    page.locator(".game-time").wait_for()
    assert page.evaluate("window.awake")
    menu(page, "Rules")
    expect(page.locator(".game-time")).to_be_hidden()
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    page.locator(".game-time").wait_for()
    expect(page.locator('[name="allow"]')).to_be_enabled()
    page.keyboard.press(" ")
    party.game.act(0, core.Allow())
    party.until(choosing(0))
    move = honest(party.game, 0)
    other = next(a.origin for a in party.game.view(0).actions if a.origin != move.origin)
    party.caught_up(page)
    pick(page, other).hover()
    expect(page.locator(".landing-mark")).to_have_count(1)
    expect(page.locator(".game-answers button")).to_have_count(0)
    page.dispatch_event("body", "keydown", {"key": "ь", "code": "KeyM", "bubbles": True})
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
    page.wait_for_timeout(50)
    pick(page, move.origin).click()
    party.game.act(0, move)
    party.caught_up(page)


def test_lost_answers_make_one_table_and_seat_one_ada(site, proxy, phone):
    page = phone(proxy, "#new", saved=ADA, expected=DROPPED)
    for request in "/api/tables", "/join":
        proxy.drop_replies_to(request)
        dropped = proxy.dropped
        tap(page, "Open the table")
        expect(page.get_by_role("alert")).to_contain_text("does not answer")
        assert proxy.dropped > dropped
    proxy.drop_replies_to(None)
    expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()  # It does answer.
    tap(page, "Open the table")
    page.get_by_text("that's you").wait_for()
    (code,) = site.app.state.hall.tables
    assert [seat["name"] for seat in table_at(site, code)["seats"]] == ["Ada", None, None]


def test_a_lost_answer_to_the_last_join_still_leads_to_the_game(site, proxy, phone):
    code, _ = site.table("human", "easy")
    page = phone(proxy, f"t/{code}", saved=ADA, expected=DROPPED)
    proxy.drop_replies_to("/join")
    tap(page, "Take a seat")
    eventually(lambda: proxy.dropped)
    proxy.drop_replies_to(None)
    page.reload()
    page.locator('[name="roll"]').wait_for()


def test_with_storage_blocked_a_reload_keeps_the_seat(site, phone):
    code, _ = site.table("human", "human", "human", countdown=5)
    site.request(f"api/tables/{code}/join", {"name": "Ben", "face": "fox"})
    page = phone(site)
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1 }})")
    page.reload()
    page.get_by_label("Have a code?").fill(f"Come and play! {site.url}t/{code}, see you at 18")
    tap(page, "Join")
    page.get_by_label("Fox (taken)").wait_for()
    page.get_by_label("What is your name?").fill("Ada")
    tap(page, "Français")
    tap(page, "English")
    tap(page, "Take a seat")
    page.get_by_text("This browser keeps nothing").wait_for()
    page.reload()
    expect(page.locator("li", has_text="Ada")).to_contain_text("that's you")
    page.get_by_text('Time to call "Stop!": 5 s').wait_for()


def test_a_seat_goes_to_another_device_and_a_dead_phones_to_a_watcher(tmp_path, monkeypatch, phone):
    with serving(tmp_path, screen_seconds=0.2) as site:
        party = Party(site, monkeypatch, first=1)
        ada, watcher = party.open(phone, 0), party.open(phone, None)
        menu(ada, "Continue on another device")
        link = ada.get_by_role("textbox", name="The table's link").input_value()
        assert axe_faults(ada) == []
        tablet = phone(site, link.removeprefix(site.url))
        expect(status(watcher)).to_have_text("Waiting for Ben...")
        tap(tablet, "Offer the seat of Ben")
        assert "#" not in tablet.url
        expect(ada.locator(".game-card").nth(1)).to_contain_text("free seat")
        tap(watcher, "Take this seat")
        press(watcher, "roll")
        old = phone(site, f"t/{party.code}", saved=seated(party.code, party.tokens[1]))
        tap(old, "Go to the table")
        old.get_by_text("Your seat was given up").wait_for()
        for page in ada, watcher, tablet, old:
            page.goto("about:blank")


def test_the_home_screen_lists_every_table_and_a_double_tap_frees_one_seat(site, phone):
    codes = [site.table("human", "human")[0] for _ in range(5)]
    tables = {code: {"token": site.join(code, "Ada")} for code in codes}
    page = phone(site, saved={"tables": tables}, expected=["404"])
    rows = page.locator(".shell-tables .shell-row")
    expect(rows).to_have_count(5)
    page.locator(".shell-remove").first.dblclick(delay=60)
    page.reload()
    expect(rows).to_have_count(4)
    tap(page, "Make a table")
    page.get_by_role("button", name="Remove: Guest").first.dblclick(delay=60)
    expect(page.get_by_role("button", name="Remove: Guest")).to_have_count(1)
    page.goto(f"{site.url}t/{codes[0]}/oops/here")
    tap(page, "Type a code")
    assert page.url == site.url


def test_the_podium_stays_when_asked_and_says_that_a_download_failed(site, proxy, phone):
    code, _ = site.table("human", "human", discs=1, gap=4)
    tokens = [site.join(code, name) for name in ("Ada", "Ben")]
    with site.guest(code, tokens[0], tokens=tokens[1:]) as both:
        for seat in 0, 1:
            both.ask("stand_in", seat=seat, bot="hard")
        eventually(lambda: table_at(site, code)["over"])
        saved = seated(code, tokens[0])
        page = phone(proxy, f"t/{code}", saved=saved, expected=DROPPED, reduced_motion="reduce")
        page.locator(".shell-podium li").first.wait_for()
        both.ask("rematch")
    tap(page, "Stay here")
    tap(page, "Review")
    page.locator("iframe").wait_for()
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    proxy.cut()
    tap(page, "Download the game")
    expect(page.get_by_role("alert")).to_contain_text("The game was not downloaded.")
    assert page.url.endswith(code)


def test_on_the_longest_ring_discs_can_still_be_tapped(site, monkeypatch, phone):
    party = Party(site, monkeypatch, 4, gap=20, discs=1)
    party.until(choosing(0))
    page = party.open(phone, 0, hints=True)
    assert page.locator(".disc.down").first.bounding_box()["width"] >= 18
    assert page.locator(".game-pick").first.bounding_box()["width"] >= 24
    cards, hint = (page.locator(part).bounding_box() for part in (".game-cards", ".game-hint"))
    assert hint["y"] >= cards["y"] + cards["height"]
