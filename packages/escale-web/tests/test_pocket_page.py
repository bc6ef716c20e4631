"""The built pocket game in Chromium. Each start of its Python takes seconds, so tests are long."""

import contextlib
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pocket
import pytest
from browser import axe_faults, chromium, phone  # noqa: F401
from company import eventually
from other_browsers import firefox, webkit
from pockets import ask, go, hosting, hurry, play_until, tap

import escale_core as core

# ruff: noqa: F811

pytestmark = [pytest.mark.xdist_group("pocket"), pytest.mark.posix("needs Node and browsers")]
SHORT = {"seats": ["human", "easy"], "options": {"discs": 1, "gap": 5}}
ROLL = '[name="roll"][aria-disabled="false"]'
OFFLINE = "net::ERR_", "fetching the script"


@pytest.fixture(scope="module")
def folder(program, missing, tmp_path_factory):
    program("node")
    if not pocket.PYODIDE.exists():
        missing("Pyodide is not installed: run `npm install` in packages/escale-web")
    pocket.build(built := tmp_path_factory.mktemp("built") / "pocket")
    return built


@pytest.fixture
def host(folder):
    with hosting(folder) as started:
        yield started


def kept_for_good(page):
    page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")


def shown(page):
    return int(page.get_attribute(".game", "data-shown"))


def downloaded(page, button):
    with page.expect_download() as saving:
        page.get_by_role("button", name=button).last.click()
    return Path(saving.value.path())


def changed(folder, copy, **edits):
    """Another version of the folder, with something added to some files."""
    files = {f.relative_to(folder).as_posix(): f for f in folder.rglob("*") if f.is_file()}
    del files["service-worker.js"]
    added = {path: text.encode() for path, text in edits.items()}
    pocket.finish(copy, {path: f.read_bytes() + added.get(path, b"") for path, f in files.items()})
    return copy


def test_with_no_network_a_family_learns_plays_loses_a_tab_and_swaps_records(phone, host, tmp_path):
    first = phone(host, expected=OFFLINE, reduced_motion="reduce")
    kept_for_good(first)
    assert axe_faults(first) == []
    host.online = False
    (page := first.context.new_page()).goto(host.url)
    first.get_by_text("Escale is open in another tab").wait_for()
    first.close()

    tap(page, "Learn to play")
    hurry(page, 60)
    play_until(page, '[data-screen="taught"]', stop=True)

    go(page, "#past")
    seats = {"seats": ["human", "easy"]}
    before = core.Game.new(["Chloé", "Bulle"], seed=7, discs=2, gap=5, meta=seats)
    while before.turn < 3:
        before.act(seat := before.waiting_for[0], before.legal_actions(seat)[-1])
    core.save(before, desktops := tmp_path / "desktop.jsonl")
    page.set_input_files("input[type=file]", desktops)
    tap(page, "Just play on")
    play_until(page, ROLL)
    page.click(ROLL)
    eventually(lambda: shown(page) > before.step)
    seen, context = shown(page), page.context
    with contextlib.suppress(Exception):  # The call dies with the tab.
        page.goto("chrome://crash")

    (page := context.new_page()).goto(host.url)
    tap(page, "Continue")
    tap(page, "Just play on")
    assert shown(page) >= seen
    assert axe_faults(page) == []
    hurry(page, 60)
    play_until(page, ".shell-podium li")
    game = core.load(record := downloaded(page, "Download the game"))
    assert game.events[: before.step] == before.events
    story = subprocess.check_output([sys.executable, "-m", "escale_cli", "replay", record])
    assert f"{game.board.players[game.winner]} wins!" in story.decode()

    go(page, "#settings")
    copy = json.loads(downloaded(page, "Save a copy of everything").read_bytes())
    assert record.read_text("utf-8") in copy["values"].values()


