"""A review, in words that a family understands."""

from escale_core._engine.actions import Move
from escale_core._study.analysis import Review, TurningPoint
from escale_core._study.slips import SlipKind
from escale_core.display._language import Language, as_language

# Below these, in chance to win, the dice were fair and the choices good.
_LUCKY, _CARELESS = 0.15, 0.05
_WORTH_TELLING = 0.005


def turning_point_sentence(
    review: Review, point: TurningPoint, language: Language | str | None = None
) -> str:
    """What happened at a turning point, and what it did to the chances."""
    say, names = as_language(language), review.board.players
    name = names[point.actor]
    what = {
        "roll": say("{name} rolled a {value}", name=name, value=point.die),
        "choice": say("{name} had a better move", name=name),
        "wrong_disc": say("{name} moved someone else's disc", name=name),
        "missed_challenge": say(
            "{mover} moved someone else's disc, and {name} let it pass",
            mover=names[point.mover],
            name=name,
        ),
        "false_accusation": say('{name} called "Stop!" by mistake', name=name),
    }[point.cause]
    return say(
        "Turn {turn}: {what}. {name}'s chances went from {before}% to {after}%.",
        turn=point.turn,
        what=what,
        name=names[point.seat],
        before=round(100 * point.before),
        after=round(100 * point.after),
    )


def verdict(review: Review, seat: int, language: Language | str | None = None) -> str:
    """One player's memory, choices and luck, in three short sentences."""
    say, player = as_language(language), review.players[seat]
    if player.slips:
        memory = say.plural(
            "{count} slip of memory.", "{count} slips of memory.", len(player.slips)
        )
    else:
        memory = say("No slip of memory.")
    skill = say("Good choices.") if player.skill_loss < _CARELESS else say("Missed better moves.")
    if abs(player.luck) < _LUCKY:
        luck = say("Ordinary dice.")
    else:
        luck = say("Lucky dice.") if player.luck > 0 else say("Unlucky dice.")
    return f"{memory} {skill} {luck}"


def caveats(review: Review, language: Language | str | None = None) -> list[str]:
    """What a reader must know before trusting the figures."""
    say = as_language(language)
    notes = [
        say("A record cannot tell a bluff from a mistake: both count as slips of memory."),
        say(
            "The chances are estimates. They assume that from each position on, everyone "
            "remembers every disc, plays well, and challenges when it helps them."
        ),
    ]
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

    def count(turns: tuple[int, ...]) -> str:
        listed = ", ".join(map(str, turns))
        both = say.plural("{count} (turn {at})", "{count} (turns {at})", len(turns), at=listed)
        return both if turns else "0"

    return [
        ["", *review.board.players],
        *([label, *(count(p.turns(kind)) for p in players)] for kind, label in kinds.items()),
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
    figure = f"{100 * chance:+.1f}" if round(100 * chance, 1) else "0"
    return figure.replace(".", ",") if say.code == "fr" else figure
