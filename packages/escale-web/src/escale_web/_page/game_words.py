"""The fixed words of the game's screen."""

WORDS: dict[str, str] = {}
