"""The end of a game, as a page shows it."""

from typing import Any

import escale_core as core
from escale_core.display import Language, awards, places

LONGEST_STUDIED = 2000  # Events. A longer game has its podium and its record, and no more.


def podium(game: core.Game, say: Language) -> dict[str, Any]:
    """The winner, and each seat's place, discs and award, from the first place to the last."""
    studied, home = game.step <= LONGEST_STUDIED, game.view().centre
    seats: list[dict[str, Any]] = [
        {"seat": seat, "place": place, "home": home[seat], "award": None}
        for seat, place in enumerate(places(game))
    ]
    if studied:
        for seat, award in zip(seats, awards(game, core.analyse(game), say), strict=True):
            seat["award"] = {"title": award.title, "reason": award.reason}
    seats.sort(key=lambda seat: seat["place"])
    return {"winner": core.outcome(game).winner, "seats": seats, "studied": studied}
