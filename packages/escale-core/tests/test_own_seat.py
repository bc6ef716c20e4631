"""A seat belongs to its person."""

import json

import pytest
from sessions import Hosted, Screen, same_dice  # noqa: F401

from escale_core.play.session.messages import Join
from escale_core.play.session.refusals import Refusal

KEY = "a key that the client drew"


def join(hosted, name, key=None):
    hosted.session.stale = True
    joined = hosted.session.change(lambda: hosted.session.sitting.join(Join(name, key=key)))
    hosted.session.settle()
    return joined


def test_a_repeated_join_gives_the_same_seat_even_after_the_start_and_a_restart():
    hosted = Hosted("human", "human", join=False)
    first = join(hosted, "Ada", KEY)
    assert join(hosted, "Someone else", KEY) == first
    join(hosted, "Ben")
    hosted.restart()
    assert join(hosted, "", KEY) == first
    assert Screen(hosted, token=first[1]).table["yours"] == [0]
    stored = json.dumps(hosted.store.notes())
    assert (KEY in stored, first[1] in stored, hosted.game.board.players) == (
        False,
        False,
        ("Ada", "Ben"),
    )


def test_a_key_and_its_token_end_when_the_seat_is_freed():
    hosted = Hosted("human", "human", join=False)
    _, token = join(hosted, "Ada", KEY)
    Screen(hosted, token=hosted.owner).ask("leave", seat=0)
    join(hosted, "Ben")
    seat, new = join(hosted, "Ada", KEY)
    assert (seat, Screen(hosted, token=token).refusal) == (1, "bad_token")
    assert Screen(hosted, token=new).table["yours"] == [1]


def test_the_seat_of_a_dead_phone_is_opened_and_taken():
    hosted = Hosted("human", "human", "easy")
    ada, ben, watcher = hosted.page(0), hosted.page(1, beats=True), hosted.page(None)
    hosted.wait(30)
    assert ada.ask("open_seat", seat=1) == "still_here"
    ben.silent = True
    hosted.wait(19.5)
    assert ada.ask("open_seat", seat=1) == "still_here"
    hosted.wait(0.6)
    assert ada.table["seats"][1]["may_open"]
    assert (watcher.ask("open_seat", seat=1), ada.ask("open_seat", seat=2)) == (
        "not_seated",
        "bad_message",
    )
    with pytest.raises(Refusal, match="Every seat"):
        join(hosted, "Zoé")
    ada.ask("stand_in", seat=1)
    assert [ada.ask("open_seat", seat=1) for _ in range(2)] == [None, None]
    assert (watcher.table["seats"][1]["open"], watcher.table["seats"][1]["name"]) == (True, "Ben")
    assert (ben.client.seats, hosted.page(1).refusal) == ((), "bad_token")
    hosted.restart()
    seat, token = join(hosted, "Zoé")
    told = Screen(hosted, token=token).table["seats"][seat]
    assert (seat, told["open"], told["name"], told["stand_in"]) == (1, False, "Ben", None)
    assert hosted.session.sitting.roster.rematch(0)["seats"][1]["name"] == "Zoé"


def test_no_seat_is_opened_before_the_start():
    hosted = Hosted("human", "human", join=False)
    join(hosted, "Ada")
    hosted.wait(30)
    assert Screen(hosted, token=hosted.owner).ask("open_seat", seat=0) == "not_started"


def owners(page):
    return [seat["owner"] for seat in page.table["seats"]]


def test_a_guest_with_the_owners_rights_cannot_free_the_makers_seat():
    hosted = Hosted(*["human"] * 4, join=False)
    tokens = [join(hosted, name)[1] for name in ("Ada", "Ben", "Cleo")]
    maker, ben = (
        Screen(hosted, token=tokens[0], tokens=[hosted.owner]),
        Screen(hosted, token=tokens[1]),
    )
    assert owners(ben) == [True, False, False, False]
    maker.leave()
    hosted.wait(30.1)
    assert (owners(ben), ben.table["owner"]) == ([False, True, False, False], True)
    assert [ben.ask("leave", seat=seat) for seat in (0, 2)] == ["not_owner", None]


def test_the_rights_pass_on_while_a_bot_plays_for_the_owner():
    hosted = Hosted("human", "human", pace=1)
    ada, ben = hosted.page(0, tokens=[hosted.owner]), hosted.page(1)
    ada.ask("stand_in", seat=0)
    assert (owners(ben), ben.table["owner"]) == ([False, True], True)
    ada.ask("take_back")
    assert (owners(ben), ben.table["owner"]) == ([True, False], False)


def test_coming_back_undoes_only_a_bot_that_others_seated():
    hosted = Hosted("human", "human", pace=1)
    ada = hosted.page(0)
    ada.ask("stand_in", seat=1)
    ben = hosted.page(1)
    assert ben.table["seats"][1]["stand_in"] is None
    ben.ask("stand_in", seat=1)
    hosted.restart()
    ben = hosted.page(1)
    assert ben.table["seats"][1]["stand_in"] == "easy"
    ben.ask("take_back")
    ben.leave()
    hosted.page(0).ask("stand_in", seat=1)
    assert hosted.page(1).table["seats"][1]["stand_in"] is None


def test_a_closed_table_says_so_to_those_at_it_and_to_those_who_come():
    hosted = Hosted("human", "human")
    ada = hosted.page(0)
    hosted.session.sitting.close()
    hosted.session.settle()
    assert (ada.messages[-1]["code"], ada.closed) == ("closed", 1008)
    hosted.restart()
    assert hosted.page(1).refusal == "closed"
