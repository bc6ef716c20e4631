"""The bots' characters, and the faces that people can choose."""

from collections.abc import Mapping
from importlib import resources
from types import MappingProxyType
from typing import Literal, get_args

import attrs

from escale_core._errors import SetupError, quote
from escale_core.display._language import later

Mood = Literal["calm", "happy", "sad", "surprised"]


@attrs.frozen
class Character:
    """Who a level of bot is, for a family.

    Attributes:
        name: The same in every language.
        face: Its face, for `face_picture`.
        motto: A line about it, in English. Translate it with a `Language`.
    """

    name: str
    face: str
    motto: str


CHARACTERS: Mapping[str, Character] = MappingProxyType(
    {
        "easy": Character("Bulle", "seal", later("A seal pup who forgets, and hates a fuss.")),
        "medium": Character("Gaston", "crab", later("A crab who keeps his discs together.")),
        "hard": Character("Mistral", "gull", later("A sharp-eyed gull, who misses little.")),
        "expert": Character("Octavie", "octopus", later("An octopus who forgets nothing.")),
        "trickster": Character("Filou", "otter", later("An otter who borrows your discs.")),
    }
)
"""The character of each level, from the gentlest."""

FACES = ("cat", "dog", "fox", "rabbit", "bear", "panda", "frog", "owl")
"""The faces that a person can choose. Any bot with no character has the face `"robot"`."""


def face_picture(face: str, mood: Mood = "calm", kind: Literal["png", "svg"] = "png") -> bytes:
    """A square picture of a face, on a clear ground. A PNG is 256 pixels wide."""
    known = {*FACES, "robot", *(character.face for character in CHARACTERS.values())}
    if face not in known or mood not in get_args(Mood) or kind not in ("png", "svg"):
        raise SetupError(f"there is no picture {quote(f'{face}-{mood}.{kind}')}")
    return (resources.files(__package__) / f"_assets/faces/{face}-{mood}.{kind}").read_bytes()
