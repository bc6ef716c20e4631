"""Turns of a game as a GIF, acted out by the same stage as the game itself."""

import math
from collections.abc import Iterator
from itertools import chain, islice

import attrs
from PIL import Image

import escale_core as core
from escale_core._engine.log import check_logged
from escale_core._engine.ranges import Range, whole
from escale_core._study.long_games import Progress, check_length
from escale_core.display import Language, Moment, Scene, StoryTurn, outcome_sentences, story
from escale_core.display._language import as_language
from escale_core.pictures._easel import Easel
from escale_core.pictures._gif import Frame, encode
from escale_core.pictures._lettering import check_fonts
from escale_core.pictures._recap import Way, end_of, turn_heading, with_arrow
from escale_core.play import clips
from escale_core.play.drawing import art
from escale_core.play.drawing.sprites import Sprite
from escale_core.play.settings import Settings
from escale_core.play.stage import Stage

_WIDTH, _LINES = 520, 4
# A file's size, and the time to make it, follow the number of its frames. So more moves get
# fewer frames each, and are shown faster.
_FRAMES_IN_A_TURN, _MOST_FRAMES = 110, 1700
_FEW_TURNS, _HURRY = 3, 1.5
_SHORTEST_FRAME = 4  # In hundredths of a second, as are the pauses.
_OPENING, _BETWEEN_TURNS, _CLOSING = 70, 50, 300
_TOLD_AT_ONCE = core.DiscEntered | core.DiscMoved | core.DiscPeeked | core.DiscReturned


def gif(
    game: core.Game | core.Log,
    turn: int | None = None,
    last: int | None = None,
    *,
    seat: int | None = None,
    reveal: bool = False,
    language: Language | str | None = None,
    progress: Progress | None = None,
) -> bytes:
    """An animation with a caption, 520 pixels wide: `gif(game, 25)`, or `gif(game, 24, 26)`.

    Args:
        game: The game, or a log of it.
        turn: The turn to show, or the first. By default, the whole game is shown.
        last: The last turn. By default it is `turn`.
        seat: Show what this seat saw. By default, what a spectator did.
        reveal: Show every colour, and tell of each wrong disc.
        language: A `Language` or its code; by default English.
        progress: Called after each turn with the number done, and their total.

    Raises:
        SetupError: There is no such turn or seat, or the system has no font.
        TooLongError: The turns have more than `MAX_REVIEW_EVENTS` events.
    """
    return b"".join(
        gif_parts(game, turn, last, seat=seat, reveal=reveal, language=language, progress=progress)
    )


def gif_parts(
    game: core.Game | core.Log,
    turn: int | None = None,
    last: int | None = None,
    *,
    seat: int | None = None,
    reveal: bool = False,
    language: Language | str | None = None,
    progress: Progress | None = None,
) -> Iterator[bytes]:
    """As `gif`, a frame at a time, so that a longer game takes no more memory.

    To save it: `write_atomically("game.gif", gif_parts(game))`.
    """
    check_logged(game)
    say = as_language(language)
    start = 0 if turn is None else whole(turn, "the turn", Range(0, game.turn))
    end = (game.turn if turn is None else start) if last is None else last
    end = whole(end, "the last turn", Range(start, game.turn))

    def turns() -> Iterator[StoryTurn]:
        return islice(story(game, seat=seat, reveal=reveal, language=say), start, end + 1)

    if (start, end) == (0, game.turn):
        check_length(game.step)  # At once, and with the game's own count in the message.
    count, moving = end + 1 - start, _seconds_of_motion(turns(), say)
    check_fonts()
    speed = 1 if count <= _FEW_TURNS else _HURRY
    allowed = min(count * _FRAMES_IN_A_TURN, _MOST_FRAMES)
    hundredths = max(math.ceil(100 * moving / allowed / speed), _SHORTEST_FRAME)

    def parts() -> Iterator[bytes]:
        rest = turns()
        opening = next(rest)
        film = _Film(Stage(say, Settings(), reveal=reveal), opening, seat, hundredths, speed)
        yield from encode(film.easel, frames(film, chain([opening], rest)), film.sample())

    def frames(film: _Film, shown: Iterator[StoryTurn]) -> Iterator[Frame]:
        for done, told in enumerate(shown, 1):
            yield from film.turn(told)
            if progress is not None:
                progress(done, count)
        yield film.closing(*end_of(game, told, seat, reveal), _victory(game, told, say))

    return parts()


