"""Draw a game, and write a page to send to a friend.

    python notebook.py FOLDER

In Jupyter, `game` or `game.view(0)` on a cell's last line draws the same picture.
"""

import sys
from pathlib import Path

from escale_core import Table, analyse
from escale_core.display import replay_page, review_page, svg

table = Table.new(["easy", "medium", "hard"], seed=7)
table.play()
game, folder = table.game, Path(sys.argv[1])

(folder / "as-easy-sees-it.svg").write_text(svg(game.view(0)), "utf-8")
(folder / "all-colours.svg").write_text(svg(game, reveal=True), "utf-8")
(folder / "replay.html").write_text(replay_page(game), "utf-8")
(folder / "review.html").write_text(review_page(game, analyse(game)), "utf-8")
