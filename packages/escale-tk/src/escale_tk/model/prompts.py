"""What the people are asked at each point of a game."""

from collections.abc import Mapping
from typing import Literal

import attrs

import escale_core as core
from escale_core.display import Language
from escale_tk.model.scene import Mark

Play = tuple[int, core.Action]
MAIN_KEYS = ("space", "Return", "KP_Enter")


@attrs.frozen
class Button:
    """A choice, which makes these plays; `name` tells the others apart."""

    name: str
    label: str
    keys: tuple[str, ...]
    hint: str
    look: Literal["main", "plain", "stop"] = "plain"
    plays: tuple[Play, ...] = ()


@attrs.frozen
class Prompt:
    """The line at the top, and all that can be done.

    Attributes:
        picks: The discs that can be chosen, and the ways to play each.
        timed: Whether the main button presses itself when the countdown ends.
        coach: The tutorial's words.
    """

    status: str
    buttons: tuple[Button, ...] = ()
    picks: Mapping[int, tuple[core.Action, ...]] = attrs.field(factory=dict)
    marks: tuple[Mark, ...] = ()
    timed: bool = False
    coach: str = ""


def main_button(name: str, label: str, say: Language, *plays: Play) -> Button:
    return Button(name, label, MAIN_KEYS, say("Space"), "main", plays)


def other_button(name: str, label: str, *plays: Play) -> Button:
    return Button(name, label, ("n",), "N", "plain", plays)


def ask_mover(view: core.View, say: Language) -> Prompt:
    """For a person's roll, peek or choice of disc."""
    seat, name = view.mover, view.board.players[view.mover]
    if view.phase is core.Phase.ROLL:
        roll = main_button("roll", say("Roll the die"), say, (seat, core.Roll()))
        if view.travel:
            return Prompt(say("{name}, no disc stays on an entry: roll again.", name=name), (roll,))
        return Prompt(say("{name}, it is your turn: roll the die.", name=name), (roll,))
    picks: dict[int, tuple[core.Action, ...]] = {}
    for action in view.actions:
        if isinstance(action, core.Peek | core.Move):
            space = action.space if isinstance(action, core.Peek) else action.origin
            picks[space] = (*picks.get(space, ()), action)
    if view.phase is core.Phase.PEEK:
        skip = other_button("skip", say("Don't look"), (seat, core.SkipPeek()))
        return Prompt(say("A six! {name}, choose a disc to look under.", name=name), (skip,), picks)
    status = say("{name}, choose a disc to move by {value}.", name=name, value=view.die)
    return Prompt(status, (), picks)


def ask_home(view: core.View, origin: int, say: Language) -> Prompt:
    """For a disc that may go home, or on."""
    seat, onward = view.mover, core.Move(origin)
    buttons = [
        main_button("home", say("Take it home"), say, (seat, core.Move(origin, home=True))),
        other_button("on", say("Go on round"), (seat, onward)),
    ]
    if view.travel is None:
        buttons.append(Button("back", say("Choose another disc"), ("BackSpace",), "⌫"))
    status = say("{name}, this disc can go home. Is it yours?", name=view.board.players[seat])
    return Prompt(status, tuple(buttons), marks=preview(view, origin))


def ask_opponents(view: core.View, people: tuple[int, ...], say: Language) -> Prompt:
    """For the people who may challenge a move."""
    assert view.travel is not None
    names, cry, buttons = view.board.players, say("Stop! That's not yours!"), []
    for seat in sorted(people):  # Not from the mover on, or the buttons would change places.
        number = str(seat + 1)
        keys, hint = ((number, "s"), "S") if len(people) == 1 else ((number,), number)
        plays = ((seat, core.Challenge()),)
        buttons.append(Button(f"stop{seat}", cry, keys, hint, "stop", plays))
    allow = main_button("allow", say("Let it pass"), say, *((s, core.Allow()) for s in people))
    status = say("Was that disc really {name}'s?", name=names[view.mover])
    return Prompt(status, (*buttons, allow), marks=(Mark(view.travel.space, "ring"),), timed=True)


def ask_to_look(view: core.View, shared: bool, say: Language) -> Prompt:
    """For a peek, which shows only while its button is held."""
    assert view.peeked is not None
    name = view.board.players[view.mover]
    if shared:
        status = say("Everyone else, look away! {name}, hold the button to see.", name=name)
    else:
        status = say("{name}, hold the button to see under the disc.", name=name)
    hold = Button("hold", say("Hold to look"), ("space",), say("Space"), "main")
    done = Button("seen", say("I have seen it"), ("Return", "KP_Enter"), say("Enter"))
    return Prompt(status, (hold, done), marks=(Mark(view.peeked, "ring"),))


def preview(view: core.View, space: int) -> tuple[Mark, ...]:
    """The disc pointed at, and the way that it would go."""
    marks = [Mark(space, "ring")]
    if view.phase is core.Phase.MOVE:
        route = view.route(core.Move(space))
        marks += (Mark(stop, "step", str(count)) for count, stop in enumerate(route[:-1], 1))
        marks.append(Mark(route[-1], "landing", str(len(route))))
        if core.Move(space, home=True) in view.actions:
            entry = view.board.entries[view.mover]
            marks = [Mark(entry, "home") if mark.space == entry else mark for mark in marks]
    return tuple(marks)
