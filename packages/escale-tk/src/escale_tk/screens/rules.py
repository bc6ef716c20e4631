"""The rules, in a window of their own so that they can stay open beside a game."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from escale_core.display import Language, rule_scenes, rules_text
from escale_core.play.drawing.art import PAPER
from escale_tk.widgets.board import BoardView
from escale_tk.widgets.controls import Pills, Prose
from escale_tk.widgets.input import bind_key
from escale_tk.widgets.theme import Theme


class RulesWindow(tk.Toplevel):
    """One section at a time, beside its picture."""

    def __init__(self, root: tk.Tk, theme: Theme, say: Language) -> None:
        super().__init__(root, background=PAPER)
        self._theme, self._say = theme, say
        self._sections = list(zip(rules_text(say), rule_scenes(), strict=True))
        self.section = 0
        self.title(say("The rules of Escale"))
        bind_key(self, "<Escape>", self.destroy)
        for key, step in (("<Left>", -1), ("<Prior>", -1), ("<Right>", 1), ("<Next>", 1)):
            bind_key(self, key, partial(self._turn, step))
        self.bind("<<Zoomed>>", lambda _: self._build())
        self._build()

    def _build(self) -> None:
        for child in self.winfo_children():
            child.destroy()
        unit, say = self._theme.unit, self._say
        most = self.winfo_screenwidth(), self.winfo_screenheight() * 9 // 10
        self.geometry(f"{min(48 * unit, most[0])}x{min(26 * unit, most[1])}")
        self.minsize(min(40 * unit, most[0]), min(18 * unit, most[1]))
        side = ttk.Frame(self, padding=unit, width=23 * unit)
        side.pack(side="right", fill="y")
        side.pack_propagate(False)
        self.board = BoardView(self, self._theme)
        self.board.pack(fill="both", expand=True)

        self.heading = ttk.Label(side, style="Card.TLabel", wraplength=21 * unit)
        self.heading.pack(anchor="w", pady=(0, unit // 2))
        buttons = ttk.Frame(side)
        buttons.pack(side="bottom", fill="x", pady=(unit // 2, 0))
        self._next = ttk.Button(buttons, style="Main.TButton", command=self._go_on)
        self._next.pack(side="right", fill="x", expand=True, padx=(unit // 2, 0))
        self._back = ttk.Button(buttons, text=say("Previous"), command=partial(self._turn, -1))
        self._back.pack(side="left", ipadx=unit)
        numbers = {section: str(section + 1) for section in range(len(self._sections))}
        self._numbers = Pills(side, numbers, self.section, self._show)
        self._numbers.pack(side="bottom")
        self.prose = Prose(side, self._theme)
        self.prose.text.configure(font=self._theme.large, spacing2=unit // 4)
        self.prose.pack(fill="both", expand=True)
        self._show(self.section)
        self._next.focus_set()

    def _show(self, section: int) -> None:
        self.section = section
        (heading, paragraph), scene = self._sections[section]
        self.heading.configure(text=heading)
        self.prose.clear()
        self.prose.add(paragraph)
        self.board.show(scene)
        self._numbers.select(section)
        self._back.state(["!disabled" if section else "disabled"])
        self._next.configure(text=self._say("Close") if self._at_end else self._say("Next"))

    @property
    def _at_end(self) -> bool:
        return self.section == len(self._sections) - 1

    def _turn(self, step: int) -> None:
        if 0 <= self.section + step < len(self._sections):
            self._show(self.section + step)

    def _go_on(self) -> None:
        if self._at_end:
            self.destroy()
        else:
            self._turn(1)
