"""Choosing who plays, and the table options."""

import tkinter as tk
from collections.abc import Callable, Sequence
from tkinter import ttk

import escale_core as core
from escale_tk.model.settings import TableChoice
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.controls import Pills, short
from escale_tk.widgets.input import bind_key

_SPARE_SEATS = ("human", "easy", "medium", "easy")


class SeatRow(ttk.Frame):
    """A person, with their name; or a bot, with a word on how it plays."""

    def __init__(
        self, parent: tk.Misc, nav: Navigator, seat: int, spec: str, name: str = ""
    ) -> None:
        super().__init__(parent)
        self._nav, self._fixed_name = nav, name
        unit, say = nav.window.theme.unit, nav.window.say
        self._kinds = ["human", *nav.host.bots]
        labels = [say("A person"), *(say.name_seats([bot])[0] for bot in nav.host.bots)]
        badge = ttk.Label(
            self, image=nav.window.theme.badges[seat], text=short(name), compound="left"
        )
        badge.configure(width=14 if name else 0)
        badge.pack(side="left", padx=(0, unit // 2), ipady=unit // 3)
        self.kind = ttk.Combobox(
            self, values=labels, state="readonly", width=14, font=nav.window.theme.body
        )
        self.kind.pack(side="left", padx=(0, unit // 2))
        kind, _, given = spec.partition(":")
        self.kind.current(self._kinds.index(kind) if kind in self._kinds else 0)
        self.kind.bind("<<ComboboxSelected>>", self._refresh)
        self._name_label = ttk.Label(self, text=say("Name"), style="Muted.TLabel")
        self.name = ttk.Entry(self, font=nav.window.theme.body)
        self.name.insert(0, given if kind == "human" else "")
        self._about = ttk.Label(self, style="Muted.TLabel", wraplength=(14 if name else 19) * unit)
        self._refresh()

    @property
    def spec(self) -> str:
        kind, name = self._kinds[self.kind.current()], self.name.get().strip()
        return f"human:{name}" if kind == "human" and name else kind

    def _refresh(self, _: object = None) -> None:
        for widget in (self._name_label, self.name, self._about):
            widget.pack_forget()
        if (bot := self._nav.host.bots.get(self.spec)) is not None:
            self._about.configure(text=short(self._nav.window.say.describe_bot(bot), 90))
            self._about.pack(side="left")
        elif not self._fixed_name:
            self._name_label.pack(side="left", padx=(0, 6))
            self.name.pack(side="left", fill="x", expand=True)


class _Form(Screen):
    def _footer(self, card: ttk.Frame, label: str, go: Callable[[], object]) -> None:
        self.problem = ttk.Label(card, style="Error.TLabel", wraplength=31 * self.unit)
        self.problem.pack(fill="x", pady=self.unit // 4)
        ttk.Frame(card, width=32 * self.unit).pack()
        start = self.button(card, label, go, main=True)
        start.pack(side="right", ipadx=2 * self.unit)
        self.button(card, self.say("Main menu"), self.nav.home).pack(side="left")


class SetupScreen(_Form):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        say, unit, last = self.say, self.unit, nav.window.settings.now.table
        card = self.card(say("Who is playing?"))
        counts = {n: say("{count} players", count=n) for n in (2, 3, 4)}
        self.count = Pills(card, counts, len(last.seats), self._show_rows)
        self.count.pack(anchor="w", pady=(0, unit // 3))
        seats = ttk.Frame(card)
        seats.pack(fill="x")
        seats.columnconfigure(0, weight=1)
        seats.rowconfigure((0, 1, 2, 3), minsize=unit * 5 // 2)  # The card keeps its size.
        specs = last.seats + _SPARE_SEATS[len(last.seats) :]
        self.rows = [SeatRow(seats, nav, seat, spec) for seat, spec in enumerate(specs)]
        self._show_rows(len(last.seats))
        for seat_row in self.rows:
            bind_key(seat_row.name, "<Return>", self._start)

        grid = ttk.Frame(card)
        grid.pack(fill="x", pady=(unit // 3, 0))
        self.discs = Pills(grid, {n: str(n) for n in range(1, 6)}, last.discs, id)
        self._gaps = [None, *range(3, 21)]
        gaps = [say("As usual") if gap is None else str(gap) for gap in self._gaps]
        self.gap = ttk.Combobox(
            grid, values=gaps, state="readonly", width=16, font=nav.window.theme.body
        )
        self.gap.current(self._gaps.index(last.gap))
        penalties: dict[core.Penalty, str] = {
            "lose_turn": say("That turn"),
            "skip_next": say("The next one too"),
        }
        self.penalty = Pills(grid, penalties, last.penalty, id)
        options: dict[str, tk.Widget] = {
            say("Discs each"): self.discs,
            say("Spaces between entries"): self.gap,
            say("If caught, you lose"): self.penalty,
        }
        for row, (label, control) in enumerate(options.items()):
            ttk.Label(grid, text=label).grid(row=row, column=0, sticky="w", padx=(0, unit))
            control.grid(row=row, column=1, sticky="w", pady=unit // 6)
        self._footer(card, say("Start"), self._start)

    def _show_rows(self, count: int) -> None:
        for seat, row in enumerate(self.rows):
            row.grid(row=seat, sticky="ew")
            if seat >= count:
                row.grid_remove()

    def _start(self) -> None:
        say, seats = self.say, tuple(row.spec for row in self.rows[: self.count.value])
        choice = TableChoice(
            seats, self._gaps[self.gap.current()], self.discs.value, self.penalty.value
        )
        names = say.name_seats(seats)
        problem = say("A name can have up to 40 ordinary characters.")
        try:
            core.Board.new(names)
            problem = say("That ring is too small: add spaces, or play with fewer discs.")
            choice.board(names)
        except core.SetupError:
            self.problem.configure(text=problem)
            return
        self.nav.new_game(choice)
        self.window.change_settings(table=choice)


class ReseatScreen(_Form):
    """For a game that goes on with other players, or whose record does not say who they were."""

    def __init__(
        self, nav: Navigator, game: core.Game, then: Callable[[Sequence[str]], object]
    ) -> None:
        super().__init__(nav)
        card = self.card(self.say("Who is playing?"))
        known = zip(game.board.players, nav.host.recorded_seats(game), strict=True)
        self.rows = [
            SeatRow(card, nav, seat, spec or "human", name)
            for seat, (name, spec) in enumerate(known)
        ]
        for row in self.rows:
            row.pack(fill="x", pady=self.unit // 8)
        self._footer(card, self.say("Continue"), lambda: then([row.spec for row in self.rows]))
