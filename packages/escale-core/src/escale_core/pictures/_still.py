"""One moment as a PNG."""

import io

import attrs

import escale_core as core
from escale_core._engine.ranges import Range, whole
from escale_core._errors import SetupError, check_kind
from escale_core.display import PALETTE, Language, Layout, Scene, StoryTurn, story
from escale_core.display._language import as_language
from escale_core.pictures._arrow import arrow
from escale_core.pictures._easel import Easel, caption_lines
from escale_core.pictures._lettering import check_fonts
from escale_core.play.clips import Point

_WIDTH = 800


@attrs.frozen
class _Way:
    """Where a disc went. `place` is in the centre, if it arrived."""

    origin: int
    to: int
    place: Point | None = None
    is_wrong: bool = False


def png(
    subject: core.Game | core.Log | core.Position | core.View,
    *,
    turn: int | None = None,
    step: int | None = None,
    seat: int | None = None,
    reveal: bool = False,
    caption: str | None = None,
    language: Language | str | None = None,
) -> bytes:
    """A picture for a chat, 800 pixels wide: `png(game.view(seat))`, or `png(game, turn=25)`.

    Args:
        subject: A view is drawn as its seat sees it. A game or a log is drawn at its last move,
            with that turn's sentences.
        turn: For a game, draw the end of this turn instead.
        step: For a game, draw it as it stood after this many events instead.
        seat: Show a game or a position as this seat saw it. By default, as a spectator did.
        reveal: Turn over every disc of a game or a position.
        caption: Words to go under the board, in place of any others.
        language: Of the sentences: a `Language` or its code. By default English.

    Raises:
        SetupError: An option does not suit the subject, or the system has no font.
    """
    kinds = core.Game | core.Log | core.Position | core.View
    check_kind(subject, kinds, "this needs a Game, a Position or a View, such as game.view(seat)")
    heading, words = "", ""
    if isinstance(subject, core.Game | core.Log):
        say = as_language(language)
        told = _find(subject, turn, step, seat, reveal, say)
        scene, way = _end_of(told, seat, reveal)
        if caption is None:
            heading, words = turn_heading(told.number, say), told.words
    elif turn is not None or step is not None:
        raise SetupError("only a game has earlier turns to draw")
    elif isinstance(subject, core.View):
        if reveal or seat not in (None, subject.seat):
            raise SetupError("a view holds only what its seat sees: draw a game or a position")
        scene, way = Scene.of(subject), _travelled(subject)
    elif reveal and seat is not None:
        raise SetupError("choose one seat's eyes or all colours, not both")
    else:
        view = subject.view(seat)
        scene, way = Scene.of(view, subject.track if reveal else None), _travelled(view)
    return _paint(scene, way, heading, " ".join((caption or words).split()))


def turn_heading(turn: int, say: Language) -> str:
    return f"{say('Turn {turn}', turn=turn)}." if turn else ""


def _find(
    game: core.Game | core.Log, turn: int | None, step: int | None,
    seat: int | None, reveal: bool, say: Language,
) -> StoryTurn:  # fmt: skip
    """That turn; or else the last one in which anything has happened, up to that step."""
    turns = story(game, seat=seat, reveal=reveal, language=say)
    if turn is not None:
        if step is not None:
            raise SetupError("choose a turn or a step, not both")
        turn = whole(turn, "the turn", Range(0, game.turn))
        return next(told for told in turns if told.number == turn)
    step = game.step if step is None else whole(step, "the step", Range(1, game.step))
    found = next(turns)
    for told in turns:
        moments = tuple(moment for moment in told.moments if moment.after.step <= step)
        ending = told.ending if step == game.step else ()
        if any(moment.notable for moment in moments):
            found = attrs.evolve(told, moments=moments, ending=ending)
        else:
            return attrs.evolve(found, ending=ending)
    return found


def _travelled(view: core.View) -> _Way | None:
    if (travel := view.travel) is None:
        return None
    entry = view.board.entries[view.mover]
    return _Way(entry if travel.start is None else travel.start, travel.space)


def _end_of(told: StoryTurn, seat: int | None, reveal: bool) -> tuple[Scene, _Way | None]:
    """The table as the turn ends. A disc that was challenged is still face up."""
    end = told.moments[-1].after
    track: dict[int, int | None] = {**end.track} if reveal else end.view(seat).track
    way, shown, marks = None, None, []
    for moment in told.moments:
        event, view = moment.event, moment.after.view()
        way = _travelled(view) or way
        if isinstance(event, core.MoveChallenged) and way:
            shown = way.to, event.owner
        elif isinstance(event, core.DiscReturned) and way and shown:
            shown, way = (event.to, shown[1]), attrs.evolve(way, is_wrong=True)
            marks.append(Scene.Mark(way.to, "wrong"))
        elif isinstance(event, core.DiscArrived) and way:
            place = Layout(end.board).centre(event.owner, moment.before.centre[event.owner])
            shown, way = None, attrs.evolve(way, place=place)
    if shown is not None:
        track[shown[0]] = shown[1]
    if way is not None and told.wrong_disc:
        way = attrs.evolve(way, is_wrong=True)
    return attrs.evolve(Scene.of(end.view(seat), track), marks=tuple(marks)), way


def _paint(scene: Scene, way: _Way | None, heading: str, words: str) -> bytes:
    check_fonts()
    layout = Layout(scene.board)
    easel = Easel(scene, _WIDTH, len(caption_lines(heading, [words], _WIDTH)))
    if way and not scene.marks and way.origin not in (way.to, *scene.board.entries):
        scene = attrs.evolve(scene, marks=(Scene.Mark(way.origin, "origin"),))
    image = easel.paint([*easel.table(scene), *easel.caption(heading, [words])])
    if way is not None:
        colour = PALETTE.alarm if way.is_wrong else PALETTE.highlight
        easel.overlay(image, arrow(layout, way.origin, way.to, way.place, colour, easel.scale))
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
