"""The game on the page, in real Chromium."""

import re

import pytest

pytest.importorskip("playwright")

from browser import axe_faults, chromium, computer, phone  # noqa: F401
from game_pages import (
    DROPPED,
    SET_HIDDEN,
    Party,
    choosing,
    honest,
    in_phase,
    menu,
    pick,
    press,
    status,
)
from playwright.sync_api import expect
from servers import in_thread

import escale_core as core

# ruff: noqa: F811
expect.set_options(timeout=20_000)
CHALLENGE, PEEK, ROLL = core.Phase.CHALLENGE, core.Phase.PEEK, core.Phase.ROLL
# Notes each step that is shown, and each sentence that is read out.
WATCH = """
window.steps = []; window.said = [];
new MutationObserver((changes) => {
  const step = Number(document.querySelector(".game")?.dataset.shown ?? 0);
  if (step && steps.at(-1) !== step) steps.push(step);
  for (const { target, addedNodes } of changes)
    if (target.matches?.(".game [aria-live], .game-banner"))
      said.push(...[...addedNodes].map((node) => node.textContent));
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-shown"] });
"""


@pytest.fixture
def site(tmp_path):
    with in_thread(tmp_path / "tables.db") as site:
        yield site


def moves_told(page):
    return [s for s in page.evaluate("said") if re.search("(enters|moves) a disc|takes the", s)]


def moves_in(game, since):
    return sum(isinstance(e, core.DiscEntered | core.DiscMoved) for e in game.events[since:])


class Wire:
    """Stands between a page and its server, and can lose or hold what passes."""

    def __init__(self, page):
        self.sockets, self.held, self.deaf, self.holding = [], [], False, False
        page.route_web_socket(re.compile("socket$"), self._connect)
        page.reload()

    def _connect(self, route):
        server = route.connect_to_server()
        self.sockets.append(route)
        self.deaf = False
        server.on_message(lambda text: self.deaf or route.send(text))
        route.on_message(lambda text: (self.held.append if self.holding else server.send)(text))
        self._server = server

    def release(self):
        self.holding = False
        for text in self.held:
            self._server.send(text)


def test_a_whole_game_with_a_peek_and_both_outcomes_of_a_challenge(
    site, monkeypatch, phone, computer
):
    party = Party(site, monkeypatch, seed=33)
    ada, ben = party.open(phone, 0), party.open(computer, 1, locale="fr-FR")
    ada.evaluate(WATCH)
    ben.evaluate(WATCH)
    party.until(in_phase(CHALLENGE, 1))
    party.play(0, core.Challenge())
    party.until(choosing(0))
    theirs = next(space for space, owner in party.game.position.track.items() if owner == 1)
    party.play(0, core.Move(theirs))
    party.until(in_phase(CHALLENGE, 0))
    party.play(1, core.Challenge())
    party.until(lambda game: game.winner is not None)
    for page in ada, ben:
        page.locator(".game").wait_for(state="detached")
    assert any(isinstance(event, core.DiscPeeked) for event in party.game.events)
    assert site.request(f"api/tables/{party.code}")[1]["over"]
    said = "\n".join(ada.evaluate("said"))
    assert "so Ben gets an extra turn" in said
    assert "Right: it is Ben's." in said
    assert len(moves_told(ada)) == moves_in(party.game, 0)
    assert "Ada fait entrer un pion" in "\n".join(ben.evaluate("said"))


