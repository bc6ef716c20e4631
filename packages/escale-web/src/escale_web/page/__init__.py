"""The page: its files and its routes."""

from starlette.routing import BaseRoute

from escale_web.page.files import file_routes, stray_address
from escale_web.page.invitation import invitation_routes
from escale_web.page.results import result_routes
from escale_web.server.hall import Hall

__all__ = ["routes", "stray_address"]


def routes(hall: Hall) -> list[BaseRoute]:
    """The page's own routes."""
    return [*file_routes(hall), *invitation_routes(hall), *result_routes(hall)]
