"""Opens the room for `escale play`. Nothing outside this file sees the game or its seed."""

import contextlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs
import click

import escale_core as core
from escale_cli.terminal.console import QUIT, YES, Console, warn
from escale_cli.terminal.streams import is_terminal
from escale_core.display import Language
from escale_core.play import setup
from escale_core.play.names import checked
from escale_core.play.setup import new_game
from escale_core.rooms import FileStore, LocalConnection, MemoryStore, Store, Timing

_USUAL_SEATS = ("human", "easy", "medium", "easy")
_START = "first", "quick", "head_start"
_USUAL_PLAYERS = 3


@attrs.frozen(kw_only=True)
class Opening:
    """Makes or loads a game, starts its record, and returns a connection to its room.

    Attributes:
        seats: The seats that were typed, if any.
        dice: The seed, `Dice.HOST` for real dice, or `None` for a fresh seed.
        record: Where to save; by default the resumed file, else a new one in the games folder.
        overwrite: Whether `record` may replace a file without asking.
        timing: The room's countdown, and its wait at a shared keyboard.
        seated: Who sits where once the game is open, as it would be typed.
    """

    host: core.Host
    say: Language
    seats: Sequence[str]
    dice: int | core.Dice | None
    record: str | None
    overwrite: bool
    timing: Timing
    seated: list[str] = attrs.field(factory=list, init=False)

    def new(self, table_options: dict[str, Any]) -> LocalConnection:
        """Start a new game."""
        seats = self.seats or _USUAL_SEATS[:_USUAL_PLAYERS]
        start = {key: table_options.pop(key) for key in _START if key in table_options}
        board = core.Board.new(self._names(seats), **table_options)
        if len(start.get("head_start", seats)) != len(seats):
            words = self.say(
                "--head-start needs a number for each of the {count} seats", count=len(seats)
            )
            raise click.UsageError(words)
        return self._connect(new_game(board, self.dice, **start), seats)

    def from_position(self, text: str) -> LocalConnection:
        """Start a game from a position's line. Its names are kept, unless a seat gives one."""
        position = core.Position.from_text(text)
        # Refuses the middle of a turn, which renaming would lose.
        core.Game.from_position(position)
        count = len(position.board.players)
        seats = self.seats or _USUAL_SEATS[:count]
        if len(seats) != count:
            words = self.say(
                "that position needs {count} seats, one for each player. "
                "Is all of its line in quotes?",
                count=count,
            )
            raise click.UsageError(words)
        names = self._names(seats)
        if " names=" in position.to_text():
            choices = zip(seats, names, position.board.players, strict=True)
            names = [typed if seat.startswith("human:") else kept for seat, typed, kept in choices]
        board = core.Board.new(names, **attrs.asdict(position.board.rules))
        position = core.Position.new(
            board, position.track, position.centre, position.mover, skips=position.skips
        )
        return self._connect(core.Game.from_position(position, self.dice), seats)

    def resume(self, file: str) -> LocalConnection | None:
        """Go on with a saved game. If it is over, say so and return `None`."""
        game = core.load(file, self.dice)
        names = game.board.players
        if game.winner is not None:
            Console().print(self.say("That game is over: {name} won.", name=names[game.winner]))
            return None
        for seat, name in zip(self.seats, names, strict=False):
            if seat.startswith("human:") and seat != f"human:{name}":
                words = self.say(
                    "a resumed game keeps its names: {seat} sits for {name}", seat=seat, name=name
                )
                raise click.UsageError(words)
        noted = zip(names, self.host.recorded_seats(game), strict=True)
        seats = self.seats or [seat or self._ask_seat(name) for name, seat in noted]
        if len(seats) != len(names):
            words = self.say("give one seat for each player: {names}", names=", ".join(names))
            raise core.SetupError(words)
        return self._connect(game, seats, file)

    def _names(self, seats: Sequence[str]) -> list[str]:
        names = self.say.name_seats(seats)
        for name in names:
            checked(name)  # Its error says more.
        if problem := setup.names_problem(names, self.say):
            raise core.SetupError(problem)
        return names

    def _connect(
        self, game: core.Game, seats: Sequence[str], resumed: str | None = None
    ) -> LocalConnection:
        game = self.host.note_seats(game, seats)
        self.seated[:] = seats
        store = self._store(game, resumed, bots_only="human" not in game.meta["seats"])
        room = setup.open_room(game, seats, store, self.host, self.timing)
        return LocalConnection(lambda: room)

    def _ask_seat(self, name: str) -> str:
        bots = ", ".join(self.host.bots)
        question = self.say(
            "Who plays for {name}? (Enter: a person; or {bots})", name=name, bots=bots
        )
        while True:
            try:
                answer = Console().ask(question) or "human"
                if answer.lower() in QUIT and answer not in self.host.bots:
                    raise SystemExit(0)
                if answer != "human":
                    self.host.bot(answer)
                return answer
            except core.SetupError as error:
                warn(self.say.explain(error))
            except EOFError:
                words = self.say(
                    "the record does not name an installed bot or a person for {name}: "
                    "give the seats too, as in: escale play human easy --resume FILE",
                    name=name,
                )
                raise click.ClickException(words) from None

    def _store(self, game: core.Game, resumed: str | None, bots_only: bool) -> Store:
        path, overwrite = resumed if self.record is None else self.record, self.overwrite
        exists = path is not None and os.path.isfile(path)  # noqa: PTH113 - Path.is_file() can raise
        same = exists and resumed is not None and Path(resumed).samefile(path or resumed)
        if exists and not same:
            if not overwrite and is_terminal(sys.stdin):
                question = self.say("{path} already exists. Replace it? (y/N)", path=path)
                with contextlib.suppress(EOFError):
                    overwrite = Console(stderr=True).ask(question).lower() in YES
            if not overwrite:
                words = self.say(
                    "{path} already exists: go on with --resume, or replace it with --overwrite",
                    path=path,
                )
                raise click.ClickException(words)
        try:
            return FileStore.start(game, path, resume=same, overwrite=overwrite)
        except core.SaveError as error:
            if path is not None or not bots_only:
                raise
            warn(self.say("{error}. The bots play on unrecorded.", error=self.say.explain(error)))
            return MemoryStore()
