"""The edges of what a record may hold, and where a refusal points."""

import json

import pytest
from games import NAMES, played
from jsonschema import Draft202012Validator

from escale_core import (
    Game,
    MalformedError,
    RecordError,
    SaveError,
    TruncatedRecordWarning,
    dumps,
    event_schema,
    load,
    loads,
    to_json,
)

START = dumps(Game.new(NAMES[:2], seed=1))
FIRST = json.loads(START.partition("\n")[0])
ROLL = '{"type":"die_rolled","seat":0,"value":1}'


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "empty"),
        (START[:30], 1, "the only event is cut off"),
        (START + '{"type":"die_rolled","value":1,"seat":0,"value":2}', 3, '"value" appears twice'),
        (START + '{"type":"die_rolled","seat":0,"value":NaN}', 3, "NaN is not a JSON value"),
        (START + '{"type" oops}\n' + ROLL, 3, "not valid JSON: expecting ':' delimiter at \"oops}"),
        (f"[{START}]", 2, "a comma is missing"),
        (f"[{json.dumps(FIRST)}]\n[]", 2, "more text after the list"),
        (START + ROLL + "X", 3, "not JSON text"),
        (json.dumps(FIRST | {"format": 3}), 1, "format 3, newer"),
        (START.encode() + b"\xe9" + ROLL.encode(), 3, "0xE9 is not UTF-8"),
        (b"\x1f\x8b", 1, "not an Escale record: it is not JSON text"),
        (None, None, "text or bytes"),
    ],
)
def test_a_refusal_gives_its_source_line_and_cause(text, line, cause):
    with pytest.raises(MalformedError, match=cause) as caught:
        loads(text, source="upload")
    assert (caught.value.source, caught.value.line) == ("upload", line)


def test_a_stump_after_the_win_is_refused_at_its_line():
    game = played("rear", "rear", gap=4, discs=1)
    with pytest.raises(RecordError, match="after the game was won") as caught:
        loads(dumps(game) + ROLL[:9], source="upload")
    assert (caught.value.source, caught.value.line) == ("upload", game.step + 1)


def test_a_path_that_cannot_be_read_is_named_once(tmp_path):
    for path in (tmp_path, tmp_path / "missing.jsonl"):
        with pytest.raises(RecordError) as caught:
            load(path)
        assert caught.value.source == str(path)
        assert path.name not in caught.value.cause
        assert "None" not in caught.value.cause


def test_the_warning_of_a_cut_event_points_at_the_callers_line():
    with pytest.warns(TruncatedRecordWarning, match="upload:3") as caught:
        loads(START + ROLL[:9], source="upload")
    assert caught[0].filename == __file__


def test_a_record_may_have_32_mib_and_no_more():
    full = START.encode().ljust(32 * 1024 * 1024, b"\0")
    assert loads(full).step == 2
    with pytest.raises(MalformedError, match=r"^upload: .*32 MiB"):
        loads(full + b"\0", source="upload")


def test_an_event_may_have_64_kib_and_no_more():
    def noted(note):
        return Game.new(NAMES[:2], seed=1, meta={"note": note})

    room = 64 * 1024 - len(dumps(noted("")).partition("\n")[0])
    note = "é" * 20_000 + "x" * (room - 40_000)
    assert loads(dumps(noted(note))).meta["note"] == note
    assert Game.from_events(noted(note).events).meta["note"] == note
    with pytest.raises(SaveError, match="64 KiB"):
        dumps(noted(note + "x"))


def test_brackets_in_text_or_side_by_side_are_not_depth():
    notes = {"text": '[{"' * 40, "lists": [[]] * 40, "seed": 1}
    assert loads(dumps(Game.new(NAMES[:2], seed=1, meta=notes))).meta == notes


@pytest.mark.parametrize(
    "changes",
    [
        {"format": 2},
        {"format": 3},
        {"meta": {"seed": "one"}},
        {"meta": []},
        {"rules": "usual"},
        {"rules": {"gap": 7, "discs": 3}},
        {"rules": FIRST["rules"] | {"jokers": 2}},
        {"rules": FIRST["rules"] | {"penalty": "none"}},
        {"players": "AB"},
        {"players": ["Ada", "Bas\nile"]},
        {"players": ["Ada", 3]},
    ],
)
def test_the_schema_refuses_a_first_event_that_the_reader_refuses(changes):
    schema = Draft202012Validator(event_schema())
    assert schema.is_valid(FIRST)
    assert not schema.is_valid(FIRST | changes)
    with pytest.raises(RecordError):
        loads(json.dumps(FIRST | changes))


def test_the_schema_lets_a_peeks_owner_be_a_seat_or_null_and_nothing_else():
    schema = Draft202012Validator(event_schema())
    peek = {"type": "disc_peeked", "seat": 0, "space": 1}
    valid = [schema.is_valid(peek | {"owner": owner}) for owner in (1, None, "1", 4)]
    assert valid == [True, True, False, False]


def test_the_schema_names_its_draft_and_describes_each_event():
    schema, start = event_schema(), Game.new(NAMES[:2]).events[0]
    assert schema["$schema"] == Draft202012Validator.META_SCHEMA["$id"]
    described = schema["$defs"][to_json(start)["type"]]
    assert described["description"].split() == type(start).__doc__.split()
