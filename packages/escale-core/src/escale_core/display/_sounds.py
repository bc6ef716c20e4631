"""The game's sounds, as files for any front-end to play."""

from importlib import resources

from escale_core._errors import SetupError, quote

SOUNDS = (
    *("die", "hop", "jump", "flip"),
    *("stop", "caught", "cleared", "home", "win", "your_turn", "look_again"),
)
"""The names of the sounds. Each is the same for every seat, so none tells a hidden colour."""


def sound_file(name: str) -> bytes:
    """One of `SOUNDS`, as a WAV file: 22,050 Hz, mono, 16 bits."""
    if name not in SOUNDS:
        raise SetupError(f"there is no sound {quote(name)}")
    return (resources.files(__package__) / f"_assets/sounds/{name}.wav").read_bytes()
