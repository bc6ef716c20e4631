"""The dialogs for what can go wrong during a game, each with a way to go on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import escale_core as core
from escale_core.play.match import Match
from escale_tk import files
from escale_tk.model.local_game import LocalGame
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.dialog import Answer


def report(
    nav: Navigator, match: Match, local: LocalGame | None, move_to: Callable[[Path], object]
) -> None:
    """Show the match's error. `move_to` is called with a copy in which the game is to go on."""
    window, say, error, log = nav.window, nav.window.say, match.error, match.connection.log
    assert error is not None
    path = None if local is None else local.path
    menu: Answer = (say("Main menu"), nav.home)
    retry: Answer = (say("Try again"), match.retry)
    title, hint, answers = say("Something went wrong"), "", [retry, menu]

    def reopen(record: Path, then: Callable[[core.Game], object]) -> None:
        files.when_read(window, files.start_reading(record), lambda opened: then(opened.game))

    if log is None:
        title, answers = say("The game cannot start"), [menu]
        if isinstance(error, core.SaveError):
            hint = say("It cannot be saved: it may be read-only, or open in another window.")
            if path is not None:
                answers.append((say("Go on in a copy"), partial(reopen, path, nav.resume)))
    elif isinstance(error, core.SaveError):
        title = say("The last move could not be saved")
        if local is not None:
            hint = say("Try again, or save a copy somewhere else and go on there.")
            copy = partial(files.save_copy, window, local.connection.save_copy, move_to)
            answers.insert(1, (say("Save a copy"), copy))
    elif isinstance(error, core.BotError):
        title, answers = say("A bot has stopped"), [(say("OK"), match.ignore_error)]
        if log.winner is None and path is not None:
            hint = say("The game is saved, and can go on with another player.")
            reseat = partial(nav.resume, path=path, reseat=True)
            answers = [(say("Choose the players"), partial(reopen, path, reseat)), menu]
    window.ask(title, f"{hint}\n\n{say.explain(error)}".strip(), answers)
