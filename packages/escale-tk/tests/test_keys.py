"""Chords answer nothing, and the keys work on any layout."""

import subprocess

import pytest

import escale_core as core
from escale_core.display import Language
from escale_core.play.prompts import Prompt, stop_buttons
from escale_core.play.settings import TableChoice
from escale_tk.model.button_keys import button_keys, stop_keys
from escale_tk.model.keys import key_name
from escale_tk.screens.home import HomeScreen


@pytest.mark.parametrize(
    ("system", "keysym", "char", "keycode", "state", "name"),
    [
        pytest.param("x11", "S", "S", 39, 0x13, "s", id="Shift, CapsLock and NumLock"),
        pytest.param("x11", "s", "\x13", 39, 0x4, "", id="Ctrl"),
        pytest.param("x11", "s", "s", 39, 0x40, "", id="Super"),
        pytest.param("x11", "dead_acute", "", 39, 0x80, "dead_acute", id="AltGr"),
        pytest.param("x11", "o", "o", 39, 0, "o", id="Dvorak keeps its letters"),
        pytest.param("x11", "apostrophe", "'", 57, 0, "apostrophe", id="Bepo"),
        pytest.param("x11", "apostrophe", "'", 48, 0, "apostrophe", id="not 4 in America"),
        pytest.param("x11", "KP_2", "2", 88, 0x10, "2", id="keypad"),
        pytest.param("win32", "s", "s", 83, 0x8, "s", id="Windows NumLock"),
        pytest.param("win32", "s", "s", 83, 0x20008, "", id="Windows Alt"),
        pytest.param("win32", "??", "ś", 83, 0x20004, "", id="Windows AltGr"),
        pytest.param("win32", "??", "ś", 83, 0, "??", id="another Latin letter"),
        pytest.param("win32", "ucircumflex", "ы", 83, 0, "s", id="Windows Russian"),
        pytest.param("win32", "??", "ν", 78, 0x8, "n", id="Windows Greek"),
        pytest.param("win32", "eacute", "é", 50, 0, "2", id="Windows AZERTY"),
        pytest.param("aqua", "s", "s", 1 << 24 | ord("s"), 0x8, "", id="Command"),
        pytest.param("aqua", "ssharp", "ß", 1 << 24 | ord("ß"), 0x10, "", id="Option"),
        pytest.param("aqua", "з", "з", 35 << 24 | ord("з"), 0, "p", id="Mac Russian"),
        pytest.param("aqua", "Left", "", 123 << 24 | 0xF702, 0x60, "Left", id="Mac arrow"),
        pytest.param("aqua", "&", "&", 18 << 24 | ord("&"), 0, "1", id="Tk 9 AZERTY 1"),
        pytest.param("aqua", "é", "é", 19 << 24 | ord("é"), 0, "2", id="Tk 9 AZERTY 2"),
        pytest.param("aqua", '"', '"', 20 << 24 | ord('"'), 0, "3", id="Tk 9 AZERTY 3"),
        pytest.param("aqua", "'", "'", 21 << 24 | ord("'"), 0, "4", id="Tk 9 AZERTY 4"),
    ],
)
def test_a_key_has_one_name_everywhere(system, keysym, char, keycode, state, name):
    assert key_name(system, keysym, char, keycode, state) == name


def wait_to_call_stop(desk):
    """Open a game in which the one person may now call "Stop!"."""
    table = core.Table.new(["human", "rear"], seed=1)
    while table.play() is None and table.game.phase is not core.Phase.CHALLENGE:
        table.act(0, table.game.legal_actions(0)[0])
    desk.app.resume(table.game)
    desk.question()
    desk.key("n")
    assert desk.question().buttons[0].name == "stop0"
    return table.game.step


def called_stop(desk, step):
    desk.until(lambda: desk.screen.match.connection.log.step > step)
    return isinstance(desk.screen.match.connection.log.events[step], core.MoveChallenged)


def test_chords_answer_nothing_in_a_game(open_desk):
    desk = open_desk()
    step = wait_to_call_stop(desk)
    desk.key("ctrl+s", "alt+s", "ctrl+1", "ctrl+alt+s", "ctrl+p", "ctrl+Return", "ctrl+Escape")
    assert (desk.window.dialog, desk.screen.match.connection.log.step) == (None, step)
    desk.key("space")
    assert not called_stop(desk, step)


def test_chords_answer_nothing_in_menus(open_desk):
    desk = open_desk()
    desk.key("ctrl+Return", "ctrl+space", "ctrl+Down")
    assert isinstance(desk.screen, HomeScreen)
    assert desk.root.focus_lastfor() is desk.screen.first
    desk.key("Down", "Return")  # A first game begins by asking for a name.
    form = desk.screen
    desk.click(form.name)
    desk.key("a", "ctrl+Return")
    assert desk.screen is form
    desk.key("Return")
    assert desk.question().buttons


@pytest.mark.windows("NumLock sets the bit that is Alt on X11")
def test_s_calls_stop_with_num_lock_on(open_desk):
    desk = open_desk()
    step = wait_to_call_stop(desk)
    desk.key("numlock+s")
    assert called_stop(desk, step)


@pytest.mark.parametrize(("layout", "stop"), [("ru", 39), ("fr", 10)])
def test_the_keys_work_under_a_real_layout(display, open_desk, program, layout, stop):
    command = [program("setxkbmap"), "-display", display]
    subprocess.run([*command, layout], check=True)
    try:
        desk = open_desk()
        desk.app.new_game(TableChoice(("human", "human")))
        desk.question()
        desk.key(33)  # By key code: where an American keyboard has P.
        assert desk.window.dialog.title == "Pause"
        desk.key("Escape")
        real_key = desk.key
        desk.key = lambda key: real_key(57 if key == "n" else key)
        step = wait_to_call_stop(desk)
        desk.key(stop)
        assert called_stop(desk, step)
    finally:
        subprocess.run([*command, "us"], check=True)


def test_each_key_is_in_the_same_place_on_every_layout(display, open_desk, program):
    command, desk = [program("setxkbmap"), "-display", display], open_desk()
    try:
        for layout in ("us", "fr", "de", "ru", "gr", "il", "ara", "th"):
            subprocess.run([*command, layout], check=True)
            pressed = []
            desk.screen.key = pressed.append
            desk.key(
                10, 54, 15, 19, 33, 39, 57
            )  # By key code: the American 1, C, 6, 0, P, S and N.
            assert pressed == [*stop_keys(range(4)).values(), *"psn"], layout
    finally:
        subprocess.run([*command, "us"], check=True)


def test_each_person_has_a_stop_key_of_their_own_and_keeps_their_number():
    say = Language("en")
    keys = button_keys(Prompt("", stop_buttons([1, 2, 3], say)), range(4), say)
    assert list(keys.values()) == [("C", ("c", "2")), ("6", ("6", "3")), ("0", ("0", "4"))]
