"""A game at the screen: shows each event, then asks the people or lets a bot act."""

from collections import deque
from collections.abc import Iterable
from itertools import islice

import attrs

import escale_core as core
from escale_core.display import Language, Moment, Narrator
from escale_tk.model import prompts, tutorial
from escale_tk.model.driver import Done, Driver, Job, save_again
from escale_tk.model.prompts import Play, Prompt
from escale_tk.model.scene import Scene
from escale_tk.model.settings import SPEEDS, UNTIMED, Settings
from escale_tk.model.stage import Stage

# A new question takes no answer for this long, so that a double click cannot answer two.
DEAF_SECONDS = 0.3
_LETTERS_A_SECOND = 20  # How fast the tutorial's words are read.
_LONG_THOUGHT = 0.5
_NEWS_A_TICK = 2000  # A long record is caught up with over many frames, so that none is held up.
_RECAP_EVENTS = 1000  # A recap goes back no further than this.


class Match:
    """The window calls `tick`, draws `scene` and `prompt`, and passes on what people do.

    Attributes:
        game: A copy of the game, as of the last action.
        error: What has gone wrong. Nothing moves until it is cleared.
        pointed: The disc under the pointer or the keyboard's cursor.
    """

    def __init__(
        self,
        driver: Driver,
        say: Language,
        settings: Settings,
        script: Iterable[tutorial.Lesson] = (),
    ) -> None:
        self.driver = driver
        self.stage = Stage(say, settings)
        self.game: core.Game | None = None
        self.error: Exception | None = None
        self.paused = False
        self.holding = False
        self.pointed: int | None = None
        self._say = say
        self._narrator = Narrator(say)
        self._script = deque(script)
        self._coach = ""
        self._people: tuple[int, ...] = ()
        self._working = True
        self._so_far: deque[Moment] = deque(maxlen=_RECAP_EVENTS)
        self._looked_at = 0  # The step of the last peek that its player has finished with.
        self._question: Prompt | None = None
        self._asked_for = 0.0
        self._deaf_for = 0.0
        self._still_for = 0.0  # Since anything moved, or was asked.

    @property
    def over(self) -> bool:
        """Whether the game is won, and its last move has been shown."""
        at_rest = not (self._working or self.stage.busy or self.error)
        return at_rest and self.game is not None and self.game.winner is not None

    @property
    def time_left(self) -> float | None:
        """The share of the countdown that remains, if one is running."""
        seconds = self.stage.settings.countdown
        if self._question is None or not self._question.timed or seconds == UNTIMED:
            return None
        return max(1 - self._asked_for / seconds, 0)

    @property
    def prompt(self) -> Prompt:
        return attrs.evolve(self._question or Prompt(self._commentary()), coach=self._coach)

    @property
    def scene(self) -> Scene | None:
        question, moment = self._question, self.stage.moment
        scene = self.stage.scene(moment.after.mover if moment and self.holding else None)
        if scene is None or question is None or self.stage.busy:
            return scene
        if self.pointed is not None:
            return attrs.evolve(scene, marks=prompts.preview(self._view(), self.pointed))
        return attrs.evolve(scene, marks=question.marks)

    def tick(self, seconds: float) -> None:
        for news in islice(self.driver.news(), _NEWS_A_TICK):
            if isinstance(news, Done):
                self._finish_job(news)
            elif self.game is None:
                self._so_far.append(self._narrator.tell(news))
            else:
                self.stage.add(self._narrator.tell(news))
        if self.paused or self.error:
            self._deaf_for = 2 * DEAF_SECONDS  # The click that ends the pause may be a double one.
            return
        self.stage.advance(seconds)
        self._asked_for += seconds
        self._deaf_for -= seconds
        self._still_for = 0.0 if self.stage.busy or self._question else self._still_for + seconds
        if self.stage.brisk and not self.stage.busy:
            self.stage.brisk, self._question = False, None
        if self.time_left == 0:
            self.press("allow")
        elif not (self._question or self._working or self.stage.busy or self.over):
            self._go_on()

    def adopt(self, settings: Settings) -> None:
        """Take on changed settings. A countdown of a new length starts afresh."""
        if settings.countdown != self.stage.settings.countdown:
            self._asked_for = 0.0
        self.stage.settings = settings

    def retry_save(self) -> None:
        """After a `SaveError`, try to write the move again. If that fails, `error` is set again."""
        self.error = None
        self._submit(save_again)

    def press(self, name: str) -> None:
        """Press a button, if it is on offer."""
        question = self._listening(urgent=name.startswith("stop"))
        button = next((b for b in question.buttons if b.name == name), None) if question else None
        if button is None:
            return
        if name == "hold":
            self.holding = True
            return
        self._ask(None)
        if button.plays:
            self._play(*button.plays)
        elif name == "seen":
            self._looked_at = self._view().step
        elif name == "recap":
            self._recap()
        elif name == "play_on":
            self.stage.finish()

    def release(self) -> None:
        self.holding = False

    def point(self, space: int | None) -> None:
        self.pointed = space if self._question and space in self._question.picks else None

    def point_next(self, direction: int) -> None:
        """Move the keyboard's cursor. It goes by spaces, and starts afresh each time."""
        if self._question and self._question.picks:
            view = self._view()
            spaces = sorted(self._question.picks, key=lambda s: view.board.progress(view.mover, s))
            at = (
                spaces.index(self.pointed) + direction
                if self.pointed in spaces
                else min(direction, 0)
            )
            self.pointed = spaces[at % len(spaces)]

    def pick(self, space: int | None) -> None:
        """Choose a disc, if it is on offer."""
        question = self._listening()
        if question is None or space is None or space not in question.picks:
            return
        ways, view = question.picks[space], self._view()
        if len(ways) > 1:
            self._ask(prompts.ask_home(view, space, self._say))
        else:
            self._ask(None)
            self._play((view.mover, ways[0]))

    def _listening(self, *, urgent: bool = False) -> Prompt | None:
        deaf = self.paused or self.error or (self._deaf_for > 0 and not urgent)
        return None if deaf else self._question

    def _view(self) -> core.View:
        assert self.stage.moment is not None
        position = self.stage.moment.after
        return position.view(position.mover)

    def _ask(self, question: Prompt | None) -> None:
        if question is not None and self._script:
            question = tutorial.narrow(question, self._script[0])
        self._question, self._asked_for, self.pointed, self.holding = question, 0.0, None, False
        self._deaf_for = DEAF_SECONDS

    def _finish_job(self, done: Done) -> None:
        starting = self.game is None and done.game is not None
        self.game, self.error, self._working = done.game, done.error, False
        if not starting:
            return
        self._people = self.stage.aided = (tutorial.YOU,) if self._script else done.people
        for moment in self._so_far:
            self.stage.add(moment)
        self.stage.finish()
        if self._people and self._view().turn > 1:
            say = self._say
            buttons = (
                prompts.main_button("recap", say("Watch a recap"), say),
                prompts.other_button("play_on", say("Just play on")),
            )
            self._ask(Prompt(say("Welcome back! Do you remember your discs?"), buttons))
            self._deaf_for = 2 * DEAF_SECONDS  # These buttons appear where "Continue" was.

    def _recap(self) -> None:
        self.stage.brisk = True
        self.stage.cut_to(self._so_far[0])
        for moment in islice(self._so_far, 1, None):
            self.stage.add(moment)
        skip = prompts.main_button("play_on", self._say("Skip the recap"), self._say)
        self._ask(Prompt(self._say("The game so far. Follow your discs!"), (skip,)))

    def _go_on(self) -> None:
        view, say = self._view(), self._say
        people = tuple(seat for seat in view.waiting_for if seat in self._people)
        if people and view.peeked is not None and self._looked_at != view.step:
            self._ask(prompts.ask_to_look(view, len(self._people) > 1, say))
            return
        if self._script:
            self._coach = self._script[0].words or self._coach
        if not people and self._script:
            reading = len(self._script[0].words) / _LETTERS_A_SECOND
            if self._still_for * SPEEDS[self.stage.settings.speed] >= reading:
                self._play((self._script[0].seat, self._script[0].action))
        elif not people:
            self._submit(core.Table.step)
        elif view.phase is core.Phase.CHALLENGE:
            self._ask(prompts.ask_opponents(view, people, say))
        elif view.phase is core.Phase.MOVE and len(view.actions) == 1:
            self._play((view.mover, view.actions[0]))
        elif view.phase is core.Phase.MOVE and view.travel:
            self._ask(prompts.ask_home(view, view.travel.space, say))
        else:
            self._ask(prompts.ask_mover(view, say))

    def _play(self, *plays: Play) -> None:
        die = self._script.popleft().die if self._script else None
        self._submit(lambda table: [table.act(seat, action, die=die) for seat, action in plays])

    def _submit(self, job: Job) -> None:
        self._working = True
        self.driver.submit(job)

    def _commentary(self) -> str:
        moment, say = self.stage.moment, self._say
        if moment is None:
            return say("Setting the table...")
        name = moment.after.board.players[moment.after.mover]
        if isinstance(moment.event, core.DiscPeeked) and self.stage.busy:
            return say("{name} looks under a disc.", name=name)
        if isinstance(moment.event, core.GameWon | core.TurnSkipped):
            return moment.sentence
        if self._working and self._still_for > _LONG_THOUGHT and moment.after.waiting_for:
            thinker = moment.after.board.players[moment.after.waiting_for[0]]
            return say("{name} is thinking...", name=thinker)
        return say("{name} is playing. Watch the discs!", name=name)
