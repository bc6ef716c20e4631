"""Parts to build a bot from. The built-in bots are found by name, through a `Host`."""

from escale_core.bots._memory import Forgetting, Memory, RememberingBot
from escale_core.bots._outlook import chances, honest_moves

__all__ = ["Forgetting", "Memory", "RememberingBot", "chances", "honest_moves"]
