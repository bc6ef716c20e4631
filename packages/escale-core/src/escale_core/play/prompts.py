"""What the people are asked at each point of a game."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

import attrs

import escale_core as core
from escale_core.display import Language, Scene
from escale_core.rooms import Question

Play = tuple[int, core.Action]
MAIN_KEYS = ("space", "Return", "KP_Enter")


@attrs.frozen
class Button:
    """A button. Pressing it sends its `plays`; one that has none is known by its `name`."""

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
        note: Words beside the board, to say that a "Stop!" was heard or a click was wrong.
        coach: The tutorial's words.
    """

    status: str
    buttons: tuple[Button, ...] = ()
    picks: Mapping[int, tuple[core.Action, ...]] = attrs.field(factory=dict)
    marks: tuple[Scene.Mark, ...] = ()
    note: str = ""
    coach: str = ""


def main_button(name: str, label: str, say: Language, *plays: Play) -> Button:
    return Button(name, label, MAIN_KEYS, say("Space"), "main", plays)


def other_button(name: str, label: str, *plays: Play) -> Button:
    return Button(name, label, ("n",), "N", "plain", plays)


def ask_mover(question: Question, say: Language) -> Prompt:
    """For a person's roll, peek or choice of disc."""
    view = question.view
    seat, name = view.mover, view.board.players[view.mover]
    if view.phase is core.Phase.ROLL:
        roll = main_button("roll", say("Roll the die"), say, (seat, core.Roll()))
        if view.travel:
            return Prompt(say("{name}, no disc stays on an entry: roll again.", name=name), (roll,))
        return Prompt(say("{name}, it is your turn: roll the die.", name=name), (roll,))
    picks = {space: tuple(way.action for way in ways) for space, ways in question.discs.items()}
    if view.phase is core.Phase.PEEK:
        skip = other_button("skip", say("Don't look"), (seat, core.SkipPeek()))
        return Prompt(say("A six! {name}, choose a disc to look under.", name=name), (skip,), picks)
    status = say("{name}, choose a disc to move by {value}.", name=name, value=view.die)
    return Prompt(status, (), picks)


def ask_home(question: Question, origin: int, say: Language) -> Prompt:
    """For a disc that may go home, or on."""
    view = question.view
    seat, onward = view.mover, core.Move(origin)
    buttons = [
        main_button("home", say("Take it home"), say, (seat, core.Move(origin, home=True))),
        other_button("on", say("Go on round"), (seat, onward)),
    ]
    if view.travel is None:
        buttons.append(Button("back", say("Choose another disc"), ("BackSpace",), "⌫"))
    status = say("{name}, this disc can go home. Is it yours?", name=view.board.players[seat])
    return Prompt(status, tuple(buttons), marks=preview(question, origin))


def ask_opponents(view: core.View, allowing: Sequence[int], say: Language) -> Prompt:
    """For a move that may be challenged. The seats in `allowing` can let it pass at once."""
    assert view.travel is not None
    plays = [(seat, core.Allow()) for seat in allowing]
    buttons = (main_button("allow", say("Let it pass"), say, *plays),) if plays else ()
    status = say("Was that disc really {name}'s?", name=view.board.players[view.mover])
    return Prompt(status, buttons, marks=(Scene.Mark(view.travel.space, "ring"),))


def stop_buttons(
    stoppers: Sequence[int], people: Sequence[int], say: Language
) -> tuple[Button, ...]:
    """A "Stop!" button for each of the `stoppers`, among the `people` at this keyboard."""
    cry, buttons = say("Stop! That's not yours!"), []
    for seat in sorted(stoppers):  # Not from the mover on, or the buttons would change places.
        own = stop_keys(people)[seat]
        keys, hint = (own, str(seat + 1), *(["s"] if len(stoppers) == 1 else [])), own.upper()
        buttons.append(Button(f"stop{seat}", cry, keys, hint, "stop", ((seat, core.Challenge()),)))
    return tuple(buttons)


def stop_heard(name: str, say: Language) -> str:
    """For a "Stop!" that came while the disc was moving."""
    return say('{name} called "Stop!". The disc will be turned over when it stops.', name=name)


def offer_recap(say: Language) -> Prompt:
    """For people who come back to a game."""
    buttons = (
        main_button("recap", say("Watch a recap"), say),
        other_button("play_on", say("Just play on")),
    )
    return Prompt(say("Welcome back! Do you remember your discs?"), buttons)


def during_recap(say: Language) -> Prompt:
    """While the game so far is shown again."""
    skip = main_button("play_on", say("Skip the recap"), say)
    return Prompt(say("The game so far. Follow your discs!"), (skip,))


def ask_to_learn(say: Language) -> Prompt:
    """For a game that starts from a position, while its discs are face up."""
    ready = main_button("ready", say("Turn them over"), say)
    return Prompt(say("The game starts from here. Learn where the discs are!"), (ready,))


def ask_to_look(view: core.View, say: Language, *, looked: bool) -> Prompt:
    """For a peek at a shared screen: it shows while a button is held, and ends once `looked` at."""
    assert view.peeked is not None
    name = view.board.players[view.mover]
    status = say("Everyone else, look away! {name}, hold the button to see.", name=name)
    hold = Button("hold", say("Hold to look"), ("space",), say("Space"), "main")
    done = Button("seen", say("I have seen it"), ("Return", "KP_Enter"), say("Enter"))
    buttons = (hold, done) if looked else (hold,)
    return Prompt(status, buttons, marks=(Scene.Mark(view.peeked, "ring"),))


def show_peek(view: core.View, say: Language) -> Prompt:
    """For the peek of a person who has the screen to themselves."""
    assert view.peeked is not None
    owner = view.track[view.peeked]
    assert owner is not None
    status = say("It is {name}'s disc.", name=view.board.players[owner])
    if owner == view.mover:
        status = say("It is your disc.")
    done = main_button("seen", say("I have seen it"), say)
    return Prompt(status, (done,), marks=(Scene.Mark(view.peeked, "ring"),))


def preview(question: Question, space: int) -> tuple[Scene.Mark, ...]:
    """The marks for a disc that is pointed at, and for the way that it would go."""
    marks, ways = [Scene.Mark(space, "ring")], question.discs[space]
    if route := ways[-1].route:
        marks += (Scene.Mark(stop, "step", str(count)) for count, stop in enumerate(route[:-1], 1))
        marks.append(Scene.Mark(route[-1], "landing", str(len(route))))
    if len(ways) > 1:
        entry = question.view.board.entries[question.seat]
        marks = [Scene.Mark(entry, "home") if mark.space == entry else mark for mark in marks]
    return tuple(marks)


# By the number of people. The digits go by their place on every layout, and C has the same place
# on QWERTY, AZERTY, QWERTZ and Russian keyboards. None is 2, 3 or 4, which are seats' numbers.
_STOP_KEYS = {1: "s", 2: "10", 3: "1c0", 4: "1c60"}


def stop_keys(people: Collection[int]) -> dict[int, str]:
    """For each seat at one keyboard, a key for "Stop!" that is far from the others'."""
    return dict(zip(sorted(people), _STOP_KEYS.get(len(people), ""), strict=True))
