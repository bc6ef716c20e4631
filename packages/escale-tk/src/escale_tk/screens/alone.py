"""The ways into a game for one person: the ladder, the day's game, and what makes one practice."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import escale_core as core
from escale_core.play.settings import Player
from escale_core.play.solo import challenges, game_words, new_games, players
from escale_core.play.solo.scores import Scores, day_line, day_news
from escale_core.play.solo.summary import DAY, Summary
from escale_tk.model.tasks import Task
from escale_tk.screens.navigation import Navigator
from escale_tk.screens.player_form import PlayerForm
from escale_tk.screens.progress import copy_text


def with_scores(nav: Navigator, then: Callable[[Player, Scores], object]) -> None:
    """Find who plays alone, and their challenges so far. Only a newcomer is asked a name."""
    window, library = nav.window, nav.library

    def read(player: Player) -> None:
        known = window.settings.now.players
        task = Task(lambda progress: library.scores(known, progress))
        title = window.say("Reading your games...")
        window.wait_for(task, title, lambda: then(player, task.result()))

    now = window.settings.now
    if (player := players.alone(now, window.say)) is None:
        window.push(PlayerForm(nav, read, welcome=True))
        return
    if not now.players:
        window.change_settings(**players.with_player(now, player))
    read(player)


def day_game(nav: Navigator, player: Player, scores: Scores) -> None:
    """Start or resume the player's one try at today's game, or else say how it ended."""
    today, say = challenges.today(), nav.window.say
    day = scores.day(player.id, today)
    again = partial(nav.start, new_games.of_day(player, today, say, again=True))
    if day.used_up:
        _offer_practice(nav, again)
    elif day.result is not None:
        offer_result(nav, day.result, day_news(scores, player.id, today, say), again)
    elif day.counting is not None:
        nav.open(nav.shelf.path(day.counting.record), resume=True)
    else:
        nav.start(new_games.of_day(player, today, say), game_words.day_introduction)


def before_showing(
    nav: Navigator, game: core.Game | core.Log, then: Callable[[], object], path: Path | None = None
) -> None:
    """Call `then`, which shows a game's dice or colours. `path` is a record that it goes on in."""
    window, library, known = nav.window, nav.library, nav.window.settings.now.players
    if DAY not in game.meta:
        then()
        return
    record = nav.shelf.name(path)
    task = Task(lambda _: library.note_practice(game, record, known))
    window.wait_for(task, window.say("Reading your games..."), then)


def warn_of_colours(
    nav: Navigator,
    game: core.Game | core.Log,
    path: Path | None,
    then: Callable[[core.Game | core.Log], object],
) -> None:
    """Ask before an unfinished game is watched. Its record is marked before `then` shows it."""
    window, say, library = nav.window, nav.window.say, nav.library

    def finish(task: Task[core.Game]) -> None:
        try:
            seen = task.result()
        except core.SaveError as error:
            window.tell(say("This game cannot be watched now"), say.explain(error))
        else:
            then(seen)

    def mark() -> None:
        if path is None or not isinstance(game, core.Game):
            then(game)
        else:
            # A file outside the games folder counts in no score, so it is left as it is.
            record = path.name if nav.shelf.holds(path) else None
            task = Task(lambda _: library.mark_as_seen(game, record))
            window.wait_for(task, say("Opening the game..."), lambda: finish(task))

    window.ask(
        say("The replay can show every colour"),
        say("This game is unfinished. If you look, it can go on, but counts in no statistics."),
        [(say("Cancel"), None), (say("Watch anyway"), mark)],
    )


def _offer_practice(nav: Navigator, play: Callable[[], object]) -> None:
    """Say why the day's game can no longer count."""
    say = nav.window.say
    nav.window.ask(
        say("The day's game"),
        say("Your try was removed, or became practice. There is a new game tomorrow."),
        [(say("Play again, for fun"), play), (say("Close"), None)],
    )


def offer_result(
    nav: Navigator,
    result: Summary,
    news: list[str],
    play: Callable[[], object],
    *,
    copied: bool = False,
) -> None:
    """Show the result of a day's game that has been played, to copy."""
    window, say = nav.window, nav.window.say
    line = day_line(result, say)

    def copy() -> None:
        copy_text(window.root, line)
        offer_result(nav, result, news, play, copied=True)

    window.ask(
        say("The day's game"),
        "\n".join([line, *news, "", say("Your first try is the one that counts.")]),
        [
            (say("Copied") if copied else say("Copy the result"), copy),
            (say("Play again, for fun"), play),
            (say("Close"), None),
        ],
    )
