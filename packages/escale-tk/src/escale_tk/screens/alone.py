"""The ways into a game for one person: the ladder, and the day's game."""

from collections.abc import Callable

import escale_core as core
from escale_tk.model import players
from escale_tk.model.scores import Scores, day_line
from escale_tk.model.settings import Player
from escale_tk.model.summary import Summary
from escale_tk.model.tasks import Task
from escale_tk.screens.navigation import Navigator
from escale_tk.screens.player_form import PlayerForm
from escale_tk.screens.progress import copy_text


def with_scores(nav: Navigator, then: Callable[[Player, Scores], object]) -> None:
    """Find who plays alone, and their challenges so far. Only a newcomer is asked a name."""
    window, summaries = nav.window, nav.summaries

    def read(player: Player) -> None:
        known = window.settings.now.players
        task = Task(lambda progress: summaries.challenges(core.saved_games(), progress))
        title = window.say("Reading your games...")
        window.wait_for(task, title, lambda: then(player, Scores(task.result(), known)))

    now = window.settings.now
    if (player := players.current(now)) is not None:
        read(player)
    elif now.player:  # Every player has been removed.
        player = players.new_player(window.say.name_seats(["human"])[0], now)
        window.change_settings(**players.with_player(now, player))
        read(player)
    else:
        window.push(PlayerForm(nav, read, welcome=True))


def offer_result(
    nav: Navigator, result: Summary, play: Callable[[], object], *, copied: bool = False
) -> None:
    """Show the result of a day's game that has been played, to copy."""
    window, say = nav.window, nav.window.say
    line = day_line(result, say)

    def copy() -> None:
        copy_text(window.root, line)
        offer_result(nav, result, play, copied=True)

    window.ask(
        say("The day's game"),
        f"{line}\n\n{say('Your first try is the one that counts.')}",
        [
            (say("Copied") if copied else say("Copy the result"), copy),
            (say("Play again, for fun"), play),
            (say("Close"), None),
        ],
    )
