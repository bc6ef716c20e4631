"""The memory drill: learn some discs, watch them move, then point out your own."""

from random import Random
from typing import Literal

import attrs

import escale_core as core
from escale_core.display import Language, Narrator, Scene
from escale_core.play.settings import Settings
from escale_core.play.solo.levels import TOP_LEVEL
from escale_core.play.stage import Stage

YOU = 0
ROUNDS = 3
_LEAST_ANSWER_SECONDS = 0.8  # So that one press too many does not hide the answer.

Step = Literal["learn", "watch", "point", "answer", "done"]


@attrs.frozen
class Difficulty:
    """What a level asks.

    Attributes:
        discs: For each player. All are on the ring.
        jumps: The chance that a turn takes the roll and the disc that jump the most.
        speed: How many times faster than a game the moves are shown.
    """

    players: int
    discs: int
    moves: int
    jumps: float
    speed: float

    @classmethod
    def of(cls, level: int) -> "Difficulty":
        """The difficulty of a level from 1 to `TOP_LEVEL`."""
        return cls(
            players=2 if level <= 4 else 3 if level <= 8 else 4,
            discs=2 if level <= 2 else 3 if level <= 10 else 4,
            moves=3 + 2 * level // 3,
            jumps=level / TOP_LEVEL,
            speed=1 + 0.15 * (level - 1),
        )


def deal(level: int, rng: Random) -> core.Game:
    """A position with every disc on the ring, and the level's number of honest moves from it."""
    hard = Difficulty.of(level)
    names = [str(seat + 1) for seat in range(hard.players)]
    board = core.Board.new(names, gap=7 if hard.players < 4 else 6, discs=hard.discs)
    owners = [seat for seat in board.seats for _ in range(hard.discs)]
    free = [space for space in range(board.size) if space not in board.entries]
    track = dict(zip(rng.sample(free, len(owners)), owners, strict=True))
    game = core.Game.from_position(core.Position.new(board, track), core.Dice.HOST)
    for _ in range(hard.moves):
        mover, (die, move) = game.mover, _choose(game.position, hard.jumps, rng)
        game.act(mover, core.Roll(), die=die)
        game.act(mover, move)
        while game.position.travel is not None and game.waiting_for == (mover,):
            game.act(mover, core.Roll(), die=rng.randint(1, 5))  # It stopped on an entry.
            game.act(mover, core.Move(game.position.travel.space))
        for seat in game.waiting_for:
            game.act(seat, core.Allow())
    return game


def _choose(position: core.Position, jumps: float, rng: Random) -> tuple[int, core.Move]:
    """A roll and a move of the mover's own disc. There is no six, since a peek would tell."""
    mover, size = position.mover, position.board.size
    own = [space for space, owner in position.track.items() if owner == mover]
    choices = [(die, core.Move(space)) for die in range(1, 6) for space in own]
    rng.shuffle(choices)

    def jumped(choice: tuple[int, core.Move]) -> int:
        die, move = choice
        route = position.after(mover, core.Roll(), die=die).view().route(move)
        return (route[-1] - move.origin) % size - die

    return max(choices, key=jumped) if rng.random() < jumps else choices[0]


def next_level(level: int, found: int, wanted: int) -> int:
    """One up when every disc was found, and one down when half or more were missed."""
    change = 1 if found == wanted else -1 if 2 * found <= wanted else 0
    return min(max(level + change, 1), TOP_LEVEL)


