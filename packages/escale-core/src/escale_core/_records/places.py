"""Where the games folder is."""

import os
from pathlib import Path


def usual_games_folder() -> Path:
    """The games folder within the platform's folder for user data."""
    import platformdirs  # On use: it is slow to import.

    return platformdirs.user_data_path("escale-game", False) / "games"


def games_folder() -> Path:
    """Where games are saved: `$ESCALE_GAMES`, else the platform's folder for user data."""
    chosen = os.environ.get("ESCALE_GAMES")
    return Path(chosen) if chosen else usual_games_folder()
