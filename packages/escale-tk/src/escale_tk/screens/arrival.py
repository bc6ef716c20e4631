"""Waiting to be let in at a table on the network."""

from collections.abc import Callable

import escale_core as core
from escale_tk.model.tasks import Task
from escale_tk.model.together import Together, abandon
from escale_tk.screens.base import Screen


class Arrival:
    """Opens a visit in a thread, then shows its lobby. Closing the screen cancels it."""

    def __init__(self, screen: Screen, refused: Callable[[core.EscaleError], object]) -> None:
        self._screen, self._refused = screen, refused
        self._task: Task[core.Visit] | None = None
        screen.bind("<Destroy>", self._give_up, add=True)

    def start(self, open_visit: Callable[[], core.Visit], *, hosting: bool) -> None:
        """Begin, unless another try from this screen is under way."""
        if not self._screen.arriving:
            self._screen.arriving = True
            task = self._task = Task(lambda _: open_visit())
            self._screen.clock.when_done(task, lambda: self._arrive(task, hosting))

    def _arrive(self, task: Task[core.Visit], hosting: bool) -> None:
        self._task, self._screen.arriving = None, False
        try:
            visit = task.result()
        except core.EscaleError as error:
            self._refused(error)
        else:
            self._screen.nav.lobby(Together(visit, hosting=hosting))

    def _give_up(self, _: object) -> None:
        task, self._task = self._task, None
        if task is not None:
            abandon(task)