@pytest.mark.slow
def test_an_update_comes_whole_and_only_after_the_game(phone, host, folder, tmp_path):
    page = phone(host, expected=("integrity", *OFFLINE))
    kept_for_good(page)
    go(page, f"#game={ask(page, 'table', **SHORT)}")
    page.click(ROLL)
    look = "navigator.serviceWorker.ready.then((it) => it.update())"
    state = "navigator.serviceWorker.ready.then((it) => [!!it.installing, !!it.waiting])"
    edits = {"static/pocket/main.js": "window.updated = true;", "licences.txt": "More."}
    newer = changed(folder, tmp_path / "newer", **edits)

    host.folder = shutil.copytree(newer, tmp_path / "half")
    shutil.copy(folder / "licences.txt", host.folder)
    page.evaluate(look)
    eventually(lambda: not page.evaluate(state)[0])
    assert (page.evaluate(state), len(page.evaluate("caches.keys()"))) == ([False, False], 1)

    host.folder = newer
    page.evaluate(look)
    eventually(lambda: page.evaluate(state) == [False, True])
    host.online = False
    page.wait_for_timeout(300)
    assert (page.is_visible(".game"), page.evaluate("window.updated")) == (True, None)
    seen = shown(page)
    go(page, "")
    page.wait_for_function("window.updated", timeout=60_000)
    tap(page, "Continue")
    page.wait_for_selector(".game[data-shown]")
    assert shown(page) >= seen
    assert len(page.evaluate("caches.keys()")) == 1


def test_storage_keeps_two_tabs_apart_even_if_neither_hears_of_the_other(phone, host):
    host.broken.add("python/escale.zip")  # So that the page's own Python takes no part.
    page = phone(host, expected=OFFLINE)
    script = """async () => {
      const { Storage } = await import("./static/pocket/storage.js");
      const [old, newer, last] = [new Storage(), new Storage(), new Storage()];
      await old.take();
      const answers = [await old.commit({ a: "1" }), (await newer.take()).a];
      answers.push(await old.commit({ a: "2" }), await newer.commit({ b: "3" }));
      const { a, b } = await last.take();
      return [...answers, a, b];
    }"""
    page.get_by_text("The download did not finish").wait_for()
    assert page.evaluate(script) == ["saved", "1", "elsewhere", "saved", "1", "3"]


def test_a_failed_download_can_be_tried_again_and_full_storage_is_told(phone, host):
    host.broken.add("python/pyodide.asm.wasm")
    page = phone(host, expected=OFFLINE, service_workers="block")
    page.get_by_text("The download did not finish").wait_for()
    host.broken.clear()
    tap(page, "Try again")
    page.wait_for_selector(".pocket-tile")
    browser, origin = page.context.new_cdp_session(page), re.match(r"http://[^/]+", host.url)[0]
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    record = ask(page, "table", **SHORT)
    page.get_by_role("dialog").get_by_text("storage is full or blocked").wait_for()
    copy = json.loads(downloaded(page, "Save a copy").read_bytes())
    assert f"record/{record}" in copy["values"]


def test_a_browser_without_webassembly_is_told_so_in_its_language(phone, host):
    page = phone(host, locale="fr-FR", expected=OFFLINE)
    page.add_init_script("delete window.WebAssembly")
    page.reload()
    page.get_by_text("qui a besoin de WebAssembly").wait_for()
    assert page.get_by_role("button", name="Réessayer").is_visible()


def test_the_folder_has_its_notices_and_no_path_of_the_machine_that_built_it(folder):
    notices = (folder / "licences.txt").read_text("utf-8")
    assert all(name in notices for name in ("Pyodide", "PYTHON SOFTWARE", "attrs", "pluggy"))
    with zipfile.ZipFile(folder / "python/escale.zip") as archive:
        home = str(Path(core.__file__).parents[1]).encode()
        assert not any(home in archive.read(name) for name in archive.namelist())
    manifest = json.loads((folder / "manifest.json").read_bytes())
    assert all((folder / icon["src"]).exists() for icon in manifest["icons"])


@pytest.mark.slow
@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_game_in_another_browser_outlasts_a_reload(start, program, host, tmp_path):
    with start(program, tmp_path) as browser:
        browser.go(f"{host.url}#together")
        eventually(lambda: browser.has(".shell-offers"))
        browser.tap('.shell-four [data-key="1"]')
        browser.tap('[data-key="easy"]')
        browser.read(
            """[...document.querySelectorAll("select")].forEach((list) => {
              list.selectedIndex = 0; list.onchange() }) ?? null"""
        )
        browser.tap(".card > .main")
        browser.tap(ROLL)
        eventually(lambda: int(browser.read("document.querySelector('.game').dataset.shown")) > 3)
        browser.go(host.url)
        eventually(lambda: browser.read("document.body.innerText.includes('Continue')"))
        browser.tap(".pocket-tile")
        browser.play_to_the_podium()
