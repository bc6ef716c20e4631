"""Named seats, a time for each turn, and resigning."""

import pytest
from sessions import Hosted, same_dice  # noqa: F401

import escale_core as core

TWO = "human", "human"


def test_whoever_is_left_wins_when_a_rival_resigns():
    hosted = Hosted(*TWO)
    pages = [hosted.page(seat) for seat in (0, 1)]
    assert [pages[0].ask("resign"), pages[1].ask("resign")] == [None, None]
    assert pages[0].act({"type": "roll"}) == "not_offered"
    hosted.restart()
    table, record = hosted.page(1).table, hosted.session.sitting.finished()
    assert (table["over"], table["winner"], table["conceded"]) == (True, 1, True)
    assert (record.meta["forfeits"], core.outcome(record).winner) == ([0], 1)


def test_with_three_the_others_play_on_and_the_resigned_seat_never_comes_back():
    hosted = Hosted(*TWO, "human", stand_ins=False)
    assert hosted.page(0).ask("resign") is None
    hosted.restart()
    back, pages = hosted.page(0), {seat: hosted.page(seat) for seat in (1, 2)}
    assert (back.ask("take_back"), back.table["seats"][0]["resigned"]) == (None, True)
    for _ in hosted.play(pages):
        assert 0 not in hosted.session.sitting.room.people
    assert pages[1].table["winner"] in (1, 2)


@pytest.mark.parametrize("stand_ins", [True, False])
def test_whoever_runs_out_of_time_gets_a_stand_in_or_has_resigned(stand_ins):
    hosted = Hosted(*TWO, turn_seconds=10, stand_ins=stand_ins)
    slow, other = hosted.page(0), hosted.page(1)
    assert other.update["status"]["turn_seconds_left"] == 10
    assert (slow.ask("pause"), slow.ask("stand_in", seat=1) is not None) == ("not_offered", True)
    hosted.wait(9.5)
    assert (other.table["over"], other.table["seats"][0]["stand_in"]) == (False, None)
    hosted.wait(1)
    wanted = (None, "easy") if stand_ins else (1, None)
    assert (other.table["winner"], other.table["seats"][0]["stand_in"]) == wanted


def test_no_bot_sits_for_a_member_who_has_yet_to_come():
    hosted = Hosted({"name": "Ada", "id": "secret-id"}, {"name": "Ben"}, turn_seconds=5)
    ben = hosted.page(1)
    hosted.wait(60)
    asked = [ben.ask(kind, seat=0) for kind in ("stand_in", "open_seat", "leave")]
    assert (asked, hosted.game.step) == (["not_offered"] * 3, 2)
    hosted.page(0)
    hosted.wait(6)
    assert ben.table["seats"][0]["stand_in"] == "easy"
    assert "secret-id" not in str(ben.messages)
