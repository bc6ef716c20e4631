"""Whether a family of mixed ages gets a fair and lively game. Bots stand in for the people.

`Child` forgets twice as fast as `easy`, and never peeks or challenges. A beginner is `easy`, and a
practised player is `medium`. At a screen, a person takes 0.5 s to roll, 1.5 s to choose, and 0.8 s
to see that a move was right.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

import escale_core as core
from escale_core.bots import Forgetting
from escale_core.bots._plain import Easy
from escale_core.display import Language
from escale_core.fast import playouts
from escale_core.play import head_starts
from escale_core.play.match import Match
from escale_core.play.settings import Settings
from escale_core.play.setup import new_game
from escale_core.play.solo.challenges import STEPS
from escale_core.rooms import LocalConnection, Room, Timing

HOST = core.Host()
FRAME = 0.05
_SECONDS = {"roll": 0.5, "pass": 0.8, "hold": 0.5}


class Child(Easy):
    forgetting = Forgetting(time=0.07, jump=0.24, crowd=0.2)

    def peek(self, view: core.View) -> core.Action:
        return core.SkipPeek()

    def answer(self, view: core.View) -> core.Action:
        return core.Allow()


def board(players: int) -> core.Board:
    return core.Board.new(list("ABCD"[:players]))


def played(seats: Sequence[str | type[core.Bot]], seed: int, **start: object) -> core.Game:
    table = core.Table(new_game(board(len(seats)), seed, **{"first": 0} | start), seats, host=HOST)
    table.play()
    return table.game


def child(games: int) -> None:
    def game(seed: int, discs: int) -> bool:
        start = {"first": seed % 3, "head_start": [discs, 0, 0]}
        return played([Child, "medium", "hard"], seed, **start).winner == 0

    given = run = wins = 0
    for seed in range(games):
        wins += (won := game(seed, given))
        run = head_starts.run_after(run, won)
        if (advised := head_starts.advised(given, run, 3)) != given:
            given, run = advised, 0
    alone = sum(game(seed, 0) for seed in range(games))
    print(f"Child beats medium and hard in {alone / games:.0%} of games,")
    print(f"  and in {wins / games:.0%} if each of the podium's offers is taken")


def starts(games: int) -> None:
    """Each seat's wins among players like `rear`."""

    def shares(players: int, **start: object) -> str:
        begun = (new_game(board(players), seed, **start) for seed in range(games))
        wins = [playouts(game.position, 20, seed=game.seed).wins for game in begun]
        return " ".join(f"{sum(column) / (20 * games):.1%}" for column in zip(*wins, strict=True))

    for players in (2, 3, 4):
        print(
            f"{players} players: usual {shares(players)}; quick {shares(players, quick=True)};"
            f" quick with seat 0 first {shares(players, quick=True, first=0)}"
        )


def bluffs(games: int) -> None:
    for bot in ("trickster", "expert"):
        wins, counts = 0, []
        for seed in range(games):
            game = played([bot, "medium"], seed, first=seed % 2)
            wins += game.winner == 0
            counts.append(sum(1 for _ in wrong_discs(game, 0)))
        print(
            f"{bot} against medium: wins {wins / games:.0%}; moves {sum(counts) / games:.2f} of its"
            f" rival's discs in a game, and some in {sum(map(bool, counts)) / games:.0%} of games"
        )


def wrong_discs(game: core.Game, seat: int) -> Iterator[int]:
    position = core.Position.from_events(game.events[:1])
    for event in game.events[1:]:
        picked = isinstance(event, core.DiscMoved) and position.travel is None
        if picked and event.seat == seat != position.track[event.origin]:
            yield position.turn
        position = position.apply(event)


def ladder(games: int) -> None:
    for step in STEPS:
        wins, silent = [], []
        for person in ("easy", "medium"):
            each = [played([person, *step.bots], s, quick=step.quick) for s in range(games // 2)]
            wins.append(sum(game.winner == 0 for game in each) / len(each))
            stops = [core.MoveChallenged in map(type, game.events) for game in each]
            silent.append(stops.count(False) / len(each))
        print(
            f"{step.name}: won by {wins[0]:.0%} of beginners and {wins[1]:.0%} of the practised,"
            f' {sum(wins) / 2:.0%} in all; no "Stop!" in {silent[0]:.0%} and {silent[1]:.0%}'
        )


def at_a_screen(seats: list[str], seed: int, *, quick: bool, passing: bool) -> Counter[str]:
    """Seconds in all, in windows that nobody can end, and until the first choice of a disc."""
    game = new_game(board(len(seats)), seed, first=0, quick=quick)
    room = partial(Room, game, seats, timing=Timing(countdown=Settings().countdown), host=HOST)
    match, spent = Match(LocalConnection(room), Language("en"), Settings()), Counter[str]()
    status, waited = "", 0.0
    while not match.over:
        match.tick(FRAME)
        prompt, at = match.prompt, match.stage.moment.after
        status, waited = prompt.status, waited + FRAME if prompt.status == status else 0.0
        spent["all"] += FRAME
        spent["windows"] += FRAME * (match.countdown is not None)
        if prompt.kind == "move" and "first choice" not in spent:
            spent.update({"first choice": spent["all"], "its turn": at.turn})
        buttons = [b for b in prompt.buttons[::-1] if b.look != "stop" and b.name != "back"]
        if prompt.picks and waited >= 1.5:
            own = [space for space in prompt.picks if at.track[space] == at.mover]
            match.pick(min(own or prompt.picks, key=partial(at.board.progress, at.mover)))
        elif prompt.picks or not buttons:
            continue
        elif (look := buttons[0].look) == "pass":
            if passing and waited >= _SECONDS[look]:
                match.press(buttons[0].name)
        elif match.holding and waited >= 1.5:
            match.release()
        elif waited >= _SECONDS.get(buttons[0].name, 1.5):
            match.press("home" if prompt.kind == "home" else buttons[0].name)
    return spent


def pace(games: int) -> None:
    def mean(seats: list[str], **how: bool) -> dict[str, float]:
        total = sum((at_a_screen(seats, s, **how) for s in range(games // 50)), Counter[str]())
        return {key: value / (games // 50) for key, value in total.items()}

    for quick in (False, True):
        spent = mean(["human", "easy", "medium"], quick=quick, passing=True)
        print(
            f"{'Quick' if quick else 'Usual'} start: the first choice of a disc comes after"
            f" {spent['first choice']:.0f} s, in turn {spent['its turn']:.1f}"
        )
    for passing in (False, True):
        spent = mean(["human"] * 3, quick=False, passing=passing)
        print(
            f"Three at one keyboard, who {'pass' if passing else 'wait'}: {spent['windows']:.0f} s"
            f" of a game's {spent['all']:.0f} are windows, or {spent['windows'] / spent['all']:.0%}"
        )


PARTS = {part.__name__: part for part in (child, starts, bluffs, ladder, pace)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"of {', '.join(PARTS)}")
    parser.add_argument("--games", type=int, default=1000, help="for each figure")
    options = parser.parse_args()
    for name in options.parts:
        PARTS[name](options.games)
