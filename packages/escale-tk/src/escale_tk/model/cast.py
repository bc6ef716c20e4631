"""Who sits in each seat, as the screens show them."""

from collections.abc import Sequence

import attrs

from escale_core.display import CHARACTERS, FACES
from escale_tk.model.settings import Settings


@attrs.frozen
class Member:
    """One seat's player.

    Attributes:
        bot: The bot's name as a seat has it, such as `"easy"`, or `None` for a person.
        aided: Whether their discs keep a tint for a while.
    """

    name: str
    face: str
    bot: str | None
    aided: bool = False


def cast(
    names: Sequence[str], seats: Sequence[str | None], settings: Settings
) -> tuple[Member, ...]:
    """The players of a game. `seats` is as in `Context`; an unknown seat counts as a person's."""
    remembered = {player.name: player for player in settings.players}
    members = []
    for seat, (name, kind) in enumerate(zip(names, seats, strict=True)):
        if kind not in (None, "human"):
            face = CHARACTERS[kind].face if kind in CHARACTERS else "robot"
            members.append(Member(name, face, kind))
        elif name in remembered:
            members.append(Member(name, remembered[name].face, None, remembered[name].aid))
        else:
            members.append(Member(name, FACES[seat], None, settings.fading_colours))
    return tuple(members)
