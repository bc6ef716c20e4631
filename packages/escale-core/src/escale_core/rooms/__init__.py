"""Hosting a game for people, wherever they are: the room, its store, and connections to it."""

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
