import contextlib
import json
import warnings

import attrs
import pytest
from games import EXPECTED, NAMES, RECORDS, THREE, games, wander
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import escale_core as core
from escale_core import Dice, Game, RecordError, loads

TEXT = THREE.read_text("utf-8")
LINES = TEXT.splitlines()
OBJECTS = [json.loads(line) for line in LINES]
EVENTS = loads(TEXT).events
PEEK = next(n for n, event in enumerate(OBJECTS, 1) if event["type"] == "disc_peeked")
GONE = object()
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


def lines(objects, **layout):
    return "".join(json.dumps(event, **layout) + "\n" for event in objects)


def changed(number, **changes):
    event = {k: v for k, v in (OBJECTS[number - 1] | changes).items() if v is not GONE}
    return lines([*OBJECTS[: number - 1], event, *OBJECTS[number:]])


def refusal(data):
    with pytest.raises(RecordError) as caught:
        loads(data, source="game.jsonl")
    return str(caught.value)


@pytest.mark.parametrize("name", EXPECTED)
def test_golden_records_give_their_positions_and_are_written_back_to_the_byte(name):
    game = core.load(RECORDS / name, Dice.HOST)
    at = game.position
    found = {"winner": at.winner, "turns": at.turn, "track": at.track}
    found |= {"reserve": at.reserve, "centre": at.centre}
    assert json.loads(json.dumps(found)) == EXPECTED[name]
    assert core.dumps(game) == (RECORDS / name).read_text("utf-8")


@pytest.mark.parametrize(
    "path", sorted(RECORDS.with_name("released").glob("*.jsonl")), ids=lambda path: path.name
)
def test_a_record_written_by_a_release_opens_whole_and_can_be_played_on(path):
    game = core.load(path)
    assert core.dumps(game) == path.read_text("utf-8")
    assert (game.seed, None in core.Host().recorded_seats(game)) == (7, False)
    assert core.Table(game, ["rear"] * len(game.board.players)).play() is not None


