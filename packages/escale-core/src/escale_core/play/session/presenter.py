"""What a page is sent in place of events and views. `game/messages.js` gives the shapes.

It reads only the spectators' stream, and the page's own view. All points are those of `Layout`:
the page turns the board to its player.
"""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache

import escale_core as core
from escale_core.display import Language, Layout, Moment, reaction
from escale_core.display._narrator import narrator_at
from escale_core.play import aid, clips, prompts
from escale_core.play.page_json import layout_text, to_text
from escale_core.play.session.client import Client
from escale_core.play.session.messages import Json
from escale_core.rooms import may_stop, question

_MOST_MOMENTS = 600  # In one message, so that a long game cannot hold up the server.
_BREATH = 12  # Events of a recap between two chances for other tables.
_PEEK_RADIUS = 0.125
_STOP = json.dumps(core.to_json(core.Challenge()))
_kept_text = lru_cache(4096)(to_text)  # Most clips come again and again.


class Story:
    """A game's moments in one language, as JSON. `bots` has `None` for each person.

    One that tints an `aided` seat's discs is for that seat's pages alone.
    """

    def __init__(
        self, say: Language, bots: Sequence[str | None], aided: Sequence[int] = ()
    ) -> None:
        self._say, self._bots, self._aided = say, bots, aided
        self._narrator, self._step = narrator_at(None, say), 0
        self._previous: core.Event | None = None
        self._told: dict[tuple[int, bool, bool], str] = {}

    def after(
        self,
        game: core.Game,
        seen: int,
        *,
        still: bool,
        brisk: bool = False,
        breathe: Callable[[], None] | None = None,
    ) -> str:
        """The moments after a step. With `still`, that step's own comes first, to start from."""
        if (key := (seen, still, brisk)) not in self._told:
            start = max(seen, game.step - _MOST_MOMENTS)
            still = start > 0 and (still or start > seen)
            self._go_to(game, start - still)
            moments = []
            for event in game.events_for(None, self._step):
                if breathe is not None and self._step % _BREATH == 0:
                    breathe()
                moment = self._narrator.tell(event)
                self._step, previous, self._previous = self._step + 1, self._previous, event
                if self._step <= start:
                    moments.append(to_text(table_after(moment, self._say, self._aided)))
                elif not (brisk and clips.is_passing(event)):
                    moments.append(self._acted(moment, previous, brisk))
                elif isinstance(event, core.DieRolled) or self._step == game.step:
                    moments.append(
                        to_text(table_after(moment, self._say, self._aided) | {"clips": ()})
                    )
            self._told[key] = f"[{','.join(moments)}]"
        return self._told[key]

    def recap(self, game: core.Game, breathe: Callable[[], None] | None = None) -> str:
        """The game so far, less what a recap leaves out."""
        return self.after(game, 1, still=True, brisk=True, breathe=breathe)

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
        fields = table_after(moment, say, self._aided) | {
            "speed": clips.haste(moment),
            "entered": isinstance(moment.event, core.DiscEntered),
            "sentence": moment.sentence if moment.notable else "",
            "reactions": [reaction(moment, seat, bot, say) for seat, bot in enumerate(bots)],
        }
        backs = aid.tints(moment.before, self._aided) if self._aided else None
        steps = clips.choreograph(moment, previous, say, backs)
        if not brisk and isinstance(previous, core.GameStarted) and moment.before.track:
            steps.insert(0, clips.time_to_learn(moment.before))
        acting = ",".join(map(_kept_text, steps))
        return f'{to_text(fields)[:-1]},"clips":[{acting}]}}'


def table_after(moment: Moment, say: Language, aided: Sequence[int] = ()) -> Json:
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
        "tints": list(aid.tints(after, aided).items()) if aided else (),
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
    asked = _question(game.view(seat), client.say) if seat in waiting else "null"
    stop = _STOP if seat in may_stop(game.position) else "null"
    return (
        f'{{"type":"update","step":{game.step},"turn":{game.turn},"waiting_for":{list(waiting)},'
        f'{board}"moments":{moments},"question":{asked},"stop":{stop},"status":{status}}}'
    )


def _question(view: core.View, say: Language) -> str:
    asked = question(view)
    assert asked is not None
    prompt = prompts.Prompt("") if asked.forced else prompts.ask(asked, say, named=False)
    words = _words(prompt.kind, prompt.status, prompt.buttons, prompt.marks, prompt.sound)
    picks = ",".join(f'{{"space":{at},{_kept_text(pick)[1:]}' for at, pick in prompt.picks.items())
    forced = to_text(core.to_json(asked.options[0].action)) if asked.forced else "null"
    peek = "null" if view.peeked is None else to_text(_peek(view, say))
    return f'{{{words},"picks":[{picks}],"forced":{forced},"peek":{peek}}}'


@lru_cache(1024)
def _words(*parts: object) -> str:
    keys = "kind", "status", "buttons", "marks", "sound"
    return to_text(dict(zip(keys, parts, strict=True)))[1:-1]


def _peek(view: core.View, say: Language) -> Json | None:
    """What the player has just looked under, which comes before their question."""
    if view.peeked is None or (owner := view.track[view.peeked]) is None:
        return None
    lift = clips.Lift(Layout(view.board).point(view.peeked))
    shown = lift, clips.Glide(_PEEK_RADIUS), clips.Flip((owner, 1.0))
    return {"status": prompts.show_peek(view, say).status, "clips": shown}
