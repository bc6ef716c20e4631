"""A game at this screen: shows what a connection hears, and puts its questions to the people."""

import math
from collections.abc import Sequence

import attrs

import escale_core as core
from escale_core.display import Language, Moment, Scene
from escale_core.display._narrator import in_words
from escale_core.play import Words, head_starts, prompts
from escale_core.play.company import Company
from escale_core.play.feed import Feed
from escale_core.play.prompts import Button, Play, Prompt
from escale_core.play.settings import SPEEDS, Settings
from escale_core.play.solo.tutorial import YOU, Coach
from escale_core.play.stage import Stage
from escale_core.rooms import Connection, Question

# A new question ignores answers for this long, so that a double click cannot answer two.
DOUBLE_CLICK_SECONDS = 0.3
_LONG_THOUGHT_SECONDS = 0.5
# A peek cannot end until it has been in sight for this long, at the normal speed.
_HELD_PEEK_SECONDS, _OPEN_PEEK_SECONDS = 0.3, 1.0


class Match:
    """The window calls `tick`, draws `scene` and `prompt`, and passes on what people do.

    The room decides who is asked and when. A match only follows it, so the other seats may be
    played from anywhere.

    Attributes:
        company: The players, and how they take what happens.
        paused: Whether time stands still. Set it only if the room is this screen's alone.
        overlooked: Whether players from other seats can see this screen, as on a shared board.
        holding: Whether the button that shows a peek is held down.
        introduction: Words on what sort of game this is. They stay until the next event.
        pointed: The disc under the pointer or the keyboard's cursor.
    """

    def __init__(
        self, connection: Connection, say: Language, settings: Settings, coach: Coach | None = None
    ) -> None:
        self.connection = connection
        self.stage = Stage(say, settings)
        self.company = Company(say)
        self.coach = coach
        self.paused = False
        self.overlooked = False
        self.holding = False
        self.pointed: int | None = None
        self.introduction: Words | None = None
        self._say = say
        self._feed = Feed(self.stage)
        self._asking: Prompt | None = None
        self._question: Question | None = None  # The room's question to the mover.
        self._worded: Prompt | None = None  # That question, unless its answer is forced.
        self._chosen: int | None = None  # A disc that is chosen, but may go home or on.
        self._peek_seen_at = 0
        self._peek_seconds = 0.0  # How long the peek has been in sight.
        self._sounds: list[str] = []
        self._last_sent: tuple[Sequence[Play], int] = (), 0
        self._ignored_errors: list[BaseException] = []
        self._ignore_until = 0.0
        self._last_click = "", -math.inf
        self._countdown: tuple[float | None, float] = None, 0.0  # Its deadline and its length.
        self._idle_seconds = 0.0
        self._outcome: Moment | None = None
        connection.attach(self._feed.inbox)

    @property
    def error(self) -> BaseException | None:
        """What has gone wrong. Nothing is asked until `retry` or `ignore_error`."""
        return self.connection.error

    @property
    def over(self) -> bool:
        """Whether the game is won, and its last move has been shown."""
        log = self.connection.log
        won = log is not None and log.winner is not None
        return won and self._feed.up_to_date and self.error is None

    @property
    def countdown(self) -> tuple[float, float] | None:
        """The seconds left to call "Stop!", and the seconds in all, if that time is running."""
        left = self.connection.seconds_left
        if left is None or not (self._feed.up_to_date and self._stoppers()):
            return None
        return left, max(left, self._countdown[1])

    @property
    def prompt(self) -> Prompt:
        """What to say now, and everything that can be pressed or picked."""
        prompt, say = self._asking or Prompt(self._commentary()), self._say
        stops = prompts.stop_buttons(self._stoppers(), say)
        note = self._stop_heard() or (self.introduction(say) if self.introduction else "")
        prompt = attrs.evolve(prompt, buttons=stops + prompt.buttons, note=note)
        if self.coach is not None:
            return self.coach.narrow(prompt, asking=self._asking is not None)
        return prompt

    @property
    def scene(self) -> Scene | None:
        """The frame to draw, or `None` until the game has started."""
        question = self._question
        scene = self.stage.scene(question.seat if question and self._peek_in_sight else None)
        if scene is None or self._asking is None or self.stage.busy:
            return scene
        if self.pointed is not None and self.pointed in self._asking.picks:
            return attrs.evolve(scene, marks=self._asking.picks[self.pointed].marks)
        return attrs.evolve(scene, marks=scene.marks + self.prompt.marks)

    @property
    def sentence(self) -> str:
        """For a screen reader: the last thing that the table has shown, in words."""
        moment = self._outcome
        return "" if moment is None else in_words(moment.event, moment.before, self._say)

    def take_sounds(self) -> list[str]:
        """The sounds that have fallen due since the last call."""
        sounds, self._sounds = self._sounds, []
        return sounds

    def tick(self, seconds: float) -> None:
        """Let time pass: take in what is new, move the discs, and bring the prompt up to date."""
        connection = self.connection
        connection.poll(0 if self.paused else seconds)
        if connection.error in self._ignored_errors:
            connection.error = None
        if connection.log is not None and connection.status is not None:
            names, seats = connection.log.board.players, connection.status.context.seats
            self.company.seat(names, seats, self.stage.settings)
            self.company.head_start = self.company.head_start or head_starts.of(connection.log)
            aided = [seat for seat in self.people if self.company.members[seat].aided]
            self.stage.aided = aided if self.coach is None else self.coach.tinted
        for event in self._feed.read(people=bool(self.people)):
            self.introduction = None
            if self.coach is not None:
                self.coach.follow(event)
        if not self.paused:
            self.stage.advance(seconds)
            self._sound(*self.stage.sounds)
            self.company.advance(seconds, self.stage.outcomes)
            self._outcome = next((m for m in self.stage.outcomes if m.notable), self._outcome)
            if self._peek_in_sight:
                self._peek_seconds += seconds * SPEEDS[self.stage.settings.speed]
            if self._feed.up_to_date and self.error is None:
                connection.shown()
            idle = self._feed.up_to_date and self._asking is None
            self._idle_seconds = self._idle_seconds + seconds if idle else 0.0
            self._answer_unasked()
        self._update_prompt()
        if self.paused:  # The click that ends the pause may be a double one.
            self._ignore_until = connection.now + 2 * DOUBLE_CLICK_SECONDS
        if (status := connection.status) and status.deadline != self._countdown[0]:
            self._countdown = status.deadline, status.countdown or connection.seconds_left or 0.0

    def speak(self, say: Language) -> None:
        """Go on in this language, from the same question."""
        if say.code == self._say.code:
            return
        self._say = self.stage.say = say
        self.company.speak(say)
        if self.coach is not None:
            self.coach.speak(say)
        self._put_into_words()
        self._update_prompt()

    def recap(self) -> None:
        """Show the game so far again."""
        self._feed.recap()

    def retry(self) -> None:
        """Clear the error, and send the last answer again if the game has not moved since."""
        self.connection.error = None
        if self.connection.log is not None and self.connection.log.step == self._last_sent[1]:
            self._send(*self._last_sent[0])

    def ignore_error(self) -> None:
        """Clear the error, and do not report it again."""
        if self.error is not None:
            self._ignored_errors.append(self.error)
        self.connection.error = None

    def press(self, name: str) -> None:
        """Press a button, if it is on offer."""
        button = next((button for button in self.prompt.buttons if button.name == name), None)
        if button is not None and self.accepts_input(urgent=button.look == "stop"):
            self._do(button)
            self._update_prompt()

    def click(self, name: str) -> None:
        """As `press`, but half of a double click cannot hit a "Stop!" that has just appeared."""
        (last, when), now = self._last_click, self.connection.now
        if name == last or now - when >= DOUBLE_CLICK_SECONDS:
            self._last_click = name, now
            self.press(name)

    def release(self) -> None:
        """Let go of the button that shows a peek."""
        self.holding = False

    def point(self, space: int | None) -> None:
        """Point at a disc, to see where it would land."""
        self.pointed = space if space in self.prompt.picks else None

    def point_next(self, direction: int) -> None:
        """Move the keyboard's cursor. It goes by spaces, so it cannot follow a disc."""
        if not (spaces := list(self.prompt.picks)):
            return
        at = spaces.index(self.pointed) + direction if self.pointed in spaces else min(direction, 0)
        self.pointed = spaces[at % len(spaces)]

    def pick(self, space: int | None) -> None:
        """Choose a disc, if it is on offer."""
        picks = self.prompt.picks
        if space is None or not self.accepts_input():
            return
        if space not in picks or (self.coach is not None and not self.coach.accepts(space)):
            log = self.connection.log
            if self.coach is not None and log is not None and space in log.view().occupied:
                self.coach.correct(self.prompt)
        else:
            if len(picks[space].buttons) > 1:
                self._chosen = space
            else:
                self._send(*picks[space].buttons[0].plays)
            self._update_prompt()

    def accepts_input(self, *, urgent: bool = False) -> bool:
        """Whether an answer would count now. An `urgent` one need not wait out a double click."""
        if self.paused or self.error is not None:
            return False
        if self._open_peek and self._peek_seconds < _OPEN_PEEK_SECONDS:
            return False
        return urgent or (self._asking is not None and self.connection.now >= self._ignore_until)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats of the people at this screen."""
        if self.coach is not None:
            return (YOU,)
        return () if self.connection.status is None else self.connection.status.seats

    @property
    def _open_peek(self) -> bool:
        """Whether a peek lies face up, since nobody else is at this screen."""
        question, alone = self._question, len(self.people) == 1 and not self.overlooked
        return question is not None and alone and not self._has_looked(question)

    @property
    def _peek_in_sight(self) -> bool:
        return self.holding or self._open_peek

    def _sound(self, *names: str) -> None:
        self._sounds += (name for name in names if name not in self._sounds)

    def _do(self, button: Button) -> None:
        if button.look == "pass":
            self.connection.allow(button.plays[0][0])
        elif button.plays:
            self._send(*button.plays)
        elif button.name == "hold":
            self.holding = True
        elif button.name == "seen" and self._question is not None:
            self._peek_seen_at = self._question.view.step
            self._sound("look_again")
        elif button.name == "back":
            self._chosen = None
        else:
            self._feed.answer(button.name)

    def _send(self, *plays: Play) -> None:
        assert self.connection.log is not None
        step, die = self.connection.log.step, None if self.coach is None else self.coach.die
        self._last_sent = plays, step
        for seat, action in plays:
            self.connection.send(seat, action, at=step, die=die)

    def _questions(self) -> tuple[Question, ...]:
        return self.connection.questions if self._feed.up_to_date and self.error is None else ()

    def _answer_unasked(self) -> None:
        """Play the forced move that follows a peek, and the moves of the tutorial's rival."""
        for question in self._questions():
            if question.forced and question.view.step == self._peek_seen_at:
                self._send((question.seat, question.options[0].action))
            elif self.coach is not None and self._has_looked(question):
                seconds = self._idle_seconds * SPEEDS[self.stage.settings.speed]
                if play := self.coach.teach(seconds):
                    self._send(play)

    def _has_looked(self, question: Question) -> bool:
        """Whether the mover has finished with this turn's peek, if there was one."""
        return question.view.peeked is None or question.view.step == self._peek_seen_at

    def _update_prompt(self) -> None:
        """Work out what to ask from the latest position, so that no old question stays up."""
        questions = [question for question in self._questions() if question.seat in self.people]
        question = next((q for q in questions if q.phase is not core.Phase.CHALLENGE), None)
        if is_new := question != self._question:
            self._question, self._chosen, self._peek_seconds = question, None, 0.0
            self._put_into_words()
        asking = self._feed.greeting or self._ask_mover() or self._ask_opponents(questions)
        if is_new and asking and asking.sound:
            self._sound(asking.sound)
        if asking and self._asking and asking.kind == self._asking.kind == "answer":
            self._asking = asking  # One player's pass must not swallow the next one's.
        elif asking != self._asking:
            self._asking, self.pointed, self.holding = asking, None, False
            # A greeting's buttons appear where the menu's were.
            wait = DOUBLE_CLICK_SECONDS * (2 if self._feed.greeting else 1)
            self._ignore_until = max(self._ignore_until, self.connection.now + wait)

    def _ask_mover(self) -> Prompt | None:
        question, say = self._question, self._say
        if question is None:
            return None
        view = question.view
        if self._open_peek:
            return prompts.show_peek(view, say)
        if not self._has_looked(question):
            if self.holding:  # A new prompt would take the button from under the finger.
                return self._asking
            return prompts.ask_to_look(view, say, looked=self._peek_seconds >= _HELD_PEEK_SECONDS)
        if self._worded is not None and self._chosen is not None:
            back = Button("back", say("Choose another disc"), look="plain")
            return prompts.ask_home(self._worded.picks[self._chosen], back)
        return self._worded

    def _put_into_words(self) -> None:
        question = self._question
        asked = question and not question.forced
        self._worded = prompts.ask(question, self._say, named=True) if question and asked else None

    def _ask_opponents(self, questions: Sequence[Question]) -> Prompt | None:
        log = self.connection.log
        if log is None or log.phase is not core.Phase.CHALLENGE:
            return None
        if not (self._feed.up_to_date and self._stoppers()):
            return None
        asked = [question.seat for question in questions]
        if len(self.people) > 1:
            return prompts.ask_each_opponent(log.view(), asked, self._say)
        return prompts.ask_opponents(log.view(), asked, self._say)

    def _stoppers(self) -> list[int]:
        """The people here who can call "Stop!" on the move that the screen is showing."""
        log, moment = self.connection.log, self.stage.moment
        if log is None or moment is None or self._feed.greeting or self.error or self._stop_heard():
            return []
        if moment.after.turn != log.turn or moment.after.travel is None:
            return []  # The screen is behind: a shout would land on a move that nobody has seen.
        return [seat for seat in self.connection.may_stop if seat in self.people]

    def _stop_heard(self) -> str:
        """Words for a "Stop!" from here that the room has taken, until the disc is turned over."""
        log, status = self.connection.log, self.connection.status
        if log is None or status is None or self._feed.greeting:
            return ""
        seats = [] if log.phase is core.Phase.CHALLENGE else list(status.answered)
        seats += (e.seat for e in self.stage.upcoming if isinstance(e, core.MoveChallenged))
        names = [log.board.players[seat] for seat in seats if seat in self.people]
        return prompts.stop_heard(names[0], self._say) if names else ""

    def _commentary(self) -> str:
        moment, status, say = self.stage.moment, self.connection.status, self._say
        if moment is None or status is None:
            return say("Setting the table...")
        if status.thinking and self._idle_seconds > _LONG_THOUGHT_SECONDS:
            return say("{name} is thinking...", name=moment.after.board.players[status.thinking[0]])
        moment = attrs.evolve(moment, sentence=in_words(moment.event, moment.before, say))
        return prompts.commentary(moment, say, moving=self.stage.busy)
