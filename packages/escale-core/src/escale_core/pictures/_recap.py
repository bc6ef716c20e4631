"""A turn summed up in one picture: the table at its end, and an arrow for its move."""

import attrs

import escale_core as core
from escale_core.display import PALETTE, Language, Layout, Scene, StoryTurn
from escale_core.pictures._arrow import arrow
from escale_core.pictures._easel import Easel
from escale_core.play.clips import Point
from escale_core.play.drawing.sprites import Sprite


@attrs.frozen
class Way:
    """Where a disc went. `place` is in the centre, if it arrived."""

    origin: int
    to: int
    place: Point | None = None
    is_wrong: bool = False


def turn_heading(turn: int, say: Language) -> str:
    return f"{say('Turn {turn}', turn=turn)}." if turn else ""


def way_so_far(view: core.View) -> Way | None:
    if (travel := view.travel) is None:
        return None
    entry = view.board.entries[view.mover]
    return Way(entry if travel.start is None else travel.start, travel.space)


def end_of(
    game: core.Game | core.Log, turn: StoryTurn, seat: int | None, reveal: bool
) -> tuple[Scene, Way | None]:
    """The discs whose colour that seat has seen in this turn are face up."""
    way, seen, marks = None, dict[int, int](), []
    for moment in turn.moments:
        way = way_so_far(moment.after.view()) or way
        match moment.event:
            case core.DiscPeeked(space=space, owner=int(owner)):
                seen[space] = owner
            case core.DiscMoved(origin=origin, to=to) if origin in seen:
                seen[to] = seen.pop(origin)
            case core.MoveChallenged(owner=owner) if way:
                seen[way.to] = owner
            case core.DiscReturned(to=to) if way:
                seen[to], way = seen.pop(way.to), attrs.evolve(way, is_wrong=True)
                marks.append(Scene.Mark(way.to, "wrong"))
            case core.DiscArrived(owner=owner) if way:
                seen.pop(way.to, None)
                place = Layout(game.board).centre(owner, moment.before.centre[owner])
                way = attrs.evolve(way, place=place, is_wrong=owner != moment.before.mover)
    if way is not None and turn.wrong_disc:
        way = attrs.evolve(way, is_wrong=True)
    end = turn.moments[-1].after
    view = end.view(seat)
    scene = attrs.evolve(
        Scene.of(view, end.track if reveal else view.track | seen), marks=(*marks,)
    )
    is_last = turn.ending or end.step == game.step
    winner = core.outcome(game).winner if is_last else None
    if winner is not None and winner != end.mover:
        scene = attrs.evolve(scene, die=Scene.Die(winner, None))  # That lights the winner's name.
    return scene, way


def with_arrow(easel: Easel, scene: Scene, way: Way | None) -> list[Sprite]:
    if way is None:
        return easel.table(scene)
    if not scene.marks and way.origin not in (way.to, *scene.board.entries):
        scene = attrs.evolve(scene, marks=(Scene.Mark(way.origin, "origin"),))
    colour = PALETTE.alarm if way.is_wrong else PALETTE.highlight
    looks = Layout(scene.board), way.origin, way.to, way.place, colour, easel.scale
    return [Sprite(0, 0, arrow, looks), *easel.table(scene)]
