"""The terminal game as a client of a room: early calls, the clock, and updates that come late."""

import re
import sys
from pathlib import Path

import pytest
from pseudo_terminal import Terminal, on_a_terminal
from shell import escale, run

import escale_core as core

PEOPLE = "human:Ada", "human:Basile"
# Ada's disc is on 3, and Basile's on 9. His entry is 12.
START = "--from", "3/9 0 discs=1", "--dice", "ask", "--pace", 0


def events(kind):
    return [e for e in core.load(core.saved_games()[0]).events if isinstance(e, kind)]


def wait_for(terminal, words):
    while words not in (text := terminal.frame()):
        pass
    return text


def answer(terminal, *pairs):
    for words, typed in pairs:
        wait_for(terminal, words)
        terminal.answer(typed)


@on_a_terminal
def test_starting_discs_are_shown_and_then_neither_drawn_nor_named():
    terminal = Terminal("play", *PEOPLE, *START)
    assert re.search(r"(?s)(?=.*R3)(?=.*B9)", wait_for(terminal, "Remember the discs"))
    terminal.answer()
    text = wait_for(terminal, "What does it show?")
    assert ("(3)" in text, "(9)" in text) == (True, True)
    assert not re.search(r"R3|B9|on 3|on 9", text)
    terminal.child.close(force=True)


@on_a_terminal
def test_a_stop_between_legs_is_heard_and_played_when_the_disc_stops():
    terminal = Terminal("play", *PEOPLE, *START)
    answer(terminal, ("Remember", ""), ("it show?", "3"), ("which disc", "9"), ("type s", "s"))
    wait_for(terminal, '"Stop!" heard from Basile')
    assert not events(core.MoveChallenged)
    terminal.answer("2")
    wait_for(terminal, "Roll the die for Basile")
    assert events(core.MoveChallenged) == [core.MoveChallenged(1, 1)]
    terminal.child.close(force=True)


@on_a_terminal
def test_a_stop_is_heard_while_a_bot_is_moving():
    words = "--from", "10/3 0 discs=1", "--dice", "ask", "--pace", 1
    terminal = Terminal("play", "rear", "human:Basile", *words)
    answer(terminal, ("Remember", ""), ("it show?", "2"))
    assert "it show?" not in wait_for(terminal, "type s")
    terminal.answer("s")
    wait_for(terminal, '"Stop!" heard from Basile')
    terminal.child.close(force=True)


@on_a_terminal
def test_the_mover_cannot_close_the_window_with_enter():
    terminal = Terminal("play", *PEOPLE, *START)
    answer(terminal, ("Remember", ""), ("it show?", "2"), ("which disc", "9"), ("Was that", ""))
    wait_for(terminal, "Time left to challenge")
    terminal.answer("n")
    wait_for(terminal, "Roll the die for Basile")
    assert (len(events(core.MoveChallenged)), events(core.MoveAllowed)) == (1, [])
    terminal.child.close(force=True)


@on_a_terminal
def test_a_countdown_allows_the_move_and_takes_its_prompt_away():
    terminal = Terminal("play", "rear", "human:Basile", *START, "--countdown", 0.3)
    answer(terminal, ("Remember", ""), ("it show?", "2"))
    assert "Was that disc" in wait_for(terminal, "Time left to challenge: 1 s")
    assert "Was that disc" not in wait_for(terminal, "Roll the die for Basile")
    assert events(core.MoveAllowed) == [core.MoveAllowed(1)]
    terminal.answer("q")
    assert terminal.prompt() is None
    assert "--dice ask --countdown 0.3" in terminal.raw


@on_a_terminal
def test_a_prompt_goes_when_a_seat_elsewhere_challenges_first():
    terminal = Terminal(command=[sys.executable, str(Path(__file__).with_name("late_client.py"))])
    answer(terminal, ("Remember", ""))
    wait_for(terminal, "Was that disc Ada's?")
    assert "Was that disc" not in wait_for(terminal, 'Chloe: "Stop!')
    answer(terminal, ("Basile, press Enter to roll", ""))
    wait_for(terminal, "Basile rolls")
    terminal.child.close(force=True)


def test_piped_play_is_untimed():
    result = escale("play", *PEOPLE, *START, "--countdown", 999, typed="\n2\n3\n\nq\n")
    assert "untimed" in result.err
    assert "Roll the die for Basile" in result.out
    assert events(core.MoveAllowed) == [core.MoveAllowed(1)]


@pytest.mark.parametrize("seconds", ["nan", "-1", "inf"])
def test_a_countdown_must_be_a_number_of_seconds(seconds):
    assert "--countdown" in run("play", "--countdown", seconds, status=2).stderr
