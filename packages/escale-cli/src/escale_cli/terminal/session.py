"""A game at the terminal: shows what a connection hears, and asks what it asks."""

import contextlib
import math
import time
from collections.abc import Sequence

import escale_core as core
from escale_cli.terminal.dialogue import POLL_SECONDS, Dialogue, QuestionGoneError
from escale_cli.terminal.prompts import Prompts, yes_or_no
from escale_cli.terminal.screen import Screen, shows_starting_discs
from escale_cli.terminal.table_talk import TableTalk
from escale_core.display import Moment
from escale_core.play import clips
from escale_core.rooms import Connection, Status, question

# In seconds, at a pace of 1. An event stays for as long as other screens take to act it out.
_LEAST_SECONDS, _STARTING_DISCS_SECONDS = 0.9, 3.0
_RECAPPED = (
    core.DiscEntered,
    core.DiscMoved,
    core.MoveChallenged,
    core.DiscReturned,
    core.DiscArrived,
)


class Session:
    """Plays through any `Connection`, whose updates may come late and at any time.

    `talk` is for a table on the network.
    """

    def __init__(
        self, connection: Connection, screen: Screen, pace: float, talk: TableTalk | None = None
    ) -> None:
        self._talk = talk
        self._connection = connection
        self._screen = screen
        self._pace = pace
        self._dialogue = Dialogue(connection, screen, talk)
        self._prompts = Prompts(connection, screen, self._dialogue)

    def play(self, *, resumed: bool = False, max_turns: float = math.inf) -> None:
        """Play until the game is won. The connection's error, if it has one, is raised.

        Args:
            resumed: Pass over the events so far, and offer a recap of them.
            max_turns: Raise `TurnLimitError` after this many turns, if nobody plays from here.
        """
        self._join(resumed)
        while True:
            with contextlib.suppress(QuestionGoneError):
                while self._screen.unshown:
                    self._show(self._screen.tell(self._screen.unshown.popleft()))
                self._raise_any_error()
                position = self._screen.moment.after
                if position.winner is not None:
                    return
                if position.turn > max_turns and not self._status.seats:
                    words = self._screen.say(
                        "nobody has won after {max_turns} turns", max_turns=f"{max_turns:,}"
                    )
                    raise core.TurnLimitError(words)
                if self._talk is not None and self._talk.recap_is_due():
                    self._recap_for_everyone()
                self._ask_or_wait()
            self._dialogue.poll()

    @property
    def _status(self) -> Status:
        assert self._connection.status is not None
        return self._connection.status

    def _raise_any_error(self) -> None:
        if self._connection.error is not None:
            raise self._connection.error

    def _join(self, resumed: bool) -> None:
        """Wait for the game so far, and bring the screen up to date."""
        screen = self._screen
        self._connection.attach(screen)
        self._dialogue.poll()
        while not screen.unshown:
            self._raise_any_error()
            time.sleep(POLL_SECONDS)
            self._dialogue.poll()
        events = list(screen.unshown)
        screen.unshown.clear()
        from_position = shows_starting_discs(screen.tell(events[0], quietly=resumed))
        begun = any(isinstance(event, core.DieRolled) for event in events)
        if from_position and not (resumed and begun):
            self._show_starting_discs()
        for event in events[1:]:
            screen.tell(event, quietly=resumed)
        to_recall = begun if from_position else screen.moment.after.turn > 1
        if resumed and to_recall and self._status.seats:
            self._offer_recap(events)

    def _show_starting_discs(self) -> None:
        page = self._screen.page(face_up=True)
        if self._status.seats:
            prompt = self._screen.say("Remember the discs. Press Enter to turn them over.")
            with contextlib.suppress(QuestionGoneError):
                self._dialogue.ask(prompt, {"": None}, page=page)
        elif self._screen.full:
            self._dialogue.pause(self._pace * _STARTING_DISCS_SECONDS, page)
        else:
            self._screen.print(page)

    def _offer_recap(self, events: list[core.Event]) -> None:
        """Show the public moves again, for people who have forgotten their discs."""
        offer = self._screen.say("Watch the moves so far, to recall your discs? (y/N)")
        with contextlib.suppress(QuestionGoneError):  # The connection has failed: `play` says so.
            if self._dialogue.ask(offer, yes_or_no(False)):
                self._recap(events)

    def _recap_for_everyone(self) -> None:
        log = self._connection.log
        assert log is not None
        self._recap(log.events_for(None)[: self._screen.moment.after.step])

    def _recap(self, events: Sequence[core.Event]) -> None:
        screen = self._screen
        watching, prompt = bool(screen.full), screen.say("Recap. Enter: next, x: skip.")
        for event in events:
            moment = screen.tell(event)
            if watching and (shows_starting_discs(moment) or isinstance(event, _RECAPPED)):
                page = screen.page(face_up=True)
                try:
                    watching = self._dialogue.ask(prompt, {"": True, "x": False}, page=page)
                except QuestionGoneError:  # The screen must still reach the present.
                    watching = False

    def _show(self, moment: Moment) -> None:
        """Leave an event on the full screen for its time, unless a question is about to show it."""
        screen, after = self._screen, moment.after
        if not (screen.full and moment.notable):
            return
        asked = [question(after.view(seat)) for seat in self._status.seats]
        overtaken = any(not isinstance(event, core.MoveAllowed) for event in screen.unshown)
        if any(q and not q.forced for q in asked) and not overtaken:
            self._dialogue.pause(0)
        else:
            seconds = clips.length(clips.choreograph(moment, None, screen.say)) / clips.haste(
                moment
            )
            self._dialogue.pause(
                self._pace * max(seconds, _LEAST_SECONDS), screen.page(face_up=True)
            )

    def _ask_or_wait(self) -> None:
        connection, screen = self._connection, self._screen
        connection.shown()
        self._dialogue.poll()
        if screen.unshown or connection.error is not None:
            return
        if questions := connection.questions:
            self._prompts.answer(questions)
        else:
            self._dialogue.pause(POLL_SECONDS, screen.page() if screen.full else None)