def test_a_peek_is_private_and_cannot_end_unseen(site, monkeypatch, phone):
    party = Party(site, monkeypatch, table={"pace": 1}, seed=1)
    party.until(in_phase(PEEK, 0))
    ada, watcher = party.open(phone, 0), party.open(phone, None)
    space = party.game.view().occupied[0]
    face_up = f".flying .seat-{party.game.position.track[space]}"
    watcher.evaluate("""new MutationObserver(() => {
      window.leaked ||= !!document.querySelector(".flying .disc:not(.down)");
    }).observe(document, { subtree: true, childList: true })""")
    ada.evaluate("""new MutationObserver(() => {
      const seen = document.querySelector('[name="seen"]');
      if (seen && !window.hurried) { window.hurried = true; seen.click(); }
    }).observe(document, { subtree: true, childList: true })""")
    party.play(0, core.Peek(space))
    expect(ada.locator('[name="seen"]')).to_have_attribute("aria-disabled", "false")
    expect(ada.locator(face_up)).to_be_visible()
    assert axe_faults(ada) == []
    party.caught_up(watcher)
    assert watcher.evaluate("leaked") is False
    expect(watcher.locator(".game-stop")).to_be_hidden()
    ada.reload()
    expect(ada.locator(face_up)).to_be_visible()
    press(ada, "seen")
    expect(ada.locator('[name="seen"]')).to_have_count(0)


def test_face_down_discs_are_identical_and_no_element_follows_one(site, monkeypatch, phone):
    party = Party(site, monkeypatch, 3)
    party.until(choosing(1))
    page = party.open(phone, 0)
    discs = page.locator(".disc.down")
    markup = discs.evaluate_all("(all) => all.map((disc) => disc.outerHTML)")
    assert len(markup) == len(party.game.position.track) >= 4
    assert len({re.sub(r"translate\(.*?\)", "", each) for each in markup}) == 1
    assert page.locator(".game [id]").count() == 0
    discs.evaluate_all("(all) => { window.before = all; }")
    party.until(in_phase(CHALLENGE, 1))
    party.caught_up(page)
    assert page.evaluate("before.filter((disc) => disc.isConnected).length") == 0
    expect(page.locator(".game [aria-live]")).to_be_empty()


def test_a_tap_previews_a_second_plays_and_stop_never_moves(site, monkeypatch, phone):
    party = Party(site, monkeypatch)
    party.until(choosing(1))
    page = party.open(phone, 1, hints=True)
    stop, move = page.locator(".game-stop"), honest(party.game, 1)
    place = stop.bounding_box()
    expect(stop).to_be_disabled()
    expect(page.locator(".game-hint")).to_contain_text("Tap a disc")
    entry = page.locator(".board > g > .seat-1:not(.place, .die)").bounding_box()
    assert entry["x"] + entry["width"] / 2 == pytest.approx(180, abs=1)
    assert entry["y"] > 320
    disc = pick(page, move.origin).bounding_box()
    x, y = disc["x"] + disc["width"] / 2, disc["y"] + disc["height"] / 2
    board = page.locator(".board").bounding_box()
    expect(page.locator(".calm")).to_have_count(0)
    page.touchscreen.tap(x + (180 - x) / 5, y + (board["y"] + board["height"] / 2 - y) / 5)
    expect(page.locator(".landing-mark")).to_have_text(str(party.game.view().die))
    assert axe_faults(page) == []
    page.get_by_role("button", name="Got it").tap()
    pick(page, move.origin).tap()
    party.game.act(1, move)
    party.until(in_phase(CHALLENGE, 0))
    expect(stop).to_be_enabled()
    expect(page.locator(".origin-mark")).to_have_count(1)
    assert stop.bounding_box() == place
    assert axe_faults(page) == []
    expect(page.locator(".game-hint")).to_contain_text("Stop!")
    page.reload()
    expect(stop).to_be_enabled()
    expect(page.locator(".game-hint")).to_be_hidden()


def test_a_stop_is_heard_while_the_disc_is_still_on_its_way(site, monkeypatch, phone):
    def on_an_entry(game):
        travel = game.view().travel
        return in_phase(ROLL, 1)(game) and travel is not None and travel.start is not None

    party = Party(site, monkeypatch, seed=0)
    party.until(on_an_entry)
    page = party.open(phone, 0)
    page.locator(".game-stop").tap()
    expect(status(page)).to_contain_text("Heard!")
    expect(page.locator(".game-stop")).to_be_disabled()
    party.until(in_phase(CHALLENGE, 1))
    party.game.act(0, core.Challenge())
    # That wins the game, so the page shows its last step only briefly.
    page.locator(".game").wait_for(state="detached")
    with site.guest(party.code, None) as spectator:
        while spectator.view is None:
            spectator.receive()
        assert spectator.events == list(map(core.to_json, party.game.events_for(None)))


