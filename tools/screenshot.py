"""Make the README's picture of the desktop game. It needs Xvfb and xdotool."""

import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "packages/escale-tk/tests"))

from desk import Desk, xvfb  # noqa: E402

import escale_core as core  # noqa: E402
from escale_tk.model.settings import SettingsFile  # noqa: E402


def main() -> None:
    table = core.Table.new(["rear"] * 4, names=["Ada", "Basile", "Chloé", "Hard"], seed=4)
    game = table.game
    while not (game.phase is core.Phase.CHALLENGE and game.mover == 3 and game.turn > 22):
        table.step()
    with tempfile.TemporaryDirectory() as folder, xvfb() as display:
        os.environ["ESCALE_GAMES"] = folder
        settings = SettingsFile(Path(folder, "settings.json"))
        settings.change(language="en")
        desk = Desk(display, settings, "1040x700")
        desk.app.resume(game.fork(meta={"seats": ["human", "human", "human", "hard"]}))
        desk.question()
        desk.key("n")
        desk.question()
        desk.pump(1)
        desk.picture().save(ROOT / "docs/desktop.png", optimize=True)
        desk.close()


if __name__ == "__main__":
    main()
