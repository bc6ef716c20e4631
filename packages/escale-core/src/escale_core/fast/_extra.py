"""The check that the `fast` extra is installed."""

from importlib import import_module

from escale_core._errors import SetupError


def require_extra() -> None:
    """Raise `SetupError`, with the way to install it, if Numba cannot be imported."""
    try:
        import_module("numba")
    except ImportError as error:
        raise SetupError(
            f'{error}: install the fast extra, as in pip install "./packages/escale-core[fast]"'
        ) from error
