"""How long a default game lasts and how much of it is dead time, on a simulated clock.

A frame is dead if no disc or die has changed since the last one and no choice is asked. Marks,
banners and faces do not count as movement. Rolling the die is no choice; looking at a peek is.
The countdown asks a choice, but most people just wait, so dead time is given with and without it.

The person moves their own leading disc, takes every peek, and lets every countdown run out.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from functools import partial

import escale_core as core
from escale_core.display import Language
from escale_core.play.match import Match
from escale_core.play.settings import Settings

FRAME = 1 / 60
SECONDS_TO_ROLL, SECONDS_TO_CHOOSE = 0.5, 1.5
SAY = Language("en")


def default_match(seed: int) -> Match:
    """One person against the default bots, with the default settings."""
    from escale_core.rooms import LocalConnection, Room, Timing

    settings = Settings()
    game = core.Game.new(["A", "B", "C"], seed=seed)
    room = partial(Room, game, settings.table.seats, timing=Timing(countdown=settings.countdown))
    return Match(LocalConnection(room), SAY, settings)


def answer(match: Match, names: list[str]) -> None:
    assert match.stage.moment is not None
    at = match.stage.moment.after
    if picks := match.prompt.picks:
        own = [space for space in picks if at.track[space] == 0] or list(picks)
        match.pick(max(own, key=lambda space: at.board.progress(0, space)))
    else:
        match.press(next(name for name in ("seen", "home", "roll") if name in names))


def timed(match: Match) -> Counter[str]:
    """Play to the end. Returns the seconds spent in each way, and the number of turns."""
    spent: Counter[str] = Counter()
    last_picture, last_status, waited = None, "", 0.0
    while not match.over:
        match.tick(FRAME)
        scene, prompt = match.scene, match.prompt
        picture = scene and (scene.pieces, scene.flying, scene.die)
        names = [button.name for button in prompt.buttons]
        choosing = bool(prompt.picks) or "home" in names or "seen" in names
        if picture != last_picture:
            kind = "moving"
        elif choosing:
            kind = "choosing"
        else:
            kind = "countdown" if "allow" in names else "still"
        spent[kind] += FRAME
        waited = waited + FRAME if prompt.status == last_status else 0.0
        last_picture, last_status = picture, prompt.status
        needed = SECONDS_TO_CHOOSE if choosing else SECONDS_TO_ROLL
        if (choosing or "roll" in names) and waited >= needed:
            answer(match, names)
    assert match.stage.moment is not None
    spent["turns"] = match.stage.moment.after.turn
    return spent


def main(make_match: Callable[[int], Match] = default_match) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30)
    games = parser.parse_args().games
    total = sum((timed(make_match(seed)) for seed in range(games)), Counter[str]())
    turns = total.pop("turns")
    print(f"{games} games, {turns / games:.1f} turns a game")
    for label, seconds in (
        ("length", total.total()),
        ("moving", total["moving"]),
        ("choosing", total["choosing"]),
        ("dead, with the countdown", total["still"] + total["countdown"]),
        ("dead, without the countdown", total["still"]),
    ):
        print(f"{label}: {seconds / games:.1f} s a game, {seconds / turns:.2f} s a turn")


if __name__ == "__main__":
    main()
