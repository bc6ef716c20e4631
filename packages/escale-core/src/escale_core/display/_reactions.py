"""How each player's face changes during a game, and what the characters say."""

import zlib

import attrs

from escale_core._engine import events as ev
from escale_core._engine.board import check_seat
from escale_core.display._characters import Mood
from escale_core.display._language import Language, as_language
from escale_core.display._narrator import Moment
from escale_core.display._voices import VOICES

_MOODS: dict[str, Mood] = {
    "six": "happy",
    "caught": "sad",
    "cleared": "happy",
    "catches": "happy",
    "accuses": "surprised",
    "home": "happy",
    "gift": "happy",
    "blunder": "surprised",
    "wins": "happy",
    "loses": "sad",
}
# A character speaks on one such occasion in so many. It speaks on all the others.
_SPEAKS_ONE_IN = {"six": 4, "home": 2}


@attrs.frozen
class Reaction:
    """A player's answer to what has just happened.

    Attributes:
        mood: For `face_picture`.
        words: A short line, or `""`.
    """

    mood: Mood
    words: str = ""


def reaction(
    moment: Moment, seat: int, bot: str | None, language: Language | str | None = None
) -> Reaction | None:
    """How a seat takes a moment, or `None` if it is unmoved. It depends on no hidden colour.

    The same moment always gives the same reaction. Before the win, one seat at most has words.

    Args:
        moment: From a `Narrator`.
        seat: Who reacts.
        bot: Its level. A person (`None`), or a bot with no character, has moods but no words.
        language: A `Language` or its code; by default English.
    """
    seat = check_seat(moment.after.board, seat)
    occasions = _occasions(moment.event, moment.before.mover, moment.after.board.seats)
    if seat not in occasions:
        return None
    occasion = occasions[seat]

    def draw(purpose: str, count: int) -> int:
        key = f"{purpose} {moment.after.step} {moment.after.turn}"
        return zlib.crc32(key.encode()) % count

    speaker = list(occasions)[draw("speaker", len(occasions))]
    has_the_floor = seat == speaker or isinstance(moment.event, ev.GameWon)
    if bot not in VOICES or not has_the_floor or draw("speaks", _SPEAKS_ONE_IN.get(occasion, 1)):
        return Reaction(_MOODS[occasion])
    lines = VOICES[bot][occasion]
    line = lines[draw(f"line {seat}", len(lines))]
    return Reaction(_MOODS[occasion], as_language(language)(line))


def _occasions(event: ev.Event, mover: int, seats: range) -> dict[int, str]:
    """What an event means to each seat that it touches. Every colour read here is shown to all."""
    match event:
        case ev.DieRolled(value=6):
            return {mover: "six"}
        case ev.MoveChallenged() if event.owner == mover:
            return {mover: "cleared", event.seat: "accuses"}
        case ev.MoveChallenged():
            return {mover: "caught", event.seat: "catches"}
        case ev.DiscArrived() if event.owner == mover:
            return {mover: "home"}
        case ev.DiscArrived():
            return {mover: "blunder", event.owner: "gift"}
        case ev.GameWon():
            return {seat: "wins" if seat == event.seat else "loses" for seat in seats}
    return {}
