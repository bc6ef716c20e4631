"""A countdown runs only while that player's screen could call "Stop!"."""

import pytest
from sessions import Hosted, Screen, same_dice  # noqa: F401

import escale_core as core
from escale_core.play.session.presence import Present

STOP = {"type": "challenge"}


class Evening:
    """People on pages that beat. Ada's moves are the ones to be challenged."""

    def __init__(self, *seats):
        self.hosted = Hosted(*seats or ["human"] * 3, countdown=2, pace=1, discs=2)
        self.wait = self.hosted.wait
        self.pages = {}
        for seat in self.hosted.tokens:
            self.come(seat)

    @property
    def game(self):
        return self.hosted.game

    @property
    def waiting(self):
        return self.game.waiting_for if self.game.phase is core.Phase.CHALLENGE else ()

    def come(self, seat, **hello):
        hello = {"beats": True, "shown": self.game.step, "recaps": 0} | hello
        self.pages[seat] = self.hosted.page(seat, **hello)
        return self.pages[seat]

    def seat(self, seat):
        """What Ada is told of a seat."""
        return self.pages[0].table["seats"][seat]

    def show(self):
        for page in self.pages.values():
            if page in self.hosted.screens and not (page.silent or page.client.hidden):
                page.catch_up(recaps=page.client.recaps)

    def play(self, until):
        """The test acts for everyone, and never goes home."""
        self.show()
        while not until():
            seat = self.game.waiting_for[0]
            if seat in self.hosted.tokens:
                actions = self.game.legal_actions(seat)
                action = next(a for a in actions if not getattr(a, "home", False))
                self.hosted.session.sitting.room.act(seat, action, now=self.hosted.now)
            self.hosted.session.settle()
            self.show()

    def to_choice(self):
        def ada_is_about_to_move():
            view = self.game.view(0)
            moves = [action for action in view.actions if isinstance(action, core.Move)]
            if not moves or view.travel is not None:
                return False
            return view.route(moves[-1])[-1] not in self.game.board.entries

        self.play(ada_is_about_to_move)

    def move(self):
        assert self.pages[0].act(core.to_json(self.game.legal_actions(0)[-1])) is None
        self.show()

    def to_window(self):
        self.to_choice()
        self.move()


def drop(evening):
    evening.pages[1].leave()


def hide(evening):
    evening.pages[1].catch_up(hidden=True)


def fall_silent(evening):
    evening.pages[1].silent = True


WAYS = pytest.mark.parametrize("lose", [drop, hide, fall_silent])


def test_with_everyone_there_a_window_lasts_its_countdown():
    evening = Evening()
    evening.to_window()
    assert evening.pages[1].status["seconds_left"] == 2
    evening.wait(1.9)
    assert evening.waiting == (1, 2)
    evening.wait(0.3)
    assert evening.waiting == ()


@WAYS
@pytest.mark.parametrize("in_window", [False, True])
def test_a_lost_screen_is_awaited_by_name_and_gets_a_whole_countdown(lose, in_window):
    evening = Evening()
    evening.to_choice()
    for step in (evening.move, lambda: lose(evening))[:: 1 if in_window else -1]:
        step()
    evening.wait(19)
    assert evening.waiting == (1,)
    assert [evening.seat(seat)["awaited"] for seat in range(3)] == [False, True, False]
    back = evening.come(1)
    assert (back.status["seconds_left"], evening.seat(1)["awaited"]) == (2, False)
    evening.wait(1.9)
    assert back.act(STOP) is None
    assert any(isinstance(event, core.MoveChallenged) for event in evening.game.events)


@WAYS
def test_after_twenty_seconds_they_hold_up_no_window_until_back_for_a_turn(lose):
    evening = Evening()
    evening.to_window()
    lose(evening)
    evening.wait(19.8)
    assert evening.waiting == (1,)
    evening.wait(0.4)
    assert (evening.waiting, evening.seat(1)["away"]) == ((), True)
    evening.to_choice()
    evening.come(1)
    lose(evening)
    evening.move()
    evening.wait(2.3)
    assert evening.waiting == ()
    evening.come(1)
    evening.to_window()
    lose(evening)
    evening.wait(10)
    assert evening.waiting == (1,)


