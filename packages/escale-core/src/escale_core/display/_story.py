"""A whole game told turn by turn, and when it was played."""

import contextlib
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

import attrs

from escale_core._engine import events as ev
from escale_core._engine.board import check_seat
from escale_core._engine.game import Game
from escale_core._engine.log import Log, live_events
from escale_core._errors import SetupError
from escale_core._study.outcome import outcome
from escale_core.display._language import Language, as_language
from escale_core.display._narrator import Moment, Narrator
from escale_core.display._outcome_words import outcome_sentences

_YEARS = range(1971, 3000)  # Those that every system can show.


@attrs.frozen
class StoryTurn:
    """One turn of a `story`.

    Attributes:
        number: Which turn. The set-up is turn 0.
        moments: Its events, each with its sentence.
        ending: In the last turn, what is still to be said of the result.
        wrong_disc: Whether the colours are revealed, and the mover took someone else's disc.
    """

    number: int
    moments: tuple[Moment, ...] = attrs.field(repr=False)
    ending: tuple[str, ...] = ()
    wrong_disc: bool = False

    @property
    def words(self) -> str:
        """All that is worth telling of it."""
        told = [moment.sentence for moment in self.moments if moment.notable]
        return " ".join([*told, *self.ending]) or self.moments[0].sentence


def story(
    game: Game | Log,
    *,
    seat: int | None = None,
    reveal: bool = False,
    language: Language | str | None = None,
) -> Iterator[StoryTurn]:
    """The set-up, then each turn: `for turn in story(game): print(turn.words)`.

    Args:
        game: The game, or a log of it.
        seat: Tell what this seat saw. By default, what a spectator did.
        reveal: Tell every peek, and every move of someone else's disc.
        language: A `Language` or its code; by default English.
    """
    if reveal and seat is not None:
        raise SetupError("choose one seat's eyes or all colours, not both")
    say = as_language(language)
    narrator = Narrator(say, outcome(game))
    seat = None if seat is None else check_seat(game.board, seat)
    events = (event if reveal else ev.redact(event, seat) for event in live_events(game))
    turns = groupby(map(narrator.tell, events), lambda moment: moment.after.turn)
    return (_turn(game, list(moments), reveal, say) for _, moments in turns)


def _turn(game: Game | Log, moments: list[Moment], reveal: bool, say: Language) -> StoryTurn:
    wrong_disc, ending = False, []
    for place, moment in enumerate(moments if reveal else ()):
        event, before = moment.event, moment.before
        if not isinstance(event, ev.DiscMoved) or before.travel is not None:
            continue
        if (owner := before.track[event.origin]) != event.seat:
            mark = say("Wrong disc: it is {owner}'s.", owner=game.board.players[owner])
            move = moment.sentence.removesuffix(f" {say('That is an entry: roll again.')}")
            sentence = f"{move} [{mark}]{moment.sentence.removeprefix(move)}"
            moments[place] = attrs.evolve(moment, sentence=sentence)
            wrong_disc = True
    last = moments[-1]
    if last.after.step == game.step:
        ending = [words for words in outcome_sentences(game, say) if words != last.sentence]
    return StoryTurn(last.after.turn, tuple(moments), tuple(ending), wrong_disc)


def noted_time(noted: object) -> datetime | None:
    """A time from a record's `meta`, in the local zone, unless it is spoilt."""
    with contextlib.suppress(ValueError):
        if isinstance(noted, str) and (time := datetime.fromisoformat(noted)).year in _YEARS:
            return time.astimezone()
    return None


def date_sentence(game: Game | Log, language: Language | str | None = None) -> str:
    """The day on which a game began, such as "Played on 2026-03-14.", or `""` if none is noted."""
    if (time := noted_time(game.meta.get("started"))) is None:
        return ""
    year, month, day = f"{time:%Y %m %d}".split()
    say = as_language(language)
    return say("Played on {year}-{month}-{day}.", year=year, month=month, day=day)
