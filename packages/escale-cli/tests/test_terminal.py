"""The full screen: its size, its keys, and the shell's job control."""

import shlex

import pytest
from games import THREE
from pseudo_terminal import Terminal, on_a_terminal
from shell import ESCALE

import escale_core as core

pytestmark = on_a_terminal
ENTER_SCREEN, LEAVE_SCREEN = "\x1b[?1049h", "\x1b[?1049l"
UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{letter}" for letter in "ABCDHF")
F5 = "\x1b[15~"


def steps():
    return core.load(core.saved_games()[0]).step


@pytest.mark.parametrize("words", [["play"], ["replay", str(THREE), "--step"]])
def test_ctrl_z_gives_the_screen_back_and_fg_draws_it_again(words, program):
    terminal = Terminal(command=[program("bash"), "--norc", "--noediting", "+o", "history"])
    terminal.answer(shlex.join([*ESCALE, *words]))
    prompt, child = terminal.prompt(), terminal.child
    for _ in range(2):
        child.sendcontrol("z")
        child.expect_exact(LEAVE_SCREEN)
        child.expect_exact("Stopped")
        assert child.getecho()
        terminal.answer("fg")
        child.expect_exact(ENTER_SCREEN)
        assert terminal.prompt() == prompt
        assert not child.getecho()
    terminal.answer("q")
    child.expect_exact(LEAVE_SCREEN)
    child.close(force=True)


@pytest.mark.parametrize("size", [(14, 100), (24, 60)])
def test_a_small_terminal_is_named_and_takes_no_answer_until_it_grows(size):
    terminal = Terminal("play", "--pace", 0, size=size)
    assert f"too small: {size[1]} by {size[0]}" in terminal.frame()
    before = steps()
    terminal.answer()
    assert "too small" in terminal.frame()
    terminal.resize(24, 80)
    assert "press Enter to roll" in terminal.prompt()
    assert "[R]" in terminal.text
    terminal.resize(*size)
    assert "too small" in terminal.frame()
    terminal.answer("q")
    assert terminal.prompt() is None
    assert (steps(), terminal.child.exitstatus) == (before, 0)


def test_bots_wait_while_their_moves_cannot_be_seen():
    terminal = Terminal("play", "easy", "human", "--pace", 0, size=(14, 100))
    assert "too small" in terminal.frame()
    terminal.answer("q")
    assert terminal.prompt() is None
    assert core.load(core.saved_games()[0]).turn == 1


@pytest.mark.parametrize("words", [["play"], ["replay", THREE, "--step"]])
def test_a_question_mark_shows_help_and_enter_returns_to_the_same_screen(words):
    terminal = Terminal(*words)
    before = terminal.frame()
    assert "?: help" in before
    terminal.answer("?")
    assert "a face-down disc on space 12" in terminal.frame()
    terminal.answer()
    assert terminal.frame() == before
    terminal.child.close(force=True)


def test_arrow_keys_step_through_a_replay():
    terminal = Terminal("replay", THREE, "--step")
    terminal.prompt()
    keys = [RIGHT, DOWN, "\x1bOC", LEFT, UP, END, RIGHT, HOME, f"1{F5}9\x7f2\r"]
    for key, turn in zip(keys, [1, 2, 3, 2, 1, 25, 25, 0, 12], strict=True):
        terminal.child.send(key)
        assert terminal.prompt().startswith(f"[{turn}/25]")
    assert "^[" not in terminal.raw
    terminal.child.close(force=True)


def test_arrow_keys_are_not_part_of_an_answer(tmp_path):
    (record := tmp_path / "game.jsonl").write_text("old")
    terminal = Terminal("play", "--dice", "ask", "--pace", 0, "--record", record)
    terminal.child.expect_exact("Replace it?")
    terminal.answer(f"{UP}y{LEFT}")
    assert "What does it show?" in terminal.prompt()
    terminal.answer(f"{UP}{F5}4{RIGHT}")
    terminal.prompt()
    assert "^[" not in terminal.raw
    assert core.DieRolled(0, 4) in core.load(record).events
    terminal.child.close(force=True)


def test_an_early_enter_answers_nothing():
    terminal = Terminal("play", "--seed", 3, "--pace", 0)
    terminal.prompt()
    terminal.child.send("\r\r\r\r")
    terminal.prompt()
    before = steps()
    terminal.answer("q")
    assert terminal.prompt() is None
    assert steps() == before
