"""Setting a table at which phones take seats."""

from functools import partial

import escale_core as core
from escale_core.play.settings import TableChoice
from escale_core.play.setup import HUMAN, kind
from escale_tk.model.together import PHONE, as_people, invitation
from escale_tk.screens.arrival import Arrival
from escale_tk.screens.kept_table import consent
from escale_tk.screens.navigation import Navigator
from escale_tk.screens.setup import SetupScreen
from escale_tk.widgets.tiles import Choice, Look


class InviteScreen(SetupScreen):
    """The usual set-up, with seats that are left open. Nobody need sit at the keyboard."""

    def __init__(self, nav: Navigator, network: core.Network) -> None:
        self._network = network
        super().__init__(nav)
        self._arrival = Arrival(self, lambda error: self._refuse(self.say.explain(error)))

    def _first_seats(self) -> list[str]:
        return [PHONE, PHONE]

    def _words(self) -> tuple[str, str, str]:
        say = self.say
        hint = say("Add a seat for each phone, and pick anyone who plays at this keyboard.")
        return say("Invite: who is playing?"), hint, say("Invite")

    def _players(self) -> list[str]:
        return as_people(self.seats)

    def _chair(self, at: int, look: Look) -> Look:
        return Look(self.say("Phone"), look.detail, seat=at) if self.seats[at] == PHONE else look

    def _people(self) -> list[Choice]:
        phone = Look("+", self.say("Phone"), lit=PHONE in self.seats)
        return [(phone, partial(self._sit, PHONE)), *super()._people()]

    def _place_for(self, seat: str) -> int:
        # The server gives out seats in order, and the people here are the first to ask.
        here = kind(seat) == HUMAN
        return self.seats.index(PHONE) if here and PHONE in self.seats else len(self.seats)

    def _play(self, table: TableChoice) -> None:
        say = self.say
        if PHONE not in table.seats:
            self._refuse(say("Add a seat for at least one phone."))
            return
        self.window.ask(
            *consent(say),
            [
                (say("Yes, open the table"), partial(self._open, table, nearby=True)),
                (say("Only on this computer"), partial(self._open, table, nearby=False)),
                (say("Cancel"), None),
            ],
        )

    def _open(self, table: TableChoice, *, nearby: bool) -> None:
        self.problem.configure(text=self.say("Setting the table..."), style="Muted.TLabel")
        work = invitation(self._network, table, self.window.settings.now, self.say, nearby=nearby)
        self._arrival.start(work, hosting=True)
