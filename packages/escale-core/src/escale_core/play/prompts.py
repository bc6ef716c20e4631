"""What a seat is asked or told, with each button's action."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

import attrs

import escale_core as core
from escale_core.display import Language, Moment, Scene
from escale_core.rooms import Option, Question

Play = tuple[int, core.Action]


@attrs.frozen
class Button:
    """A button. Pressing it sends its `plays`; one that has none is known by its `name`."""

    name: str
    label: str
    plays: tuple[Play, ...] = ()
    look: Literal["main", "plain", "stop", "pass"] = "main"


@attrs.frozen(cache_hash=True)
class Pick:
    """A disc that can be chosen.

    Attributes:
        label: Its name, for someone who cannot see it.
        marks: The way that it would go.
        buttons: One for each way to play it.
        status: If there are two ways, the question that chooses between them.
    """

    label: str
    marks: tuple[Scene.Mark, ...]
    buttons: tuple[Button, ...]
    status: str | None = None


@attrs.frozen
class Prompt:
    """The line at the top, and all that can be done.

    Attributes:
        picks: The discs that can be chosen, by space, from the mover's entry on.
        note: Words beside the board, to say that a "Stop!" was heard or a click was wrong.
        coach: The tutorial's words.
        kind: What a question of the game is about.
        sound: What to play when it is first asked.
    """

    status: str
    buttons: tuple[Button, ...] = ()
    picks: Mapping[int, Pick] = attrs.field(factory=dict)
    marks: tuple[Scene.Mark, ...] = ()
    note: str = ""
    coach: str = ""
    kind: Literal["", "roll", "peek", "move", "home", "answer"] = ""
    sound: str | None = None


def ask(question: Question, say: Language, *, named: bool) -> Prompt:
    """The room's question in words. `named` is for a screen that several people may share."""
    view, seat = question.view, question.seat
    name = view.board.players[seat]
    if question.phase is core.Phase.CHALLENGE:
        return ask_opponents(view, [seat], say)
    if question.phase is core.Phase.ROLL:
        roll = Button("roll", say("Roll the die"), ((seat, core.Roll()),))
        if view.travel and named:
            status = say("{name}, no disc stays on an entry: roll again.", name=name)
        elif view.travel:
            status = say("No disc stays on an entry: roll again.")
        elif named:
            status = say("{name}, it is your turn: roll the die.", name=name)
        else:
            status = say("It is your turn: roll the die.")
        return Prompt(status, (roll,), kind="roll", sound=None if view.travel else "your_turn")
    picks = _picks(question, say, named)
    if question.phase is core.Phase.PEEK:
        skip = Button("skip", say("Don't look"), ((seat, core.SkipPeek()),), "plain")
        status = (
            say("A six! {name}, choose a disc to look under.", name=name)
            if named
            else say("A six! Choose a disc to look under.")
        )
        return Prompt(status, (skip,), picks, kind="peek")
    if view.travel is not None:
        return ask_home(picks[view.travel.space])
    status = (
        say("{name}, choose a disc to move by {value}.", name=name, value=view.die)
        if named
        else say("Choose a disc to move by {value}.", value=view.die)
    )
    return Prompt(status, (), picks, kind="move")


def ask_home(pick: Pick, *more: Button) -> Prompt:
    """For a disc that may go home, or on."""
    return Prompt(pick.status or "", pick.buttons + more, marks=pick.marks, kind="home")


def ask_opponents(view: core.View, allowing: Sequence[int], say: Language) -> Prompt:
    """For a move that may be challenged. The seats in `allowing` can let it pass at once."""
    assert view.travel is not None
    plays = tuple((seat, core.Allow()) for seat in allowing)
    buttons = (Button("allow", say("Let it pass"), plays),) if plays else ()
    status = say("Was that disc really {name}'s?", name=view.board.players[view.mover])
    return Prompt(status, buttons, marks=(Scene.Mark(view.travel.space, "ring"),), kind="answer")


def ask_each_opponent(view: core.View, seats: Sequence[int], say: Language) -> Prompt:
    """The same at a shared screen, where each has a button of their own to let the move pass."""
    buttons = (Button(f"pass{s}", say("Pass"), ((s, core.Allow()),), "pass") for s in sorted(seats))
    return attrs.evolve(ask_opponents(view, (), say), buttons=tuple(buttons))


