"""One moment as a PNG."""

import io
import re

import attrs

import escale_core as core
from escale_core._engine.ranges import Range, whole
from escale_core._errors import SetupError, check_kind
from escale_core.display import Language, Scene, StoryTurn, story
from escale_core.display._language import as_language
from escale_core.pictures._easel import Easel, caption_lines
from escale_core.pictures._lettering import check_fonts
from escale_core.pictures._recap import end_of, turn_heading, way_so_far, with_arrow

_WIDTH = 800


def png(
    subject: core.Game | core.Log | core.Position | core.View,
    turn: int | None = None,
    *,
    seat: int | None = None,
    reveal: bool = False,
    caption: str | None = None,
    language: Language | str | None = None,
) -> bytes:
    """A picture for a chat, 800 pixels wide: `png(game.view(seat))`, or `png(game, 25)`.

    Args:
        subject: A view is drawn as its seat sees it. A game or a log is drawn at its last move,
            with that turn's sentences.
        turn: For a game, draw the end of this turn instead.
        seat: Show a game or a position as this seat saw it. By default, as a spectator did.
        reveal: Turn over every disc of a game or a position.
        caption: One paragraph to go under the board, in place of any other.
        language: Of the sentences: a `Language` or its code. By default English.

    Raises:
        SetupError: An option does not suit the subject, or the system has no font.
    """
    kinds = core.Game | core.Log | core.Position | core.View
    check_kind(subject, kinds, "this needs a Game, a Position or a View, such as game.view(seat)")
    check_kind(caption, str | None, "a caption must be text")
    heading, words = "", re.sub("[\0-\x1f\ud800-\udfff]", " ", caption or "")
    if isinstance(subject, core.Game | core.Log):
        say = as_language(language)
        told = _find(subject, turn, seat, reveal, say)
        scene, way = end_of(subject, told, seat, reveal)
        if caption is None:
            heading, words = turn_heading(told.number, say), told.words
    elif turn is not None:
        raise SetupError("only a game has earlier turns to draw")
    elif isinstance(subject, core.View):
        if reveal or seat not in (None, subject.seat):
            raise SetupError("a view holds only what its seat sees: draw a game or a position")
        scene, way = Scene.of(subject), way_so_far(subject)
    elif reveal and seat is not None:
        raise SetupError("choose one seat's eyes or all colours, not both")
    else:
        view = subject.view(seat)
        scene, way = Scene.of(view, subject.track if reveal else None), way_so_far(view)
    check_fonts()
    easel, file = Easel(scene, _WIDTH, len(caption_lines(heading, [words], _WIDTH))), io.BytesIO()
    image = easel.paint([*with_arrow(easel, scene, way), *easel.caption(heading, [words])])
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _find(
    game: core.Game | core.Log, turn: int | None, seat: int | None, reveal: bool, say: Language
) -> StoryTurn:
    """That turn, or else the last one in which anything has happened."""
    turns = story(game, seat=seat, reveal=reveal, language=say)
    if turn is not None:
        turn = whole(turn, "the turn", Range(0, game.turn))
        return next(told for told in turns if told.number == turn)
    found = next(turns)
    for told in turns:
        is_empty = not any(moment.notable for moment in told.moments)
        found = attrs.evolve(found, ending=told.ending) if is_empty else told
    return found
