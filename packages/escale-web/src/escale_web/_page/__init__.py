"""The page: its files, and what it is sent."""

from starlette.routing import BaseRoute

from escale_web._client import Dress
from escale_web._hall import Hall
from escale_web._page.files import file_routes
from escale_web._page.presenter import Presenter


def presenter() -> Dress:
    """A function that adds scenes, questions and sentences to one page's messages."""
    return Presenter()


def routes(hall: Hall) -> list[BaseRoute]:
    """The page's own routes."""
    return file_routes()
