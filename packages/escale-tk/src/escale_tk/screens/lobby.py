"""Before a game on the network: how to come in, and who has come."""

from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from urllib.parse import urlsplit

import escale_core as core
from escale_core.play.cast import bot_face
from escale_tk.model.together import Together
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.screens.progress import copy_text
from escale_tk.widgets.controls import short, unbroken
from escale_tk.widgets.qr_code import QrCode
from escale_tk.widgets.tiles import Look, Tile

_POLL_MS = 50
_WIDTH = 23  # Of the column beside the QR code, in units.


class LobbyScreen(Screen):
    """The game starts when every seat is filled. The owner may free a seat, or start with bots."""

    def __init__(self, nav: Navigator, together: Together) -> None:
        super().__init__(nav)
        self.together, self._visit = together, together.visit
        self.build()
        self.clock.after(0, self._poll)

    def build(self) -> None:
        say, unit, theme, news = self.say, self.unit, self.window.theme, self._visit.news
        card = self.card(self._title())
        top = ttk.Frame(card)
        top.pack()
        self.qr_code = QrCode(top, self._code(), 21 * unit)
        self.qr_code.pack(side="left", padx=(0, unit))
        side = ttk.Frame(top, width=_WIDTH * unit)
        side.pack(side="left", fill="y")
        side.pack_propagate(False)
        ttk.Label(side, text=f"{news.code[:4]} {news.code[4:]}", style="Title.TLabel").pack()
        link = ttk.Label(side, text=short(news.link, 90), justify="center")
        link.configure(wraplength=(_WIDTH - 1) * unit)
        link.pack(pady=(0, unit // 2))
        grid = ttk.Frame(side)
        grid.pack()
        self.chairs: list[Tile] = []
        for seat in range(len(news.seats)):
            chair = Tile(grid, theme, (11, 5.4), Look(""), partial(self._pick, seat), upright=True)
            chair.grid(row=seat // 2, column=seat % 2, padx=unit // 8, pady=unit // 8)
            self.chairs.append(chair)
        self.status = ttk.Label(side, wraplength=(_WIDTH - 1) * unit, justify="center")
        self.status.pack(expand=True)

        row = ttk.Frame(card)
        row.pack(fill="x", pady=(unit * 2 // 3, 0))
        self.button(row, say("Leave the table"), self._leave).pack(side="left")
        self._copy = self.first = self.button(row, say("Copy the link"), self._copy_link)
        self._copy.pack(side="left", padx=unit // 2)
        self._start = self.button(row, *self._main_action())
        self._start.configure(style="Main.TButton")
        self._shown: object = None
        self._refresh()

    def key(self, key: str) -> None:
        if key == "Escape":
            self._leave()

    def _title(self) -> str:
        return self.say("Scan the code to take a seat")

    def _link(self) -> str:
        return self._visit.news.link

    def _code(self) -> Sequence[Sequence[bool]]:
        return self._visit.qr_code()

    def _main_action(self) -> tuple[str, Callable[[], object]]:
        return self.say("Start, with bots in the free seats"), partial(self._visit.ask, "start")

    def _is_playing(self) -> bool:
        return self._visit.connection.log is not None

    def _poll(self) -> None:
        connection, before = self._visit.connection, self._visit.news.seats
        connection.poll()
        if connection.error is not None:
            words = self.say.explain(connection.error)
            self.window.ask(self.say("The table is lost"), words, [(self.say("OK"), self.nav.home)])
        elif self._is_playing():
            self.window.close_dialogs()
            self.nav.play_together()
        else:
            if _taken(self._visit.news.seats) > _taken(before):
                self.window.speaker.play("your_turn")
            self._refresh()
            self.clock.after(_POLL_MS, self._poll)

    def _refresh(self) -> None:
        news, status = self._visit.news, self._status()
        if self._shown == (news, status):
            return
        self._shown = news, status
        for seat, chair in enumerate(self.chairs[: len(news.seats)]):
            chair.show(self._look(seat))
            chair.configure(takefocus=self._can_pick(seat))
        self.status.configure(text=unbroken(status[0]), style=status[1])
        if news.owner:
            self._start.pack(side="right", ipadx=self.unit // 2)
        else:
            self._start.pack_forget()

    def _status(self) -> tuple[str, str]:
        """A line on what is awaited, and its style."""
        visit, say = self._visit, self.say
        if not visit.online:
            return say("The link is down. Trying again..."), "Error.TLabel"
        if visit.refusal:
            return short(visit.refusal, 90), "Error.TLabel"
        if urlsplit(visit.news.link).hostname in ("127.0.0.1", "localhost", "::1"):
            return say("This link works only on this computer."), "Error.TLabel"
        if self.together.hosting:
            return say("Phones must be on the same Wi-Fi as this computer."), "Muted.TLabel"
        return say("The game starts when every seat is taken."), "Muted.TLabel"

    def _look(self, at: int) -> Look:
        news, say = self._visit.news, self.say
        seat = news.seats[at]
        if seat.name is None:
            return Look("", say("Free seat"), enabled=False, seat=at)
        if seat.kind != "human":
            return Look(seat.name, say.name_seats([seat.kind])[0], (bot_face(seat.kind),), seat=at)
        detail = say("away") if seat.away else say("ready")
        detail = say("at this keyboard") if at in news.yours else detail
        return Look(seat.name, detail, (seat.face or "robot",), seat=at)

    def _can_pick(self, at: int) -> bool:
        news = self._visit.news
        guest = news.seats[at].kind == "human" and at not in news.yours
        return news.owner and guest and news.seats[at].name is not None

    def _pick(self, at: int) -> None:
        if self._can_pick(at):
            say, free = self.say, partial(self._visit.ask, "leave", at)
            title = say("Free {name}'s seat?", name=self._visit.news.seats[at].name)
            self.window.ask(title, "", [(say("Cancel"), None), (say("Free the seat"), free)])

    def _copy_link(self) -> None:
        copy_text(self, self._link())
        self._copy.configure(text=self.say("Copied"))

    def _leave(self) -> None:
        for seat in () if self.together.hosting else self._visit.news.yours:
            self._visit.ask("leave", seat)
        self.nav.home()


def _taken(seats: tuple[core.SeatNews, ...]) -> int:
    return sum(seat.name is not None for seat in seats)
