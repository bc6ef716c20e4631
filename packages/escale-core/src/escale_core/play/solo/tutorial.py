"""A short game with loaded dice, which meets each rule in turn."""

import attrs

import escale_core as core
from escale_core import Allow, Challenge, Enter, Move, Peek, Roll
from escale_core.display import Language, Scene
from escale_core.play.prompts import Play, Prompt
from escale_core.rooms import Room, Timing

YOU, RIVAL = 0, 1
_HAND = "\N{WHITE RIGHT POINTING INDEX}"  # On the one button to press, for a child who cannot read.
_LETTERS_PER_SECOND = 20  # How fast the words are read.
# Each action has one of these events. The other events are consequences.
_ACTION_EVENTS = (
    core.DieRolled, core.DiscPeeked, core.DiscEntered, core.DiscMoved,
    core.MoveAllowed, core.MoveChallenged,
)  # fmt: skip


@attrs.frozen
class Lesson:
    """One action of the script. Words stay up until the next lesson that has some.

    Attributes:
        tinted: The seats whose discs show their colour, which tells a child what the words do.
        by_heart: Whether the learner must find the disc, which is circled only after a miss.
    """

    seat: int
    action: core.Action
    die: int | None = None
    words: str = ""
    tinted: tuple[int, ...] = ()
    by_heart: bool = False


def room(say: Language) -> Room:
    """The tutorial's room. It is not saved, and this screen plays the rival's seat too."""
    game = core.Game.new([say("Player"), "Basile"], seed=core.Dice.HOST, gap=5, discs=2)
    host = core.Host(installed=False)
    return Room(game, ["human", "human"], timing=Timing(shared_wait=0), host=host)


def lessons(say: Language) -> list[Lesson]:
    return [
        Lesson(YOU, Roll(), 2, say(
            "You are red. Bring both your discs round the ring and home to win. "
            "Roll the die, and your first disc sets off."
        )),
        Lesson(YOU, Enter()),
        Lesson(RIVAL, Roll(), 2, say(
            "It has turned face down. Remember where it is! Now watch Basile's disc."
        )),
        Lesson(RIVAL, Enter()),
        Lesson(YOU, Roll(), 3, say(
            "Face down, all discs look alike. Only empty spaces count, "
            "so your next disc will jump over the first. Roll!"
        )),
        Lesson(YOU, Enter()),
        Lesson(RIVAL, Roll(), 3, say("Now watch Basile's second disc.")),
        Lesson(RIVAL, Enter()),
        Lesson(YOU, Roll(), 2, say(
            "Your reserve is empty. From now on, you choose which disc to move. Roll first."
        )),
        Lesson(YOU, Move(4), None, say(
            "The circled disc is yours. Choose it, and see where it lands."
        ), (YOU,)),
        Lesson(YOU, Roll(), 1, say(
            "It stopped on Basile's entry. No disc may stay on an entry, so you roll again."
        )),
        Lesson(YOU, Move(6)),
        Lesson(RIVAL, Allow()),
        Lesson(RIVAL, Roll(), 1, say("Watch closely which disc Basile moves."), (YOU,)),
        Lesson(RIVAL, Move(2), tinted=(YOU,)),
        Lesson(YOU, Challenge(), None, say(
            "That was your first disc! Call him out, and it will be turned over. "
            "In a real game, be quick: you have only a moment."
        ), (YOU,)),
        Lesson(YOU, Roll(), 6, say("Caught! The disc went back, and he lost his turn. Now roll.")),
        Lesson(YOU, Peek(7), None, say(
            "A six lets you look under one disc. Check that the circled one is yours."
        )),
        Lesson(YOU, Move(7, home=True), None, say(
            "It is yours, and it can reach your entry: no exact roll is needed. "
            "Choose it, and take it home."
        )),
        Lesson(RIVAL, Allow()),
        Lesson(RIVAL, Roll(), 5, say("One disc is home. Keep an eye on Basile."), (RIVAL,)),
        Lesson(RIVAL, Move(10), tinted=(RIVAL,)),
        Lesson(YOU, Allow(), None, say(
            "That one was his. A false alarm would give him an extra turn, so let it pass."
        ), (RIVAL,)),
        Lesson(YOU, Roll(), 3, say("His disc is nearly home. Time for a bluff! Roll."), (RIVAL,)),
        Lesson(YOU, Move(4), None, say(
            "You may move any disc. Carry his past his entry, and it must go round again."
        ), (RIVAL,)),
        Lesson(RIVAL, Allow(), None, say("Shh! Will he notice?"), (RIVAL,)),
        Lesson(RIVAL, Roll(), 1, say("He did not! If he had, you would have lost your turn.")),
        Lesson(RIVAL, Move(8)),
        Lesson(YOU, Allow()),
        Lesson(YOU, Roll(), 4, say("Now bring your last disc home.")),
        Lesson(YOU, Move(2), None, say("Which one is yours? Find it from memory."), by_heart=True),
        Lesson(YOU, Roll(), 4),
        Lesson(YOU, Move(6, home=True)),
        Lesson(RIVAL, Challenge(), None, say("Basile has his doubts...")),
    ]  # fmt: skip


