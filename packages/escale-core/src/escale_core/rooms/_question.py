"""What to ask a seat, as data."""

import attrs

from escale_core._engine.actions import Action, Enter, Move, Peek
from escale_core._engine.state import Phase
from escale_core._engine.view import View
from escale_core._errors import check_kind


@attrs.frozen
class Option:
    """One way to answer a question.

    Attributes:
        action: What to send.
        space: The disc that it peeks at or moves, if any.
        route: The spaces that the disc would count. It lands on the last.
    """

    action: Action
    space: int | None = None
    route: tuple[int, ...] = ()


@attrs.frozen
class Question:
    """What one seat is asked.

    Attributes:
        seat: Who is asked.
        phase: What for: a roll, a peek, a move, or the answer to a move.
        options: One for each of `view.actions`, in that order.
        view: What the seat sees. Send the answer with `at=view.step`.
    """

    seat: int
    phase: Phase
    options: tuple[Option, ...]
    view: View = attrs.field(repr=False)

    @property
    def forced(self) -> bool:
        """Whether it is a move with only one option, which can be played without asking."""
        return self.phase is Phase.MOVE and len(self.options) == 1

    @property
    def discs(self) -> dict[int, tuple[Option, ...]]:
        """The options for each disc that can be chosen, by its space. Going home comes first."""
        discs: dict[int, tuple[Option, ...]] = {}
        for option in self.options:
            if option.space is not None:
                discs[option.space] = (*discs.get(option.space, ()), option)
        return discs


def question(view: View) -> Question | None:
    """What to ask the seat whose view this is, or `None` if it is not awaited.

    For example, `question(game.view(0)).options[0].route`.
    """
    check_kind(view, View, "a question needs a View, such as game.view(seat)")
    if view.seat is None or not view.actions:
        return None
    options = tuple(_option(view, action) for action in view.actions)
    return Question(view.seat, view.phase, options, view)


def _option(view: View, action: Action) -> Option:
    match action:
        case Peek():
            return Option(action, action.space)
        case Move():
            return Option(action, action.origin, view.route(action))
        case Enter():
            return Option(action, None, view.route(action))
    return Option(action)
