"""A front-end's side of a room, and a room on an event loop."""

import asyncio
import threading
import time

import pytest
from room_parts import ADA, BASILE, CHLOE, FlakyStore, moving

import escale_core as core
from escale_core import Move, Phase
from escale_core.rooms import AsyncRoom, LocalConnection, Room, Timing


def connect(game, seats, store=None, threads=False, **timing):
    return LocalConnection(
        lambda: Room(game, seats, store, timing=Timing(**timing)), threads=threads
    )


def show(connection, seconds=0):
    connection.poll(seconds)
    connection.shown()
    connection.poll()


def until(connection, done):
    give_up = time.monotonic() + 60
    while not done():
        assert time.monotonic() < give_up
        time.sleep(0.0005)
        show(connection)


def after_adas_move(**options):
    connection = connect(moving(3), ["human"] * 3, **options)
    show(connection)
    connection.send(ADA, Move(1), at=connection.log.step)
    connection.poll()
    return connection


@pytest.mark.parametrize("threads", [False, True])
def test_a_whole_game_needs_only_the_stream_and_the_questions(threads):
    game = core.Game.new(["Ada", "Bot"], seed=2, discs=2)
    connection, heard, asked = connect(game, ["human", "hard"], threads=threads), [], []
    connection.attach(core.Subscription(heard.append, seat=ADA))
    while not heard or connection.log.winner is None:
        until(
            connection, lambda: connection.questions or (heard and not connection.log.waiting_for)
        )
        for question in connection.questions:
            asked.append(question)
            connection.send(ADA, question.options[0].action, at=question.view.step)
    assert tuple(heard) == connection.log.events == connection.finished_game().events_for(ADA)
    assert (connection.error, connection.log.meta) == (None, {})
    assert {question.phase for question in asked} >= {Phase.ROLL, Phase.MOVE, Phase.CHALLENGE}
    connection.close()


def test_a_connection_keeps_its_secrets():
    connection = connect(core.Game.new(["Ada", "Bot"]), ["human", "hard"])
    with pytest.raises(core.IllegalActionError, match="not over"):
        connection.finished_game()
    for wanted in ({"seat": 1}, {"unredacted": True}):
        connection.attach(core.Subscription(print, **wanted))
        with pytest.raises(core.SetupError, match="its own seats"):
            connection.poll()


def test_nothing_is_asked_and_no_time_runs_until_the_move_is_shown_but_stop_is_live():
    connection = after_adas_move(countdown=2)
    connection.poll(60)
    assert (connection.questions, connection.seconds_left) == ((), None)
    assert connection.may_stop == (BASILE, CHLOE)
    show(connection)
    assert [question.seat for question in connection.questions] == [BASILE, CHLOE]
    connection.poll(0.5)
    assert (connection.seconds_left, connection.may_allow) == (1.5, False)


def test_a_question_goes_when_another_seat_challenges_and_a_late_answer_is_no_error():
    connection = after_adas_move(countdown=2)
    show(connection)
    at = connection.log.step
    connection.stop(CHLOE)
    connection.send(BASILE, core.Allow(), at=at)
    show(connection, 10)
    assert [(question.seat, question.phase) for question in connection.questions] == [
        (ADA, Phase.ROLL)
    ]
    assert connection.error is None


def test_a_failed_save_stops_the_game_until_it_is_cleared():
    store = FlakyStore()
    connection = after_adas_move(store=store, countdown=2)
    show(connection)
    store.failing = True
    show(connection, 2)
    assert isinstance(connection.error, core.SaveError)
    store.failing = False
    show(connection, 5)
    assert connection.log.mover == ADA
    connection.error = None
    show(connection)
    assert (connection.error, connection.log.mover) == (None, BASILE)


def test_a_room_that_cannot_open_is_the_connections_error():
    connection = connect(core.Game.new(["A", "B"]), ["human", "nobody"])
    connection.poll()
    assert (connection.log, type(connection.error)) == (None, core.SetupError)


@pytest.fixture
def stuck():
    """A bot that does not answer until the test ends."""
    free = threading.Event()

    class Stuck(core.Bot):
        def observe(self, event):
            free.wait()

        def choose(self, view):
            return view.actions[0]

    yield Stuck
    free.set()


def test_a_bot_that_never_answers_holds_up_neither_polling_nor_closing(stuck):
    connection = connect(core.Game.new(["A", "B"]), [stuck, "human"], threads=True)
    until(connection, lambda: connection.status and connection.status.thinking == (0,))
    connection.close()
    assert (connection.log.step, connection.error) == (2, None)


class Broken(core.Bot):
    def choose(self, view):
        raise RuntimeError("no idea")


def test_on_one_loop_a_stuck_bot_an_absent_person_and_a_failure_stall_no_other_room(stuck, caplog):
    async def main():
        seatings = [stuck, "easy"], ["human", "easy"], [Broken, "easy"]
        rooms = [Room(core.Game.new(["A", "B"], seed=1), seats) for seats in seatings]
        running = [AsyncRoom(room, stand_in="rear") for room in rooms]
        async with asyncio.timeout(60):
            stream = [event async for events in running[2].stream(1) for event in events]
        for each in running:
            each.close()
        return rooms, stream

    rooms, stream = asyncio.run(main())
    assert [room.game.phase for room in rooms] == [Phase.ROLL, Phase.ROLL, Phase.OVER]
    assert tuple(stream) == rooms[2].game.events_for(1)
    assert caplog.text.count("no idea") == 1


def test_the_loop_keeps_the_countdown():
    async def main():
        with AsyncRoom(Room(moving(3), ["human"] * 3, timing=Timing(countdown=0.01))) as running:
            running.act(ADA, Move(1))
            async with asyncio.timeout(60):
                stream = running.stream(None, running.room.game.step)
                return [await anext(stream), await anext(stream)]

    passed = core.MoveAllowed(BASILE), core.MoveAllowed(CHLOE), core.TurnStarted(BASILE)
    assert asyncio.run(main()) == [(), passed]


def test_a_log_reads_as_its_game_does_and_never_changes():
    table = core.Table.new(["easy", "hard"], seed=1)
    table.play()
    game, stream = table.game, table.game.events_for(0)
    start = core.Log(stream[:30])
    log = start.extended(stream[30:])
    assert (start.step, log.position, log.winner) == (30, game.position, game.winner)
    assert core.analyse(log).players == core.analyse(game).players
    assert core.display.replay_page(log) == core.display.replay_page(game)
    assert not hasattr(log, "seed")
    with pytest.raises(core.RecordError) as refusal:
        start.extended([core.GameWon(0)])
    assert refusal.value.line == 31
