"""The screens round the game, in real Chromium."""

import asyncio
import contextlib
import json
import re
import threading

import pytest
import uvicorn
from browser import axe_faults, chromium, computer, phone, seated  # noqa: F401
from servers import Site, in_thread
from starlette.applications import Starlette
from starlette.routing import Mount

import escale_core as core
from escale_web import create_app
from escale_web.server.serving import link_to, listen

# The fixtures are imported, and then named as arguments.
# ruff: noqa: F811

pytestmark = pytest.mark.needs("playwright")
ADA = {"person": {"name": "Ada", "face": "fox"}}
NASTY = ["<img src=x onerror=hacked=1>", "</style><script>hacked=1</script>{name}"]


@pytest.fixture
def site(tmp_path):
    with in_thread(tmp_path / "tables.db", allow_hosts=["games.test"]) as site:
        yield site


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def reach(page, screen):
    page.wait_for_selector(f"[data-screen={screen}]")


def see(page, text):
    page.get_by_text(text).first.wait_for()


def in_game(page):
    page.wait_for_selector("#app:not(:has(.shell)) svg")


def code_of(page):
    return page.url.rpartition("/")[2]


def table_at(site, code):
    return site.request(f"api/tables/{code}")[1]


def names_at(site, code):
    return [seat["name"] for seat in table_at(site, code)["seats"]]


def sit(page, name):
    page.get_by_label("What is your name?").fill(name)
    press(page, "Take a seat")


def short_game(site, *names):
    code, _ = site.table(*["human"] * len(names), discs=1, gap=4)
    return code, [site.join(code, name) for name in names]


def let_bots_finish(site, code, tokens):
    with site.guest(code, tokens[0], tokens=tokens[1:]) as guest:
        for seat in range(len(tokens)):
            assert guest.ask("stand_in", seat=seat, bot="hard") is None
        if not guest.table["over"]:
            guest.until("table", lambda table: table["over"])


def test_a_family_gathers_in_the_lobby_and_starts(site, phone, computer):
    # By this name the page is no secure context, as on a home network.
    nearby = Site(site.url.replace("127.0.0.1", "games.test"))
    ada = computer(nearby, saved=ADA)
    press(ada, "Make a table")
    press(ada, "Add: Gaston")
    ada.get_by_text("Options").click()
    for label, choice in (("Time to call", "5 s"), ("Discs each", "2"), ("Turns lost", "2")):
        ada.get_by_label(label).select_option(label=choice)
    ada.get_by_label("Spaces between").select_option("5")
    press(ada, "Open the table")
    ada.wait_for_selector(".shell-qr svg")
    code, table = code_of(ada), table_at(site, code_of(ada))
    assert table["options"] == {"first": 0, "gap": 5, "discs": 2, "penalty": "skip_next"}
    assert table["countdown"] == 5
    assert ada.inner_text(".shell-code") == f"{code[:4]} {code[4:]}"
    assert (
        ada.get_by_role("textbox", name="The table's link").input_value() == f"{nearby.url}t/{code}"
    )
    press(ada, "Copy the link")
    see(ada, "The link is copied.")

    bob = phone(site)
    bob.get_by_label("Have a code?").fill(f" {code[:4].lower()}-{code[4:]}")
    press(bob, "Join")
    sit(bob, NASTY[0])
    see(ada, NASTY[0])
    see(bob, "an address that phones cannot reach")
    assert bob.locator(".shell-qr svg").count() == 0
    assert bob.get_by_role("button", name=re.compile("Start|Free")).count() == 0
    bob.reload()
    second_tab = bob.context.new_page()
    second_tab.goto(bob.url)
    for tab in (bob, second_tab):
        tab.locator("li", has_text=NASTY[0]).get_by_text("that's you").wait_for()

    ada.get_by_label("Bot for the free seats").select_option("hard")
    press(ada, "Start now, with bots")
    for page in (ada, bob, second_tab):
        in_game(page)
        assert page.evaluate("window.hacked") is None
    assert names_at(site, code) == ["Ada", NASTY[0], "Mistral", "Gaston"]


def test_a_seat_is_freed_taken_again_and_left(site, phone):
    code, owner = site.table("human", "human")
    host, ada = phone(site, f"t/{code}", saved=seated(code, None, owner)), phone(site, f"t/{code}")
    sit(ada, "Ada")
    press(host, "Free the seat of Ada")
    see(ada, "Your seat was freed")
    press(ada, "Take a seat")  # The name is remembered.
    reach(ada, "lobby")
    press(ada, "Home")
    ada.get_by_role("button", name=f"{code[:4]} {code[4:]} Resume").dblclick(delay=60)
    see(ada, "that's you")
    assert names_at(site, code) == ["Ada", None]
    press(ada, "Leave")
    reach(ada, "home")
    assert names_at(site, code) == [None, None]
    assert ada.get_by_text("Your tables").is_hidden()


