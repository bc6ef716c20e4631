"""Saved games, as the window lists and opens them. Reading can be slow: do it in a `Task`."""

import contextlib
import hashlib
import json
import os
import re
import threading
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

import attrs
import cattrs

import escale_core as core
from escale_core.play.settings import Player
from escale_core.play.solo.day_tries import day_key
from escale_core.play.solo.scores import Scores
from escale_core.play.solo.summary import DAY, LADDER, PRACTICE, Summary, start_time, summarise
from escale_core.rooms import FileStore
from escale_tk.model.shared_file import SharedFile
from escale_tk.model.tasks import Progress
from escale_tk.model.used_days import use_up, used_days

_RECENT = 20
_BIG_BYTES = 500_000
_BATCH = 10
_CACHE_FORMAT = 3  # Raise it when a summary changes its meaning.
# One record is read at a time: that bounds the memory, and `catch_warnings` is not thread-safe.
_READING = threading.RLock()
_CONVERTER = cattrs.Converter(detailed_validation=False)


@attrs.frozen
class Opened:
    """A record's game. `cut_off` says that its last event was only partly written."""

    game: core.Game
    cut_off: bool


def read(path: Path) -> Opened:
    """Load a record. Raises `RecordError` for a file that is refused."""
    with _READING, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", core.TruncatedRecordWarning)
        game = core.load(path)
    return Opened(game, any(issubclass(w.category, core.TruncatedRecordWarning) for w in caught))


def mark_as_seen(game: core.Game, path: Path) -> core.Game:
    """Note in a record that its colours were seen, and return the game with that note.

    A file outside the games folder counts in no statistics, so it is left as it is.

    Raises:
        SaveError: It cannot be written, or is in play elsewhere.
    """
    seen = game.fork(meta={PRACTICE: game.meta.get(PRACTICE) or "seen"})
    if is_in_folder(path):
        FileStore.start(seen, path, resume=True).close()
    return seen


def is_in_folder(path: Path | None) -> bool:
    """Whether a record is in the games folder, from which alone the scores are worked out."""
    return path is not None and path.absolute().parent.resolve() == core.games_folder().resolve()


def note_practice(game: Summary, summaries: "Summaries", players: Sequence[Player]) -> None:
    """Use up a day's game that is about to be shown, unless it has a result or is the one try."""
    day = summaries.scores(players).day_of(game)
    if day.result is None and not (day.counting and day.counting.record == game.record):
        # Where nothing can be saved, the game must still be able to go on in a copy.
        with contextlib.suppress(core.SaveError):
            use_up(day_key(game, players))


def remove(path: Path, summaries: "Summaries", players: Sequence[Player]) -> None:
    """Delete a record and its journal. Raises `SaveError` if it is in play, or cannot go."""
    with _READING, contextlib.suppress(core.RecordError):  # Nobody is playing a damaged record.
        FileStore(path).close()
    game = summaries.of(path)
    if game and game.day and summaries.scores(players).day_of(game).is_lost_with(game):
        use_up(day_key(game, players))
    try:
        path.unlink(missing_ok=True)
        path.with_name(f".{path.name}.journal").unlink(missing_ok=True)
    except OSError as error:
        raise core.SaveError(f"{path}: {error.strerror}") from error


@attrs.frozen
class _Entry:
    """What a file held when it had this size and time. A damaged one has no summary."""

    size: int
    time: int
    summary: Summary | None


