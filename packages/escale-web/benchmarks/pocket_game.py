"""The pocket game's size, start, longest task and memory, in Chromium. It needs Node and npm."""

import argparse
import contextlib
import gzip
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[3]
sys.path += [str(ROOT / "tools"), str(ROOT / "packages/escale-web/tests")]
import pocket  # noqa: E402
import pockets  # noqa: E402

_BARE = """<script type="module">
new Worker("bare.js", { type: "module" }).onmessage = () => { window.started = performance.now() };
</script>"""
_BARE_WORKER = """import { loadPyodide } from "./bare/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
# Presses the first roll's way as soon as it can, and notes the times since the page was opened.
_THUMB = """
window.times = {}; window.longest = 0;
new PerformanceObserver((list) => {
  for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
}).observe({ type: "longtask" });
new MutationObserver(() => {
  const play = document.querySelector('[data-screen="home"] section > .main');
  if (play && !times.home) { times.home = performance.now(); play.click(); }
  if (document.querySelector('[name="roll"]')) times.roll ??= performance.now();
}).observe(document, { childList: true, subtree: true });
"""
# The bytes of WebAssembly's memory, which never shrinks, are those of Python.
_SPY = """
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (...given) => {
  const made = await instantiate(...given);
  const all = [...Object.values(made.instance.exports), ...Object.values(given[1].env)];
  self.memory ??= all.find((each) => each instanceof WebAssembly.Memory);
  return made;
};
"""


@contextlib.contextmanager
def phone(browser: Browser) -> Iterator[Page]:
    """A first visit: nothing is in any cache."""
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        context.set_default_timeout(120_000)
        yield context.new_page()


def starts(browser: Browser, url: str, rounds: int) -> None:
    bare, home, roll = [], [], []
    for _ in range(rounds):
        with phone(browser) as page:
            page.goto(f"{url}bare.html")
            bare.append(page.wait_for_function("window.started", polling=100).json_value())
        with phone(browser) as page:
            page.add_init_script(_THUMB)
            page.goto(url)
            roll.append(page.wait_for_function("times.roll", polling=100).json_value())
            home.append(page.evaluate("times.home"))
    ratio = statistics.median(a / b for a, b in zip(roll, bare, strict=True))
    home_at, roll_at, bare_at = (statistics.median(each) / 1000 for each in (home, roll, bare))
    print(f"The home screen can be used after {home_at:.2f} s")
    print(f"The first roll: {roll_at:.2f} s, beside {bare_at:.2f} for Pyodide: {ratio:.2f} times")


def play(page: Page, times: int) -> None:
    record = pockets.ask(page, "bots", bots=["expert"] * 3)
    pockets.go(page, f"#game={record}")
    page.wait_for_selector(".game")
    pockets.hurry(page, times)
    pockets.play_until(page, ".shell-podium li", patience=900)


def games(browser: Browser, url: str) -> None:
    with phone(browser) as page:
        page.add_init_script(_THUMB.replace("play.click();", ""))
        page.goto(url)
        pockets.ask(page, "home")
        page.evaluate("longest = 0")
        tools, sizes = page.context.new_cdp_session(page), []
        for number in range(10):
            play(page, 100 if number else 8)
            if number == 0:  # The browser reports no task of under 50 ms.
                longest = page.evaluate("longest")
                print(
                    f"The longest task in a game: {f'{longest:.0f}' if longest else 'under 50'} ms"
                )
            tools.send("HeapProfiler.collectGarbage")
            python = page.workers[0].evaluate("memory.buffer.byteLength")
            sizes.append((python + tools.send("Runtime.getHeapUsage")["usedSize"]) / 2**20)
        print(f"After one game: {sizes[0]:.1f} MiB; after ten, {sizes[-1] / sizes[0]:.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="of the two starts")
    parser.add_argument("--no-games", action="store_true", help="measure only size and start")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        pocket.build(folder := Path(name, "pocket"))
        files = [file.read_bytes() for file in folder.rglob("*") if file.is_file()]
        size = sum(len(gzip.compress(content)) for content in files) / 2**20
        print(
            f"{len(files)} files: {sum(map(len, files)) / 2**20:.1f} MiB, or {size:.2f} with gzip"
        )
        shutil.copytree(pocket.PYODIDE, folder / "bare")
        (folder / "bare.html").write_text(_BARE)
        (folder / "bare.js").write_text(_BARE_WORKER)
        program = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
        browser = playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])
        with pockets.hosting(folder) as host:
            host.types |= {".mjs": "text/javascript", ".wasm": "application/wasm"}
            starts(browser, host.url, options.rounds)
            if not options.no_games:
                worker = folder / "static/pocket/worker.js"
                worker.write_text(_SPY + worker.read_text("utf-8"), "utf-8")
                games(browser, host.url)


if __name__ == "__main__":
    main()