def _victory(game: core.Game | core.Log, last: StoryTurn, say: Language) -> Scene.Banner | None:
    if last.number < game.turn or core.outcome(game).winner is None:
        return None
    return Scene.Banner(outcome_sentences(game, say)[-1])


def _seconds_of_motion(turns: Iterator[StoryTurn], say: Language) -> float:
    """Near enough: it leaves out that some discs are still to be turned face down."""
    seconds, events = 0.0, 0
    for turn in turns:
        check_length(events := events + len(turn.moments))
        for moment in turn.moments:
            acting = clips.choreograph(moment, None, say)
            moves = (clip for clip in acting if not isinstance(clip, clips.Hold))
            seconds += clips.length(moves) / clips.haste(moment)
    return seconds


class _Film:
    """Gives the frames of one turn after another. Each lasts `hundredths` while things move."""

    def __init__(
        self, stage: Stage, first: StoryTurn, seat: int | None, hundredths: int, speed: float
    ) -> None:
        stage.time_to_learn = False
        stage.cut_to(first.moments[0])
        self._stage, self._first, self._seat = stage, first, seat
        self._hundredths, self._speed = hundredths, speed
        self._heading, self._told = "", list[str]()
        self._caption: list[Sprite] = []
        self.easel = Easel(self._scene(), _WIDTH, _LINES)

    def turn(self, turn: StoryTurn) -> Iterator[Frame]:
        self._heading, self._told = turn_heading(turn.number, self._stage.say), []
        moments = turn.moments
        self._tell(*[moments[0].sentence] if len(moments) == 1 else [])  # The set-up, or no roll.
        if turn is self._first:
            moments = moments[1:]
            yield self.frame(_OPENING if turn.number else _CLOSING)
        for moment in moments:
            yield from self._act(moment)
        self._tell(*turn.ending)
        yield self.frame(_BETWEEN_TURNS)

    def frame(self, hundredths: int) -> Frame:
        return [*self.easel.table(self._scene()), *self._caption], hundredths

    def closing(self, scene: Scene, way: Way | None, banner: Scene.Banner | None) -> Frame:
        """The last turn summed up, or its winner named, for as long as it takes to read."""
        shown = with_arrow(self.easel, attrs.evolve(scene, banner=banner), None if banner else way)
        return [*shown, *self._caption], _CLOSING

    def sample(self) -> Image.Image:
        """A picture with every colour that a frame may need. It tells nothing of the game."""
        scene, easel = self._scene(), self.easel
        scene = attrs.evolve(scene, pieces=(), marks=(), banner=Scene.Banner("Stop", "0", True))
        image = easel.paint([*easel.table(scene), *easel.caption("Turn", ["Escale"])])
        radius = easel.scale // 10
        extras = [art.disc(radius, owner) for owner in (None, *scene.board.seats)]
        extras += [art.die(radius, seat, 5, 0) for seat in scene.board.seats]
        extras.append(art.mark(radius, "ring"))
        for place, extra in enumerate(extras):
            image.paste(extra, (place * easel.size[0] // len(extras), easel.size[1] // 4), extra)
        return image

    def _act(self, moment: Moment) -> Iterator[Frame]:
        stage, is_untold = self._stage, moment.notable
        stage.add(moment)
        stage.advance(0)
        while stage.busy:
            # A roll, a verdict or a colour is told only once it can be seen.
            if is_untold and (isinstance(moment.event, _TOLD_AT_ONCE) or stage.outcomes):
                self._tell(moment.sentence)
                is_untold = False
            yield self.frame(self._hundredths)
            stage.advance(self._hundredths / 100 * self._speed)
        if is_untold:
            self._tell(moment.sentence)

    def _tell(self, *sentences: str) -> None:
        self._told += sentences
        self._caption = self.easel.caption(self._heading, self._told)

    def _scene(self) -> Scene:
        scene = self._stage.scene(self._seat)
        assert scene is not None
        return scene
