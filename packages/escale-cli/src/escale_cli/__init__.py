"""The `escale` command. Its commands and flags are public; its Python names are not."""

__all__: list[str] = []
