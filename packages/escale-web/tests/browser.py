"""Real Chromium for the tests. A test file imports `chromium`, `phone` and `computer` from here."""

import contextlib
import json
import os
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
_ONLY_LOOPBACK = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
_COMPUTER = {"viewport": {"width": 1280, "height": 800}}


@pytest.fixture(scope="module")
def chromium(program):
    from playwright.sync_api import sync_playwright

    path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    flags = [_ONLY_LOOPBACK, "--no-proxy-server", "--disable-quic", "--disable-gpu", "--mute-audio"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def phone(chromium):
    """`phone(site, path="", **options)` opens a page of 360 by 640, as `open_page` does."""
    yield from _device(chromium, _PHONE)


@pytest.fixture
def computer(chromium):
    """Like `phone`, at 1280 by 800 with a mouse."""
    yield from _device(chromium, _COMPUTER)


def _device(chromium, device):
    with contextlib.ExitStack() as pages:
        yield lambda site, path="", **options: pages.enter_context(
            open_page(chromium, site, path, **device | options)
        )


@contextlib.contextmanager
def open_page(chromium, site, path="", *, saved=None, expected=(), **options):
    """A page in its own context. It fails on a console error, or a request to another site.

    `saved` is what the browser remembers, such as `seated(code, token)`. `expected` lists parts
    of console errors to pass over. The options are Playwright's, such as `locale="fr-FR"`.
    """
    origin = "{0.scheme}://{0.netloc}".format(urlsplit(site.url))
    items = [{"name": f"escale.{k}", "value": json.dumps(v)} for k, v in (saved or {}).items()]
    state = {"cookies": [], "origins": [{"origin": origin, "localStorage": items}]}
    context = chromium.new_context(storage_state=state if items else None, **options)
    context.set_default_timeout(30_000)
    faults = []
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("console", lambda line: line.type == "error" and faults.append(line.text))
    context.on("request", lambda r: r.url.startswith(f"{origin}/") or faults.append(r.url))
    with contextlib.closing(context):
        page = context.new_page()
        page.goto(site.url + path)
        yield page
    assert [fault for fault in faults if not any(part in fault for part in expected)] == []


def seated(code, token=None, owner=None):
    """What a browser remembers of a table. With no token it has chosen to watch."""
    return {"tables": {code: {"token": token, "owner": owner, "watching": token is None}}}


def axe_faults(page):
    """What axe-core finds wrong with the page as it is now."""
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip)(
            "axe-core is not installed: run `npm install` in packages/escale-web"
        )
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({preload: false}).then((result) => result.violations)")
    return [(fault["id"], node["html"]) for fault in found for node in fault["nodes"]]
