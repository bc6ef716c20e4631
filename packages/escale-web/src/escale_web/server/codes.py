"""Tables' codes."""

import re
import secrets

from escale_core.play.session.tokens import hashed

# No 0, 1, I, L or O, which people confuse. Eight of these are 39 bits.
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LENGTH = 8


def new_code() -> str:
    """A code that can be read aloud, but not guessed."""
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def code_for(key: str, attempt: int) -> str:
    """As `new_code`, but a client that repeats its key is given the same one."""
    number = int(hashed(f"code {attempt} {key}"), 16)
    return "".join(_LETTERS[number // len(_LETTERS) ** at % len(_LETTERS)] for at in range(_LENGTH))


def tidy_code(typed: str) -> str | None:
    """A code as a person may type it, in any case and with spaces or a dash; else `None`."""
    code = re.sub(r"[\s-]", "", typed).upper()
    return code if re.fullmatch(f"[{_LETTERS}]{{{_LENGTH}}}", code) else None