def test_people_watch_by_choice_or_when_the_table_is_full(site, phone):
    code, _ = site.table("human", "easy")
    early = phone(site, f"t/{code}")
    press(early, "Just watch")
    early.reload()
    reach(early, "lobby")
    site.join(code, "Ada")
    in_game(early)
    late = phone(site, f"t/{code.lower()}")
    see(late, "Every seat is taken")
    in_game(late)
    assert code_of(late) == code


def test_a_rematch_brings_everyone_along_but_taps_do_not_start_it(site, phone, computer):
    code, tokens = short_game(site, "Ada", "Bob")
    ada, bob, watcher = pages = [
        device(site, f"t/{code}", saved=seated(code, token), reduced_motion="reduce")
        for device, token in ((phone, tokens[0]), (computer, tokens[1]), (phone, None))
    ]
    for page in pages:
        in_game(page)
    # Someone who taps all the time, wherever the button is.
    ada.evaluate("""() => { window.tapping = setInterval(() => {
        dispatchEvent(new Event("pointerdown"));
        const box = document.querySelector(".shell-after .main")?.getBoundingClientRect();
        if (!box) return;
        window.taps = (window.taps ?? 0) + 1;
        if (window.taps > 20) return clearInterval(window.tapping);
        document.elementFromPoint(box.x + 20, box.y + 20).click();
    }, 100) }""")
    let_bots_finish(site, code, tokens)
    for page in pages:
        page.wait_for_selector(".shell-podium li", timeout=90_000)
    ada.wait_for_function("() => window.taps > 20")
    assert table_at(site, code)["next"] is None
    assert watcher.get_by_role("button", name="Rematch").count() == 0
    assert ada.locator(".shell-confetti").count() == 0

    press(bob, "Review")
    bob.wait_for_selector("iframe")
    sent = []
    bob.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    press(ada, "Rematch")
    see(bob, "You will join it in a few seconds")
    following = table_at(site, code)["next"]
    for page in pages:
        page.wait_for_url(f"**/t/{following}")
        in_game(page)
    assert [seat["online"] for seat in table_at(site, following)["seats"]] == [True, True]
    assert json.loads(sent[0])["shown"] == 0  # He came late, and asks for every move.
    bob.go_back()
    see(bob, "Go to the rematch")


def test_someone_who_has_yet_to_follow_to_a_rematch_is_not_offline_at_once(site, phone):
    code, tokens = short_game(site, "Ada", "Bob")
    let_bots_finish(site, code, tokens)
    page = phone(site, f"t/{code}", saved=seated(code, tokens[0]))
    page.clock.install()
    press(page, "Rematch")
    see(page, "on the way")
    press(page, "Menu")
    assert page.get_by_role("button", name="Let a bot play for Bob").count() == 0
    press(page, "Back to the game")
    page.clock.fast_forward(10_000)
    see(page, "offline")


def test_the_bot_offered_for_free_seats_is_not_yet_seated(site, phone):
    code, owner = site.table("human", "easy")
    page = phone(site, f"t/{code}", saved=seated(code, owner=owner))
    assert page.get_by_label("Bot for the free seats").input_value() != "easy"


def test_the_podium_review_replay_and_record_keep_names_as_text(site, phone):
    code, tokens = short_game(site, *NASTY)
    let_bots_finish(site, code, tokens)
    page = phone(site, f"t/{code}", saved=seated(code, tokens[0]))
    page.wait_for_selector(".shell-confetti i", state="attached")
    press(page, "Review")
    sheet = page.frame_locator("iframe")
    assert NASTY[1] in sheet.locator(".key").inner_text()
    press(page, "Close")
    press(page, "Watch again")
    sheet.get_by_role("button", name="Next").click()
    assert "rolls a" in sheet.locator(".line:visible").inner_text()
    for frame in page.frames:
        assert frame.evaluate("window.hacked") is None
        assert frame.evaluate("document.documentElement.scrollWidth") <= 360
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        press(page, "Download the game")
    game = core.loads(download.value.path().read_text("utf-8"))
    assert page.inner_text("h1") == f"{NASTY[game.winner]} wins!"
    policy = page.evaluate(
        f"fetch('t/{code}/replay').then((r) => r.headers.get('content-security-policy'))"
    )
    assert re.match(r"default-src 'none'; script-src 'sha256-[^ ]+'; style-src 'sha256-", policy)


@contextlib.contextmanager
def mounted(database):
    app = create_app(database)
    outer = Starlette(routes=[Mount("/our/games", app)])
    server = uvicorn.Server(uvicorn.Config(outer, log_config=None, ws="websockets-sansio"))

    async def serve(listener):
        async with app.router.lifespan_context(app):
            await server.serve([listener])

    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=asyncio.run, args=(serve(listener),), daemon=True)
        thread.start()
        try:
            yield Site(f"{link_to(listener)}our/games/")
        finally:
            server.should_exit = True
            thread.join(30)


