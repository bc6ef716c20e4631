"""The ways back to a game with phones that was left unfinished."""

from collections.abc import Callable
from functools import partial

import escale_core as core
from escale_core.display import Language
from escale_core.play.solo.game_words import how_far
from escale_tk.model.tasks import Task
from escale_tk.model.together import kept_tables
from escale_tk.screens.arrival import Arrival
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.controls import short
from escale_tk.widgets.dialog import Answer


def consent(say: Language) -> tuple[str, str]:
    """The question that is put before a table listens beyond this computer."""
    return say("Let phones reach this computer?"), say(
        "Until you leave the table, any device on your network can reach the game. "
        "Only those with the link can take a seat. Do this on a network that you trust."
    )


def offer(nav: Navigator, new_table: Callable[[], object]) -> None:
    """Offer each kept table, before a new one is set."""
    window, say, host = nav.window, nav.window.say, nav.host
    task = Task(lambda _: kept_tables(host))

    def show(at: int) -> None:
        if not (tables := task.result()):
            new_table()
            return
        table = tables[at % len(tables)]
        answers: list[Answer] = [(say("Continue"), partial(reopen, nav, table))]
        if len(tables) > 1:
            answers.append((say("Another game"), partial(show, at + 1)))
        answers += [
            (say("New table"), new_table),
            (say("Remove"), partial(_ask_to_remove, nav, table)),
            (say("Cancel"), None),
        ]
        window.ask(say("This game is unfinished"), _about(table, say), answers)

    window.wait_for(task, say("Reading your games..."), partial(show, 0))


def reopen(nav: Navigator, table: core.KeptTable) -> None:
    """Host it again. If it listens beyond this computer, ask first."""
    window, say, network = nav.window, nav.window.say, nav.host.network
    assert network is not None

    screen = window.pages[-1]
    assert isinstance(screen, Screen)

    def refused(error: core.EscaleError) -> None:
        window.tell(say("The game cannot start"), _cause(error, say))

    arrival = Arrival(screen, refused)

    def start() -> None:
        arrival.start(partial(network.reopen, table.key, language=say.code), hosting=True)

    if table.nearby:
        window.ask(*consent(say), [(say("Yes, open the table"), start), (say("Cancel"), None)])
    else:
        start()


def _ask_to_remove(nav: Navigator, table: core.KeptTable) -> None:
    window, say, network = nav.window, nav.window.say, nav.host.network
    assert network is not None

    def remove() -> None:
        try:
            network.discard(table.key)
        except core.NetworkError as error:
            window.tell(say("This game cannot be removed"), _cause(error, say))
        else:
            nav.home()

    words = f"{_about(table, say)}\n\n{say('It will no longer count, and cannot be brought back.')}"
    window.ask(say("Remove this game?"), words, [(say("Cancel"), None), (say("Remove"), remove)])


def _about(table: core.KeptTable, say: Language) -> str:
    return f"{', '.join(map(short, table.players))}\n{how_far(table, say)}"


def _cause(error: core.EscaleError, say: Language) -> str:
    code = error.code if isinstance(error, core.NetworkError) else ""
    if code == "in_use":
        return say("It is open in another window.")
    return say("It has been removed, or is damaged.") if code == "no_table" else say.explain(error)
