"""The page's files that are made from the core, for a server or for the pocket game's folder."""

import html
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import attrs

from escale_core import display
from escale_core.display import LANGUAGES, PALETTE, Language
from escale_core.play.cast import MOODS
from escale_web.page import about, game_words, pocket_words, words

STATIC = Path(__file__).with_name("static")


def index(say: Language, **fields: str) -> str:
    """The page before its scripts have run."""
    fields = {"lobby": "yes", "home": ""} | fields
    fields |= {key: say(sentence) for key, sentence in words.BEFORE_SCRIPTS.items()}
    fields |= {"language": say.code, "languages": json.dumps(dict(LANGUAGES))}
    page = (STATIC / "index.html").read_text("utf-8")
    return page.format(**{key: html.escape(text) for key, text in fields.items()})


@cache
def made() -> Mapping[str, bytes]:
    """By path: the colours, faces, sounds and sentences, and what the home screen offers."""
    files = {"static/palette.css": _palette()}
    for face in (*display.FACES, "robot", *(bot.face for bot in display.CHARACTERS.values())):
        for mood in MOODS:
            files[f"faces/{face}-{mood}.svg"] = display.face_picture(face, mood, "svg")
    files |= {f"sounds/{name}.wav": display.sound_file(name) for name in display.SOUNDS}
    for say in map(Language, LANGUAGES):
        english = words.WORDS | game_words.WORDS | pocket_words.WORDS
        catalogue = {key: say(text) for key, text in english.items()}
        files[f"words/{say.code}.json"] = json.dumps(catalogue).encode()
        files[f"about/{say.code}.json"] = about.describe(say)
    return files


def _palette() -> bytes:
    """The core's colours as variables: `--wood`, `--disc-0`, `--symbol-0`, `--line-0`..."""
    colours = attrs.asdict(PALETTE)
    for seat, shades in enumerate(colours.pop("seats")):
        colours |= {f"{part}-{seat}": colour for part, colour in shades.items()}
    rules = "".join(f"--{name}:{colour};" for name, colour in colours.items())
    return f":root{{{rules}}}".encode()
