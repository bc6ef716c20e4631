"""What a page is sent in place of events and views. `game/messages.js` gives the shapes.

It reads only the spectators' stream, and the page's own view. All points are those of `Layout`:
the page turns the board to its player.
"""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import attrs

import escale_core as core
from escale_core.display import Language, Layout, Moment, Scene, reaction
from escale_core.display._narrator import narrator_at
from escale_core.play import clips, prompts
from escale_core.play.session.client import Client
from escale_core.play.session.messages import Json
from escale_core.rooms import may_stop, question

_MOST_MOMENTS = 600  # In one message, so that a long game cannot hold up the server.
_PEEK_RADIUS = 0.125
_STOP = json.dumps(core.to_json(core.Challenge()))


class Story:
    """A game's moments in one language, as JSON. `bots` has `None` for each person."""

    def __init__(self, say: Language, bots: Sequence[str | None]) -> None:
        self._say, self._bots = say, bots
        self._narrator, self._step = narrator_at(None, say), 0
        self._previous: core.Event | None = None
        self._told: dict[tuple[int, bool, bool], str] = {}

    def after(self, game: core.Game, seen: int, *, still: bool, brisk: bool = False) -> str:
        """The moments after a step. With `still`, that step's own comes first, to start from."""
        if (key := (seen, still, brisk)) not in self._told:
            start = max(seen, game.step - _MOST_MOMENTS)
            still = start > 0 and (still or start > seen)
            self._go_to(game, start - still)
            moments = []
            for event in game.events_for(None, self._step):
                moment = self._narrator.tell(event)
                self._step, previous, self._previous = self._step + 1, self._previous, event
                if self._step <= start:
                    moments.append(to_text(table_after(moment, self._say)))
                elif not (brisk and clips.is_passing(event)):
                    moments.append(self._acted(moment, previous, brisk))
                elif isinstance(event, core.DieRolled) or self._step == game.step:
                    moments.append(to_text(table_after(moment, self._say) | {"clips": ()}))
            self._told[key] = f"[{','.join(moments)}]"
        return self._told[key]

    def recap(self, game: core.Game) -> str:
        """The game so far, less what a recap leaves out."""
        return self.after(game, 1, still=True, brisk=True)

    def forget(self) -> None:
        """Drop the texts, once every page has them."""
        self._told.clear()

    def _go_to(self, game: core.Game, step: int) -> None:
        if step != self._step:
            events = game.events_for(None)[:step]
            position = core.Position.from_events(events) if events else None
            self._narrator, self._step = narrator_at(position, self._say), step
            self._previous = events[-1] if events else None

    def _acted(self, moment: Moment, previous: core.Event | None, brisk: bool) -> str:
        say, bots = self._say, () if brisk else self._bots
        fields = table_after(moment, say) | {
            "speed": clips.haste(moment),
            "entered": isinstance(moment.event, core.DiscEntered),
            "sentence": moment.sentence if moment.notable else "",
            "reactions": [reaction(moment, seat, bot, say) for seat, bot in enumerate(bots)],
        }
        acting = ",".join(map(_kept_text, clips.choreograph(moment, previous, say)))
        return f'{to_text(fields)[:-1]},"clips":[{acting}]}}'


def table_after(moment: Moment, say: Language) -> Json:
    """What a page needs to show the table at rest."""
    after = moment.after
    return {
        "step": after.step,
        "turn": after.turn,
        "mover": after.mover,
        "die": after.die,
        "reserve": after.reserve,
        "home": after.centre,
        "track": sorted(clips.faces_after(moment.event, after).items()),
        "marks": clips.trail(after),
        "skips": after.skips,
        "set_off": after.travel is not None and after.travel.start is not None,
        "stopped": isinstance(moment.event, core.MoveChallenged),
        "won": after.winner is not None,
        "status": prompts.commentary(moment, say, moving=False),
        "to_mover": prompts.commentary(moment, say, moving=False, to_mover=True),
        "passing": clips.is_passing(moment.event),
    }


def page_update(game: core.Game, story: Story, client: Client, status: str) -> str:
    """The update for a page, which plays one seat or watches. `status` is JSON already."""
    seat, board = next(iter(client.seats), None), ""
    if client.sent is not None:
        moments = story.after(game, client.sent, still=False)
    else:
        newcomer = client.shown is None and not client.since
        moments = story.after(game, game.step if newcomer else client.since, still=True)
        board = f'"board":{layout_text(game.board)},'
    waiting = game.waiting_for
    asked = to_text(_question(game.view(seat), client.say)) if seat in waiting else "null"
    stop = _STOP if seat in may_stop(game.position) else "null"
    return (
        f'{{"type":"update","step":{game.step},"turn":{game.turn},"waiting_for":{list(waiting)},'
        f'{board}"moments":{moments},"question":{asked},"stop":{stop},"status":{status}}}'
    )


@lru_cache(8)
def layout_text(board: core.Board) -> str:
    """What never moves: the spaces, and each seat's places in its reserve and in the centre."""
    layout, scene = Layout(board), Scene.of(core.Position.new(board, {}).view())
    reserves = [
        Scene.Spot(*layout.reserve(seat, number), layout.small_radius, seat)
        for seat in board.seats
        for number in range(board.rules.discs)
    ]
    printed = {"spaces": scene.spaces, "places": scene.places}
    return to_text(printed | {"reserves": reserves, "disc_radius": layout.disc_radius})


def _question(view: core.View, say: Language) -> Json:
    asked = question(view)
    assert asked is not None
    prompt = prompts.Prompt("") if asked.forced else prompts.ask(asked, say, named=False)
    return {
        "kind": prompt.kind,
        "status": prompt.status,
        "buttons": prompt.buttons,
        "picks": [{"space": space} | _fields(pick) for space, pick in prompt.picks.items()],
        "marks": prompt.marks,
        "sound": prompt.sound,
        "forced": core.to_json(asked.options[0].action) if asked.forced else None,
        "peek": _peek(view, say),
    }


def _peek(view: core.View, say: Language) -> Json | None:
    """What the player has just looked under, which comes before their question."""
    if view.peeked is None or (owner := view.track[view.peeked]) is None:
        return None
    lift = clips.Lift(Layout(view.board).point(view.peeked))
    shown = lift, clips.Glide(_PEEK_RADIUS), clips.Flip((owner, 1.0))
    return {"status": prompts.show_peek(view, say).status, "clips": shown}


def _fields(thing: Any) -> Json:
    if isinstance(thing, prompts.Button):
        action = core.to_json(thing.plays[0][1])
        return {
            "name": thing.name,
            "label": thing.label,
            "main": thing.look == "main",
            "action": action,
        }
    fields = {name: getattr(thing, name) for name in _names(thing.__class__)}
    if isinstance(thing, clips.Clip):
        fields["kind"] = type(thing).__name__
    return fields


@cache
def _names(kind: type) -> tuple[str, ...]:
    return tuple(name for name in attrs.fields_dict(kind) if (kind, name) != (Scene, "board"))


to_text = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_fields).encode
_kept_text = lru_cache(4096)(to_text)  # Most clips come again and again.
