"""What a player can choose to do."""

import re
from collections.abc import Mapping

import attrs

from escale_core._engine.ranges import Space, whole
from escale_core._errors import IllegalActionError, phrase, quote

_A_SPACE = phrase("a space")


def _space(value: int) -> int:
    return whole(value, _A_SPACE, error=IllegalActionError)


class _Typed:
    __slots__ = ()

    def to_text(self) -> str:
        """As a person would type it, such as `roll` or `move 12`. `action_from_text` reads it."""
        if isinstance(self, Move):
            return f"{'home' if self.home else 'move'} {self.origin}"
        if isinstance(self, Peek):
            return f"peek {self.space}"
        return next(word for word, action in _PLAIN.items() if action == self)


@attrs.frozen
class Roll(_Typed):
    """Roll the die."""


@attrs.frozen
class Peek(_Typed):
    """After a six, look under the face-down disc on `space`."""

    space: Space = attrs.field(converter=_space)


@attrs.frozen
class SkipPeek(_Typed):
    """After a six, look under no disc."""


@attrs.frozen
class Enter(_Typed):
    """Bring a disc out of reserve."""


@attrs.frozen
class Move(_Typed):
    """Move the disc on `origin`; with `home`, take it to the centre as it reaches your entry."""

    origin: Space = attrs.field(converter=_space)
    home: bool = False

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.home, bool):
            raise IllegalActionError(
                phrase("home must be true or false, not {value}", value=quote(self.home))
            )


@attrs.frozen
class Allow(_Typed):
    """Let an opponent's move pass."""


@attrs.frozen
class Challenge(_Typed):
    """Call "Stop! That's not yours!" on an opponent's move."""


Action = Roll | Peek | SkipPeek | Enter | Move | Allow | Challenge
"""Any action."""

ACTION_NAMES: Mapping[type[Action], str] = {
    Roll: "roll",
    Peek: "peek",
    SkipPeek: "skip_peek",
    Enter: "enter",
    Move: "move",
    Allow: "allow",
    Challenge: "challenge",
}
_PLAIN: Mapping[str, Action] = {
    "roll": Roll(),
    "enter": Enter(),
    "skip": SkipPeek(),
    "allow": Allow(),
    "stop": Challenge(),
}


def action_from_text(text: str) -> Action:
    """The action that was typed, in any case and spacing: `action_from_text("Move 12")`.

    The words are `roll`, `enter`, `peek 5`, `skip`, `move 12`, `home 12`, `allow` and `stop`.

    Raises:
        IllegalActionError: It is none of those.
    """
    typed = " ".join(text.lower().split()).rstrip("!. ") if isinstance(text, str) else ""
    if typed in _PLAIN:
        return _PLAIN[typed]
    if found := re.fullmatch(r"(peek|move|home) ?([0-9]{1,9})", typed):
        word, space = found[1], int(found[2])
        return Peek(space) if word == "peek" else Move(space, home=word == "home")
    words = "roll, enter, peek 5, skip, move 12, home 12, allow, stop"
    cause = phrase(
        "{value} is no action. Type one like these: {words}", value=quote(text), words=words
    )
    raise IllegalActionError(cause)
