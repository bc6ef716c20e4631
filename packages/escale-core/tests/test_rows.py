"""A review's rows, its short cuts, and the story's marks."""

import json
import math
import time
from operator import mul
from pathlib import Path

import pytest
from games import NAMES, THREE, games, played
from hypothesis import given

import escale_core as core
from escale_core import Allow, Challenge, Dice, Enter, Game, Move, Position, Roll, SkipPeek, display
from escale_core._study.quick_outlook import QuickOutlook
from escale_core.bots import _network
from escale_core.bots._outlook import Outlook


@pytest.fixture
def game():
    board = core.Board.new(NAMES[:2], discs=2)
    game = Game.from_position(Position.new(board, {9: 1, 22: 0, 3: 0}), Dice.HOST)
    for act in (
        *(3, Move(9), 6, SkipPeek(), Move(12), Challenge()),
        *(2, Enter()),
        *(2, Move(22, home=True), Challenge()),
        *(1, Move(14), Allow()),
        5,
    ):
        seat = game.waiting_for[0]
        game.act(seat, Roll(), die=act) if isinstance(act, int) else game.act(seat, act)
    return game


def test_a_row_tells_each_turn_in_which_a_disc_moved(game):
    review = core.analyse(game)
    rows = review.to_rows("g")
    assert all(tuple(row) == core.Review.COLUMNS for row in rows)
    assert [tuple(row.values())[:-2] for row in rows] == [
        ("g", 1, 0, "Ada", "player", "3+6", 9, 18, 0, 1, "Basile", 1, "Basile", "caught"),
        ("g", 2, 1, "Basile", "player", "2", None, 14, 0, 1, "Basile", None, None, None),
        ("g", 3, 0, "Ada", "player", "2", 22, 0, 1, 0, "Ada", 1, "Basile", "false_alarm"),
        ("g", 4, 0, "Ada", "player", "1", 14, 15, 0, 1, "Basile", None, None, None),
    ]
    chances = [review.chances[turn][1] for turn in (1, 2)]
    assert [rows[1]["chance_before"], rows[1]["chance_after"]] == pytest.approx(chances, abs=1e-4)


def test_a_row_says_when_a_stand_in_played(game):
    noted = game.fork(meta={"stand_ins": [{"seat": 1, "bot": "hard", "from": 0, "to": None}]})
    assert [row["played_by"] for row in core.analyse(noted).to_rows()[:2]] == ["player", "stand_in"]


def test_only_a_revealed_story_marks_wrong_moves_and_each_once(game):
    turns = list(display.story(game, reveal=True))
    assert [turn.number for turn in turns if turn.wrong_disc] == [1, 4]
    assert [turn.words.count("Wrong disc: it is Basile's") for turn in turns] == [0, 1, 0, 0, 1, 0]
    for seat in (None, 0, 1):
        assert not any(t.wrong_disc or "Wrong" in t.words for t in display.story(game, seat=seat))


@pytest.mark.posix("sets the time zone")
def test_the_date_is_the_readers_own_and_a_spoilt_one_is_left_out(game, monkeypatch):
    def date(started, language=None):
        return display.date_sentence(game.fork(meta={"started": started}), language)

    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1")
        time.tzset()
        told = date("2026-03-14T23:30:00Z"), date("2026-03-14T12:00:00Z", "fr")
    time.tzset()
    assert told == ("Played on 2026-03-15.", "Partie jouée le 14/03/2026.")
    assert {date(spoilt) for spoilt in (None, 5, "<b>", "0001-01-01T00:00:00Z")} == {""}


def test_a_page_lists_turning_points_only_if_they_tell_no_secret(game):
    assert "Turning points" not in display.replay_page(game, seat=0)
    assert "Turning points" in display.replay_page(game, reveal=True)
    assert "Turning points" in display.replay_page(core.load(THREE))


def same_chances(game, every):
    quick, position = QuickOutlook(), Position.from_events(game.events[:1])
    for event in game.events[1:]:
        position = position.apply(event)
        if position.due is None and position.step % every == 0:
            assert quick.chances(position) == Outlook().chances(position)


@given(games(most=80))
def test_the_reviews_short_cut_changes_no_chance_at_any_table(game):
    same_chances(game, every=3)


@pytest.mark.parametrize("penalty", ["lose_turn", "skip_next"])
def test_the_reviews_short_cut_changes_no_chance_up_to_a_win(penalty):
    same_chances(played("easy", "easy", "medium", penalty=penalty), every=1)


def test_the_packed_network_gives_what_plain_arithmetic_does():
    weights = json.loads((Path(_network.__file__).parent / "_weights/2.json").read_text())
    progress, ring, rows = [[0, 5, 24], [3, 4, 20]], {5, 15, 16, 8}, []
    for disc, at in enumerate(progress[0] + progress[1]):
        ahead = [(12 * (disc // 3) + step) % 24 in ring for step in range(at + 1, 24)]
        crowd = sum(taken << place for place, taken in enumerate(ahead[:6]))
        looks = {"progress": at, "steps": 24 - at - sum(ahead), "crowd": crowd}
        rows += [weights[part][disc][row] for part, row in looks.items()]
    hidden = [max(sum(column), 0) * weights["unit"] ** 2 for column in zip(*rows, strict=True)]
    odds = [math.exp(sum(map(mul, hidden, output))) for output in weights["outputs"]]
    expected = [share / sum(odds) for share in odds]
    assert _network.Network(weights)(progress) == pytest.approx(expected, abs=1e-12)