def test_by_keyboard_with_reduced_motion(site, monkeypatch, computer):
    party = Party(site, monkeypatch, table={"pace": 0.3})
    party.until(choosing(0))
    page = party.open(computer, 0, reduced_motion="reduce")
    move = honest(party.game, 0)
    page.evaluate("""window.places = new Set(); new MutationObserver(() => {
      places.add(document.querySelector(".flying .disc")?.getAttribute("transform"));
    }).observe(document, { subtree: true, childList: true })""")
    while pick(page, move.origin).get_attribute("aria-pressed") != "true":
        page.keyboard.press("ArrowRight")
    expect(page.locator('[name="move"]')).to_be_enabled()
    assert axe_faults(page) == []
    page.keyboard.press("Enter")
    die = party.game.view().die
    party.game.act(0, move)
    party.caught_up(page)
    assert 2 < page.evaluate("places.size") <= die + 3
    party.until(in_phase(CHALLENGE, 1))
    expect(page.locator(".game-stop")).to_be_enabled()
    page.keyboard.press("s")
    party.game.act(0, core.Challenge())
    party.caught_up(page)
    page.keyboard.press("m")
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert axe_faults(page) == []


def test_missed_moves_are_shown_once_and_no_earlier_ones(site, monkeypatch, phone):
    party = Party(site, monkeypatch)
    party.until(choosing(0))
    page = party.open(phone, None)
    page.context.add_init_script(WATCH)
    address, left_at = page.url, party.game.step
    page.reload()
    party.caught_up(page)
    assert page.evaluate("steps") == [left_at]
    page.goto("about:blank")
    party.until(lambda game: game.step > left_at + 12)
    page.goto(address)
    party.caught_up(page)
    assert page.evaluate("steps")[0] == left_at
    assert len(moves_told(page)) == moves_in(party.game, left_at) > 1
    second = page.context.new_page()
    second.goto(address)
    party.caught_up(second)
    assert (second.evaluate("steps"), moves_told(second)) == ([party.game.step], [])


def test_a_memory_that_is_ahead_of_the_server_is_dropped(site, monkeypatch, phone):
    party = Party(site, monkeypatch)
    party.open(phone, 0, saved={"shown": [[party.code, 999]]})
    party.play(0, core.Roll())
    party.caught_up(party.pages[0])


def test_a_hidden_tab_is_awaited_by_name_and_catches_up(site, monkeypatch, phone):
    party = Party(site, monkeypatch, table={"pace": 0.1, "countdown": 0.5})
    party.until(choosing(1))
    page, left_at = party.open(phone, 0), party.game.step
    watcher = party.open(phone, None)
    page.evaluate(WATCH)
    page.evaluate(SET_HIDDEN, True)
    with site.guest(party.code, party.tokens[1]):
        party.until(in_phase(CHALLENGE, 1))
        expect(status(watcher)).to_have_text("Waiting for Ada...")
        assert moves_told(page) == []
        page.evaluate(SET_HIDDEN, False)
        party.game.act(0, core.Allow())
        party.caught_up(page)
    assert len(moves_told(page)) == moves_in(party.game, left_at)


def test_the_countdown_is_shown_and_a_pause_stops_it(site, monkeypatch, phone):
    party = Party(site, monkeypatch, table={"countdown": 60})
    party.until(in_phase(CHALLENGE, 1))
    page = party.open(phone, 0)
    expect(page.locator(".game-time")).to_be_visible()
    menu(page, "Pause")
    expect(status(page)).to_have_text("The game is paused.")
    expect(page.locator(".game-card.playing")).to_have_count(0)
    expect(page.locator(".game-stop")).to_be_disabled()
    expect(page.locator(".game-time")).to_be_hidden()
    assert axe_faults(page) == []
    press(page, "resume")
    expect(page.locator(".game-time")).to_be_visible()


