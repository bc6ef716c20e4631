"""A match on a connection: what is asked and sent, wherever the other seats are played."""

import gc
import threading
import time
import types
from functools import partial

import pytest
from matches import Elsewhere, face_up, from_a_position, moving

import escale_core as core
from escale_core.display import Language, Narrator
from escale_core.play.match import DOUBLE_CLICK_SECONDS, Match
from escale_core.play.prompts import offer_recap
from escale_core.play.settings import Player, Settings
from escale_core.play.shelf import MemoryShelf
from escale_core.play.solo import tutorial
from escale_core.play.solo.library import Library
from escale_core.play.stage import Stage
from escale_core.rooms import LocalConnection, Room, Timing

SAY = Language("en")


def start(*seats, game=None, countdown=5):
    game = game or core.Game.new(["Ada", "Basile", "Chloé", "Dan"][: len(seats)], seed=3)
    room = partial(Room, game, seats, timing=Timing(countdown=countdown))
    return Match(LocalConnection(room), SAY, Settings())


def names(match):
    return [button.name for button in match.prompt.buttons]


def run(match, until, step=0.1):
    deadline = time.monotonic() + 30
    while not until():
        assert time.monotonic() < deadline
        match.tick(step)


def question(match):
    """Let time pass until there is something to answer, and give the buttons' names."""
    match.tick(0)
    run(match, lambda: match.accepts_input() or match.over or match.error)
    return names(match)


def answer(match):
    if match.prompt.picks:
        match.pick(min(match.prompt.picks))
    elif names(match) == ["hold"]:
        match.press("hold")
        match.tick(1)
        match.release()
    else:
        match.press(next(n for n in ("seen", "allow", *names(match)) if n in names(match)))


def play_until(match, wanted):
    while wanted not in question(match):
        assert not match.over
        answer(match)


def about_to_move(seats, *, reroll, countdown=5):
    """A match in which seat 0 has chosen a face-down disc, which may land on an entry."""
    game, move = moving(len(seats), reroll=reroll)
    match = start(*seats, game=game, countdown=countdown)
    question(match)
    match.press("play_on")
    question(match)
    assert names(match) == []  # Nothing moves yet, so there is nothing to stop.
    match.pick(move.origin)
    match.tick(0.01)
    assert match.stage.busy
    return match


def test_input_is_ignored_during_an_animation_a_pause_and_a_double_click():
    match = start("human", "rear")
    run(match, lambda: names(match))
    match.press("roll")
    match.tick(DOUBLE_CLICK_SECONDS)
    match.paused = True
    match.press("roll")
    match.paused = False
    assert (question(match), match.connection.log.step) == (["roll"], 2)
    for _ in range(3):
        match.press("roll")
        match.pick(3)
    assert question(match) == ["roll"]
    assert (match.connection.log.turn, match.error) == (3, None)


@pytest.mark.parametrize("countdown", [5, 0])
def test_the_countdown_starts_once_the_move_is_shown_and_bots_answer_after_it(countdown):
    match = start("rear", "rear", "human", game=moving(3)[0], countdown=countdown)
    question(match)
    match.press("play_on")
    run(match, lambda: "stop2" in names(match))
    while match.stage.busy:
        assert match.countdown is None
        match.tick(0.1)
    step = match.connection.log.step
    match.tick(4.5)
    assert (names(match), match.connection.log.step) == (["stop2", "allow"], step)
    match.tick(0.6)
    assert match.connection.log.events[step:][:1] == ((core.MoveAllowed(2),) if countdown else ())


