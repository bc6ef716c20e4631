"""Keep many games in SQLite. Each run plays a little more of every one.

python database.py games.db
"""

import contextlib
import json
import random
import sqlite3
import sys
from collections.abc import Iterable

from escale_core import Action, Event, Game, event_from_json, to_json

SCHEMA = """
CREATE TABLE IF NOT EXISTS events (
    game TEXT, number INTEGER, event TEXT NOT NULL, PRIMARY KEY (game, number)
)"""


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.db = connection
        self.db.execute(SCHEMA)

    def names(self) -> list[str]:
        return [name for (name,) in self.db.execute("SELECT DISTINCT game FROM events ORDER BY 1")]

    def add(self, name: str, game: Game) -> None:
        self._append(name, 0, game.events)

    def load(self, name: str) -> Game:
        """The first event holds the seed, so the dice go on as they would have."""
        rows = self.db.execute("SELECT event FROM events WHERE game = ? ORDER BY number", [name])
        return Game.from_events(event_from_json(json.loads(event)) for (event,) in rows)

    def act(self, name: str, game: Game, seat: int, action: Action) -> Game:
        """Play on a fork, so that a failed write leaves the caller's game as it was."""
        after = game.fork()
        self._append(name, game.step, after.act(seat, action))
        return after

    def _append(self, name: str, start: int, events: Iterable[Event]) -> None:
        # One transaction an action. The key refuses a second writer who is behind.
        rows = [(name, n, json.dumps(to_json(event))) for n, event in enumerate(events, start)]
        with self.db:
            self.db.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)


def main(path: str) -> None:
    with contextlib.closing(sqlite3.connect(path)) as connection:
        store = Store(connection)
        if not store.names():
            for number in range(3):
                store.add(f"table {number}", Game.new(["Ada", "Basile"], seed=number))
        for name in store.names():
            game = store.load(name)
            for _ in range(20):
                if game.winner is None:
                    seat = game.waiting_for[0]
                    game = store.act(name, game, seat, random.choice(game.legal_actions(seat)))
            print(f"{name}: {game.step} events, winner {game.winner}")


if __name__ == "__main__":
    main(sys.argv[1])