def test_a_move_shows_only_when_acknowledged_and_a_dead_link_is_mended(site, monkeypatch, phone):
    party = Party(site, monkeypatch)
    page = party.open(phone, 0)
    page.clock.install()
    wire = Wire(page)
    expect(page.locator('[name="roll"]')).to_be_enabled()
    wire.holding = True
    press(page, "roll")
    page.wait_for_timeout(200)
    party.caught_up(page)
    expect(page.locator(".die .ink")).to_have_count(0)
    wire.release()
    party.game.act(0, core.Roll())
    party.game.act(0, core.Enter())
    party.until(in_phase(ROLL, 1))
    party.caught_up(page)

    def change_network():
        page.evaluate("dispatchEvent(new Event('online'))")
        page.clock.run_for(5_000)

    for mend in (
        change_network,
        lambda: wire.sockets[-1].send('{"type": "heartbeat", "step": 999}'),
        lambda: page.clock.run_for(7_600),
        lambda: wire.sockets[-1].close(),
    ):
        wire.deaf, sockets = True, len(wire.sockets)
        party.play(1, honest(party.game, 1))
        page.wait_for_timeout(100)
        mend()
        party.caught_up(page)
        assert len(wire.sockets) == sockets + 1
        party.until(lambda game: game.waiting_for == (1,))
        party.caught_up(page)


def test_play_goes_on_after_the_server_restarts(tmp_path, monkeypatch, phone):
    with in_thread(tmp_path / "tables.db") as site:
        party = Party(site, monkeypatch)
        party.until(choosing(0))
        page = party.open(phone, 0, expected=DROPPED)
    expect(status(page)).to_contain_text("No connection")
    expect(page.locator(".game-pick")).to_have_count(0)
    with in_thread(tmp_path / "tables.db", site.port):
        party.until(in_phase(ROLL, 1))
        party.caught_up(page)
        page.goto("about:blank")


def test_a_failing_database_is_told_calmly(site, monkeypatch, phone):
    party = Party(site, monkeypatch)
    page = party.open(phone, 0)

    def fail(*_, **__):
        raise core.SaveError("the disk is full")

    with monkeypatch.context() as failing:
        failing.setattr("escale_core.play.session.sitting.Sitting.act", fail)
        press(page, "roll")
        expect(status(page)).to_contain_text("Nothing is lost")
    party.play(0, core.Roll())
    party.caught_up(page)


def test_a_recap_lasts_until_the_last_page_has_seen_it_even_after_a_reload(
    site, monkeypatch, phone
):
    party = Party(site, monkeypatch, table={"pace": 0.3})
    party.until(choosing(0))
    ada, ben = party.open(phone, 0), party.open(phone, 1)
    ben.context.add_init_script(WATCH)
    menu(ada, "recap")
    expect(status(ben)).to_contain_text("The game so far")
    ben.evaluate(SET_HIDDEN, True)
    ada.locator('[name="skip"]').dispatch_event("click")
    expect(status(ada)).to_have_text("The others are still watching the recap.")
    expect(ada.locator(".game-answers button")).to_have_count(0)
    ben.reload()
    expect(status(ada)).to_contain_text("Choose a disc")
    assert len(moves_told(ben)) == moves_in(party.game, 0)


def test_a_bot_plays_for_someone_who_is_away_until_they_take_their_seat_back(
    site, monkeypatch, phone
):
    party = Party(site, monkeypatch, first=1, table={"pace": 0.3})
    ada = party.open(phone, 0)
    expect(ada.locator(".game-card").nth(1)).to_contain_text("offline")
    assert axe_faults(ada) == []
    ada.get_by_role("button", name="Let a bot play for Ben").click()
    expect(ada.locator(".game-card").nth(1)).to_contain_text("bot playing")
    expect(ada.locator('[name="roll"]')).to_be_visible()
    menu(ada, "Pause")
    menu(ada, "Let a bot play for me")
    expect(ada.locator(".game-card").first).to_contain_text("bot playing")
    expect(status(ada)).to_have_text("The game is paused.")
    ada.reload()
    press(ada, "resume")
    expect(status(ada)).to_have_text("A bot is playing for you.")
    press(ada, "take_back")
    expect(ada.locator(".game-card").first).not_to_contain_text("bot playing")
