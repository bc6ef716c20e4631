"""A game at a table on the network."""

from functools import partial
from tkinter import ttk

import escale_core as core
from escale_core.play.drawing.art import CLOTH, INK, PAPER, blend
from escale_core.play.match import Match
from escale_core.play.notices import Notice, seats_to_offer
from escale_tk.model.together import Together
from escale_tk.screens.navigation import Navigator
from escale_tk.screens.play import PlayScreen
from escale_tk.widgets.controls import short, unbroken
from escale_tk.widgets.dialog import Answer


class SharedPlayScreen(PlayScreen):
    """The usual table, with a line under the board for the news. Pausing is the server's job."""

    def __init__(self, nav: Navigator, together: Together) -> None:
        self.together, self._visit = together, together.visit
        self._news = self._visit.news
        window = nav.window
        super().__init__(nav, Match(self._visit.connection, window.say, window.settings.now))
        self.match.overlooked = together.hosting

    def build(self) -> None:
        super().build()
        self._visit.speak(self.say.code)
        unit = self.unit
        self._notice: Notice | None = None
        # Of a fixed height, so that the board does not jump when there is news.
        self._strip = ttk.Frame(self, height=5 * unit // 2, padding=(unit // 2, 0))
        self._strip.pack(side="bottom", fill="x", before=self.board)
        self._strip.pack_propagate(False)
        self.remedy = self.button(self._strip, "", self._apply_remedy)
        self.remedy.configure(takefocus=False)
        self.notice = ttk.Label(self._strip, anchor="center", justify="center")
        self.notice.pack(side="left", fill="both", expand=True)

    def leave(self) -> None:
        """The visit outlives this screen, for the rematch."""

    def frame(self, seconds: float) -> None:
        before, news, company = self._news, self._visit.news, self.match.company
        self._news, company.faces = news, self.together.faces
        company.away = {n for n, seat in enumerate(news.seats) if seat.away and not seat.stand_in}
        if news.recaps > before.recaps:
            self._uncover()
            self.match.recap()
        elif before.paused and not news.paused:
            self._uncover()
        if news.over:
            self.together.keep_record()
        if (notice := self.together.notice(self.say) or Notice(news.link)) != self._notice:
            self._show_notice(notice)
        super().frame(seconds)

    def key(self, key: str) -> None:
        if key == "b":
            self._apply_remedy()
        else:
            super().key(key)

    def pause(self) -> None:
        nav, say, ask = self.nav, self.say, self._visit.ask
        self.match.release()
        pauses = self.together.has_say and self._visit.online
        if pauses:
            ask("pause")
        answers: list[Answer] = [(say("Keep playing"), partial(ask, "resume") if pauses else None)]
        if self._visit.news.owner:
            answers.append((say("Show everyone a recap"), partial(ask, "recap")))
        for seat in seats_to_offer(self._visit.news):
            label = say("Offer the seat of {name}", name=short(self._news.seats[seat].name or ""))
            answers.append((label, partial(self._offer_seat, seat)))
        answers += [
            (say("Rules"), self._while_paused(nav.rules)),
            (say("Settings"), partial(nav.edit_settings, in_play=True)),
            (say("Leave the table"), partial(self._leave_table, resume=pauses)),
        ]
        words = say("The game is paused for everyone.") if pauses else say("The game goes on.")
        self.window.ask(say("Pause"), words, answers)

    def _offer_seat(self, seat: int) -> None:
        self._visit.ask("open_seat", seat)
        self._visit.ask("resume")

    def _leave_table(self, *, resume: bool) -> None:
        if resume and not self.together.hosting:
            self._visit.ask("resume")
        self.nav.home()

    def _uncover(self) -> None:
        """Show the board again, since something is about to move on it."""
        self.window.close_dialogs()
        while len(self.window.pages) > 1:
            self.window.pop()

    def _apply_remedy(self) -> None:
        if self._notice is not None and self._notice.command is not None:
            self._visit.ask(*self._notice.command)

    def _show_notice(self, notice: Notice) -> None:
        self._notice, theme = notice, self.window.theme
        urgent = notice.words != self._news.link
        self._strip.configure(style="TFrame" if urgent else "Cloth.TFrame")
        prominent = urgent and len(notice.words) < 45
        self.notice.configure(
            text=unbroken(short(notice.words, 110)),
            font=theme.bold if prominent else theme.small,
            wraplength=(18 if notice.label else 31) * self.unit,
            background=PAPER if urgent else CLOTH,
            foreground=INK if urgent else blend(CLOTH, PAPER, 0.7),
        )
        if notice.label:
            self.remedy.configure(text=f"{notice.label} · B")
            self.remedy.pack(side="right", before=self.notice)
        else:
            self.remedy.pack_forget()

    def _report_trouble(self) -> None:
        assert self.match.error is not None
        say = self.say
        words = say.explain(self.match.error)
        self.window.ask(say("The table is lost"), words, [(say("Main menu"), self.nav.home)])

    def _end(self) -> None:
        if not (keeping := self.together.keep_record()).is_done():
            return
        assert self.match.connection.log is not None
        try:
            self.nav.end(*keeping.result())
        except core.EscaleError as error:
            self.nav.end(self.match.connection.log)
            self.window.tell(self.say("The record could not be kept"), self.say.explain(error))
