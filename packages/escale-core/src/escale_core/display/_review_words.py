"""A review, in words that a family understands."""

from collections.abc import Iterable, Iterator
from statistics import fmean

from escale_core._engine.actions import Move
from escale_core._study.review import PlayerReview, Review, TurningPoint
from escale_core._study.slips import Slip, SlipKind
from escale_core.display._language import Language, as_language, later

_LUCKY = 0.1  # Below this, in chance to win, the dice were fair.
_WORTH_TELLING = 0.005
_LOW_ROLLS, _HIGH_ROLLS = 3.2, 3.8
_FEW_DECISIONS = 3


def turning_point_sentence(
    review: Review, point: TurningPoint, language: Language | str | None = None
) -> str:
    """What happened at a turning point, and what it did to the chances.

    Where there are several causes, each has its points.
    """
    say, names = as_language(language), review.board.players
    parts = point.parts or (TurningPoint.Part(point.cause, point.actor, "player", point.die, 0),)
    what = ""
    for place, part in enumerate(parts):
        is_told = any(earlier.cause == "wrong_disc" for earlier in parts[:place])
        deed = _deed(part, names[part.actor], is_told, say)
        if len(parts) > 1 and (points := round(100 * part.change)):
            deed += f" ({points:+})"
        joint = later("{first}, then {next}")
        if part.cause == "missed_challenge":
            joint = later("{first}, and {next}")
        what = say(joint, first=what, next=deed) if what else deed
    return say(
        "Turn {turn}: {what}. {name}'s chances went from {before}% to {after}%.",
        turn=point.turn,
        what=what,
        name=names[point.seat],
        before=round(100 * point.before),
        after=round(100 * point.after),
    )


def _deed(part: TurningPoint.Part, name: str, is_told: bool, say: Language) -> str:
    """One cause. `is_told` is whether the sentence has already said that the disc is wrong."""
    if part.by != "player":
        stand_in = say("the stand-in for {name}", name=name)
        name = stand_in if part.by == "stand_in" else say("the clock, for {name},", name=name)
    words = {
        "roll": later("{name} rolled a {value}"),
        "choice": later("{name} had a better move"),
        "move": later("{name} chose one of several good moves"),
        "wrong_disc": later("{name} moved someone else's disc"),
        "missed_challenge": later("{name} let it pass"),
        "false_accusation": later('{name} called "Stop!" by mistake'),
        "catch": later("{name} caught a wrong move"),
        "forfeit": later("{name} forfeited"),
    }
    if is_told:
        words["wrong_disc"] = later("{name} went on with that disc")
    return say(words[part.cause], name=name, value=part.die)


def verdict(review: Review, seat: int, language: Language | str | None = None) -> str:
    """One player's memory, choices and luck, in a few short sentences that give the facts."""
    say, player = as_language(language), review.players[seat]
    words = [say("Forfeited the game.")] if seat in review.forfeits else []
    if player.by_stand_in:
        words.append(say("A stand-in also played here, and its play is not counted."))
    if player.by_clock:
        words.append(say("The answers that the clock gave are not counted."))
    words += _memory(player, say), *_cunning(player, say)
    return " ".join([*words, _skill(player, say), _luck(review, seat, say)])


def _cunning(player: PlayerReview, say: Language) -> Iterator[str]:
    count, turns = len(player.bluffs), ", ".join(str(slip.turn) for slip in player.bluffs)
    if count and player.owns_up:
        yield say.plural(
            '"I own up: I moved a rival\'s disc on purpose, in turn {at}!"',
            '"I own up: I moved {count} rivals\' discs on purpose, in turns {at}!"',
            count, at=turns,
        )  # fmt: skip
    elif count:
        yield say.plural("{count} bluff that paid.", "{count} bluffs that paid.", count)
    if count := len(player.wise_passes):
        yield say.plural(
            "{count} wrong move wisely let pass.", "{count} wrong moves wisely let pass.", count
        )


def _memory(player: PlayerReview, say: Language) -> str:
    if not (kinds := [slip.kind for slip in player.lapses]):
        return say("No slip of memory.")
    parts = [] if player.bluffs else [say("No wrong disc moved")]
    if count := kinds.count("wrong_disc"):
        parts = [say.plural("{count} wrong disc moved", "{count} wrong discs moved", count)]
    if count := kinds.count("missed_challenge"):
        parts.append(
            say.plural(
                "{count} wrong move by a rival let pass",
                "{count} wrong moves by rivals let pass",
                count,
            )
        )
    if count := kinds.count("false_accusation"):
        parts.append(say.plural("{count} false accusation", "{count} false accusations", count))
    return ", ".join(parts) + "."


def _skill(player: PlayerReview, say: Language) -> str:
    """Counts the best moves, not the points lost: whoever is far behind has little to lose."""
    best, count = player.best_decisions, player.decisions
    if best == count < _FEW_DECISIONS:
        return say("Hardly any choice to make.")
    if count == 1:
        return say("A better move was there in the only choice.")
    if not best:
        return say("A better move was there in each of {count} choices.", count=count)
    if best == count:
        return say("The best move in all {count} choices.", count=count)
    return say("The best move in {best} of {count} choices.", best=best, count=count)


