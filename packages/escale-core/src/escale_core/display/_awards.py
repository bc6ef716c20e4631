"""The podium, and a kind and true word for each player."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product

import attrs

from escale_core._engine import events as ev
from escale_core._engine.game import Game
from escale_core._engine.log import Log, check_logged
from escale_core._engine.position import Position
from escale_core._errors import SetupError, check_kind
from escale_core._study.outcome import outcome
from escale_core._study.review import Review
from escale_core.display._language import Language, as_language

_GOOD_BLUFF = 0.02


@attrs.frozen
class Award:
    """Something that a player did well.

    Attributes:
        title: Its name, such as "Sharp eyes".
        reason: The fact that earned it, such as "Caught 3 wrong moves."
    """

    title: str
    reason: str


def places(game: Game | Log) -> tuple[int, ...]:
    """Each seat's place, by its discs in the centre. Ties share one, as in `(2, 1, 2, 4)`.

    The winner comes first, and those who forfeited come last.
    """
    found = outcome(game)
    ranks = [
        (seat == found.winner, seat not in found.forfeits, home)
        for seat, home in enumerate(game.view().centre)
    ]
    return tuple(1 + sum(other > own for other in ranks) for own in ranks)


def awards(
    game: Game | Log, review: Review, language: Language | str | None = None
) -> tuple[Award, ...]:
    """One award for each seat, all different if the game allows. `review` is `analyse(game)`."""
    check_logged(game)
    check_kind(review, Review, "this needs a Review, from analyse(game)")
    if review.board != game.board:
        raise SetupError("the review is of another game")
    say, deeds = as_language(language), _deeds(game)
    shortlists = [
        sorted(_earned(game, review, seat, deeds[seat], say), key=lambda earned: -earned[0])[:4]
        for seat in game.board.seats
    ]

    def worth(handed: tuple[tuple[float, Award], ...]) -> tuple[int, float]:
        return len({award.title for _, award in handed}), sum(merit for merit, _ in handed)

    return tuple(award for _, award in max(product(*shortlists), key=worth))


def _deeds(game: Game | Log) -> dict[int, Counter[str]]:
    """Count what each seat's own player did."""
    deeds = defaultdict[int, Counter[str]](Counter)
    before, wrong, going_home = Position.from_events(game.events[:1]), False, False
    nobody_home = not any(before.centre)
    is_own, picked, moved = outcome(game).is_own, True, True
    for event in game.events[1:]:
        if isinstance(event, ev.DiscMoved):
            moved = is_own(event.seat, before.step)
            picked = moved if before.travel is None else picked
        # What comes of a move counts only if the player made it.
        counts = (
            is_own(event.seat, before.step) if isinstance(event, ev.DieRolled) else picked and moved
        )
        mover = deeds[before.mover] if counts else Counter()
        match event:
            case ev.DieRolled():
                mover["pips"] += event.value
                mover["sixes"] += event.value == 6
            case ev.DiscMoved():
                size = game.board.size
                way = (event.to - event.origin) % size
                jumped = sum(0 < (space - event.origin) % size < way for space in before.track)
                mover["jumped"] = max(mover["jumped"], jumped)
                wrong, going_home = before.track[event.origin] != event.seat, event.home
                mover["moves"] += before.travel is None
            case ev.MoveAllowed():
                mover["unchallenged"] += wrong and len(before.waiting_for) == 1 and not going_home
            case ev.MoveChallenged() if wrong:
                deeds[event.seat]["catches"] += is_own(event.seat, before.step)
            case ev.MoveChallenged():
                mover["cleared"] += 1
            case ev.DiscArrived():
                mover["gifts"] += event.owner != before.mover
                if nobody_home:
                    deeds[event.owner]["first_home_turn"], nobody_home = before.turn, False
        before = before.apply(event)
    return deeds


