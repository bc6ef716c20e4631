"""Commands that a person can paste into their shell."""

import re
import shlex
import sys

_PLAIN_ON_WINDOWS = re.compile(r"[\w:\\/.=+-]+")


def command_line(*words: object, program: str = "escale", platform: str = sys.platform) -> str:
    """A command, quoted for a POSIX shell, or on Windows for PowerShell and cmd."""
    quote = _quote_for_windows if platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in (program, *words))


def _quote_for_windows(word: str) -> str:
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    if re.search('[$`"“”„]', word):
        # PowerShell would read these inside double quotes. No form suits cmd as well.
        return "'" + re.sub("['‘’]", r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'