def _luck(review: Review, seat: int, say: Language) -> str:
    """The player's mean roll, whose rolls made their luck, and the roll that mattered most."""
    own = [roll for roll in review.rolls if roll.seat == seat]
    if not own:
        return say("No roll yet.")
    average = round(fmean(roll.value for roll in own), 1)
    mean, luck = _decimal(f"{average:.1f}", say), review.players[seat].luck
    if abs(luck) < _LUCKY:
        return say(
            "Rolls averaged {mean}. All told, the dice neither helped nor hurt much.", mean=mean
        )
    lucky, rivals = luck > 0, [roll for roll in review.rolls if roll.seat != seat]
    # The dice are only called lucky or unlucky if a table of the rolls would show it.
    theirs = fmean(roll.value for roll in rivals) if rivals else average
    plain = average >= max(_HIGH_ROLLS, theirs) if lucky else average <= min(_LOW_ROLLS, theirs)
    own_share = sum(roll.luck[seat] for roll in own) / luck
    from_own = own_share >= (0.25 if plain else 0.5)
    key = max(own if from_own else rivals, key=lambda roll: roll.luck[seat] / luck)
    if not from_own and lucky:
        why = later("Rolls averaged {mean}; the luck came mostly from rivals' rolls.")
        which = later("{name}'s {value} in turn {turn} helped most.")
    elif not from_own:
        why = later("Rolls averaged {mean}; the bad luck came mostly from rivals' rolls.")
        which = later("{name}'s {value} in turn {turn} hurt most.")
    elif lucky:
        why = later("Rolls averaged {mean}, and the luck was in their timing.")
        why = later("Lucky dice: rolls averaged {mean}.") if plain else why
        which = later("Of these, the {value} in turn {turn} helped most.")
    else:
        why = later("Rolls averaged {mean}, but some came at a bad time.")
        why = later("Unlucky dice: rolls averaged only {mean}.") if plain else why
        which = later("Of these, the {value} in turn {turn} hurt most.")
    name = review.board.players[key.seat]
    return f"{say(why, mean=mean)} {say(which, name=name, value=key.value, turn=key.turn)}"


def caveats(review: Review, language: Language | str | None = None) -> list[str]:
    """What a reader must know before trusting the figures."""
    say = as_language(language)
    notes = [
        say("A wrong disc counts as a bluff if it helped its mover, whatever they meant."),
        say(
            "The chances are estimates. They assume that from each position on, everyone "
            "remembers every disc, plays well, and challenges when it helps them."
        ),
    ]
    if any(player.by_stand_in or player.by_clock for player in review.players):
        notes.append(say("Memory and skill leave out what a stand-in or the clock did."))
    if review.rough:
        notes.append(say("This table has unusual options, so the estimates are rougher."))
    if review.winner is None:
        notes.append(say("The game is unfinished: it is reviewed as far as it goes."))
    return notes


def review_table(review: Review, language: Language | str | None = None) -> list[list[str]]:
    """The review's figures as text: a row of names, then a labelled row for each measure."""
    say, players = as_language(language), review.players
    kinds: dict[SlipKind, str] = {
        "wrong_disc": say("Wrong discs"),
        "missed_challenge": say("Missed challenges"),
        "false_accusation": say("False accusations"),
    }
    cunning = {
        say("Bluffs"): [player.bluffs for player in players],
        say("Wise passes"): [player.wise_passes for player in players],
    }

    def count(slips: Iterable[Slip], kind: SlipKind | None = None) -> str:
        turns = [slip.turn for slip in slips if kind in (None, slip.kind)]
        listed = ", ".join(map(str, turns))
        both = say.plural("{count} (turn {at})", "{count} (turns {at})", len(turns), at=listed)
        return both if turns else "0"

    return [
        ["", *review.board.players],
        *([label, *(count(p.lapses, kind) for p in players)] for kind, label in kinds.items()),
        *([label, *map(count, slips)] for label, slips in cunning.items() if any(slips)),
        [say("Memory (points)"), *(_points(-player.memory_loss, say) for player in players)],
        [say("Skill (points)"), *(_points(-player.skill_loss, say) for player in players)],
        [say("Luck (points)"), *(_points(player.luck, say) for player in players)],
    ]


def better_moves(review: Review, seat: int, language: Language | str | None = None) -> list[str]:
    """A player's costliest choices, three at most, each with the better move."""
    say = as_language(language)
    costly = [choice for choice in review.players[seat].choices if choice.loss >= _WORTH_TELLING]
    costly = sorted(costly, key=lambda choice: -choice.loss)[:3]

    def words(move: Move) -> str:
        if move.home:
            return say("taking the disc on {origin} home", origin=move.origin)
        return say("moving the disc on {origin}", origin=move.origin)

    return [
        say(
            "Turn {turn}: {better} was better than {played} ({points} points).",
            turn=choice.turn,
            better=words(choice.better),
            played=words(choice.played),
            points=_points(-choice.loss, say),
        )
        for choice in sorted(costly, key=lambda choice: choice.turn)
    ]


def _points(chance: float, say: Language) -> str:
    return _decimal(f"{100 * chance:+.1f}" if round(100 * chance, 1) else "0", say)


def _decimal(figure: str, say: Language) -> str:
    return figure.replace(".", ",") if say.code == "fr" else figure
