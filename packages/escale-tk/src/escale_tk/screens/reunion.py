"""A table that has opened again: the game is paused while its guests come back."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from escale_tk.model.together import Together
from escale_tk.screens.lobby import LobbyScreen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.controls import short


class ReunionScreen(LobbyScreen):
    """At the old address, phones find their seats. At a new one, each scans a code of its own."""

    def __init__(self, nav: Navigator, together: Together) -> None:
        self._links = together.visit.seat_links()
        self._seat = min(self._links, default=None)  # Whose code is on show.
        self._away = set(self._links)
        super().__init__(nav, together)

    def build(self) -> None:
        super().build()
        self.first = self._start if self._visit.news.owner else self.first

    def _title(self) -> str:
        if self._seat is None:
            return self.say("Scan the code to get your seat back")
        name = short(self._visit.news.seats[self._seat].name or "")
        return self.say("{name}, scan this code to get your seat back", name=name)

    def _link(self) -> str:
        return super()._link() if self._seat is None else self._links[self._seat][0]

    def _code(self) -> Sequence[Sequence[bool]]:
        return super()._code() if self._seat is None else self._links[self._seat][1]

    def _main_action(self) -> tuple[str, Callable[[], object]]:
        return self.say("Continue"), self._go_on

    def _is_playing(self) -> bool:
        return super()._is_playing() and not self._visit.news.paused

    def _refresh(self) -> None:
        away = {seat for seat in self._links if self._visit.news.seats[seat].away}
        came_back, self._away = self._away - away, away
        if away and self._seat in came_back:
            self._pick(min(away))
        else:
            super()._refresh()

    def _status(self) -> tuple[str, str]:
        if self._links and self._visit.online:
            words = self.say("The table has a new address. Pick a player to show their own code.")
            return words, "Muted.TLabel"
        return super()._status()

    def _can_pick(self, at: int) -> bool:
        return at in self._links

    def _pick(self, at: int) -> None:
        if self._can_pick(at):
            self._seat = at
            self.window.rebuild(self)

    def _go_on(self) -> None:
        def play(command: Literal["recap", "resume"]) -> None:
            self.nav.play_together()
            self._visit.ask(command)

        say = self.say
        answers = [
            (say("Show everyone a recap"), partial(play, "recap")),
            (say("Keep playing"), partial(play, "resume")),
            (say("Cancel"), None),
        ]
        self.window.ask(say("Welcome back! Do you remember your discs?"), "", answers)
