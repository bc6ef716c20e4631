"""Who sits in each seat, as the screens show them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import get_args

import attrs

import escale_core as core
from escale_core.display import CHARACTERS, FACES
from escale_core.display._characters import Mood
from escale_core.play import setup
from escale_core.play.settings import Settings, TableChoice
from escale_core.play.solo.players import find

MOODS: tuple[Mood, ...] = get_args(Mood)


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
    names: Sequence[str],
    seats: Sequence[str | None],
    settings: Settings,
    chosen: Mapping[str, str] | None = None,
) -> tuple[Member, ...]:
    """The players of a game. `seats` is as in `Context`; an unknown seat counts as a person's.

    `chosen` are the faces that people have picked elsewhere, by name.
    """
    members = []
    for name, kind in zip(names, seats, strict=True):
        if kind is not None and kind != "human":
            members.append(Member(name, bot_face(kind), kind))
        elif player := find(settings.players, name):
            members.append(Member(name, player.face, None, player.aid))
        else:
            members.append(Member(name, "", None, settings.fading_colours))
    faces = with_guests([(not m.bot and (chosen or {}).get(m.name)) or m.face for m in members])
    return tuple(attrs.evolve(m, face=face) for m, face in zip(members, faces, strict=True))


def with_guests(faces: Sequence[str]) -> tuple[str, ...]:
    """A table's faces, with each `""` replaced by a face that nobody else there has."""
    given = list(faces)
    for seat, face in enumerate(faces):
        given[seat] = face or next(free for free in FACES[seat:] + FACES if free not in given)
    return tuple(given)


def bot_face(bot: str) -> str:
    """The face of a bot's character, or a robot's."""
    return CHARACTERS[bot].face if bot in CHARACTERS else "robot"


def first_seats(settings: Settings, host: core.Host) -> list[str]:
    """The seats that a new table starts with: the last one's, less any bot that has gone."""
    last, players = settings.table, settings.players
    seats = [seat for seat in last.seats if setup.kind(seat) == "human" or seat in host.bots]
    if len(players) == 1 and last == TableChoice():  # No table has been chosen yet.
        seats[0] = f"human:{players[0].name}"
    return seats


def family_bots(host: core.Host) -> list[str]:
    """The bots on offer: the characters, then those of plugins. Two are only for comparing bots."""
    others = [bot for bot in host.bots if bot not in (*CHARACTERS, "random", "rear")]
    return [bot for bot in CHARACTERS if bot in host.bots] + others
