"""Drives a table from the keyboard."""

import escale_core as core
from escale_cli.terminal.console import NO, YES
from escale_cli.terminal.screen import Screen
from escale_core import Phase
from escale_core.display import rules_text

_SOMEONE = -1
_RECAPPED = (
    core.DiscEntered,
    core.DiscMoved,
    core.MoveChallenged,
    core.DiscReturned,
    core.DiscArrived,
)


class Session:
    """Asks the people for their actions, and steps the bots."""

    def __init__(self, table: core.Table, screen: Screen) -> None:
        self._table = table
        self._game = table.game
        # Short enough to leave the screen's rows to the ring.
        self._names = [n if len(n) <= 16 else n[:15] + "…" for n in table.game.board.players]
        self._screen = screen
        self._say = screen.say

    def play(self, max_turns: int) -> None:
        table, game = self._table, self._game
        while game.winner is None:
            people = table.people_awaited
            if not table.people and game.turn > max_turns:
                table.play(max_turns)  # It raises the error that names the cap.
            if game.phase is Phase.ROLL and game.seed is None:
                table.act(game.mover, core.Roll(), die=self._real_die())
            elif not people:
                table.step()
            elif game.phase is Phase.CHALLENGE:
                self._window(people)
            elif game.phase is Phase.ROLL:
                prompt = self._say("{name}, press Enter to roll.", name=self._names[game.mover])
                _, aim = rules_text(self._say)[0]
                newcomers = [aim] if game.turn <= len(self._names) else []
                self._screen.ask(prompt, {"": None, "r": None}, notes=newcomers)
                table.act(game.mover, core.Roll())
            elif game.phase is Phase.PEEK:
                self._peek(game.view(game.mover))
            else:
                table.act(game.mover, self._move(game.view(game.mover)))

    def offer_recap(self) -> None:
        """Show the public moves again, for people who have forgotten their discs."""
        say, screen = self._say, self._screen
        question = say("Watch the moves so far, to recall your discs? (y/N)")
        if not screen.ask(question, self._yes_or_no(default=False)):
            return
        screen.catching_up = screen.live
        watching = screen.live
        for event in self._game.events_for(None):
            screen.follow(event)
            if watching and isinstance(event, _RECAPPED):
                prompt = say("Recap. Enter: next, x: skip.")
                watching = screen.ask(prompt, {"": True, "x": False}, as_it_happened=True)
        screen.catching_up = False

    def _yes_or_no(self, default: bool) -> dict[str, bool]:
        return {"": default} | dict.fromkeys(YES, True) | dict.fromkeys(NO, False)

    def _real_die(self) -> int:
        name = self._names[self._game.mover]
        prompt = self._say("Roll the die for {name}. What does it show? (1-6)", name=name)
        return self._screen.ask(prompt, {str(value): value for value in range(1, 7)})

    def _window(self, people: tuple[int, ...]) -> None:
        say, ask, mover = self._say, self._screen.ask, self._names[self._game.mover]
        prompt = say("Was that disc {name}'s?", name=mover)
        answers: dict[str, int | None] = dict.fromkeys(("", "a", *YES))
        if len(people) == 1:
            note = say('Enter: yes, allow it.  n: no, "Stop! That\'s not yours!"')
            challenger = ask(prompt, answers | dict.fromkeys(("s", *NO), people[0]), notes=[note])
        else:
            callers = {str(seat + 1): seat for seat in people}
            answers |= callers
            keys = ", ".join(f"{seat + 1} = {self._names[seat]}" for seat in people)
            note = say('Enter: all allow it.  To call "Stop!": {keys}', keys=keys)
            challenger = ask(prompt, answers | dict.fromkeys(("s", *NO), _SOMEONE), notes=[note])
            if challenger == _SOMEONE:
                challenger = ask(say("Who says so?"), {"": None} | callers, notes=[note])
        if challenger is not None:
            self._table.act(challenger, core.Challenge())
            return
        for seat in people:
            self._table.act(seat, core.Allow())

    def _peek(self, view: core.View) -> None:
        say, ask, name = self._say, self._screen.ask, self._names[view.mover]
        answers: dict[str, core.Action] = {
            str(action.space): action for action in view.actions if isinstance(action, core.Peek)
        }
        note = say("A six! You may look under one disc: {spaces}", spaces=" ".join(answers))
        prompt = say("{name}, which one? (Enter: none)", name=name)
        action = ask(prompt, answers | {"": core.SkipPeek()}, notes=[note], draw=True)
        self._table.act(view.mover, action)

    def _look(self, seen: core.View) -> None:
        """Apart from the choice of disc, so that a game left in mid-peek still shows it."""
        assert seen.peeked is not None
        say, ask, name = self._say, self._screen.ask, self._names[seen.mover]
        if len(self._table.people) > 1:
            ask(say("Everyone else, look away! {name}, press Enter to see.", name=name), {"": None})
        owner = seen.track[seen.peeked]
        assert owner is not None
        note = say(
            "The disc on {space} is {colour}: it is {owner}'s.",
            space=seen.peeked, colour=say.colour(owner), owner=self._names[owner],
        )  # fmt: skip
        ask(say("Press Enter to put it back."), {"": None}, notes=[note], view=seen)

    def _move(self, view: core.View) -> core.Action:
        if view.peeked is not None:
            self._look(view)
        if len(view.actions) == 1:
            return view.actions[0]
        say, ask, name = self._say, self._screen.ask, self._names[view.mover]
        moves = [action for action in view.actions if isinstance(action, core.Move)]
        landings = {move.origin: view.route(move)[-1] for move in moves if not move.home}
        homing = {move.origin for move in moves if move.home}
        origin = moves[0].origin
        if len(landings) > 1:
            home = say("home")
            choices = "  ".join(
                f"{start}→{home}/{to}" if start in homing else f"{start}→{to}"
                for start, to in landings.items()
            )
            prompt = say(
                "{name}, move which disc by {value}? (its number)", name=name, value=view.die
            )
            answers = {str(start): start for start in landings}
            origin = ask(prompt, answers, notes=[choices], numbered=landings.values(), draw=True)
        if origin not in homing:
            return core.Move(origin)
        note = say(
            "The disc on {space} can go home, or go on to {to}.", space=origin, to=landings[origin]
        )
        prompt = say("{name}, take it home? (Y/n)", name=name)
        return core.Move(origin, home=ask(prompt, self._yes_or_no(default=True), notes=[note]))