@pytest.mark.parametrize("reroll", [False, True])
def test_a_stop_on_a_moving_disc_is_acknowledged_and_played(reroll):
    match = about_to_move(["human", "human"], reroll=reroll)
    turn = match.connection.log.turn
    match.press("stop1")
    match.tick(0.01)
    assert (match.prompt.note.startswith('Basile called "Stop!"'), names(match)) == (True, [])
    if reroll:
        assert (question(match), bool(match.prompt.note)) == (["roll"], True)
    while match.connection.log.turn == turn:
        question(match)
        answer(match)
        match.tick(0)
    assert [e.seat for e in match.connection.log.events if type(e) is core.MoveChallenged] == [1]
    question(match)
    assert match.prompt.note == ""


def test_stop_stays_on_offer_through_a_further_leg():
    match = about_to_move(["human", "human"], reroll=True)
    assert question(match) == ["stop1", "roll"]
    match.click("roll")
    match.click("stop1")  # The second half of a double click.
    match.tick(0.01)
    assert (names(match), match.prompt.note) == (["stop1"], "")


@pytest.mark.parametrize(("countdown", "wait"), [(5, 5), (0, 2)])
def test_at_a_shared_keyboard_the_mover_cannot_close_the_window(countdown, wait):
    match = about_to_move(["human", "human"], reroll=False, countdown=countdown)
    assert question(match) == ["stop1", "pass1"]
    match.connection.allow()
    match.tick(wait - 0.6)
    assert (names(match)[0], match.connection.log.waiting_for) == ("stop1", (1,))
    assert 0 < match.countdown[0] < 0.6
    run(match, lambda: match.connection.log.phase is not core.Phase.CHALLENGE)
    assert match.connection.log.events[-2] == core.MoveAllowed(1)


def test_a_pause_stops_the_countdown_and_ending_it_allows_nothing():
    match = start("rear", "human", countdown=0)
    play_until(match, "allow")
    match.paused = True
    match.connection.set_countdown(3)
    match.tick(9)
    match.paused = False
    match.tick(0.3)
    match.press("allow")
    match.tick(0)
    assert match.countdown == pytest.approx((2.7, 3))


def asked_while_others_play_elsewhere():
    game, move = moving(3)
    game.act(0, move)
    room = Room(game, ["human"] * 3, timing=Timing(countdown=5, patience=60))
    match = Match(Elsewhere(room, seats=(1,)), SAY, Settings())
    question(match)
    match.press("play_on")
    assert question(match) == ["stop1", "allow"]
    return match, room


def test_when_another_seat_challenges_the_prompt_goes_and_nothing_is_sent():
    match, room = asked_while_others_play_elsewhere()
    room.act(2, core.Challenge(), now=match.connection.now)
    match.tick(0.01)
    assert (names(match), match.countdown, match.prompt.note) == ([], None, "")
    for _ in range(100):
        match.press("allow")
        match.press("stop1")
        match.tick(0.1)
    assert (match.connection.sent, match.error) == ([], None)


def test_when_another_seat_allows_the_prompt_stays_and_can_be_answered():
    match, room = asked_while_others_play_elsewhere()
    room.act(2, core.Allow(), now=match.connection.now)
    match.tick(0.01)
    match.press("allow")
    assert room.game.events[-2] == core.MoveAllowed(1)


def test_a_screen_that_is_behind_cannot_stop_a_move_that_it_has_not_shown():
    match, room = asked_while_others_play_elsewhere()
    room.act(2, core.Challenge(), now=0)  # A false alarm: seat 0 plays again.
    while room.game.phase is not core.Phase.CHALLENGE:
        room.act(room.game.mover, room.game.legal_actions(room.game.mover)[0], now=0)
    match.tick(0.01)
    assert (match.connection.may_stop, names(match)) == ((1,), [])
    assert question(match) == ["stop1", "allow"]


def test_a_match_holds_neither_the_game_nor_its_seed():
    match = start("human", "rear")
    play_until(match, "allow")
    skipped = type | types.ModuleType | types.FunctionType | Room
    seen, todo = set(), [match]
    while todo:
        if id(thing := todo.pop()) not in seen and not isinstance(thing, skipped):
            seen.add(id(thing))
            assert not isinstance(thing, core.Game)
            assert not (isinstance(thing, core.GameStarted) and thing.meta)
            todo += gc.get_referents(thing)
    assert id(match.connection.log) in seen


