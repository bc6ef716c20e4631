"""What a player is asked, with its buttons and its previews. It reads only their view."""

import escale_core as core
from escale_core.display import Language, Layout, Scene
from escale_core.rooms import Question, question
from escale_web.page.frames import Angle, marks_json, trail
from escale_web.server.messages import Json

_PEEK_RADIUS = 0.125


def ask(view: core.View, angle: Angle, say: Language) -> Json | None:
    """The question for the view's seat, if it is awaited."""
    asked = question(view)
    if asked is None:
        return None
    blank: Json = {"buttons": [], "picks": [], "marks": [], "forced": None, "sound": None}
    return blank | _prompt(asked, say) | {"peek": _peek(view, angle, say)}


def _button(name: str, label: str, action: core.Action, *, main: bool = True) -> Json:
    return {"name": name, "label": label, "main": main, "action": core.to_json(action)}


def _prompt(asked: Question, say: Language) -> Json:
    view = asked.view
    if asked.phase is core.Phase.CHALLENGE:
        assert view.travel is not None
        return {
            "kind": "answer",
            "status": say("Was that disc really {name}'s?", name=view.board.players[view.mover]),
            "buttons": [_button("allow", say("Let it pass"), core.Allow())],
            "marks": marks_json([Scene.Mark(view.travel.space, "ring")]),
        }
    if asked.phase is core.Phase.ROLL:
        roll = {"kind": "roll", "buttons": [_button("roll", say("Roll the die"), core.Roll())]}
        if view.travel:
            return roll | {"status": say("No disc stays on an entry: roll again.")}
        return roll | {"status": say("It is your turn: roll the die."), "sound": "your_turn"}
    if asked.forced:
        return {"kind": "forced", "status": "", "forced": core.to_json(asked.options[0].action)}
    picks = [_pick(asked, space, say) for space in asked.discs]
    picks.sort(key=lambda pick: view.board.progress(asked.seat, pick["space"]))
    if asked.phase is core.Phase.PEEK:
        return {
            "kind": "peek",
            "status": say("A six! Choose a disc to look under."),
            "buttons": [_button("skip", say("Don't look"), core.SkipPeek(), main=False)],
            "picks": picks,
        }
    if view.travel is not None:
        return {"kind": "home"} | {key: picks[0][key] for key in ("status", "buttons", "marks")}
    status = say("Choose a disc to move by {value}.", value=view.die)
    return {"kind": "move", "status": status, "picks": picks}


def _pick(asked: Question, space: int, say: Language) -> Json:
    """A disc that can be chosen: where it would go, and the buttons that play it."""
    ways = asked.discs[space]
    action, route = ways[-1].action, ways[-1].route
    marks = [Scene.Mark(space, "ring")]
    if route:
        marks += (Scene.Mark(stop, "step", str(count)) for count, stop in enumerate(route[:-1], 1))
        marks.append(Scene.Mark(route[-1], "landing", str(len(route))))
        label = say("The disc on {space}, which would land on {to}", space=space, to=route[-1])
        status, buttons = None, [_button("move", say("Move this disc"), action)]
    else:
        label = say("The disc on {space}", space=space)
        status, buttons = None, [_button("look", say("Look under it"), action)]
    if len(ways) > 1:
        entry = asked.view.board.entries[asked.seat]
        marks = [Scene.Mark(entry, "home") if mark.space == entry else mark for mark in marks]
        status = say("This disc can go home. Is it yours?")
        buttons = [
            _button("home", say("Take it home"), ways[0].action),
            _button("on", say("Go on round"), action, main=False),
        ]
    pick = {"space": space, "label": label, "status": status, "buttons": buttons}
    return pick | {"marks": marks_json(marks)}


def _peek(view: core.View, angle: Angle, say: Language) -> Json | None:
    """What the player has just looked under, which comes before their question."""
    if view.peeked is None or (owner := view.track[view.peeked]) is None:
        return None
    others = {space: shown for space, shown in view.track.items() if space != view.peeked}
    flying = angle.piece(Layout(view.board).point(view.peeked), _PEEK_RADIUS, owner)
    status = say("It is {name}'s disc.", name=view.board.players[owner])
    return {
        "status": say("It is your disc.") if owner == view.seat else status,
        "scene": angle.frame(view, others, trail(view)) | {"flying": flying},
    }
