"""Plays the game's sounds."""


class Speaker:
    """With no sound device it is silent, and says nothing."""

    def __init__(self) -> None:
        self.volume = 0.0

    def play(self, name: str) -> None:
        """Start one of `display.SOUNDS`, over any that are still playing."""

    def close(self) -> None:
        """Let go of the device."""
