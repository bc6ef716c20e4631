"""The words and keys for each question that a connection asks."""

from collections.abc import Sequence

import escale_core as core
from escale_cli.terminal.console import NO, YES
from escale_cli.terminal.dialogue import Dialogue
from escale_cli.terminal.screen import Screen
from escale_core import Phase
from escale_core.display import rules_text
from escale_core.rooms import Connection, Question

_SOMEONE = -1  # "Stop!" was called, but not yet by whom.


def yes_or_no(default: bool) -> dict[str, bool]:
    """The answers to a closed question. Enter alone gives `default`."""
    return {"": default} | dict.fromkeys(YES, True) | dict.fromkeys(NO, False)


class Prompts:
    """Puts questions to the people, and sends their answers."""

    def __init__(self, connection: Connection, screen: Screen, dialogue: Dialogue) -> None:
        self._connection = connection
        self._screen = screen
        self._dialogue = dialogue
        self._say = screen.say
        self._ask = dialogue.ask
        self._name = screen.name

    def answer(self, questions: Sequence[Question]) -> None:
        """Ask, and send the answer. Only a challenge window has several questions at once."""
        asked, die = questions[0], None
        action: core.Action
        if asked.phase is Phase.CHALLENGE:
            self._challenge(asked.view.mover, [question.seat for question in questions])
            return
        if asked.phase is Phase.ROLL:
            action, die = core.Roll(), self._roll(asked.view)
        else:
            action = self._peek(asked) if asked.phase is Phase.PEEK else self._move(asked)
        self._connection.send(asked.seat, action, at=asked.view.step, die=die)

    def _roll(self, view: core.View) -> int | None:
        """Wait for the roll. Returns what a real die shows, or `None` if the room rolls."""
        say, name, status = self._say, self._name(view.mover), self._connection.status
        if status is not None and status.real_dice:
            prompt = say("Roll the die for {name}. What does it show? (1-6)", name=name)
            return self._ask(prompt, {str(value): value for value in range(1, 7)})
        _, aim = rules_text(say)[0]
        notes = [aim] if view.turn <= len(view.board.players) else []
        prompt = say("{name}, press Enter to roll.", name=name)
        return self._ask(prompt, {"": None, "r": None}, notes=notes)

    def _challenge(self, mover: int, people: list[int]) -> None:
        say, may_allow = self._say, self._connection.may_allow
        answers: dict[str, int | None] = dict.fromkeys(("", "a", *YES))
        if len(people) == 1:
            answers |= dict.fromkeys(("s", *NO), people[0])
            note = say('Enter: yes, allow it.  n: no, "Stop! That\'s not yours!"')
        else:
            answers |= dict.fromkeys(("s", *NO), _SOMEONE) | {str(s + 1): s for s in people}
            keys = self._dialogue.numbers(people)
            note = say('Enter: all allow it.  To call "Stop!": {keys}', keys=keys)
        hint = note if may_allow else say('To call "Stop!", type s and Enter.')
        prompt = say("Was that disc {name}'s?", name=self._name(mover))
        challenger = self._ask(prompt, answers, notes=[hint])
        if challenger == _SOMEONE:
            challenger = self._dialogue.who_calls(people, note)
        if challenger is None:
            self._connection.allow()
        else:
            self._connection.stop(challenger)

    def _peek(self, asked: Question) -> core.Action:
        say = self._say
        answers = {str(space): options[0].action for space, options in asked.discs.items()}
        note = say("A six! You may look under one disc: {spaces}", spaces=" ".join(answers))
        prompt = say("{name}, which one? (Enter: none)", name=self._name(asked.seat))
        answers[""] = core.SkipPeek()
        return self._ask(prompt, answers, notes=[note], page=self._screen.page())

    def _show_peek(self, view: core.View, space: int) -> None:
        """Show the peeked colour. Also called on resuming, so that a peek is never lost."""
        say, status, owner = self._say, self._connection.status, view.track[space]
        assert owner is not None
        if status is not None and len(status.seats) > 1:
            name = self._name(view.mover)
            prompt = say("Everyone else, look away! {name}, press Enter to see.", name=name)
            self._ask(prompt, {"": None})
        note = say(
            "The disc on {space} is {colour}: it is {owner}'s.",
            space=space, colour=say.colour(owner), owner=self._name(owner),
        )  # fmt: skip
        page = self._screen.page(view) if self._screen.full else None
        self._ask(say("Press Enter to put it back."), {"": None}, notes=[note], page=page)

    def _move(self, asked: Question) -> core.Action:
        if asked.view.peeked is not None:
            self._show_peek(asked.view, asked.view.peeked)
        if asked.forced:
            return asked.options[0].action
        space = self._choose_disc(asked)
        *home, onward = asked.discs[space]
        if not home:
            return onward.action
        note = self._say(
            "The disc on {space} can go home, or go on to {to}.", space=space, to=onward.route[-1]
        )
        prompt = self._say("{name}, take it home? (Y/n)", name=self._name(asked.seat))
        return (home[0] if self._ask(prompt, yes_or_no(True), notes=[note]) else onward).action

    def _choose_disc(self, asked: Question) -> int:
        say, discs = self._say, asked.discs
        if len(discs) == 1:
            return next(iter(discs))
        landings = {space: options[-1].route[-1] for space, options in discs.items()}
        home = say("home")
        choices = "  ".join(
            f"{space}→{home}/{to}" if len(discs[space]) > 1 else f"{space}→{to}"
            for space, to in landings.items()
        )
        prompt = say(
            "{name}, move which disc by {value}? (its number)",
            name=self._name(asked.seat), value=asked.view.die,
        )  # fmt: skip
        page = self._screen.page(numbered=landings.values())
        return self._ask(prompt, {str(s): s for s in discs}, notes=[choices], page=page)
