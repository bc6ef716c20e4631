"""The fixed words of the game's screen."""

from escale_core.play import later

WORDS: dict[str, str] = {
    "game.title": later("The game"),
    "game.board": later("The board"),
    "game.players": later("Players"),
    "game.setting": later("Setting the table..."),
    "game.stop": later("Stop!"),
    "game.not_yours": later("That's not yours!"),
    "game.stop_heard": later("Heard! The disc will be turned over when it stops."),
    "game.seen": later("I have seen it"),
    "game.watching": later("You are watching."),
    "game.home_count": later("{home} of {discs} discs home"),
    "game.you": later("you"),
    "game.playing": later("is playing"),
    "game.waits": later("misses a turn"),
    "game.offline": later("offline"),
    "game.coming": later("on the way"),
    "game.idle": later("away"),
    "game.stand_in": later("bot playing"),
    "game.waiting_for": later("Waiting for {name}..."),
    "game.seat_bot": later("Let a bot play for {name}"),
    "game.seat_bot_for_me": later("Let a bot play for me"),
    "game.bot_has_seat": later("A bot is playing for you."),
    "game.take_back": later("Take my seat back"),
    "game.missed": later("Here is what you missed."),
    "game.recap": later("The game so far. Follow your discs!"),
    "game.run_recap": later("Show everyone a recap"),
    "game.skip": later("Skip the recap"),
    "game.reconnecting": later("Reconnecting... Your seat is kept."),
    "game.reconnecting_spectator": later("Reconnecting..."),
    "game.stalled": later("The server cannot save just now. Nothing is lost."),
    "game.menu": later("Menu"),
    "game.rules": later("Rules"),
    "game.sound": later("Sound"),
    "game.pause": later("Pause"),
    "game.paused": later("The game is paused."),
    "game.resume": later("Resume"),
    "game.close": later("Back to the game"),
    "game.leave": later("Leave the table"),
    "game.leave_note": later("If you leave, your seat is kept and the others wait for you."),
    "game.keys": later(
        "Space: play. Arrows: choose a disc. N: the other answer. M: sound. S: Stop!"
    ),
    "game.hint_close": later("Got it"),
    "game.hints_off": later("No more hints"),
    "game.hints_on": later("Show the hints again"),
    "hint.roll": later(
        "This is your colour, and your entry is at the bottom. "
        "Bring all your discs round and home to win."
    ),
    "hint.entered": later("Follow your discs: face down, they all look alike."),
    "hint.move": later("Tap a disc to see where it lands, and again to move it. Any disc will do!"),
    "hint.peek": later("A six lets you look under one disc. Nobody else will see it."),
    "hint.home": later("A disc taken home counts for its owner, even if that is not you."),
    "hint.stop": later('Not their disc? Press "Stop!". If you are wrong, they play again.'),
}
