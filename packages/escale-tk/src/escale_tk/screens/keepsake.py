"""*Save this moment*: a replay's turn as an animation or a picture, to show to someone."""

from functools import partial
from typing import Any

import escale_core as core
from escale_core.play.replay.playback import Playback
from escale_tk.model.tasks import Task
from escale_tk.widgets import file_dialog
from escale_tk.window import Window


def offer(window: Window, playback: Playback) -> None:
    """Ask for the kind, then for the place. It shows what the replay's eyes see."""
    say, playback.playing = window.say, False
    answers = [
        (say("An animation (GIF)"), partial(_save, window, playback, ".gif")),
        (say("A picture (PNG)"), partial(_save, window, playback, ".png")),
        (say("Cancel"), None),
    ]
    turn = playback.shown_turn
    window.ask(say("Save this moment"), say("Turn {turn}", turn=turn) if turn else "", answers)


def _save(window: Window, playback: Playback, ending: str) -> None:
    say, game, turn = window.say, playback.game, playback.shown_turn
    path = file_dialog.choose_picture(window.root, say, f"escale-{turn}{ending}")
    if path is None:
        return
    failure, ending = say("The picture could not be saved"), path.suffix.lower()
    if ending not in (".gif", ".png"):  # Or a slip of the hand could replace a record.
        window.tell(failure, say("Its name must end in .gif or .png."))
        return
    reveal = playback.eyes == "all"
    eyes: dict[str, Any] = {"seat": None if reveal else playback.eyes, "reveal": reveal}

    def draw(_: object) -> bytes:
        make = core.pictures.gif if ending == ".gif" else core.pictures.png
        return make(game, turn, language=say, **eyes)

    def finish() -> None:
        try:
            core.write_atomically(path, task.result())
        except core.EscaleError as error:
            window.tell(failure, say.explain(error))
        else:
            window.tell(say("Saved"), str(path))

    task = Task(draw)
    window.wait_for(task, say("Saving the picture..."), finish)
