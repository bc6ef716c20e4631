"""Plays through visits, as a front-end would."""

import time

import escale_core as core


def until(condition, *visits, patience=60):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.002)
        for visit in visits:
            visit.connection.poll(0.002)
            assert visit.connection.error is None


def answer(visit, allow=True):
    """Give the first answer to each question, which takes a disc home if it can go."""
    connection = visit.connection
    connection.poll()
    connection.shown()
    for asked in connection.questions:
        if asked.phase is not core.Phase.CHALLENGE:
            connection.send(asked.seat, asked.options[0].action, at=asked.view.step)
        elif allow:
            connection.send(asked.seat, core.Allow(), at=asked.view.step)


def play_out(*visits):
    def won():
        for visit in visits:
            answer(visit)
        return all(v.connection.log and v.connection.log.winner is not None for v in visits)

    until(won, *visits)
