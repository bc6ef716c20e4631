"""How a function is compiled, and how the result is kept for the next run."""

from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# No divisor is ever 0, so the check for it is left out.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy"}


@cache
def _fingerprint() -> str:
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return blake2b(b"".join(sources), digest_size=4).hexdigest()


def compiled(function: Function) -> Function:
    """Compile the function at its first call, or load it from the cache."""
    # Numba notices a change only in the function's own file, not in the files that it calls.
    # It names the cache after the function, so the name is made to change with any of them.
    function.__qualname__ += f"_{_fingerprint()}"
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written to.
        return cast(Function, numba.njit(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Compile a part of an inner loop. It is copied into its callers, and cached with them."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))
