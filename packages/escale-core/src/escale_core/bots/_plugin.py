"""Offers the built-in bots, through the hook that any plugin uses."""

from escale_core._hosting.bot import Bot
from escale_core._hosting.hooks import hookimpl
from escale_core.bots._plain import Easy, Medium, RandomBot, Rear
from escale_core.bots._strong import Expert, Hard, Trickster


@hookimpl
def escale_bots() -> dict[str, type[Bot]]:
    return {
        "easy": Easy,
        "medium": Medium,
        "hard": Hard,
        "expert": Expert,
        "trickster": Trickster,
        "random": RandomBot,
        "rear": Rear,
    }