def _earned(
    game: Game | Log, review: Review, seat: int, deeds: Counter[str], say: Language
) -> Iterator[tuple[float, Award]]:
    """Every award that is true of a seat, each with its merit: the rarer, the higher."""
    player = review.players[seat]
    home = 0 if player.by_stand_in else game.view().centre[seat]
    lowest = min(chances[seat] for chances in review.chances)
    won_alone = game.winner == review.winner == seat and not (player.by_stand_in or review.forfeits)
    if won_alone and lowest < 0.4 / len(review.players):
        percent = max(round(100 * lowest), 1)
        reason = say("Won, with chances once down to {percent}%.", percent=percent)
        yield 10, Award(say("The great comeback"), reason)
    gains = [(slip.gain, slip) for each in review.players for slip in each.bluffs]
    gain, bluff = max(gains, key=lambda pair: pair[0], default=(0.0, None))
    if bluff is not None and bluff.seat == seat and gain >= _GOOD_BLUFF:
        reason = say(
            "Moved a rival's disc in turn {turn}, and gained {points} points by it.",
            turn=bluff.turn,
            points=round(100 * gain),
        )
        yield 9, Award(say("The best bluff"), reason)
    if (count := deeds["moves"]) >= 4 and not player.turns("wrong_disc"):
        reason = say("Made {count} moves from memory, and never took a wrong disc.", count=count)
        if player.lapses:
            yield 6.5, Award(say("A sure hand"), reason)
        else:
            yield 8, Award(say("An elephant's memory"), reason)
    false_calls = len(player.turns("false_accusation"))
    if count := deeds["catches"] + false_calls:
        reason = say.plural(
            'Dared to call "Stop!" once.', 'Dared to call "Stop!" {count} times.', count
        )
        yield 2.5, Award(say("The lookout"), reason)
    if (count := deeds["catches"]) >= max(false_calls, 1):
        reason = say.plural("Caught {count} wrong move.", "Caught {count} wrong moves.", count)
        yield 4 + count, Award(say("Sharp eyes"), reason)
    if count := deeds["gifts"]:
        reason = say.plural(
            "Brought {count} disc home for someone else.",
            "Brought {count} discs home for someone else.",
            count,
        )
        yield 6, Award(say("Heart of gold"), reason)
    if count := deeds["unchallenged"]:
        reason = say.plural(
            "Got away with moving someone else's disc.",
            "Got away with moving someone else's disc {count} times.",
            count,
        )
        yield 3.5 + count / 2, Award(say("Poker face"), reason)
    if count := deeds["cleared"]:
        reason = say.plural(
            "Proved {count} accusation wrong.", "Proved {count} accusations wrong.", count
        )
        yield 3 + count, Award(say("Nothing to hide"), reason)
    best, count = player.best_decisions, player.decisions
    if count >= 5 and best >= 0.8 * count:
        reason = say("Found the best move {best} times out of {count}.", best=best, count=count)
        yield 7.5 * best / count, Award(say("Fine navigator"), reason)
    if (
        review.winner not in (None, seat)
        and seat not in review.forfeits
        and 0 < home == game.board.rules.discs - 1
    ):
        yield 5.5, Award(say("So close"), say("Had only one disc left to bring home."))
    if home and (turn := deeds["first_home_turn"]):
        reason = say("Had a disc home before anyone, in turn {turn}.", turn=turn)
        yield 5, Award(say("First into port"), reason)
    if (count := deeds["jumped"]) >= 2:
        reason = say("Jumped {count} discs with one roll.", count=count)
        yield count, Award(say("Leapfrog"), reason)
    if (count := deeds["sixes"]) >= 3:
        yield 0.8 * count, Award(say("Golden touch"), say("Rolled {count} sixes.", count=count))
    if home:
        reason = say.plural("Had {count} disc safely home.", "Had {count} discs safely home.", home)
        yield 2, Award(say("Safe harbour"), reason)
    if count := deeds["pips"]:
        yield 1, Award(say("Long voyage"), say("Rolled a total of {count}.", count=count))
    yield 0, Award(say("Good company"), say("Took a seat at the table."))
