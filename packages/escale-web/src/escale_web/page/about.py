"""What the page offers before a game: the bots, the faces, the options and the rules."""

from collections.abc import Iterable

from escale_core.display import (
    CHARACTERS,
    FACES,
    PALETTE,
    Language,
    rule_scenes,
    rules_text,
)
from escale_core.play.page_json import to_text
from escale_core.play.session.messages import Json

_COUNTDOWNS, _DISCS, _GAPS = (2, 3, 5, 10), range(1, 6), range(3, 21)


def describe(say: Language) -> bytes:
    """Its JSON."""
    bots = [
        {"kind": kind, "name": bot.name, "face": bot.face, "motto": say(bot.motto)}
        for kind, bot in CHARACTERS.items()
    ]
    rules = [
        {"heading": heading, "text": text, "scene": scene}
        for (heading, text), scene in zip(rules_text(say), rule_scenes(), strict=True)
    ]
    about = {"bots": bots, "faces": FACES, "seats": len(PALETTE.seats), "options": _options(say)}
    return to_text(about | {"rules": rules}).encode()


def _options(say: Language) -> list[Json]:
    """Each option of a new table, with its choices: a value and its label."""

    def numbers(values: Iterable[int]) -> list[tuple[int, str]]:
        return [(value, str(value)) for value in values]

    countdowns = [(seconds, say("{seconds} s", seconds=seconds)) for seconds in _COUNTDOWNS]
    starts = [("usual", say("Usual")), ("quick", say("Quick"))]
    return [
        {"name": "countdown", "usual": 2, "choices": [*countdowns, (0, say("No limit"))]},
        {"name": "start", "usual": "usual", "choices": starts},
        {"name": "discs", "usual": 3, "choices": numbers(_DISCS)},
        {
            "name": "penalty",
            "usual": "lose_turn",
            "choices": [("lose_turn", "1"), ("skip_next", "2")],
        },
        {"name": "gap", "usual": None, "choices": [(None, say("Usual")), *numbers(_GAPS)]},
    ]
