"""Positions built by hand, and positions as text."""

import random
import re

import pytest
from games import NAMES, played, tables
from hypothesis import given, settings
from hypothesis import strategies as st

from escale_core import Board, Game, Phase, Position, SetupError, Travel

BOARD = Board.new(NAMES[:3])
SKIPPING = Board.new(NAMES[:3], penalty="skip_next")
letters = st.characters(exclude_categories=["Cc", "Cs", "Cf"]) | st.sampled_from(" ,'\"%+=/$`")


def test_discs_that_are_not_placed_are_in_reserve():
    at = Position.new(BOARD, track={9: 1, 3: 0}, centre=[0, 1, 0], mover=2)
    assert (at.track, at.reserve, at.centre) == ({3: 0, 9: 1}, (2, 1, 3), (0, 1, 0))
    assert (at.phase, at.waiting_for) == (Phase.ROLL, (2,))
    assert Position.new(BOARD) == Game.new(NAMES[:3]).position


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"board": NAMES}, "must be a Board"),
        ({"track": [3]}, "a seat for each space"),
        ({"track": {8: 0}}, "8 is an entry"),
        ({"track": {24: 0}}, "24 is off the ring"),
        ({"track": {-1: 0}}, "-1 is off the ring"),
        ({"track": {"3": 0}}, "a space must be a whole number"),
        ({"track": {3: True}}, "a seat must be a whole number"),
        ({"track": {3: 3}}, "no seat 3"),
        ({"track": {1: 1, 2: 1}, "centre": [0, 2, 0]}, "Basile has too many discs: 4"),
        ({"centre": [0, 0, 3]}, "Chloé has already won"),
        ({"centre": [0, 0]}, "each of the 3 players"),
        ({"centre": [0, -1, 0]}, "0 or more"),
        ({"centre": [0, 1.0, 0]}, "whole number"),
        ({"centre": {0: 1, 1: 0, 2: 0}}, "a list of numbers"),
        ({"centre": 1}, "a list of numbers"),
        ({"mover": 3}, "no seat 3"),
        ({"skips": [1]}, "only with the penalty skip_next"),
        ({"board": SKIPPING, "skips": [0]}, "Ada cannot both"),
        ({"board": SKIPPING, "skips": [1, 1]}, "twice"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(SetupError, match=cause):
        Position.new(**{"board": BOARD} | arguments)


@settings(max_examples=40, deadline=None)
@given(tables, st.integers(0, 10**6))
def test_every_position_of_a_game_comes_back_from_its_text(options, seed):
    game, rng = Game.new(**options, seed=seed), random.Random(seed)
    while game.winner is None and game.step < 400:
        assert Position.from_text(game.position.to_text()) == game.position
        seat = rng.choice(game.waiting_for)
        game.act(seat, rng.choice(game.legal_actions(seat)))


@given(st.lists(st.text(letters, min_size=1, max_size=40), min_size=2, max_size=4))
def test_any_name_comes_back_and_means_nothing_to_a_shell(names):
    text = Position.new(Board.new(names)).to_text()
    assert list(Position.from_text(text).board.players) == names
    assert re.fullmatch(r"[\w ,/=%+.-]+", text)


@pytest.mark.parametrize(
    "text",
    [
        "-/- 0",
        "3,7/9,c/- 1",
        "3/-/-/- 0 skips=1,3 gap=5 discs=2 penalty=skip_next names=Jean+Luc,O%27Hara,Chloé,a%2Cb",
        "3/9/- 0 peek die=6",
        "3/9/- 0 move die=6 peeked=9",
        "1,2,8/9/- 0 roll die=5 moved=3-8",
        "3,4,8/9/- 0 move die=1 moved=reserve-8",
        "0,c,c/9/- 0 challenge die=5 moved=22-home waiting=2",
    ],
)
def test_a_line_is_written_as_it_was_read(text):
    assert Position.from_text(text).to_text() == text


def test_the_names_in_a_line_come_before_those_that_are_offered():
    assert Position.from_text("3/9", NAMES[:2]).board.players == ("Ada", "Basile")
    assert Position.from_text("3/9 names=X,Y", NAMES[:2]).board.players == ("X", "Y")
    with pytest.raises(SetupError, match="one name for each of the 2"):
        Position.from_text("3/9", NAMES)


def test_a_line_says_what_the_manual_says():
    at = Position.from_text("3,c,c/11/- 0 challenge die=2 moved=9-11 waiting=2")
    assert (at.track, at.centre, at.reserve) == ({3: 0, 11: 1}, (2, 0, 0), (0, 2, 3))
    assert (at.travel, at.die, at.waiting_for) == (Travel(9, 11, False), 2, (2,))
    assert at.board == Board.new(["Player 1", "Player 2", "Player 3"])


@pytest.mark.parametrize("text", ["  7 , 3 / C,9 / -\t0  GAP = 7\n", "'3,7/9,c/-'", "3,7/9,c/"])
def test_spacing_order_and_case_are_free(text):
    assert Position.from_text(text).to_text() == "3,7/9,c/- 0"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "must be text"),
        ("", "2 to 4 players"),
        ("1/2/3/4/5", "2 to 4 players"),
        ("3,x/9", "not 'x'"),
        ("9" * 5000 + "/3", "a disc is"),
        ("3/3", "two discs on space 3"),
        ("12/3", "12 is an entry"),
        ("c,c,c/3", "already won"),
        ("3/9 2", "no seat 2"),
        ("3/9 0 jokers=2", "cannot read 'jokers=2'"),
        ("3/9 0 gap=5 gap=6", "gap twice"),
        ("3/9 0 gap=wide", "gap takes a number"),
        ("3/9 0 discs=0", "discs must be from 1 to 5"),
        ("3/9 0 penalty=none", "penalty must be"),
        ("3/9 0 names=Ada", "one name for each"),
        ("3/9 0 names=Ada,%FF", "not UTF-8"),
        ("3/9 0 names=Ada,%0A", "control characters"),
        ("3/9 0 die=3", "say what is awaited"),
        ("3/9 0 move", "give the last roll"),
        ("3/9 0 move die=7", "from 1 to 6"),
        ("3/9 0 peek die=5", "needs a six"),
        ("-/- 0 peek die=6", "face-down disc"),
        ("3/9 0 move die=5 peeked=3", "follows a six"),
        ("3/9 0 move die=6 peeked=4", "no face-down disc on 4"),
        ("3/9 0 move die=1 waiting=1", "who may still challenge"),
        ("3/9 0 challenge die=1", "disc that moved"),
        ("3/9 0 challenge die=1 moved=3", "moved must be like"),
        ("3/9 0 challenge die=1 moved=3-4", "no disc on space 4"),
        ("3/9 0 challenge die=1 moved=2-3", "must enter it"),
        ("3,c,c/9 0 challenge die=1 moved=2-3 waiting=0", "who may still challenge"),
        ("3,c,c/2 0 challenge die=1 moved=2-3", "cannot have started on 2"),
        ("3,c,c/9 0 challenge die=2 moved=2-3", "cannot have reached 3"),
        ("3,c,c/9 0 move die=1 moved=2-3", "a challenge is awaited"),
        ("12,c,c/9 0 challenge die=1 moved=11-12", "must go on first"),
        ("12,c,c/9 0 move die=1 moved=1-12", "cannot have reached 12"),
        ("0,c,c/9 0 challenge die=1 moved=22-home", "cannot have reached 0"),
        ("-/5 0 die=5 moved=reserve-5 gap=4 discs=1", "another player's disc"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_bad_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(SetupError, match=cause):
        Position.from_text(text)


def test_there_is_no_text_where_no_action_is_awaited():
    game = played("rear", "rear")
    for at in (game.position, Position.from_events(game.events[:1])):
        with pytest.raises(SetupError, match="only where an action is awaited"):
            at.to_text()