class Coach:
    """Keeps the place in the script, plays the rival, and offers only what each lesson teaches."""

    def __init__(self, say: Language) -> None:
        self._at = 0  # The lesson that is to be played.
        self._missed = False  # Whether a wrong disc has been chosen in it.
        self._told = 0  # How many lessons have had their words put up.
        self.speak(say)

    def speak(self, say: Language) -> None:
        """Go on in this language."""
        self._say, self._script = say, lessons(say)
        self._correction = "", ""  # The status line that it belongs with, and its words.

    @property
    def die(self) -> int | None:
        """What the die gives, if the next action is a roll."""
        return self._script[self._at].die

    @property
    def tinted(self) -> tuple[int, ...]:
        """The seats whose discs show their colour just now."""
        return (YOU,) if self._missed else self._script[max(self._told - 1, 0)].tinted

    def follow(self, event: core.Event) -> None:
        """Go on to the next lesson when this one's action has been played."""
        if isinstance(event, _ACTION_EVENTS):
            self._at, self._missed = self._at + 1, False
            self._correction = "", ""

    def correct(self, prompt: Prompt) -> None:
        """Answer a click on a disc that the lesson does not offer."""
        if prompt.picks:
            self._missed = self._script[self._at].by_heart
            words = self._say("Not that one! Choose the disc in the golden circle.")
        elif prompt.buttons and prompt.buttons[0].name != "seen":
            label = prompt.buttons[0].label.removeprefix(f"{_HAND} ")
            words = self._say('Not a disc this time: press "{name}".', name=label)
        else:
            words = ""
        self._correction = prompt.status, words

    def accepts(self, space: int) -> bool:
        """Whether this disc may be chosen. When it is asked by heart, all are on offer."""
        lesson = self._script[self._at]
        return not lesson.by_heart or lesson.action == Move(space)

    def teach(self, seconds_idle: float) -> Play | None:
        """Put up the lesson's words. Returns the rival's action once they have been read."""
        lesson = self._script[self._at]
        self._told = self._at + 1
        read = seconds_idle >= len(lesson.words) / _LETTERS_PER_SECOND
        return (RIVAL, lesson.action) if lesson.seat == RIVAL and read else None

    def narrow(self, prompt: Prompt, *, asking: bool) -> Prompt:
        """The prompt with the coach's words, and with only the choice that the lesson teaches."""
        words = next((told.words for told in self._script[: self._told][::-1] if told.words), "")
        if not asking or self._at == len(self._script):
            return attrs.evolve(prompt, buttons=(), coach=words)
        lesson = self._script[self._at]
        wanted = (lesson.seat, lesson.action)
        picks = {
            space: pick
            for space, pick in prompt.picks.items()
            if any(wanted in button.plays for button in pick.buttons)
        }
        buttons = [b for b in prompt.buttons if wanted in b.plays or b.name == "seen"]
        marks = prompt.marks or tuple(Scene.Mark(space, "ring") for space in picks)
        if lesson.by_heart and not self._missed:
            picks, marks = dict(prompt.picks), ()
        buttons = [attrs.evolve(button, label=f"{_HAND} {button.label}") for button in buttons]
        if "home" in (kinds := [mark.kind for mark in marks]):
            marks = marks[: kinds.index("home") + 1]
        note = self._correction[1] if self._correction[0] == prompt.status else ""
        return attrs.evolve(
            prompt, buttons=tuple(buttons), picks=picks, marks=marks, note=note, coach=words
        )
