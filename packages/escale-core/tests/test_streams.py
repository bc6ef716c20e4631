"""What is refused in the events and views that come from outside."""

import attrs
import pytest
from games import NAMES, position, wander

from escale_core import (
    Dice,
    DiscArrived,
    DiscMoved,
    DiscPeeked,
    DiscReturned,
    Enter,
    Game,
    GameWon,
    IllegalEventError,
    MalformedError,
    Move,
    Peek,
    PeekSkipped,
    Phase,
    Position,
    Roll,
    TurnSkipped,
    TurnStarted,
    action_from_json,
    event_from_json,
    to_json,
    view_from_json,
)


def entered():
    """A game of two, in which Ada has entered a disc on space 1."""
    game = Game.new(NAMES[:2], seed=Dice.HOST)
    game.act(0, Roll(), die=1)
    game.act(0, Enter())
    return game


def test_a_hidden_peek_cannot_stand_in_for_a_consequence():
    *before, due = entered().events
    assert due == TurnStarted(1)
    peek = DiscPeeked(0, 1, None)
    with pytest.raises(IllegalEventError, match="turn starts now"):
        Position.from_events([*before, peek])
    with pytest.raises(IllegalEventError, match="turn starts now"):
        Position.from_events(before).apply(peek)


@pytest.mark.parametrize("read", [Game.from_events, Position.from_events])
@pytest.mark.parametrize(
    ("event", "key"),
    [
        (DiscPeeked(1, None, None), "space"),
        (DiscPeeked(1, 1, False), "owner"),
        (DiscArrived(None), "owner"),
        (DiscMoved(1, 1, 2, 0), "home"),
    ],
)
def test_a_field_of_the_wrong_type_is_refused_with_its_events_number(read, event, key):
    with pytest.raises(MalformedError, match=f'"{key}" must be') as caught:
        read([*entered().events, event])
    assert (caught.value.source, caught.value.line) == ("<events>", 6)


@pytest.fixture(scope="module")
def log():
    game = Game.new(NAMES[:2], seed=1, gap=4, discs=1, penalty="skip_next")
    return wander(game, 2000).events


@pytest.mark.parametrize(
    ("kind", "key", "truth"),
    [
        (DiscArrived, "owner", "arrives for"),
        (DiscReturned, "to", "goes back to"),
        (TurnSkipped, "seat", "must miss this turn"),
        (TurnStarted, "seat", "turn starts now"),
        (GameWon, "seat", "has won"),
    ],
)
def test_a_false_consequence_is_refused_with_the_true_one(log, kind, key, truth):
    step, true = next((step, event) for step, event in enumerate(log) if type(event) is kind)
    before, value = Position.from_events(log[:step]), getattr(true, key)
    with pytest.raises(IllegalEventError, match=f'{truth}.*"{key}" must be {value}, not 77'):
        before.apply(attrs.evolve(true, **{key: 77}))
    with pytest.raises(IllegalEventError, match=f"{truth}.*peek_skipped cannot come here"):
        before.apply(PeekSkipped(0))


def test_a_disc_taken_home_must_stop_on_the_entry():
    with pytest.raises(IllegalEventError, match="stops on the mover's entry, 0"):
        position({22: 0, 5: 1, 9: 2}, die=4).apply(DiscMoved(0, 22, 2, True))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"reserve": [-1, 0, 0], "centre": [3, 2, 2]}, "do not add up"),
        ({"centre": [0, 3, 3], "reserve": [0, 1, 0], "occupied": [3, 5]}, "do not add up"),
        ({"reserve": [0, 0, 0, 0]}, "do not add up"),
        ({"occupied": [3, 5]}, "do not add up"),
        ({"occupied": [5, 3, 9]}, "in order"),
        ({"occupied": [3, 5, 24]}, "on the ring"),
        ({"winner": 3}, "not at the table"),
        ({"shown": [{"space": 3, "owner": 3}]}, "not at the table"),
        ({"peeked": 4}, "not on an occupied space"),
        ({"travel": {"start": 2, "space": 4, "home": False}}, "not on an occupied space"),
        ({"die": None}, "lacks its die"),
        ({"phase": "challenge"}, "lacks its die or its disc"),
        ({"phase": "challenge", "travel": {"start": None, "space": 3, "home": False}}, "its disc"),
        ({"phase": "nap"}, '"phase" must be roll or'),
        ({"occupied": [3, "5", 9]}, '"occupied" must be a whole number, not "5"'),
    ],
)
def test_a_view_that_is_refused_has_its_fault_named(changes, cause):
    data = to_json(position({3: 0, 5: 1, 9: 2}, die=1).view(0))
    assert Move(3) in view_from_json(data).actions
    with pytest.raises(MalformedError, match=f"in the view, .*{cause}"):
        view_from_json(data | changes)


@pytest.mark.parametrize(
    ("read", "data", "message"),
    [
        (event_from_json, {"type": "die_rolled", "seat": 0}, 'in die_rolled, "value" is missing'),
        (event_from_json, {"type": "dance"}, 'unknown event "dance"'),
        (action_from_json, {"type": "peek"}, 'in peek, "space" is missing'),
        (action_from_json, {"type": "dance"}, 'unknown action "dance"'),
    ],
)
def test_a_message_that_is_refused_has_its_kind_and_fault_named(read, data, message):
    with pytest.raises(MalformedError, match=message):
        read(data)


def test_a_seats_stream_with_a_hidden_peek_gives_the_true_position():
    game = entered()
    game.act(1, Roll(), die=6)
    game.act(1, Peek(1))
    stream = game.events_for(0)
    assert stream[-1] == DiscPeeked(1, 1, None)
    assert Position.from_events(stream) == game.position


def test_nobody_may_act_between_an_action_and_its_consequence():
    between = Position.from_events(entered().events[:-1])
    assert (between.phase, between.waiting_for) == (Phase.SETTLING, ())
