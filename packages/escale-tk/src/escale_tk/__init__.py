"""The desktop game. Its commands and its settings file are public; its Python names are not."""

__all__: list[str] = []