class Summaries:
    """Makes the summaries of records. A file is read again only if it has changed.

    Args:
        cache: A file that keeps them from one run to the next. It can be deleted at any time.
    """

    def __init__(self, cache: Path | None = None) -> None:
        self._cache = None if cache is None else SharedFile(cache)
        self._known: dict[str, _Entry] = {}
        self._cache_lock = threading.Lock()
        self._loaded = self._changed = False

    def of(self, path: Path) -> Summary | None:
        """The record's summary, or `None` if it is damaged or gone."""
        self._load()
        try:
            stat = path.stat()
        except OSError:
            return None
        if (entry := self._entry(path, stat)) is not None:
            return entry.summary
        with _READING:
            if (entry := self._entry(path, stat)) is not None:  # Another thread has read it.
                return entry.summary
            try:
                summary = summarise(read(path).game, stat.st_mtime, path.name)
            except core.RecordError as error:
                if isinstance(error.__cause__, OSError):
                    return None  # A file that is only busy or forbidden may be readable next time.
                summary = None
            self._known[str(path)] = _Entry(stat.st_size, stat.st_mtime_ns, summary)
            self._changed = True
        return summary

    def to_continue(self, paths: list[Path]) -> tuple[Path, Summary] | None:
        """The latest of the recent games that a person has begun and left unfinished."""
        for path in paths[:_RECENT]:
            summary = self.of(path)
            if summary is not None and summary.winner is None and summary.begun:
                return path, summary
        return None

    def each(self, paths: list[Path], progress: Progress) -> list[Summary]:
        """The summaries of those records that can be read."""
        found = []
        try:
            for done, path in enumerate(paths):
                progress(done, len(paths))
                found.append(self.of(path))
        finally:
            self.save()
        return [summary for summary in found if summary is not None]

    def challenges(self, paths: list[Path], progress: Progress) -> list[Summary]:
        """The games of the ladder and of the day. Other records are not read in full."""
        self._load()
        likely = (path for path in paths if str(path) in self._known or _may_be_challenge(path))
        return [s for s in self.each(list(likely), progress) if s.ladder or s.day]

    def scores(self, players: Sequence[Player], progress: Progress = lambda *_: None) -> Scores:
        """The scores of the ladder and of the days' games."""
        return Scores(self.challenges(core.saved_games(), progress), players, used_days())

    def save(self) -> None:
        """Write the cache, if there is anything new. A failure only costs time later."""
        with self._cache_lock, contextlib.suppress(OSError, core.SaveError):
            if self._cache is not None and self._changed:
                self._changed = False
                known = {k: v for k, v in self._known.copy().items() if Path(k).exists()}
                entries = _CONVERTER.unstructure(known, dict[str, _Entry])
                with self._cache.locked():
                    self._cache.write({"check": _check(entries), "records": entries}, indent=None)

    def _load(self) -> None:
        if self._loaded or self._cache is None:
            return
        with self._cache_lock:
            if not self._loaded:
                self._known.update(_read_cache(self._cache))
                self._loaded = True

    def _entry(self, path: Path, stat: os.stat_result) -> _Entry | None:
        entry = self._known.get(str(path))
        return (
            entry
            if entry and (entry.size, entry.time) == (stat.st_size, stat.st_mtime_ns)
            else None
        )


def _read_cache(file: SharedFile) -> Iterable[tuple[str, _Entry]]:
    match file.read():
        case {"check": check, "records": records} if check == _check(records):
            return _CONVERTER.structure(records, dict[str, _Entry]).items()
    return ()


def _check(records: object) -> str:
    """A digest, since a spoilt number in the cache would change a score."""
    return hashlib.sha256(json.dumps([_CACHE_FORMAT, records]).encode()).hexdigest()


def _may_be_challenge(path: Path) -> bool:
    """Whether the record's first line, which holds its notes, names the ladder or a day."""
    line = _first_line(path)
    return any(f'"{key}"'.encode() in line for key in (LADDER, DAY))


def _first_line(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.readline(_BIG_BYTES)
    except OSError:
        return b""


def latest_first(paths: list[Path], *, by_name: bool = False) -> list[Path]:
    """Records by when they began, with only their first lines read. `by_name` reads nothing."""

    def started(path: Path) -> float:
        noted = None if by_name else re.search(rb'"started": *"([ -~]*?)"', _first_line(path))
        try:
            return start_time(noted and noted[1].decode(), path.name, path.stat().st_mtime)
        except OSError:
            return 0

    return sorted(paths, key=started, reverse=True)


def reading_order(paths: list[Path]) -> list[list[Path]]:
    """The paths in batches: small files first, so that a big one holds up no other."""
    small: list[Path] = []
    big: list[Path] = []
    for path in paths:
        (big if _is_big(path) else small).append(path)
    batches = [small[start : start + _BATCH] for start in range(0, len(small), _BATCH)]
    return batches + [[path] for path in big]


def _is_big(path: Path) -> bool:
    try:
        return path.stat().st_size > _BIG_BYTES
    except OSError:
        return False
