"""A table that this computer hosts, in a folder that is kept until its game is won and saved."""

import contextlib
import json
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import attrs
import filelock

import escale_core as core
from escale_core.play.session.roster import Roster
from escale_core.play.session.tokens import hashed, new_token
from escale_core.rooms import SqliteDatabase, Store

_FORMAT = 1
_SPOILT = (core.EscaleError, OSError, ValueError, LookupError, TypeError, AttributeError)


@attrs.frozen
class _Latest:
    """The last of a table's rematches, as its database has it."""

    code: str
    store: Store
    roster: Roster


class OwnTable:
    """Only one program at a time has it. Raises `NetworkError` if another does.

    Attributes:
        database: The file for its server.
        site: The URL at which the guests last found it, or `""`.
        nearby: Whether it listens beyond this computer.
        tokens: Those of the seats here, and the owner's.
        guest_tokens: By seat, those that were made for the guests when the site changed.
    """

    def __init__(self, folder: Path) -> None:
        self.database, self._file = folder / "tables.sqlite", folder / "table.json"
        self._lock = filelock.FileLock(folder / "lock", 0, mode=0o600, thread_local=False)
        try:
            self._lock.acquire()
        except OSError as error:
            code = "in_use" if isinstance(error, filelock.Timeout) else "no_table"
            raise core.NetworkError(f"{folder}: {error}", code) from error
        notes: dict[str, Any] = {}
        with contextlib.suppress(*_SPOILT, RecursionError):
            notes = dict(json.loads(self._file.read_bytes()))
        self._code: str = _typed(notes.get("code"), str)
        self.site: str = _typed(notes.get("site"), str)
        self.nearby: bool = _typed(notes.get("nearby"), bool)
        self.tokens = [_typed(token, str) for token in _typed(notes.get("tokens"), list)]
        self.guest_tokens = [_typed(token, str) for token in _typed(notes.get("guests"), list)]

    @classmethod
    def new(cls, *, nearby: bool) -> Self:
        """An empty folder that only the user can read. Raises `SaveError`."""
        tables = core.Network.tables_folder()
        try:
            tables.parent.mkdir(0o700, parents=True, exist_ok=True)
            tables.mkdir(0o700, exist_ok=True)
            table = cls(Path(tempfile.mkdtemp(prefix="table-", dir=tables)))
        except OSError as error:
            raise core.SaveError(f"{tables}: {error.strerror}") from error
        table.nearby = nearby
        return table

    def remember(self, code: str, site: str, tokens: Sequence[str]) -> None:
        """Save what is needed to open it again. Raises `SaveError`."""
        self._code, self.site, self.tokens = code, site, list(tokens)
        notes = {"format": _FORMAT, "code": code, "site": site, "nearby": self.nearby}
        text = json.dumps(notes | {"tokens": self.tokens, "guests": self.guest_tokens})
        core.write_atomically(self._file, text + "\n")
        with contextlib.suppress(OSError):  # Some disks have no modes.
            self._file.chmod(0o600)

    def describe(self) -> core.KeptTable | None:
        """Its game, or `None` if that has not started."""
        saved = max(file.stat().st_mtime for file in self._file.parent.glob("table*"))
        with self._latest() as latest:
            if not (events := latest.store.read()):
                return None
        game = core.Game.from_events(events)
        return core.KeptTable(
            key=self._file.parent.name, players=game.board.players, turn=game.turn,
            home=tuple(game.position.centre), saved=saved, nearby=self.nearby,
        )  # fmt: skip

    def move_to(self, site: str) -> str:
        """Before its server starts at `site`: pause the game, and return the table's code.

        A browser holds a token for one site only, so at another the guests get new ones.
        """
        with self._latest() as latest:
            store, roster = latest.store, latest.roster
            seats, notes = roster.seats, list[dict[str, Any]]()
            held = {roster.setup["owner"], *(seat.token for seat in seats)}
            tokens = [token for token in self.tokens if hashed(token) in held]
            own, known = set(map(hashed, tokens)), {hashed(t): t for t in self.guest_tokens}
            moved = site != self.site or any(self.guest_tokens)
            self.guest_tokens = [known.get(seat.token or "", "") for seat in seats]
            for at, seat in enumerate(seats):
                guest = seat.token is not None and seat.token not in own
                if moved and guest and not self.guest_tokens[at]:
                    self.guest_tokens[at], kept = new_token()
                    person = {"name": seat.name, "face": seat.face, "aid": seat.aid, "token": kept}
                    notes.append({"type": "joined", "seat": at, **person})
            if not (roster.paused or _is_won(store)):
                notes.append({"type": "paused"})
            self.remember(latest.code, site, tokens)
            for after, note in enumerate(notes, roster.notes):
                store.note(note, after)
        return latest.code

    def last_code(self, recorded: str | None) -> str | None:
        """The code of its table, if `close` would delete it."""
        with contextlib.suppress(core.EscaleError), self._latest() as latest:
            return latest.code if latest.code == recorded or not latest.roster.full else None
        return None

    def close(self, recorded: str | None = None) -> None:
        """Let go of it, and delete it if no game has started, or `recorded` is its last table."""
        if not self._file.exists() or self.last_code(recorded):
            self.delete()
        else:
            self.release()

    def release(self) -> None:
        """Let go of it, and leave it as it is."""
        self._lock.release()

    def delete(self) -> None:
        """Let go of it, and remove its folder."""
        with contextlib.suppress(OSError):
            self._file.unlink()  # First, so that no other program opens what is left.
        self.release()
        shutil.rmtree(self._file.parent, ignore_errors=True)

    @contextlib.contextmanager
    def _latest(self) -> Iterator[_Latest]:
        with SqliteDatabase(self.database) as database:
            code, seen = self._code, set[str]()
            try:
                if code not in (names := database.names()) and len(names) == 1:
                    code = names[0]  # The note of it is spoilt.
                while code and code not in seen:
                    seen.add(code)
                    latest = _Latest(code, database.store(code), Roster())
                    for note in latest.store.notes():
                        latest.roster.apply(note)
                    code = latest.roster.next_table or ""
                if not (seen and latest.roster.setup):
                    raise LookupError("no table")
            except _SPOILT as error:
                raise core.NetworkError(f"{self.database}: {error}", "no_table") from error
            yield latest


def kept_tables() -> list[core.KeptTable]:
    """Those that can be opened, the last played first. One that is spoilt is left on the disk."""
    found = []
    for file in core.Network.tables_folder().glob("*/table.json"):
        with contextlib.suppress(*_SPOILT):
            table = OwnTable(file.parent)
            try:
                if kept := table.describe():
                    found.append(kept)
            finally:
                table.close()
    return sorted(found, key=lambda kept: kept.saved, reverse=True)


def kept_table(key: str) -> OwnTable:
    """The table with this key. Raises `NetworkError` if it is gone, or in use."""
    for file in core.Network.tables_folder().glob("*/table.json"):
        if file.parent.name == key:
            return OwnTable(file.parent)
    raise core.NetworkError(f"{key}: no such table", "no_table")


def _is_won(store: Store) -> bool:
    return any(isinstance(event, core.GameWon) for event in store.read())


def _typed(value: object, kind: type) -> Any:
    return value if isinstance(value, kind) else kind()
