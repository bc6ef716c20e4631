"""What the environments' `render` shows."""

from escale_core._engine.game import Game
from escale_core._errors import SetupError, quote
from escale_core.display import Narrator, svg

RENDER_MODES = ("ansi", "human", "svg")


def check_render_mode(mode: str | None) -> str | None:
    """The mode, if it is one of `RENDER_MODES` or `None`."""
    if mode is not None and mode not in RENDER_MODES:
        raise SetupError(f"render_mode must be ansi, human or svg, not {quote(mode)}")
    return mode


class Renderer:
    """Shows one game to a spectator. Its text tells what has happened since the last call."""

    def __init__(self, game: Game) -> None:
        self._game, self._narrator, self._told = game, Narrator(), 0

    def render(self, mode: str | None) -> str | None:
        """Return the game as text or SVG, or print it if the mode is `"human"`."""
        if mode == "human":
            print(self._text())
        elif mode is not None:
            return svg(self._game) if mode == "svg" else self._text()
        return None

    def _text(self) -> str:
        game, view = self._game, self._game.view()
        moments = list(map(self._narrator.tell, game.events_for(None, self._told)))
        self._told = game.step
        marks = {entry: str(seat) for seat, entry in enumerate(game.board.entries)}
        marks |= dict.fromkeys(view.occupied, "o")
        ring = "".join(marks.get(space, ".") for space in range(game.board.size))
        lines = [moment.sentence for moment in moments if moment.notable]
        return "\n".join([*lines, f"{ring}  reserve {view.reserve}  centre {view.centre}"])
