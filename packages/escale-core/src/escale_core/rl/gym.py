"""Importing this registers `rl.gym_env` with Gymnasium, if that is installed.

Gymnasium does the import itself: `gymnasium.make("escale_core.rl.gym:Escale-v0", seat=0)`.
"""

import contextlib

__all__ = ["ID"]

ID = "Escale-v0"
"""The environment's name in Gymnasium's registry."""

with contextlib.suppress(ImportError):
    import gymnasium

    gymnasium.register(ID, entry_point="escale_core.rl:gym_env")
