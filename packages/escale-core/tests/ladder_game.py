"""Plays the ladder's fourth step as a front-end would, with a shelf in memory. Prints JSON."""

import json
import sys
from functools import partial

import escale_core as core
from escale_core.display import Language
from escale_core.play.kept_settings import KeptSettings
from escale_core.play.match import Match
from escale_core.play.replay.playback import prepare_replay
from escale_core.play.settings import Player
from escale_core.play.shelf import MemoryShelf
from escale_core.play.solo import new_games
from escale_core.play.solo.library import Library
from escale_core.rooms import LocalConnection

shelf, host, say = MemoryShelf(), core.Host(installed=False), Language("fr")
KeptSettings(shelf).change(players=(Player("Zoé"),))
library, settings = Library(shelf), KeptSettings(shelf).now


def play(game, record=None, turns=10_000):
    room = partial(library.room, game, game.meta["seats"], host, 2, record)
    match = Match(LocalConnection(room), say, settings)
    match.tick(0)
    while not (match.over or match.error) and match.connection.log.turn < turns:
        match.tick(1)
        if match.prompt.picks:
            match.pick(min(match.prompt.picks))
        elif names := [button.name for button in match.prompt.buttons if button.look != "stop"]:
            match.press(names[0])
    if match.error:
        raise match.error
    match.connection.close()


play(new_games.on_ladder(settings.players[0], 4, say).fork(7), turns=10)
left = library.to_continue(shelf.records())
play(shelf.load(left.record).game, left.record)
replay, _ = prepare_replay(shelf.load(left.record).game, None, host, say, settings, lambda *_: None)
replay.seek(replay.game.step)
found = {"platform": sys.platform, "records": shelf.texts, "sentence": replay.sentence}
print(json.dumps(found | {"games": len(library.scores(settings.players).games("zoé"))}))
