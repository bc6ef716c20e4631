"""Adds to a page's messages what it needs to show them."""

import escale_core as core
from escale_web._client import Client
from escale_web._messages import Json


class Presenter:
    """Dresses the messages of one socket."""

    def __call__(self, message: Json, client: Client, game: core.Game | None) -> Json:
        return message
