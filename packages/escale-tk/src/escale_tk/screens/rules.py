"""The rules, in a window of their own so that they can stay open beside a game."""

import tkinter as tk
from tkinter import ttk

from escale_core.display import Language, rules_text
from escale_tk.widgets.art import PAPER
from escale_tk.widgets.controls import Prose
from escale_tk.widgets.input import bind_key
from escale_tk.widgets.theme import Theme


class RulesWindow(tk.Toplevel):
    def __init__(self, root: tk.Tk, theme: Theme, say: Language) -> None:
        unit = theme.unit
        super().__init__(root, background=PAPER, padx=unit, pady=unit // 2)
        self.title(say("The rules of Escale"))
        self.geometry(f"{36 * unit}x{min(36 * unit, root.winfo_screenheight() - 4 * unit)}")
        self.prose = Prose(self, theme)
        for heading, paragraph in rules_text(say):
            self.prose.add(heading + "\n", "heading")
            self.prose.add(paragraph + "\n")
        close = ttk.Button(self, text=say("Close"), command=self.destroy, style="Main.TButton")
        close.pack(side="bottom", anchor="e", ipadx=unit, pady=(unit // 2, 0))
        self.prose.pack(fill="both", expand=True)
        bind_key(self, "<Escape>", self.destroy)
        self.prose.text.focus_set()
