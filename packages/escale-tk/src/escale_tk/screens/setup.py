"""Choosing who plays, and the table options."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from typing import Any

import attrs

import escale_core as core
from escale_core.display import CHARACTERS
from escale_core.play.cast import bot_face, cast, family_bots, first_seats
from escale_core.play.settings import Player, TableChoice
from escale_core.play.setup import kind, plain, seat_names
from escale_core.play.solo.players import find
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.screens.player_form import PlayerForm
from escale_tk.widgets.controls import Pills, short
from escale_tk.widgets.tiles import Choice, FaceRow, Look

_SEATS = 4
_GAPS = (None, *range(3, 21))


class SetupScreen(Screen):
    """A click on a face gives it the next free seat, and a click on a seat frees it."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._table = self.window.settings.now.table
        self.seats = self._first_seats()
        self.build()

    def build(self) -> None:
        say, unit, theme = self.say, self.unit, self.window.theme
        title, _, start = self._words()
        card = self.card(title)
        self.chairs = FaceRow(card, theme, (10.75, 6), _SEATS)
        self.chairs.pack(anchor="w")
        self.problem = ttk.Label(card, style="Muted.TLabel", wraplength=43 * unit)
        self.problem.pack(pady=unit // 4)
        self.people = FaceRow(card, theme, (5.25, 4), 8)
        self.people.pack(anchor="w")
        self.bots = FaceRow(card, theme, (7.08, 5), 6)
        self.bots.pack(anchor="w", pady=unit // 3)
        self._add_options(card)
        self.button(card, start, self._start, main=True).pack(side="right", ipadx=2 * unit)
        self.button(card, say("New player"), self._add_player).pack(side="right", padx=unit // 2)
        self.button(card, say("Main menu"), self.nav.home).pack(side="left")
        self._refresh()

    def _first_seats(self) -> list[str]:
        return first_seats(self.window.settings.now, self.nav.host)

    def _words(self) -> tuple[str, str, str]:
        """The title, the usual hint, and the main button's label."""
        hint = self.say("Pick a face below to give it a seat. Pick a seat to free it.")
        return self.say("Who is playing?"), hint, self.say("Start")

    def _players(self) -> list[str]:
        """The seats, as a room would take them."""
        return self.seats

    def _chair(self, at: int, look: Look) -> Look:
        """How a taken seat is shown."""
        return look

    def _place_for(self, seat: str) -> int:
        """Where a newcomer sits."""
        return len(self.seats)

    def _play(self, table: TableChoice) -> None:
        self.nav.new_game(table)
        self.window.change_settings(table=table)

    def _add_options(self, card: ttk.Frame) -> None:
        say, unit, table = self.say, self.unit, self._table
        grid = ttk.Frame(card)
        grid.pack(fill="x", pady=(0, unit * 2 // 3))
        counts = {count: str(count) for count in range(1, 6)}
        self.discs = Pills(grid, counts, table.discs, lambda count: self._set(discs=count))
        self.gap = ttk.Combobox(
            grid, values=[str(gap) for gap in _GAPS], state="readonly", width=14
        )
        self.gap.current(_GAPS.index(table.gap))
        self.gap.bind("<<ComboboxSelected>>", lambda _: self._set())
        penalties: dict[core.Penalty, str] = {"lose_turn": "1", "skip_next": "2"}
        self.penalty = Pills(grid, penalties, table.penalty, lambda new: self._set(penalty=new))
        starts = {"usual": say("No"), "quick": say("Yes")}
        self.start = Pills(grid, starts, table.start, lambda new: self._set(start=new))
        options: dict[str, tk.Widget] = {
            say("Quick start"): self.start,
            say("Discs each"): self.discs,
            say("Spaces between entries"): self.gap,
            say("Turns lost if you are caught"): self.penalty,
        }
        for column, (label, control) in enumerate(options.items()):
            grid.columnconfigure(column, weight=int(column < 3))
            ttk.Label(grid, text=label, style="Muted.TLabel").grid(row=0, column=column, sticky="w")
            control.grid(row=1, column=column, sticky="w")

    def _set(self, **options: Any) -> None:
        self._table = attrs.evolve(self._table, gap=_GAPS[self.gap.current()], **options)
        self._name_usual_gap()

    def _name_usual_gap(self) -> None:
        """The usual number of spaces depends on the table."""
        names = "ABCD"[: max(len(self.seats), 2)]
        usual = attrs.evolve(self._table, gap=None).board(list(names)).rules.gap
        chosen = self.gap.current()
        self.gap.configure(values=[self.say("{gap} (usual)", gap=usual), *map(str, _GAPS[1:])])
        self.gap.current(chosen)

    def _refresh(self, hint: str = "") -> None:
        say, now = self.say, self.window.settings.now
        kinds = list(map(kind, self._players()))
        chairs: list[Choice] = []
        for at, member in enumerate(cast(seat_names(self._players(), say), kinds, now)):
            player = find(now.players, member.name) if member.bot is None else None
            given = f" · +{player.head_start}" if player and player.head_start else ""
            look = Look(member.name, say.colour(at).capitalize() + given, (member.face,), seat=at)
            chairs.append((self._chair(at, look), partial(self._stand, at)))
        free = Look("", say("Free seat"), enabled=False), self._refresh
        self.chairs.offer(chairs + [free] * (_SEATS - len(chairs)))
        self.people.offer(self._people())
        self._name_usual_gap()
        self.bots.offer([self._bot_choice(bot) for bot in family_bots(self.nav.host)])
        self.problem.configure(text=hint or self._words()[1], style="Muted.TLabel")

    def _people(self) -> list[Choice]:
        people: list[Choice] = []
        for player in self.window.settings.now.players:
            look = Look(player.name, faces=(player.face,), lit=self._seat_of(player) is not None)
            people.append((look, partial(self._toggle, player)))
        guest = Look("+", self.say("Guest"), lit="human" in self.seats)
        return [*people, (guest, partial(self._sit, "human"))]

    def _bot_choice(self, bot: str) -> Choice:
        say = self.say
        if bot in CHARACTERS:
            level, about = say.name_seats([bot])[0], say(CHARACTERS[bot].motto)
        else:
            level, about = "", short(say.describe_bot(self.nav.host.bots[bot]), 90)
        look = Look(seat_names([bot], say)[0], level, (bot_face(bot),), lit=bot in self.seats)
        return look, partial(self._sit, bot, about)

    def _seat_of(self, player: Player) -> int | None:
        seats = [plain(seat) for seat in self.seats]
        wanted = f"human:{plain(player.name)}"
        return seats.index(wanted) if wanted in seats else None

    def _toggle(self, player: Player) -> None:
        if (at := self._seat_of(player)) is not None:
            self._stand(at)
        elif self.seats[:1] == ["human"]:  # The first table has a guest until someone is named.
            self.seats[0] = f"human:{player.name}"
            self._refresh()
        else:
            self._sit(f"human:{player.name}")

    def _sit(self, seat: str, about: str = "") -> None:
        if len(self.seats) == _SEATS:
            self._refuse(self.say("The table is full. Pick a seat to free it."))
        else:
            self.seats.insert(self._place_for(seat), seat)
            self._refresh(about)

    def _stand(self, at: int) -> None:
        del self.seats[at]
        self._refresh()

    def _add_player(self) -> None:
        def seat(player: Player) -> None:
            self._refresh()
            self._toggle(player)

        self.window.push(PlayerForm(self.nav, seat))

    def _refuse(self, problem: str) -> None:
        self.problem.configure(text=problem, style="Error.TLabel")

    def _start(self) -> None:
        self._set(seats=tuple(self.seats))
        if problem := self._table.problem(seat_names(self._players(), self.say), self.say):
            self._refuse(problem)
        else:
            self._play(self._table)


class SeatRow(ttk.Frame):
    """A named seat, and who plays it: a person, or a bot with a word on how it plays."""

    def __init__(self, parent: tk.Misc, nav: Navigator, seat: int, spec: str, name: str) -> None:
        super().__init__(parent)
        self._nav = nav
        unit, say = nav.window.theme.unit, nav.window.say
        self._kinds = list(dict.fromkeys(["human", *family_bots(nav.host), spec]))
        labels = [say("A person"), *(say.name_seats([bot])[0] for bot in self._kinds[1:])]
        badge = ttk.Label(self, image=nav.window.theme.badges[seat], text=short(name))
        badge.configure(compound="left")
        badge.grid(row=0, column=0, sticky="w", padx=(0, unit // 2), ipady=unit // 3)
        self.columnconfigure(0, weight=1)
        self.columnconfigure(2, minsize=14 * unit)  # So that all the rows' lists line up.
        self.kind = ttk.Combobox(self, values=labels, state="readonly", width=14)
        self.kind.grid(row=0, column=1, padx=(0, unit // 2))
        self.kind.current(self._kinds.index(spec))
        self.kind.bind("<<ComboboxSelected>>", self._describe)
        self._about = ttk.Label(self, style="Muted.TLabel", wraplength=14 * unit)
        self._about.grid(row=0, column=2, sticky="w")
        self._describe()

    @property
    def spec(self) -> str:
        return self._kinds[self.kind.current()]

    def _describe(self, _: object = None) -> None:
        bot = self._nav.host.bots.get(self.spec)
        self._about.configure(text=short(self._nav.window.say.describe_bot(bot), 90) if bot else "")


class ReseatScreen(Screen):
    """For a game that goes on with other players, or whose record does not say who they were."""

    def __init__(
        self, nav: Navigator, game: core.Game, then: Callable[[Sequence[str]], object]
    ) -> None:
        super().__init__(nav)
        self._names, self._then = game.board.players, then
        self._specs = [spec or "human" for spec in nav.host.recorded_seats(game)]
        self.build()

    def build(self) -> None:
        say, unit = self.say, self.unit
        card = self.card(say("Who is playing?"))
        known = enumerate(zip(self._specs, self._names, strict=True))
        self.rows = [SeatRow(card, self.nav, seat, spec, name) for seat, (spec, name) in known]
        for row in self.rows:
            row.pack(fill="x", pady=unit // 8)
        ttk.Frame(card, width=34 * unit, height=unit).pack()
        self.button(card, say("Continue"), self._go_on, main=True).pack(
            side="right", ipadx=2 * unit
        )
        self.button(card, say("Main menu"), self.nav.home).pack(side="left")

    def rebuild(self) -> None:
        self._specs = [row.spec for row in self.rows]
        super().rebuild()

    def _go_on(self) -> None:
        self._then([row.spec for row in self.rows])
