"""Hosting a game for people, wherever they are: the room, its store, and connections to it."""

from typing import TYPE_CHECKING

from escale_core._lazy import on_first_use

if TYPE_CHECKING:
    from escale_core.rooms._async_room import AsyncRoom
    from escale_core.rooms._connection import Connection, Status
    from escale_core.rooms._file_store import FileStore
    from escale_core.rooms._local import LocalConnection
    from escale_core.rooms._question import Option, Question, question
    from escale_core.rooms._room import Room
    from escale_core.rooms._seats import BotJob
    from escale_core.rooms._sqlite import SqliteDatabase
    from escale_core.rooms._store import MemoryStore, Store
    from escale_core.rooms._store_checks import check_store
    from escale_core.rooms._timing import Timing
    from escale_core.rooms._window import may_stop
else:
    __getattr__, __dir__ = on_first_use(__name__, {
        "_async_room": "AsyncRoom",
        "_connection": "Connection Status",
        "_file_store": "FileStore",
        "_local": "LocalConnection",
        "_question": "Option Question question",
        "_room": "Room",
        "_seats": "BotJob",
        "_sqlite": "SqliteDatabase",
        "_store": "MemoryStore Store",
        "_store_checks": "check_store",
        "_timing": "Timing",
        "_window": "may_stop",
    })  # fmt: skip

__all__ = [
    "AsyncRoom",
    "BotJob",
    "Connection",
    "FileStore",
    "LocalConnection",
    "MemoryStore",
    "Option",
    "Question",
    "Room",
    "SqliteDatabase",
    "Status",
    "Store",
    "Timing",
    "check_store",
    "may_stop",
    "question",
]
