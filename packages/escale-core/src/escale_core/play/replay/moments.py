"""A game's moments, worked out when they are needed so that a long game takes little memory."""

from copy import copy

import escale_core as core
from escale_core.display import Language, Moment, Narrator

_PAGE = 200  # Events between two bookmarks.
_PAGES_KEPT = 3


class Moments:
    """Call `add` with each event. Then `moments[index]` is that event, told in words.

    It keeps a copy of the narrator every `_PAGE` events, and tells a page again from there.
    """

    def __init__(self, say: Language, outcome: core.Outcome) -> None:
        self._narrator = Narrator(say, outcome)
        self._bookmarks: list[Narrator] = []
        self._events: list[core.Event] = []
        self._pages: dict[int, list[Moment]] = {}

    def add(self, event: core.Event) -> None:
        if len(self._events) % _PAGE == 0:
            self._bookmarks.append(copy(self._narrator))
        self._narrator.tell(event)
        self._events.append(event)
        self._pages.clear()

    def retell(self, events: tuple[core.Event, ...]) -> None:
        """Use these events from now on: the same game, as another seat sees it."""
        self._events = list(events)
        self._pages.clear()

    def __len__(self) -> int:
        return len(self._events)

    def __getitem__(self, index: int) -> Moment:
        page, line = divmod(index, _PAGE)
        if page not in self._pages:
            if len(self._pages) == _PAGES_KEPT:
                del self._pages[next(iter(self._pages))]
            events = self._events[page * _PAGE : (page + 1) * _PAGE]
            self._pages[page] = list(map(copy(self._bookmarks[page]).tell, events))
        return self._pages[page][line]
