"""One game between the desktop, the terminal and a phone's browser."""

import contextlib
import subprocess
import sys

import pytest

pytest.importorskip("playwright")

from browser import chromium, phone  # noqa: F401
from guests import open_table, take_turn
from servers import Site

import escale_core as core
from escale_tk.model.together import PHONE
from escale_tk.screens.end import EndScreen

# Enter answers everything but the choice of a disc, which is one of these numbers.
TYPED = "".join(f"\n{space}\n" for space in range(24)) * 1000
TAP = """() => {
  const ready = (name) => document.querySelector(`.game-answers ${name}[aria-disabled=false]`);
  const disc = document.querySelector(".game [aria-pressed=false]");
  (ready(".main") ?? disc ?? ready("button"))?.click();
}"""


@pytest.mark.slow
def test_all_three_play_one_game_and_agree_on_it(open_desk, phone, tmp_path, monkeypatch):  # noqa: F811
    desk = open_desk()
    desk.press("Invite phones")
    desk.screen.gap.current(1)  # The smallest ring.
    news = open_table(desk, "human:Ada", PHONE, PHONE)
    site, _, code = news.link.partition("/t/")
    page = phone(Site(f"{site}/"), f"t/{code}", reduced_motion="reduce")
    page.get_by_label("What is your name?").fill("Chloé")
    page.get_by_role("button", name="Take a seat").click()
    desk.until(lambda: desk.screen.chairs[1].look.title == "Chloé")

    (typed := tmp_path / "typed").write_text(TYPED)
    command = [sys.executable, "-m", "escale_cli", "join", news.link, "--name", "Basile"]
    with contextlib.ExitStack() as stack:
        keys = stack.enter_context(typed.open())
        output = stack.enter_context((tmp_path / "output").open("w"))
        with monkeypatch.context() as elsewhere:
            elsewhere.setenv("ESCALE_GAMES", str(tmp_path / "terminal"))
            terminal = subprocess.Popen(command, stdin=keys, stdout=output)
        stack.enter_context(terminal)
        stack.callback(terminal.kill)

        def over():
            take_turn(desk)
            page.evaluate(TAP)
            desk.pump()
            return isinstance(desk.screen, EndScreen)

        desk.until(over, 150)
        assert terminal.wait(30) == 0

    (ours,), (theirs,) = core.saved_games(), (tmp_path / "terminal").glob("*.jsonl")
    game = core.load(ours)
    assert ours.read_bytes() == theirs.read_bytes()
    assert game.board.players == ("Ada", "Chloé", "Basile")
    assert {event.seat for event in game.events if isinstance(event, core.DiscMoved)} == {0, 1, 2}
    headline = f"{game.board.players[game.winner]} wins!"
    assert headline in (tmp_path / "output").read_text("utf-8")
    page.get_by_role("heading", name=headline).wait_for()
    page.context.close()  # Before its server goes.
