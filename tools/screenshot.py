"""Make the README's animation of the desktop game. It needs Xvfb and xdotool."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "packages/escale-tk/tests"))

from desk import Desk, xvfb  # noqa: E402

import escale_core as core  # noqa: E402
from escale_core.play.kept_settings import KeptSettings  # noqa: E402
from escale_tk.model.file_shelf import FileShelf  # noqa: E402

NAMES, SEATS = ["Ada", "Bulle", "Mistral"], ["human", "easy", "hard"]
FRAME_SECONDS = 0.08


def before_a_slip() -> core.Game:
    """A game in which Bulle is about to move Ada's disc, by 4 or 5 spaces."""
    for seed in range(1000):
        table = core.Table.new(["rear", *SEATS[1:]], names=NAMES, seed=seed)
        game = table.game
        while game.winner is None and game.turn < 30:
            before = game.fork()
            while game.winner is None and game.turn == before.turn:
                table.step()
                travel, position = game.position.travel, game.position
                slipped = travel and game.mover == 1 and position.track[travel.space] == 0
                if slipped and game.phase is core.Phase.CHALLENGE and position.die in (4, 5):
                    return before.fork(meta={"seats": SEATS})
    raise SystemExit("no such game")


def film(desk: Desk) -> Iterator[Image.Image]:
    """Time is given to the match by hand, so that the frames are evenly spaced."""
    match = desk.screen.match
    tick, match.tick = match.tick, lambda seconds: tick(0)
    turn, waited, after = match.connection.log.turn, 0, 0
    match.press("play_on")
    while after < 12:
        tick(FRAME_SECONDS)
        yield desk.picture()
        waited += match.countdown is not None
        if waited == 10:
            match.press("stop0")
        after += match.stage.moment.after.turn > turn


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, xvfb() as display:
        os.environ["ESCALE_GAMES"] = folder
        shelf = FileShelf(Path(folder))
        KeptSettings(shelf).change(language="en")
        desk = Desk(display, shelf, "900x600")
        desk.app.resume(before_a_slip())
        desk.question()
        frames = list(film(desk))
        desk.close()
    frames[0].save(
        ROOT / "docs/desktop.webp", save_all=True, append_images=frames[1:],
        duration=round(1000 * FRAME_SECONDS), quality=80, minimize_size=True,
    )  # fmt: skip


if __name__ == "__main__":
    main()
