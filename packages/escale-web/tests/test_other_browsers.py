"""One journey in each of the other two engines."""

import pytest
from company import eventually, serving
from other_browsers import firefox, webkit
from servers import in_thread

pytestmark = [pytest.mark.slow, pytest.mark.posix("needs Debian's browsers")]


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_guest_joins_reads_the_rules_outlasts_a_restart_and_plays(start, program, tmp_path):
    with start(program, tmp_path) as browser:
        with serving(tmp_path) as site:
            code, _ = site.table("human", "easy", discs=1, gap=5, countdown=2, pace=0.2)
            browser.go(f"{site.url}t/{code}")
            browser.tap(".shell-even .button")
            eventually(lambda: browser.has("dialog svg"))
            assert browser.read("document.querySelector('dialog .shell-bar').offsetHeight") < 80
            browser.tap("dialog .shell-bar button")
            browser.tap("input.shell-field")
            browser.type("Ada")
            browser.tap("form .main")
            browser.tap('[name="roll"]')
            side = browser.read("document.querySelector('.game-board').offsetWidth")
            assert 300 < side <= browser.read("Math.min(innerWidth, innerHeight)")
        eventually(lambda: browser.has(".game-status.trouble"))
        with in_thread(tmp_path / "db", site.port) as site:
            browser.play_to_the_podium()
            table = site.request(f"api/tables/{code}")[1]
            assert (table["over"], table["seats"][0]["name"]) == (True, "Ada")