class Drill:
    """A few rounds. Each goes from `learn` to `answer`, and sets the level of the next.

    Attributes:
        results: For each finished round, the discs found and the discs wanted.
        picked: The spaces pointed out in this round.
        pointed: The space under the mouse or the keyboard's ring.
    """

    step: Step
    picked: set[int]
    pointed: int | None
    _answer_seconds: float

    def __init__(self, level: int, say: Language, settings: Settings, rng: Random) -> None:
        self.level = self.first_level = level
        self.results: list[tuple[int, int]] = []
        self.stage = Stage(say, settings)
        self.stage.time_to_learn = False
        self._rng = rng
        self._begin_round()

    @property
    def round(self) -> int:
        """The number of the round that is shown, from 1."""
        return len(self.results) + (self.step in ("learn", "watch", "point"))

    @property
    def yours(self) -> set[int]:
        """Where the player's discs are, after the moves."""
        return {space for space, owner in self.game.position.track.items() if owner == YOU}

    @property
    def scene(self) -> Scene | None:
        """The frame to draw."""
        if self.step == "watch":
            return self.stage.scene()
        position = self.game.position
        if self.step == "learn":
            position = core.Position.from_events(self.game.events[:2])
        view = attrs.evolve(position.view(), mover=YOU)
        if self.step == "point":
            guesses = dict.fromkeys(self.picked, (YOU, 0.8))
            scene = Scene.of(view, dict.fromkeys(position.track), guesses)
            ringed = [] if self.pointed is None else [self.pointed]
        else:
            scene = Scene.of(view, position.track)
            marks = (
                Scene.Mark(space, "ring" if space in self.yours else "wrong")
                for space in sorted(self.picked)
            )
            return attrs.evolve(scene, marks=tuple(marks))
        return attrs.evolve(scene, marks=tuple(Scene.Mark(space, "ring") for space in ringed))

    @property
    def may_go_on(self) -> bool:
        """Whether `go_on` would do anything."""
        seen = self.step == "answer" and self._answer_seconds >= _LEAST_ANSWER_SECONDS
        return seen or self.step in ("learn", "done")

    def go_on(self) -> None:
        """Start the moves once the discs are learnt, leave the answer, or begin once more."""
        if self.step == "learn":
            self.step = "watch"
            first, *rest = map(Narrator(self.stage.say).tell, self.game.events_for(None))
            self.stage.cut_to(first)
            for moment in rest:
                self.stage.add(moment)
        elif self.step == "done":
            self.first_level, self.results = self.level, []
            self._begin_round()
        elif self.may_go_on:
            if len(self.results) == ROUNDS:
                self.step = "done"
            else:
                self._begin_round()

    def tick(self, seconds: float) -> list[str]:
        """Let time pass. Returns the sounds that fell due."""
        if self.step == "watch":
            self.stage.advance(seconds * Difficulty.of(self.level).speed)
            if not self.stage.busy:
                self.step = "point"
            return self.stage.sounds
        if self.step == "answer":
            self._answer_seconds += seconds
        return []

    def point(self, space: int | None) -> None:
        """Put the ring on the disc on this space, if there is one."""
        if self.step == "point":
            self.pointed = space if space in self.game.position.track else None

    def point_next(self, step: int) -> None:
        """Move the ring to the next disc clockwise, or with -1 to the one before."""
        spaces = list(self.game.position.track)
        at = -1 if self.pointed is None else spaces.index(self.pointed)
        self.point(spaces[(at + step) % len(spaces) if at >= 0 else 0])

    def pick(self, space: int | None) -> None:
        """Claim a disc, or take the claim back. The last claim shows the answer."""
        if self.step != "point" or space is None or space not in self.game.position.track:
            return
        self.picked ^= {space}
        if len(self.picked) == len(self.yours):
            result = len(self.picked & self.yours), len(self.yours)
            self.results.append(result)
            self.step, self.level = "answer", next_level(self.level, *result)

    def wording(self, *, keys: bool = True) -> tuple[str, str, str]:
        """The line above the board, the words beside it, and the main button's label."""
        say = self.stage.say
        onward = say("Next round") if self.round < ROUNDS else say("See my result")
        if self.step == "learn":
            words = say("They will turn face down and move. Then you point out yours.")
            return say("You are red. Learn where your discs are!"), words, say("I am ready")
        if self.step == "watch":
            return say("Follow your discs!"), say("Only empty spaces count."), onward
        if self.step == "point":
            left = len(self.yours) - len(self.picked)
            status = say.plural(
                "Which are yours? {count} disc to find.",
                "Which are yours? {count} discs to find.",
                left,
            )
            words = (
                say("Click a disc, or use the arrow keys and Enter.")
                if keys
                else say("Tap a disc.")
            )
            return status, f"{words} {say('Choose it again to change your mind.')}", onward
        if self.step == "answer":
            found, wanted = self.results[-1]
            words = say("A golden ring is a disc that you found. A cross is a wrong one.")
            if not found:
                return say("Not this time. Here they are!"), words, onward
            if found == wanted:
                return say("You found them all!"), words, onward
        else:
            found, wanted = map(sum, zip(*self.results, strict=True))
            onward = say("Once more")
            if self.level > self.first_level:
                words = say("You have gone up to level {level}!", level=self.level)
            else:
                words = say("Next time, you start at level {level}.", level=self.level)
        return say("You found {found} of {wanted}.", found=found, wanted=wanted), words, onward

    def _begin_round(self) -> None:
        self.game = deal(self.level, self._rng)
        self.step, self.picked, self.pointed = "learn", set(), None
        self._answer_seconds = 0.0
