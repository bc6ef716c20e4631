"""PNG and GIF pictures, in the desktop game's art. They need `escale-core[pictures]`."""

from typing import TYPE_CHECKING

from escale_core._errors import SetupError
from escale_core._lazy import on_first_use

if TYPE_CHECKING:
    from escale_core.pictures._animation import gif, gif_parts
    from escale_core.pictures._still import png
else:
    _load, __dir__ = on_first_use(__name__, {"_animation": "gif gif_parts", "_still": "png"})

    def __getattr__(name: str) -> object:
        try:
            return _load(name)
        except ImportError as error:
            command = 'pip install "./packages/escale-core[pictures]"'
            raise SetupError(f"{error}: install the pictures extra, as in {command}") from error


__all__ = ["gif", "gif_parts", "png"]