VARIANTS = {
    "bom": TEXT.encode("utf-8-sig"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "blank lines": "\n \n" + TEXT.replace("\n", "\n\n"),
    "no final newline": TEXT.rstrip(),
    "key order and spacing": lines(OBJECTS, sort_keys=True),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "array": json.dumps(OBJECTS),
    "array, an event a line": "[\n" + ",\n".join(LINES) + "\n]\n",
    "pretty array": json.dumps(OBJECTS, indent=2),
    "pretty": lines(OBJECTS, indent=2),
    "extra keys": lines(event | {"at": [1, {}]} for event in OBJECTS),
    "zeros after a power cut": TEXT + "\0" * 99,
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_record_reads_the_same_however_it_was_saved(name):
    assert loads(VARIANTS[name]).events == EVENTS


def test_a_record_that_stops_early_has_its_consequences_filled_in():
    for count in range(1, len(LINES)):
        game = loads("\n".join(LINES[:count]))
        assert game.events == EVENTS[: game.step]
        assert game.step >= count
        assert game.waiting_for or game.winner is not None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("layout", [{"ensure_ascii": False}, {"indent": 1}])
def test_a_last_event_cut_anywhere_is_dropped_with_a_warning(encoding, layout):
    head = lines(OBJECTS[:2]).encode(encoding)
    last = OBJECTS[2] | {"note": ["é😀\\", True, None, -1.5e-7]}
    whole = (lines(OBJECTS[:2]) + json.dumps(last, **layout)).encode(encoding)
    for cut in range(len(head) + 1, len(whole)):
        with pytest.warns(core.TruncatedRecordWarning, match=":3: "):
            assert loads(whole[:cut]).events == EVENTS[:2]


def test_a_cut_event_is_refused_if_it_is_the_only_one_or_not_the_last():
    assert refusal(LINES[0][:-9]) == "game.jsonl:1: the only event is cut off"
    for stump in (LINES[2][:-1], LINES[2][:-2], LINES[2][:12]):
        assert refusal("\n".join([*LINES[:2], stump, LINES[3]])).startswith("game.jsonl:3: ")


@pytest.mark.parametrize(
    ("line", "changes", "cause"),
    [
        (3, {"value": True}, '"value" must be a whole number, not true'),
        (3, {"value": "3"}, '"value" must be a whole number, not "3"'),
        (3, {"value": 3.0}, '"value" must be a whole number, not 3.0'),
        (3, {"value": None}, '"value" must be a whole number, not null'),
        (3, {"value": 7}, '"value" must be from 1 to 6'),
        (3, {"value": GONE}, '"value" is missing'),
        (3, {"seat": 0}, "it is not for Ada to act"),
        (3, {"seat": 3}, "there is no seat 3"),
        (3, {"type": "die_thrown"}, 'unknown event "die_thrown"'),
        (3, {"type": GONE}, 'no "type"'),
        (3, {"type": "game_won"}, "game_won cannot come here: Chloé must roll"),
        (2, {"seat": 0}, "Chloé's turn starts now"),
        (4, {"to": 5}, "the disc lands on"),
        (PEEK, {"owner": None}, "not null"),
        (PEEK, {"owner": (OBJECTS[PEEK - 1]["owner"] + 1) % 3}, "that disc is"),
        (1, {"format": 3, "rules": "new"}, "newer than format 2"),
        (1, {"format": True}, '"format" must be a whole number'),
        (1, {"format": GONE}, '"format" is missing'),
        (1, {"players": "ABC"}, '"players" must be a list'),
        (1, {"players": ["A", "B", 3]}, '"players" must be text'),
        (1, {"players": ["A", "B", "\x1b[2J"]}, "control characters"),
        (1, {"rules": [7, 3]}, '"rules" must be an object'),
        (1, {"rules": {"gap": 7, "discs": 3}}, '"penalty" is missing'),
        (1, {"rules": OBJECTS[0]["rules"] | {"capture": True}}, 'unknown rule "capture"'),
        (1, {"rules": OBJECTS[0]["rules"] | {"gap": 3}}, "too small"),
        (1, {"first": 3}, "first seat"),
        (1, {"meta": {"seed": "7"}}, "seed must be a whole number"),
        (1, {"meta": []}, '"meta" must be an object'),
        (3, {"pad": "x" * 70_000}, "64 KiB"),
        (3, {"pad": json.loads("[" * 32 + "]" * 32)}, "limit of 32"),
    ],
)
def test_a_bad_event_is_refused_with_its_line_and_cause(line, changes, cause):
    message = refusal(changed(line, **changes))
    assert message.startswith(f"game.jsonl:{line}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "game.jsonl: the record is empty"),
        (" \n[]", "game.jsonl: the record is empty"),
        ("Dear Ada,", "game.jsonl:1: not an Escale record"),
        ('{"name": "escale"}', "game.jsonl:1: not an Escale record"),
        (b"\x89PNG\r\n", "game.jsonl:1: not an Escale record"),
        (TEXT.encode("cp1252"), "game.jsonl:1: the byte 0xE9 is not UTF-8"),
        (
            TEXT + LINES[1],
            f"game.jsonl:{len(LINES) + 1}: turn_started comes after the game was won",
        ),
        (lines(OBJECTS[:2]) + '{"type":"die_rolled","seat":2,"value":1,"value":2}', "twice"),
        (lines(OBJECTS[:2]) + '{"value":' + "9" * 5000 + "}", ":3: this event holds a number"),
        (lines(OBJECTS[:2]) + '{"a":' + "[" * 100_000, ":3: this event is nested deeper"),
        (lines(OBJECTS[:2]).encode() + b'{\n"a":\n"\xff"}', ":3: the byte 0xFF"),
        (b" " * (32 * 2**20 + 1), "32 MiB"),
    ],
    ids=lambda value: repr(value[-25:]),
)
def test_what_is_not_a_record_is_refused_saying_why(data, message):
    assert message in refusal(data)


def test_an_event_just_inside_the_limits_is_read():
    deep = json.loads("[" * 31 + "]" * 31)
    assert loads(changed(3, deep=deep, pad="[" * 60_000)).events == EVENTS


def test_a_pretty_printed_event_is_refused_at_its_first_line():
    head = lines(OBJECTS[:2], indent=2)
    text = head + json.dumps(OBJECTS[2] | {"value": 9}, indent=2)
    assert refusal(text).startswith(f"game.jsonl:{head.count(chr(10)) + 1}: ")


def test_malformed_and_illegal_are_separate_errors():
    with pytest.raises(core.MalformedError):
        loads(changed(3, value="3"))
    with pytest.raises(core.IllegalEventError):
        loads(changed(3, seat=0))


def test_from_events_makes_the_same_checks():
    for bad in (attrs.evolve(EVENTS[2], value=3.0), attrs.evolve(EVENTS[2], seat=0), OBJECTS[2]):
        with pytest.raises(RecordError, match="<events>:3: "):
            Game.from_events([*EVENTS[:2], bad])
    with pytest.raises(RecordError, match="not null"):
        Game.from_events(loads(TEXT).events_for(None))


def test_load_takes_the_given_seed_else_the_records_else_a_fresh_one():
    text = core.dumps(Game.new(NAMES, seed=7))
    assert (loads(text, 8).meta["seed"], loads(text).seed) == (8, 7)
    assert loads(TEXT).seed != loads(TEXT).seed


def test_odd_names_and_notes_survive():
    game = Game.new(["李\u2028", '"😀"'], meta={"note": "\ud800\x85", "seed": 1})
    text = core.dumps(game)
    again = loads(text.encode())
    assert (again.events, again.meta, len(text.splitlines())) == (game.events, game.meta, 2)


def test_a_record_that_could_not_be_read_back_is_not_written():
    with pytest.raises(core.SaveError, match="64 KiB"):
        core.dumps(Game.new(NAMES, meta={"note": "x" * 70_000}))


@pytest.mark.parametrize(
    ("note", "limit"),
    [("x" * 70_000, "64 KiB"), (json.loads("[" * 31 + "]" * 31), "limit of 32")],
    ids=["long", "deep"],
)
def test_a_list_of_events_meets_the_limits_of_a_record(note, limit):
    with pytest.raises(core.MalformedError, match=limit):
        Game.from_events(Game.new(NAMES, meta={"note": note}).events)


def read_or_refuse(data):
    """What is read must play on, and load again with its notes."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", core.TruncatedRecordWarning)
        try:
            game = loads(data)
        except core.RecordError:
            return
    again = loads(core.dumps(wander(game, 3)))
    assert (again.events, again.meta) == (game.events, game.meta)


@given(
    st.lists(st.tuples(st.integers(0, 900), st.integers(0, 9), st.binary(max_size=3)), min_size=1)
)
def test_mutated_bytes_are_read_or_refused(edits):
    data = TEXT.encode()
    for at, length, patch in edits:
        data = data[:at] + patch + data[at + length :]
        read_or_refuse(data)


@given(json_values, st.binary())
def test_any_value_in_any_field_is_read_or_refused(value, noise):
    read_or_refuse(noise)
    read_or_refuse(json.dumps(value))
    for line in (1, 3, 4, PEEK):
        for key in (*OBJECTS[line - 1], "meta"):
            read_or_refuse(changed(line, **{key: value}))


@given(games())
def test_events_actions_and_views_pass_through_json(game):
    def wire(value):
        return json.loads(json.dumps(core.to_json(value)))

    for seat in (*game.board.seats, None):
        view, stream = game.view(seat), game.events_for(seat)
        assert core.view_from_json(wire(view)) == view
        assert tuple(core.action_from_json(wire(action)) for action in view.actions) == view.actions
    assert tuple(core.event_from_json(wire(event)) for event in stream) == stream


@given(json_values)
def test_any_value_in_a_view_or_action_is_taken_exactly_or_refused(value):
    view = core.to_json(wander(Game.new(NAMES, seed=1), 30).view(0))
    move = core.to_json(core.Move(3))
    for read, good in ((core.view_from_json, view), (core.action_from_json, move)):
        for key in good.keys() - {"type"}:
            with contextlib.suppress(core.MalformedError):
                assert repr(core.to_json(read(good | {key: value}))[key]) == repr(value)


@pytest.mark.parametrize(
    "data", [{"type": "move", "origin": "3"}, {"type": "move", "origin": 3, "home": 1}, {}, "roll"]
)
def test_a_malformed_action_is_refused(data):
    with pytest.raises(core.MalformedError):
        core.action_from_json(data)


@pytest.mark.parametrize(
    "changes",
    [{"reserve": []}, {"mover": 3}, {"occupied": [30]}, {"peeked": 5}, {"phase": "challenge"}],
)
def test_a_view_whose_parts_do_not_fit_is_refused(changes):
    with pytest.raises(core.MalformedError, match="in the view"):
        core.view_from_json(core.to_json(Game.new(NAMES[:3]).view(0)) | changes)


def test_every_golden_record_and_stream_fits_the_schema():
    Draft202012Validator.check_schema(core.event_schema())
    events = set()
    for name in EXPECTED:
        game = core.load(RECORDS / name)
        events |= set((RECORDS / name).read_text("utf-8").splitlines())
        for stream in (game.events, *map(game.events_for, (*game.board.seats, None))):
            events |= {json.dumps(core.to_json(event)) for event in stream}
    validator = Draft202012Validator(core.event_schema())
    assert [event for event in events if not validator.is_valid(json.loads(event))] == []


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        (3, {"value": 7}),
        (3, {"seat": True}),
        (4, {"to": 84}),
        (1, {"players": ["A"]}),
        (1, {"players": ["A", "B\n"]}),
        (1, {"rules": OBJECTS[0]["rules"] | {"capture": 1}}),
    ],
)
def test_the_schema_has_the_ranges(line, changes):
    assert not Draft202012Validator(core.event_schema()).is_valid(OBJECTS[line - 1] | changes)
