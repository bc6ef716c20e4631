"""The page: its files, and what it is sent."""

from starlette.routing import BaseRoute

from escale_web._client import Dress
from escale_web._hall import Hall


def presenter() -> Dress:
    """A function that adds scenes, questions and sentences to one page's messages."""
    return lambda message, client, game: message


def routes(hall: Hall) -> list[BaseRoute]:
    """The page's own routes."""
    return []