def test_a_stop_that_a_stalled_link_brings_late_still_counts():
    evening = Evening()
    evening.to_window()
    fall_silent(evening)
    evening.wait(4)
    evening.pages[1].silent = False
    assert evening.pages[1].act(STOP) is None


def test_after_a_restart_the_last_to_come_back_has_a_whole_countdown():
    evening = Evening()
    evening.to_window()
    evening.wait(1.5)
    evening.hosted.restart()
    evening.come(0)
    evening.come(1)
    evening.wait(15)
    assert evening.come(2).status["seconds_left"] == 2


def test_no_window_runs_out_behind_the_moves_that_were_missed():
    evening = Evening()
    evening.to_window()
    drop(evening)
    back = evening.come(1, since=2, shown=2)
    for step in range(3, 9):
        evening.wait(8)
        back.ask("shown", step=step)
    assert (evening.waiting, back.status["seconds_left"]) == ((1,), None)
    back.catch_up()
    assert back.status["seconds_left"] == 2


def test_a_screen_that_never_catches_up_is_not_awaited_for_ever():
    evening = Evening()
    evening.to_window()
    drop(evening)
    evening.come(1, since=2, shown=2)
    evening.wait(20.5)
    assert evening.waiting == ()


def test_against_bots_a_hidden_board_stops_the_game_for_as_long_as_it_takes():
    evening = Evening("human", "rear")
    evening.play(lambda: evening.waiting == (0,))
    evening.pages[0].catch_up(hidden=True)
    evening.wait(60)
    evening.pages[0].catch_up()
    assert (evening.waiting, evening.pages[0].status["seconds_left"]) == ((0,), 2)


def test_a_countdown_is_left_to_the_server_that_has_the_screen():
    evening = Evening()
    evening.to_choice()
    drop(evening)
    there = frozenset([1])
    evening.hosted.session.hear("other", Present(there, watching=there), 30)
    evening.move()
    evening.wait(29)
    assert evening.waiting == (1,)
    evening.wait(22)  # That server has died.
    assert evening.waiting == ()


def test_someone_who_has_just_come_back_is_not_idle():
    evening = Evening()
    drop(evening)
    evening.play(lambda: evening.game.waiting_for == (1,))
    evening.wait(40)
    evening.come(1)
    assert evening.pages[0].ask("stand_in", seat=1) == "still_here"
    evening.wait(30.1)
    assert evening.pages[0].ask("stand_in", seat=1) is None


def recapping():
    evening = Evening()
    evening.to_choice()
    assert Screen(evening.hosted, token=evening.hosted.owner).ask("recap") is None
    for seat in 0, 1:
        evening.pages[seat].catch_up(recaps=1)
    return evening


def test_a_recap_ends_when_the_last_screen_has_seen_it():
    evening = recapping()
    evening.wait(40)
    assert (evening.pages[0].table["paused"], evening.pages[0].table["recapping"]) == (True, True)
    evening.pages[2].catch_up(recaps=1)
    assert not evening.pages[0].table["paused"]


def test_a_page_that_reloads_during_a_recap_is_sent_it_again_and_awaited():
    evening = recapping()
    evening.pages[2].leave()
    evening.wait(5)
    assert "recap" in evening.come(2).messages[0]
    assert "recap" not in evening.come(1, recaps=1).messages[0]
    evening.wait(30)
    assert evening.pages[0].table["paused"]
    evening.pages[2].leave()
    evening.wait(20.1)
    assert not evening.pages[0].table["paused"]


def test_a_pause_during_a_recap_outlasts_it():
    evening = recapping()
    evening.pages[0].ask("pause")
    evening.pages[2].catch_up(recaps=1)
    assert evening.pages[0].table["paused"]
