"""All that a screen may ask of the program round it."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import escale_core as core
from escale_core.play import Words
from escale_core.play.settings import TableChoice
from escale_core.play.solo.levels import Levels
from escale_core.play.solo.library import Library
from escale_tk.model.file_shelf import FileShelf
from escale_tk.model.together import Together
from escale_tk.window import Window

if TYPE_CHECKING:
    from escale_core.play.replay.playback import Playback


class Navigator(Protocol):
    """The ways from one screen to another. `App` has them, and no screen imports it."""

    window: Window
    shelf: FileShelf
    library: Library
    levels: Levels

    @property
    def host(self) -> core.Host:
        """The bots and the plugins."""

    def home(self) -> None:
        """Show the main menu. If that would stop a game for guests, ask first."""

    def invite(self) -> None:
        """Set a table at which phones take seats, after offering any that was left unfinished."""

    def join(self) -> None:
        """Ask for the link to someone else's table."""

    def lobby(self, together: Together) -> None:
        """Wait at a table on the network. It is kept until a screen that is not about it opens."""

    def play_together(self) -> None:
        """Show the game at that table."""

    def set_up(self) -> None:
        """Ask who will play a new game."""

    def past_games(self) -> None:
        """List the saved games."""

    def players(self) -> None:
        """Show the people who are remembered, and their statistics."""

    def ladder(self) -> None:
        """Show the ladder of the person who plays alone."""

    def quick_play(self, step: int | None = None) -> None:
        """Start a game at a step of the ladder: by default, the player's next."""

    def day_game(self) -> None:
        """Start or resume the day's game, or show its result if it has been played."""

    def drill(self) -> None:
        """Open the memory drill."""

    def edit_settings(self, *, in_play: bool = False) -> None:
        """Show the settings. With `in_play`, they lie over the game."""

    def rules(self) -> None:
        """Open the rules in a window of their own."""

    def tutorial(self) -> None:
        """Start the tutorial."""

    def new_game(self, choice: TableChoice) -> None:
        """Start a game, in a new record."""

    def start(self, game: core.Game, introduction: Words | None = None) -> None:
        """Play a game that names its seats, in a new record."""

    def rematch(self, game: core.Game | core.Log) -> None:
        """Play at the same table with the next starter, or go up the ladder after a win on it."""

    def try_again(self, game: core.Game | core.Log, turn: int) -> None:
        """Play from the start of a turn with the same dice, in a record that counts for nothing."""

    def open(self, path: Path, *, resume: bool = False) -> None:
        """Open a record. Unless `resume` is set, ask whether to continue an unfinished game."""

    def resume(self, game: core.Game, path: Path | None = None, *, reseat: bool = False) -> None:
        """Go on with a game: in its record, or in a copy that counts in no statistics.

        `reseat` first asks who plays.
        """

    def end(
        self, game: core.Game | core.Log, record: Path | None = None, *, taught: bool = False
    ) -> None:
        """Show who won, and the review. `taught` is for the tutorial's end."""

    def review(self, game: core.Game | core.Log, record: Path | None = None) -> None:
        """Show a game's review."""

    def watch(self, game: core.Game | core.Log, record: Path | None = None) -> None:
        """Open the replay viewer. For an unfinished game, warn first."""

    def watch_over(
        self, playback: Playback, review: core.Review, back: Callable[[], object]
    ) -> None:
        """Lay the replay viewer over the present screen. It calls `back` to return there."""
