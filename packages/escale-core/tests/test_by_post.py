"""Games in which each message is a new process."""

import re
import runpy
import sys
from pathlib import Path

import pytest

import escale_core as core
from escale_core import Allow, Challenge, Enter, Move, Peek, Roll, SkipPeek
from escale_core.rooms import FileStore, MemoryStore, Room, Timing

CHAT = Path(__file__).parents[3] / "docs/examples/chat.py"
HOUR = 3600
TEXTS = {
    "roll": Roll(), "enter": Enter(), "peek 5": Peek(5), "skip": SkipPeek(), "move 12": Move(12),
    "home 12": Move(12, home=True), "allow": Allow(), "stop": Challenge(),
}  # fmt: skip


@pytest.mark.parametrize(("text", "action"), TEXTS.items())
def test_an_action_is_written_and_read_in_any_case_and_spacing(text, action):
    assert action.to_text() == text
    for typed in (
        text,
        f"  {text.upper()}\n".replace(" ", " \u00a0\t"),
        text.replace(" ", "") + "!",
    ):
        assert core.action_from_text(typed) == action


@pytest.mark.parametrize(
    "text", ["", "move", "move -1", "roll 6", "move ٣", "peek " + "9" * 5000, None]
)
def test_other_text_is_refused_with_the_words_that_work(text):
    with pytest.raises(core.IllegalActionError, match="roll, enter, peek 5"):
        core.action_from_text(text)


def in_a_window(store):
    game = core.Game.from_position(core.Position.from_text("1,c,c/13,c,c"), 3)
    room = Room(game, ["human", "human"], store, timing=Timing.correspondence(HOUR))
    while room.game.phase is not core.Phase.CHALLENGE:
        room.act(0, room.game.legal_actions(0)[-1], now=1000)
    return room


@pytest.mark.parametrize("kind", ["memory", "file"])
def test_a_countdown_keeps_its_deadline_in_another_process(kind, tmp_path):
    store = MemoryStore() if kind == "memory" else FileStore(tmp_path / "game.jsonl")
    in_a_window(store)
    if kind == "file":
        store.close()
        store = FileStore(tmp_path / "game.jsonl")
    assert (Room.load(store).deadline, Room.load(store).journal) == (1000 + HOUR, ())
    assert Room.load(store).advance(999 + HOUR) == []
    assert Room.load(store).advance(25 * HOUR) == [core.MoveAllowed(1), core.TurnStarted(1)]
    store.close()


def test_a_stop_after_the_deadline_is_too_late_even_if_nothing_has_advanced():
    in_a_window(store := MemoryStore())
    with pytest.raises(core.IllegalActionError):
        Room.load(store).act(1, Challenge(), now=25 * HOUR)


@pytest.mark.parametrize("forced", [False, True])
def test_advance_runs_the_bots_until_a_person_is_awaited(forced):
    room = Room(core.Game.new(["Bot", "Ada"], seed=1), ["easy", "human"])
    assert tuple(room.advance(0, forced)) == room.game.events[2:]
    assert (room.game.waiting_for, len(room.game.legal_actions(1)) > 1) == ((1,), forced)


def test_advance_tells_of_a_bot_that_fails():
    class Broken(core.Bot):
        def choose(self, view):
            raise ValueError("oops")

    with pytest.raises(core.BotError, match="oops"):
        Room(core.Game.new(["A", "B"], seed=1), [Broken, "easy"]).advance(0)


@pytest.mark.needs("resvg_py")
def test_a_game_is_played_through_the_chat_example(tmp_path, monkeypatch, capsys):
    path = tmp_path / "game.jsonl"
    core.save(core.Game.new(["Ada", "Basile", "Bulle"], seed=2, discs=1, gap=4), path)

    def send(seat, text=""):
        monkeypatch.setattr(sys, "argv", ["chat.py", str(path), str(seat), *text.split()])
        runpy.run_path(str(CHAT))
        return capsys.readouterr().out

    with pytest.raises(SystemExit, match="GAME"):
        send(7)
    assert "Ada rolls" in send(1)
    answer = send(1, "dance")
    assert ("is no action" in answer, "rolls" in answer) == (True, False)
    assert (tmp_path / "game.jsonl.1.png").read_bytes() == core.pictures.png(
        core.load(path).view(1)
    )
    monkeypatch.setattr(core.pictures, "png", lambda view: b"")  # Drawing is most of the time.
    while (game := core.load(path)).winner is None:
        seat = min(game.waiting_for)
        offered = re.search("You may type: (.*)", send(seat))[1].split(", ")
        assert offered == [action.to_text() for action in game.legal_actions(seat)]
        answer = send(seat, offered[0].upper())
    assert "wins!" in answer
    assert len(CHAT.read_text("utf-8").splitlines()) <= 25