def test_a_peek_shows_only_while_held_after_the_others_look_away():
    match = start("human", "human", countdown=0)
    play_until(match, "hold")
    assert "look away" in match.prompt.status
    assert (names(match), face_up(match.scene)) == (["hold"], [])
    for seconds, then in ((0.05, ["hold"]), (1, ["hold", "seen"])):  # A tap is not a look.
        match.press("hold")
        match.tick(seconds)
        assert len(face_up(match.scene)) == 1
        match.release()
        assert (question(match), face_up(match.scene)) == (then, [])
    match.take_sounds()
    match.press("seen")
    assert (match.take_sounds(), face_up(match.scene)) == (["look_again"], [])


def test_alone_a_peek_lies_face_up_and_a_quick_second_press_cannot_end_it():
    match = start("human", "rear", countdown=0)
    play_until(match, "skip")
    match.pick(min(match.prompt.picks))
    run(match, lambda: "seen" in names(match))
    for _ in range(9):
        match.press("seen")
        match.tick(0.1)
        assert (names(match), len(face_up(match.scene))) == (["seen"], 1)
    question(match)
    match.press("seen")
    assert face_up(match.scene) == []


def test_a_move_leaves_a_trail_until_it_can_no_longer_be_challenged():
    game, move = moving(2)
    *passed, landing = game.view(0).route(move)
    match = about_to_move(["human", "human"], reroll=False)
    question(match)
    assert [(mark.space, mark.kind) for mark in match.scene.marks] == [
        (move.origin, "origin"), *((space, "step") for space in passed), (landing, "ring"),
    ]  # fmt: skip
    run(match, lambda: names(match) == ["roll"])
    assert match.scene.marks == ()


def test_the_aid_tints_only_the_discs_of_the_person_who_has_it():
    match = start("human", "human", game=moving(2)[0])
    match.stage.settings = Settings(players=(Player("Ada"), Player("Basile", aid=True)))
    question(match)
    assert {piece.owner for piece in face_up(match.scene)} == {1}


def test_the_tutorial_answers_a_click_on_the_wrong_disc():
    match = Match(
        LocalConnection(partial(tutorial.room, SAY)), SAY, Settings(), tutorial.Coach(SAY)
    )
    while question(match):
        answer(match)
    step = match.connection.log.step
    match.pick(2)
    assert (match.prompt.note[:13], match.connection.log.step) == ("Not that one!", step)
    match.pick(4)
    assert (question(match), match.prompt.note) == (["roll"], "")
    match.pick(2)
    assert "Roll the die" in match.prompt.note


def test_the_line_names_the_player_whose_disc_is_moving():
    match, seen = start("easy", "medium", "hard"), set()
    for _ in range(600):
        match.tick(0.05)
        moment = match.stage.moment
        if moment and match.stage.busy and "is playing" in (status := match.prompt.status):
            assert status.startswith(moment.before.board.players[moment.before.mover])
            seen.add(moment.before.mover == moment.after.mover)
    assert seen == {True, False}


def test_a_recap_is_no_faster_in_a_fast_game():
    def frames(speed):
        stage = Stage(SAY, Settings(speed=speed))
        stage.brisk, narrator = True, Narrator(SAY)
        for event in moving(2)[0].events_for(None):
            stage.add(narrator.tell(event))
        return next(n for n in range(10_000) if not (stage.advance(0.05) or stage.busy))

    assert frames("slow") > frames("normal") == frames("fast")


def test_pointing_shows_the_way_and_the_cursor_follows_no_disc():
    game, _ = moving(2)
    match = start("human", "rear", game=game)
    question(match)
    match.press("play_on")
    question(match)
    assert match.pointed is None
    match.point_next(1)
    assert match.pointed == min(match.prompt.picks)
    route = game.view(0).route(core.Move(match.pointed))
    assert [mark.space for mark in match.scene.marks] == [match.pointed, *route]


