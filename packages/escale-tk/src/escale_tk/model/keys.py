"""What a key press means, on any system and with any keyboard layout."""

import string
import unicodedata

# The bits of an event's state that make it a shortcut for something else.
_CHORD_BITS = {
    "x11": 0x4 | 0x8 | 0x40,  # Ctrl, Alt, Super. NumLock is 0x10.
    "win32": 0x4 | 0x20000,  # Ctrl, Alt. AltGr sets both. NumLock is 0x8.
    "aqua": 0x4 | 0x8 | 0x10,  # Control, Command, Option.
}
_X11_ALT_GR = 0x80

_ROWS = "1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm"
_MAC_CODES = (
    (18, 19, 20, 21, 23, 22, 26, 28, 25, 29),
    (12, 13, 14, 15, 17, 16, 32, 34, 31, 35),
    (0, 1, 2, 3, 5, 4, 38, 40, 37),
    (6, 7, 8, 9, 11, 45, 46),
)
# By key code: the letter or digit that an American keyboard has in that place.
_PLACES = {
    "x11": {
        code: key
        for first, row in zip((10, 24, 38, 52), _ROWS, strict=True)
        for code, key in enumerate(row, first)
    },
    "win32": {ord(key.upper()): key for key in string.ascii_lowercase + string.digits},
    "aqua": {
        code: key
        for codes, row in zip(_MAC_CODES, _ROWS, strict=True)
        for code, key in zip(codes, row, strict=True)
    },
}


def is_chord(system: str, state: int) -> bool:
    """Whether Ctrl, Alt or Command is held. `system` is Tk's name for the windowing system."""
    return bool(state & _CHORD_BITS[system])


def key_name(system: str, keysym: str, char: str, keycode: int, state: int) -> str:
    """The key as screens know it: a small letter, a digit, or Tk's name. A chord is `""`.

    The top row gives digits on every layout. A letter of another alphabet gives the Latin
    letter in the same place, so the Russian `ы` is `s`.
    """
    if is_chord(system, state):
        return ""
    if len(keysym) == 1 and keysym.isascii() and keysym.isalnum():
        return keysym.lower()
    if keysym.startswith("KP_") and keysym[3:].isdigit():
        return keysym[3:]
    if system == "x11" and state & _X11_ALT_GR:
        return keysym
    # On macOS, the key's place is in the top byte of its code.
    place = _PLACES[system].get(keycode >> 24 if system == "aqua" else keycode, "")
    return place if place.isdigit() or (place and not _is_latin(char)) else keysym


def _is_latin(char: str) -> bool:
    return any(c.isascii() or unicodedata.name(c, "").startswith("LATIN") for c in char)
