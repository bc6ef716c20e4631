"""A game in a chat, with one process for each message: python chat.py GAME.jsonl SEAT [TEXT]."""

import sys
import time
from pathlib import Path

from escale_core import EscaleError, Game, action_from_text, display, pictures
from escale_core.rooms import FileStore, Room, Timing

path, seat, text = Path(sys.argv[1]), int(sys.argv[2]), " ".join(sys.argv[3:])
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
path.with_suffix(f".{seat}.png").write_bytes(pictures.png(room.game.view(seat)))
