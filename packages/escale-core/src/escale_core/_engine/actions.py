"""What a player can choose to do."""

from collections.abc import Mapping

import attrs

from escale_core._engine.ranges import Space, whole
from escale_core._errors import IllegalActionError, phrase, quote

_A_SPACE = phrase("a space")


def _space(value: int) -> int:
    return whole(value, _A_SPACE, error=IllegalActionError)


@attrs.frozen
class Roll:
    """Roll the die."""


@attrs.frozen
class Peek:
    """After a six, look under the face-down disc on `space`."""

    space: Space = attrs.field(converter=_space)


@attrs.frozen
class SkipPeek:
    """After a six, look under no disc."""


@attrs.frozen
class Enter:
    """Bring a disc out of reserve."""


@attrs.frozen
class Move:
    """Move the disc on `origin`; with `home`, take it to the centre as it reaches your entry."""

    origin: Space = attrs.field(converter=_space)
    home: bool = False

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.home, bool):
            raise IllegalActionError(
                phrase("home must be true or false, not {value}", value=quote(self.home))
            )


@attrs.frozen
class Allow:
    """Let an opponent's move pass."""


@attrs.frozen
class Challenge:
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
