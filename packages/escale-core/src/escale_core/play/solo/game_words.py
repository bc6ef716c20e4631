"""A saved game in a few words and faces, for the home screen and the list of past games."""

from datetime import date, datetime

import escale_core as core
from escale_core.display import Language
from escale_core.play.cast import bot_face, with_guests
from escale_core.play.settings import Settings
from escale_core.play.solo.day_tries import is_day_game
from escale_core.play.solo.players import who, with_id
from escale_core.play.solo.scores import ladder_step
from escale_core.play.solo.summary import Summary


def names(game: Summary, settings: Settings) -> list[str]:
    """The players, under the names that they have now."""
    known = (
        with_id(settings.players, who(game, s, settings.players)) for s in range(len(game.seats))
    )
    return [
        player.name if player else name for player, name in zip(known, game.players, strict=True)
    ]


def faces(game: Summary, settings: Settings) -> tuple[str, ...]:
    """The players' faces."""

    def face(seat: int, kind: str) -> str:
        if kind not in ("human", ""):
            return bot_face(kind)
        player = with_id(settings.players, who(game, seat, settings.players))
        return "" if player is None else player.face

    return with_guests([face(seat, kind) for seat, kind in enumerate(game.seats)])


def when(game: Summary, say: Language) -> str:
    """When it began."""
    played = datetime.fromtimestamp(game.started)
    days, time = (date.today() - played.date()).days, f"{played:%H:%M}"
    if days == 0:
        return say("Today, {time}", time=time)
    return say("Yesterday, {time}", time=time) if days == 1 else f"{played:%Y-%m-%d} {time}"


def how_far(game: Summary | core.KeptTable, say: Language) -> str:
    """The turn, and each player's discs in the centre."""
    return say("turn {turn}, score {home}", turn=game.turn, home="-".join(map(str, game.home)))


def kind(game: Summary, say: Language) -> str:
    """What sort of game it is, or `""` for an ordinary one."""
    if game.practice:
        return say("Practice")
    if is_day_game(game):
        return say("The day's game")
    return say("Step {step}", step=game.ladder) if ladder_step(game) else ""