def test_it_works_under_a_path_by_keyboard_alone(tmp_path, computer):
    def tab_to(name):
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent") == name:
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {name}")

    with mounted(tmp_path / "tables.db") as site:
        page = computer(site)
        reach(page, "home")
        tab_to("Rules")
        page.keyboard.press("ArrowRight")
        see(page, "2 of 7")
        page.keyboard.press("Escape")
        tab_to("Make a table")
        tab_to("Bulle")
        tab_to("Open the table")
        page.keyboard.type("Ada\n")
        reach(page, "lobby")
        page.reload()
        see(page, "phones cannot")
        code = code_of(page)
        assert (
            page.get_by_role("textbox", name="The table's link").input_value()
            == f"{site.url}t/{code}"
        )
        tab_to("Start now, with bots")
        in_game(page)
        assert names_at(site, code) == ["Ada", "Gaston", "Gaston 2", "Bulle"]
        page.close()


def test_bots_are_played_at_once_even_if_nothing_can_be_saved(site, phone):
    page = phone(site, expected=["400"])
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.reload()
    for name in ("Mistral", "Octavie"):
        page.get_by_role("checkbox", name=name).check()
    press(page, "Play the bots")
    for name, answer in ((" ", "Type a name first"), ("x" * 41, "40")):
        page.get_by_label("What is your name?").fill(name)
        press(page, "That's me")
        page.locator("dialog [role=alert]", has_text=answer).wait_for()
    page.get_by_label("What is your name?").fill("Zoé")
    page.get_by_label("Owl").check()
    press(page, "That's me")
    in_game(page)
    assert names_at(site, code_of(page)) == ["Zoé", "Gaston", "Mistral", "Octavie"]
    own = table_at(site, code_of(page))["seats"][0]
    assert (own["face"], own["online"]) == ("owl", True)


def test_the_language_is_the_browsers_until_another_is_chosen(site, phone):
    page = phone(site, locale="fr-CA")
    page.get_by_label("Tu as un code").wait_for()
    press(page, "English")
    see(page, "Play the bots")
    page.reload()
    see(page, "Play the bots")
    assert page.get_attribute("html", "lang") == "en"


def test_without_javascript_the_page_says_so(site, phone):
    page = phone(site, locale="fr", java_script_enabled=False)
    assert "besoin de JavaScript" in page.inner_text("main")
    assert page.locator(".shell-late").is_hidden()
    assert page.title() == "Escale"


def test_a_wrong_code_a_lost_token_and_a_refused_table_are_explained(site, phone):
    code, _ = site.table("human", "human")
    page = phone(site, "t/AAAABBBB", saved=ADA | seated(code, "lost"), expected=["404", "400"])
    press(page, "Type a code")
    page.get_by_label("Have a code?").fill("nope")
    press(page, "Join")
    see(page, "There is no table with that code")
    page.goto(f"{site.url}t/{code}")
    see(page, "This seat is no longer yours")
    press(page, "Go to the table")
    reach(page, "invited")
    page.goto(f"{site.url}#new")
    page.get_by_text("Options").click()
    page.get_by_label("Discs each").select_option("5")
    page.get_by_label("Spaces between").select_option("3")
    press(page, "Open the table")
    see(page, "widen the gap")


def test_the_page_waits_for_a_server_that_is_away(tmp_path, phone):
    with in_thread(tmp_path / "tables.db") as site:
        code, _ = site.table("human", "human")
        saved = ADA | seated(code, site.join(code, "Ada"))
        page = phone(site, f"t/{code}", saved=saved, expected=["ERR_", "WebSocket"])
        reach(page, "lobby")
    see(page, "This page keeps trying")
    press(page, "Home")
    press(page, "Play the bots")
    see(page, "The server does not answer. Check")
    page.go_back()
    reach(page, "server_away")
    with in_thread(tmp_path / "tables.db", site.port):
        see(page, "that's you")


@pytest.mark.parametrize(("device", "locale"), [("phone", "fr"), ("computer", "en")])
def test_every_screen_passes_axe_and_fits(site, request, device, locale):
    over, tokens = short_game(site, "W" * 40, "Bob")
    let_bots_finish(site, over, tokens)
    waiting, lost = (site.table("human", "human", "human")[0] for _ in range(2))
    site.join(waiting, "W" * 40)
    saved = {"tables": seated(over, tokens[0])["tables"] | seated(lost, "lost")["tables"]}
    page = request.getfixturevalue(device)(
        site, saved=saved, locale=locale, reduced_motion="reduce"
    )

    def check(ready):
        page.wait_for_selector(ready)
        assert axe_faults(page) == [], ready
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
        assert "shell_" not in page.inner_text("body")

    check("[data-screen=home]")
    page.click(".shell-bar button")
    check("dialog svg")
    page.goto(f"{site.url}t/{waiting}")
    check("[data-screen=invited]")
    page.goto(f"{site.url}#new")
    page.click("summary")
    check("select")
    page.click(".card > .main")
    check("dialog input")
    page.keyboard.type("Ada\n")
    check(".shell-warning")
    page.goto(f"{site.url}t/{lost}")
    check("[data-screen=bad_token]")
    page.goto(f"{site.url}t/{over}")
    check(".shell:not(:has([inert])) .shell-podium li")
    for sheet in ("replay", "review"):
        page.goto(f"{site.url}t/{over}/{sheet}")
        check("main")
    assert page.locator(".wide").evaluate("(table) => table.scrollWidth <= table.clientWidth")
