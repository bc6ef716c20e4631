"""Keep many games in SQLite. Each run plays a little more of every one.

python database.py games.db
"""

import sys

from escale_core import Game
from escale_core.rooms import Room, SqliteDatabase


def main(path: str) -> None:
    with SqliteDatabase(path) as database:
        if not database.names():
            for number in range(3):
                game = Game.new(["Ada", "Basile"], seed=number)
                Room(game, ["easy", "hard"], database.store(f"table {number}"))
        for name in database.names():
            room = Room.load(
                database.store(name)
            )  # The dice and the bots go on as they would have.
            for _ in range(20):
                for job in room.tick(now=0):  # Each action is stored before the room takes it in.
                    job.run()
                    room.finish(job)
            print(f"{name}: {room.game.step} events, winner {room.game.winner}")


if __name__ == "__main__":
    main(sys.argv[1])