def test_the_tutorial_meets_every_rule_and_ends_in_a_win():
    connection, words = LocalConnection(partial(tutorial.room, SAY)), set()
    match = Match(connection, SAY, Settings(), tutorial.Coach(SAY))
    while (offered := question(match)) or not match.over:
        assert (match.error, match.countdown) == (None, None)
        words.add(match.prompt.coach)
        match.press(offered[-1]) if offered else match.pick(min(match.prompt.picks))
    kinds = {type(event) for event in connection.log.events}
    assert {core.DiscPeeked, core.MoveChallenged, core.DiscReturned, core.DiscArrived} <= kinds
    assert (connection.log.winner, len(words), core.saved_games()) == (0, 15, [])


def test_a_starting_position_stays_face_up_until_the_people_have_learnt_it():
    game = from_a_position()
    match = start("rear", "human", game=game)
    assert question(match) == ["ready"]
    match.tick(600)
    assert (len(face_up(match.scene)), match.connection.log.step) == (6, game.step)
    match.press("ready")
    match.tick(1)
    assert face_up(match.scene) == []
    play_until(match, "roll")
    again = start("rear", "human", game=match.connection._room.game)
    assert (question(again), face_up(again.scene)) == (["recap", "play_on"], [])
    again.press("recap")
    assert (question(again), len(face_up(again.scene))) == (["ready"], 6)
    again.press("ready")
    run(again, lambda: names(again) == ["roll"])


def test_a_starting_position_is_shown_for_a_while_when_only_bots_play():
    match = start("rear", "rear", game=from_a_position())
    match.tick(8)
    assert len(face_up(match.scene)) == 6
    run(match, lambda: match.over, 10)


def test_a_slow_bot_holds_up_neither_the_window_nor_the_record():
    done = threading.Event()

    class Slow(core.Bot):
        def choose(self, view):
            done.wait()

    host = core.Host(
        {"mine": types.SimpleNamespace(escale_bots=core.hookimpl(lambda: {"s": Slow}))}
    )
    library = Library(shelf := MemoryShelf())
    room = partial(library.room, core.Game.new(["A", "B"]), ["s", "s"], host, 5)
    match = Match(LocalConnection(room, threads=True), SAY, Settings())
    run(match, lambda: match.prompt.status == "A is thinking...")
    match.connection.close()
    library.remove(*shelf.records(), [])  # It would be refused if the record were still held.
    assert match.error is None
    done.set()


def test_an_unknown_bot_leaves_no_record():
    library = Library(MemoryShelf())
    with pytest.raises(core.SetupError, match="no bot called"):
        library.room(core.Game.new(["A", "B"]), ["human:A", "gone"], core.Host(), 5)
    assert library.shelf.records() == []


def test_a_match_that_changes_language_says_all_that_it_would_have_said_in_it():
    def prompts(first, then):
        connection = LocalConnection(partial(tutorial.room, SAY))
        match, asked = Match(connection, first, Settings(), tutorial.Coach(first)), []
        while question(match) or not match.over:
            match.speak(then)
            asked.append(match.prompt)
            match.speak(first)
            question(match)
            answer(match)
        return [*asked, match.speak(then) or match.prompt], connection.log.events

    french = Language("fr")
    assert prompts(SAY, french) == prompts(french, french) != prompts(SAY, SAY)
    assert prompts(SAY, french)[0][-1].status.startswith("Player gagne")


def test_a_greeting_and_an_introduction_change_language_too():
    match = start("human", "human", game=moving(2)[0])
    match.introduction = lambda say: say("Practice")
    assert question(match) == ["recap", "play_on"]
    match.speak(french := Language("fr"))
    assert (match.prompt.status, match.prompt.note) == (offer_recap(french).status, "Entraînement")
