"""A game in a chat, with one process for each message: python chat.py GAME.jsonl 0|1 [TEXT]."""

import sys
import time

from escale_core import EscaleError, Game, action_from_text, display, pictures, write_atomically
from escale_core.rooms import FileStore, Room, Timing

path, number, *words = sys.argv[1:] if sys.argv[2:3] in (["0"], ["1"]) else sys.exit(__doc__)
seat, text = int(number), " ".join(words)
with FileStore(path) as store:
    game = Game.from_events(store.read() or Game.new(["Ada", "Basile", "Bulle"]).events)
    room = Room(game, ["human", "human", "easy"], store, timing=Timing.correspondence(3600))
    seen = next((n["step"] for n in room.journal[::-1] if n.get("reader") == seat), 0)
    try:
        if text:
            room.act(seat, action_from_text(text), now=time.time())
    except EscaleError as error:
        print(error)
    room.advance(time.time(), forced=True)
    room.note({"reader": seat, "step": room.game.step})
story = list(map(display.Narrator().tell, room.game.events_for(seat)))[seen:]
print(*(moment.sentence for moment in story if moment.notable), sep="\n")
print("You may type:", ", ".join(a.to_text() for a in room.game.legal_actions(seat)) or "nothing")
write_atomically(f"{path}.{seat}.png", pictures.png(room.game.view(seat)))
