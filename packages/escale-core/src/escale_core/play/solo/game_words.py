"""A saved game in a few words and faces, for the menus and the podium."""

from collections.abc import Sequence
from datetime import date, datetime

import escale_core as core
from escale_core.display import Language
from escale_core.play.cast import Member, bot_face, with_guests
from escale_core.play.settings import Settings
from escale_core.play.solo.day_tries import Day, is_day_game
from escale_core.play.solo.players import who, with_id
from escale_core.play.solo.scores import day_outcome, streak_words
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


def left_at(game: Summary, say: Language) -> str:
    """Which game *Continue* opens, and how far it has come."""
    return f"{kind(game, say) if game.practice else when(game, say)} · {how_far(game, say)}"


def day_introduction(say: Language) -> str:
    return say("The day's game: everyone has the same dice, and your first try counts.")


def day_state(day: Day, streak: int, say: Language) -> str:
    """How a player stands with the day's game."""
    if day.used_up:
        return say("Your try is used up")
    run = f" · {streak_words(streak, say)}" if streak > 1 else ""
    if day.result is not None:
        return day_outcome(day.result, say) + run
    begun = day.counting is not None and day.counting.begun
    if begun:
        return say("Continue your try")
    return streak_words(streak, say) if run else say("The same dice for everyone")


def kind(game: Summary, say: Language) -> str:
    """What sort of game it is, or `""` for an ordinary one."""
    if game.practice:
        return say("Practice")
    if is_day_game(game):
        return say("The day's game")
    return say("Step {step}", step=game.ladder) if game.ladder else ""


def last_words(
    game: core.Game | core.Log, members: Sequence[Member], names: Sequence[str], say: Language
) -> tuple[str, str]:
    """A heading and a sentence for the people at the table, whoever has won."""
    winner = game.winner
    assert winner is not None
    people = [seat for seat, member in enumerate(members) if member.bot is None]
    if winner in people and not core.outcome(game).own_win:
        name = names[winner]
        words = say("A bot played for {name}, so this win is not counted.", name=name)
        return say("Finished by a bot"), words
    if winner in people or not people:
        heading = say("Well done, {name}!", name=names[winner])
        return heading, say("All the discs are turned over. Did you remember them?")
    best = max(people, key=lambda seat: game.position.centre[seat])
    name, home = names[best], game.position.centre[best]
    if home and home == game.board.rules.discs - 1:
        return say("So close!"), say("{name} had only one disc left to bring home.", name=name)
    if home:
        return say("Well played!"), say.plural(
            "{name} brought {count} disc home.",
            "{name} brought {count} discs home.",
            home,
            name=name,
        )
    return say("Good try!"), say("Following the discs takes practice. Every game helps.")


def after_tutorial(say: Language) -> tuple[str, str]:
    """A heading and a sentence for the tutorial's end."""
    return say("Well played!"), say(
        "In a real game the ring is longer, and nobody tells you which discs are "
        "yours. You may move any disc, even to bluff! After each move, you have a "
        'few seconds to call "Stop!".'
    )
