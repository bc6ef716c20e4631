"""What the server needs of a database."""

import abc
from collections.abc import Callable, Sequence
from typing import TypeVar

import escale_core as core
from escale_core.rooms import Store
from escale_web._messages import Json

_T = TypeVar("_T")
VERSION = 1
# Is given a table's code, the server that speaks, and its word.
Listener = Callable[[str, str, Json], object]


class Database(abc.ABC):
    """A store for each table, and a list of when each was last used.

    Attributes:
        waits: Whether it is across a network. It is then used only through `call`, and other
            servers may share it.
    """

    waits = False

    @abc.abstractmethod
    def store(self, code: str) -> Store:
        """A table's events and journal."""

    @abc.abstractmethod
    def touch(self, codes: Sequence[str], now: float) -> None:
        """Note that these tables are in use."""

    @abc.abstractmethod
    def expire(self, before: float) -> None:
        """Delete the tables that were last used before this time."""

    @abc.abstractmethod
    def close(self) -> None:
        """Let go of the database."""

    async def call(self, work: Callable[[], _T]) -> _T:
        """Run something that uses the database, without making the event loop wait long."""
        return work()

    def listen(self, listener: Listener, missed: Callable[[], object]) -> None:  # noqa: B027
        """Hear the other servers, in any thread. `missed` is called if news may have been lost."""

    def announce(self, code: str, word: Json) -> None:  # noqa: B027
        """Tell the other servers something that is not stored."""


def check_version(version: int, place: object) -> None:
    """Refuse a database that a later release has written."""
    if version > VERSION:
        raise core.SaveError(
            f"{place} has version {version}, newer than version {VERSION}: upgrade Escale to use it"
        )
