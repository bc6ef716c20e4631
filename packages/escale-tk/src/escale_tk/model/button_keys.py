"""The keys that press a prompt's buttons."""

from collections.abc import Collection
from typing import NamedTuple

from escale_core.display import Language
from escale_core.play.prompts import Button, Prompt

MAIN_KEYS = ("space", "Return", "KP_Enter")
# By the number of people. The digits go by their place on every layout, and C has the same place
# on QWERTY, AZERTY, QWERTZ and Russian keyboards. None is 2, 3 or 4, which are seats' numbers.
_STOP_KEYS = {1: "s", 2: "10", 3: "1c0", 4: "1c60"}
_PASS_KEYS = {"1": "e", "c": "v", "6": "t", "0": "o"}  # Each is near that "Stop!".


class Keys(NamedTuple):
    """The key that a button shows, and all that press it."""

    hint: str
    names: tuple[str, ...]


def stop_keys(people: Collection[int]) -> dict[int, str]:
    """For each seat at one keyboard, a key for "Stop!" that is far from the others'."""
    return dict(zip(sorted(people), _STOP_KEYS.get(len(people), ""), strict=True))


def button_keys(prompt: Prompt, people: Collection[int], say: Language) -> dict[str, Keys]:
    """By each button's name. `people` are the seats at this keyboard."""
    stops = sum(button.look == "stop" for button in prompt.buttons)

    def keys(button: Button) -> Keys:
        match button.look, button.name:
            case "stop", _:
                own = stop_keys(people)[seat := button.plays[0][0]]
                return Keys(own.upper(), (own, str(seat + 1), *(["s"] if stops == 1 else [])))
            case "pass", _:
                own = _PASS_KEYS[stop_keys(people)[button.plays[0][0]]]
                return Keys(own.upper(), (own,))
            case "main", name:
                return Keys(say("Space"), MAIN_KEYS[:1] if name == "hold" else MAIN_KEYS)
            case _, "seen":
                return Keys(say("Enter"), MAIN_KEYS[1:])
            case _, "back":
                return Keys("⌫", ("BackSpace",))
        return Keys("N", ("n",))

    return {button.name: keys(button) for button in prompt.buttons}
