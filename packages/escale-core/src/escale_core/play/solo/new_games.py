"""The games that the menus start, each with the notes that say what it is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import escale_core as core
from escale_core.display import Language
from escale_core.play.settings import Player, TableChoice
from escale_core.play.setup import HUMAN, kind, new_game, next_first, seat_names
from escale_core.play.solo.challenges import STEPS, day_bots, day_seed
from escale_core.play.solo.players import ids_at, who, with_id
from escale_core.play.solo.scores import climbs
from escale_core.play.solo.summary import DAY, PEOPLE, PRACTICE, RUNG, summarise


def chosen(choice: TableChoice, players: Sequence[Player], say: Language) -> core.Game:
    """The game at a table that has just been set."""
    return at_table(choice, seat_names(choice.seats, say), ids_at(choice.seats, players), players)


def at_table(
    choice: TableChoice,
    names: Sequence[str],
    people: Sequence[str],
    players: Sequence[Player] = (),
    first: int | None = None,
) -> core.Game:
    """An ordinary game. `people` are ids, by seat. Those among `players` get their head start."""
    known = (with_id(players, person) for person in people)
    given = [0 if player is None else min(player.head_start, choice.discs - 1) for player in known]
    meta = {"seats": list(map(kind, choice.seats)), PEOPLE: list(people)}
    board, quick = choice.board(list(names)), choice.start == "quick"
    return new_game(board, first=first, quick=quick, head_start=given, meta=meta)


def on_ladder(player: Player, step: int, say: Language) -> core.Game:
    """The game at a step of the ladder, from 1."""
    table = STEPS[step - 1]
    return _alone(player, table.bots, say, {RUNG: table.key}, table.quick)


def of_day(player: Player, day: str, say: Language, *, again: bool = False) -> core.Game:
    """A date's game. Played `again`, it is for practice."""
    notes = {DAY: day, PRACTICE: "again"} if again else {DAY: day}
    return _alone(player, day_bots(day), say, notes).fork(day_seed(day))


def next_game(
    game: core.Game | core.Log, host: core.Host, players: Sequence[Player], say: Language
) -> core.Game:
    """What follows a finished game: the same step of the ladder or the next, or else a rematch."""
    summary = summarise(game, 0)
    step, player = summary.ladder, with_id(players, who(summary, 0, players))
    if step and player is not None:
        return on_ladder(player, step + climbs(summary), say)
    return _rematch(game, host, players)


def as_practice(game: core.Game, why: str) -> core.Game:
    """The game, noted as one that counts in no score."""
    return game.fork(meta={PRACTICE: game.meta.get(PRACTICE) or why})


def seats_to_resume(game: core.Game, host: core.Host, *, copy: bool) -> list[str] | None:
    """Who goes on with a game, or `None` if the people must say. A `copy` needs a person."""
    seats = host.recorded_seats(game)
    return None if None in seats or (copy and HUMAN not in seats) else list(filter(None, seats))


def _rematch(game: core.Game | core.Log, host: core.Host, players: Sequence[Player]) -> core.Game:
    start, rules, summary = game.events[0], game.board.rules, summarise(game, 0)
    assert isinstance(start, core.GameStarted)
    seats = tuple(seat or "human" for seat in host.recorded_seats(game))
    people = [who(summary, seat, players) for seat in game.board.seats]
    known = zip((with_id(players, person) for person in people), start.players, strict=True)
    names = [name if player is None else player.name for player, name in known]
    quick = start.position is not None and bool(start.position.track)
    choice = TableChoice(
        seats, rules.gap, rules.discs, rules.penalty, "quick" if quick else "usual"
    )
    return at_table(choice, names, people, players, next_first(start.first, len(seats)))


def from_turn(game: core.Game | core.Log, turn: int) -> core.Game:
    """The game as that turn began, with the same dice to come. It is for practice."""
    events = game.events
    position = core.Position.from_events(events[:2])
    while position.step < len(events) and (position.turn < turn or position.due is not None):
        position = position.apply(events[position.step])
    seed = game.seed if isinstance(game, core.Game) else None
    return core.Game.from_events(events[: position.step], seed).fork(meta={PRACTICE: "try_again"})


def _alone(
    player: Player, bots: Sequence[str], say: Language, notes: dict[str, Any], quick: bool = False
) -> core.Game:
    choice = TableChoice((f"human:{player.name}", *bots), start="quick" if quick else "usual")
    people = [player.id, *[""] * len(bots)]
    return at_table(choice, seat_names(choice.seats, say), people, first=0).fork(meta=notes)
