"""A game or a drill as the page draws it, frame by frame. `pocket/shapes.js` gives the shapes."""

import abc
import json
from typing import Any

from escale_core.display import Language, Scene
from escale_core.play.match import Match
from escale_core.play.page_json import layout_text
from escale_core.play.prompts import Prompt
from escale_core.play.solo.drill import ROUNDS, Drill
from escale_core.play.solo.levels import TOP_LEVEL, Levels

Json = dict[str, Any]


class Sight(abc.ABC):
    """The page sends what was done and how much time has passed, and is told what has changed."""

    def __init__(self) -> None:
        self._told: Json = {}

    def frame(self, seconds: float, paused: bool, inputs: list[tuple[str, Any]]) -> Json:
        """Only the parts that differ from the last frame's, and any sounds."""
        for kind, what in inputs:
            self._take(kind, what)
        sounds = self._tick(seconds, paused)
        scene, parts = self._look()
        if scene is not None:
            moving = {"flying": scene.flying, "die": scene.die, "banner": scene.banner}
            parts |= moving | {"board": scene.board, "pieces": scene.pieces, "marks": scene.marks}
        news = {k: v for k, v in parts.items() if k not in self._told or self._told[k] != v}
        self._told |= news
        if "board" in news:
            news["board"] = json.loads(layout_text(news["board"]))
        return news | {"sounds": sounds}

    def close(self) -> None:  # noqa: B027
        """Let go of its record."""

    @abc.abstractmethod
    def _take(self, kind: str, what: Any) -> None:
        """Act on `press`, `release`, `pick` or `recap`."""

    @abc.abstractmethod
    def _tick(self, seconds: float, paused: bool) -> list[str]:
        """Let time pass, and return the sounds that fell due."""

    @abc.abstractmethod
    def _look(self) -> tuple[Scene | None, Json]:
        """The scene, and all that stands round it."""


class GameSight(Sight):
    """A match, for one person or for several at one screen."""

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self._prompt: tuple[Prompt, Json] | None = None

    def close(self) -> None:
        self.match.connection.close()

    def _take(self, kind: str, what: Any) -> None:
        match kind:
            case "press":
                self.match.press(what)
            case "release":
                self.match.release()
            case "pick":
                self.match.pick(what)
            case "recap":
                self.match.recap()

    def _tick(self, seconds: float, paused: bool) -> list[str]:
        match = self.match
        match.paused = paused
        match.tick(seconds)
        if match.error is not None:
            raise match.error
        return match.take_sounds()

    def _look(self) -> tuple[Scene | None, Json]:
        match, stage, countdown = self.match, self.match.stage, self.match.countdown
        if self._prompt is None or self._prompt[0] != match.prompt:
            self._prompt = match.prompt, _prompt(match.prompt)
        parts = {
            "prompt": self._prompt[1],
            "ready": match.accepts_input(),
            "people": match.people,
            "countdown": countdown and round(countdown[0] / countdown[1], 2),
            "moving": stage.busy or countdown is not None or match.holding,
            "over": match.over,
        }
        if (moment := stage.moment) is not None:
            position = moment.before if stage.busy else moment.after
            parts |= {"cards": match.company.cards(position, match.people), "step": position.step}
            parts["sentence"] = match.sentence
        return match.scene, parts


def _prompt(prompt: Prompt) -> Json:
    picks = [
        {"space": space, "label": pick.label, "marks": pick.marks}
        | {"button": pick.buttons[0].label if len(pick.buttons) == 1 else None}
        for space, pick in prompt.picks.items()
    ]
    buttons = [{"name": b.name, "label": b.label, "look": b.look} for b in prompt.buttons]
    words = {"status": prompt.status, "note": prompt.note, "coach": prompt.coach}
    return words | {"buttons": buttons, "picks": picks}


class DrillSight(Sight):
    """The memory drill, for one player."""

    def __init__(self, drill: Drill, levels: Levels, player: str) -> None:
        super().__init__()
        self._drill, self._levels, self._player = drill, levels, player
        self._sounds: list[str] = []

    def _take(self, kind: str, what: Any) -> None:
        drill = self._drill
        if kind == "press":
            drill.go_on()
        elif kind == "pick" and drill.step == "point":
            drill.pick(what)
            if len(drill.picked) == len(drill.yours):
                self._sounds.append("home" if drill.picked == drill.yours else "flip")
                self._levels.remember(self._player, drill.level)

    def _tick(self, seconds: float, paused: bool) -> list[str]:
        sounds, self._sounds = self._sounds, []
        return sounds + self._drill.tick(0 if paused else seconds)

    def _look(self) -> tuple[Scene | None, Json]:
        drill, say = self._drill, self._drill.stage.say
        status, words, label = drill.wording(keys=False)
        spaces = sorted(drill.game.position.track) if drill.step == "point" else []
        picks = [{"space": s, "label": _disc(s, say), "marks": (), "button": None} for s in spaces]
        onward = [{"name": "go_on", "label": label, "look": "main"}]
        level = say("Level {level} of {top}", level=drill.level, top=TOP_LEVEL)
        rounds = say("Round {round} of {rounds}", round=drill.round, rounds=ROUNDS)
        prompt = {"status": status, "note": "", "coach": words, "picks": picks}
        return drill.scene, {
            "prompt": prompt | {"buttons": [] if drill.step in ("watch", "point") else onward},
            "heading": f"{level} · {rounds}",
            "ready": drill.may_go_on or bool(spaces),
            "moving": drill.step == "watch",
        }


def _disc(space: int, say: Language) -> str:
    return say("The disc on {space}", space=space)