def stop_buttons(stoppers: Sequence[int], say: Language) -> tuple[Button, ...]:
    """A "Stop!" button for each seat. They are in seat order, or they would change places."""
    cry = say("Stop! That's not yours!")
    return tuple(
        Button(f"stop{seat}", cry, ((seat, core.Challenge()),), "stop") for seat in sorted(stoppers)
    )


def stop_heard(name: str, say: Language) -> str:
    """For a "Stop!" that came while the disc was moving."""
    return say('{name} called "Stop!". The disc will be turned over when it stops.', name=name)


def offer_recap(say: Language) -> Prompt:
    """For people who come back to a game."""
    play_on = Button("play_on", say("Just play on"), look="plain")
    buttons = Button("recap", say("Watch a recap")), play_on
    return Prompt(say("Welcome back! Do you remember your discs?"), buttons)


def during_recap(say: Language) -> Prompt:
    """While the game so far is shown again."""
    skip = Button("play_on", say("Skip the recap"))
    return Prompt(say("The game so far. Follow your discs!"), (skip,))


def ask_to_learn(say: Language) -> Prompt:
    """For a game that starts from a position, while its discs are face up."""
    ready = Button("ready", say("Turn them over"))
    return Prompt(say("The game starts from here. Learn where the discs are!"), (ready,))


def ask_to_look(view: core.View, say: Language, *, looked: bool) -> Prompt:
    """For a peek at a shared screen: it shows while a button is held, and ends once `looked` at."""
    assert view.peeked is not None
    name = view.board.players[view.mover]
    status = say("Everyone else, look away! {name}, hold the button to see.", name=name)
    hold = Button("hold", say("Hold to look"))
    done = Button("seen", say("I have seen it"), look="plain")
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
    done = Button("seen", say("I have seen it"))
    return Prompt(status, (done,), marks=(Scene.Mark(view.peeked, "ring"),), sound="flip")


def commentary(moment: Moment, say: Language, *, moving: bool, to_mover: bool = False) -> str:
    """What to say of a moment if nothing is asked: while its disc is `moving`, or after it."""
    name = moment.after.board.players[(moment.before if moving else moment.after).mover]
    if moving and moment.before.turn == 0 and moment.before.track:
        return say("The game starts from here. Learn where the discs are!")
    if isinstance(moment.event, core.GameWon | core.TurnSkipped):
        return moment.sentence
    if to_mover:
        return say("It is your turn. Watch the discs!")
    if isinstance(moment.event, core.DiscPeeked):
        return say("{name} looks under a disc.", name=name)
    return say("{name} is playing. Watch the discs!", name=name)


def _picks(question: Question, say: Language, named: bool) -> dict[int, Pick]:
    board, seat, discs = question.view.board, question.seat, question.discs
    entry, name = board.entries[seat], board.players[seat] if named else None
    return {
        space: _pick(seat, space, discs[space], entry, say, name)
        for space in sorted(discs, key=lambda space: board.progress(seat, space))
    }


@lru_cache(4096)  # A server asks the same at many tables.
def _pick(
    seat: int, space: int, ways: tuple[Option, ...], entry: int, say: Language, name: str | None
) -> Pick:
    *home, way = ways
    marks, play, route = [Scene.Mark(space, "ring")], ((seat, way.action),), way.route
    if not route:
        look = Button("look", say("Look under it"), play)
        return Pick(say("The disc on {space}", space=space), tuple(marks), (look,))
    label = say("The disc on {space}, which would land on {to}", space=space, to=route[-1])
    marks += (Scene.Mark(stop, "step", str(count)) for count, stop in enumerate(route[:-1], 1))
    marks.append(Scene.Mark(route[-1], "landing", str(len(route))))
    if not home:
        return Pick(label, tuple(marks), (Button("move", say("Move this disc"), play),))
    marks = [Scene.Mark(entry, "home") if mark.space == entry else mark for mark in marks]
    buttons = (
        Button("home", say("Take it home"), ((seat, home[0].action),)),
        Button("on", say("Go on round"), play, "plain"),
    )
    status = (
        say("This disc can go home. Is it yours?")
        if name is None
        else say("{name}, this disc can go home. Is it yours?", name=name)
    )
    return Pick(label, tuple(marks), buttons, status)
