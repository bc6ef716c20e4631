"""The memory drill: its rounds and its levels."""

from random import Random

import pytest

import escale_core as core
from escale_core.bots import Forgetting, Memory
from escale_core.display import Language
from escale_core.play.settings import Settings
from escale_core.play.solo.drill import (
    TOP_LEVEL,
    YOU,
    Difficulty,
    Drill,
    deal,
    next_level,
)


def drill_at(level, step):
    drill = Drill(level, Language("en"), Settings(), Random(1))
    if step != "learn":
        drill.go_on()
    while drill.step != step:
        drill.tick(0.2)
    return drill


def test_the_answer_rings_a_right_choice_and_crosses_a_wrong_one():
    drill = drill_at(1, "point")
    wrong, right = min(set(drill.game.position.track) - drill.yours), sorted(drill.yours)[1:]
    for space in (wrong, *right):
        drill.pick(space)
    marks = {mark.space: mark.kind for mark in drill.scene.marks}
    assert marks == {wrong: "wrong"} | dict.fromkeys(right, "ring")


def perfect_share(level, rounds=60):
    """How often a forgetful memory finds all its discs."""
    perfect = 0
    for seed in range(rounds):
        game = deal(level, Random(seed))
        memory = Memory(Forgetting(time=0.02, jump=0.12, crowd=0.1), Random(seed))
        for event in game.events_for(YOU):
            memory.observe(event)
        guess = memory.likeliest()
        perfect += all(
            guess[at] == YOU for at, owner in game.position.track.items() if owner == YOU
        )
    return perfect / rounds


def test_higher_levels_are_harder_for_a_memory_that_forgets():
    easy, middling, hard = map(perfect_share, (1, 6, TOP_LEVEL))
    assert easy > middling + 0.1 > hard + 0.2


@pytest.mark.parametrize("level", range(1, TOP_LEVEL + 1))
def test_a_round_is_so_many_honest_moves_with_no_peek(level):
    game, hard = deal(level, Random(level)), Difficulty.of(level)
    assert (game.turn, len(game.position.track)) == (hard.moves + 1, hard.players * hard.discs)
    assert not any(isinstance(event, core.DiscPeeked) for event in game.events)
    for at, event in enumerate(game.events):
        if isinstance(event, core.DiscMoved):
            assert core.Position.from_events(game.events[:at]).track[event.origin] == event.seat


@pytest.mark.parametrize(
    ("level", "found", "wanted", "after"),
    [(1, 2, 2, 2), (5, 2, 3, 5), (5, 1, 3, 4), (1, 0, 2, 1), (TOP_LEVEL, 4, 4, TOP_LEVEL)],
)
def test_the_level_follows_the_result(level, found, wanted, after):
    assert next_level(level, found, wanted) == after


def test_no_colour_shows_until_the_last_disc_is_chosen():
    drill = drill_at(5, "point")
    assert {piece.owner for piece in drill.scene.pieces} == {None}
    first, second, third = sorted(drill.yours)
    wrong = min(set(drill.game.position.track) - drill.yours)
    for space in (first, third, third, None, 0, wrong):  # One is taken back; 0 is an entry.
        drill.pick(space)
    assert {piece.owner for piece in drill.scene.pieces} == {None, YOU}
    drill.pick(second)
    assert (drill.step, drill.results) == ("answer", [(2, 3)])
    assert {piece.owner for piece in drill.scene.pieces} == {0, 1, 2}
    drill.go_on()
    assert drill.step == "answer"  # It has not been seen yet.
