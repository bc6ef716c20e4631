"""Games that begin from a position: their records, streams, bots, review and pages."""

import json
import pickle
from random import Random

import attrs
import pytest
from games import NAMES, games, played
from hypothesis import given, settings
from jsonschema import Draft202012Validator

import escale_core as core
from escale_core import Game, Log, Position, SetupError, Table, display
from escale_core.bots import Forgetting, Memory
from escale_core.rl import Encoder
from escale_core.rooms import FileStore, MemoryStore, Room, SqliteDatabase

START = Position.from_text(
    "3,20,c/9,14,22/5 1 skips=2 penalty=skip_next names=Ada,Basile,Chloé",
)
FIRST = core.to_json(Game.from_position(START, 1).events[0])
SCHEMA = Draft202012Validator(core.event_schema())


def finished(bot="medium", start=START):
    table = Table.from_position(start, [bot, *["medium"] * (len(start.reserve) - 1)], seed=3)
    table.play()
    return table.game


def test_the_discs_are_shown_to_every_seat_and_then_turned_over():
    game = Game.from_position(START, 1, meta={"secret": 1})
    assert (game.position, game.step, game.meta) == (START, 2, {"secret": 1, "seed": 1})
    for seat in (0, 1, 2, None):
        stream = game.events_for(seat)
        assert stream[0].meta is None
        assert Log(stream[:1]).view(seat).track == START.track
        assert Log(stream).view(seat).track == dict.fromkeys(START.track)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("3/9", "must be a Position"),
        (Position.from_text("3/9 0 move die=2"), "start of a turn"),
        (Position.from_text("12,c,c/9 0 roll die=1 moved=11-12"), "start of a turn"),
        (played("rear", "rear").position, "start of a turn"),
    ],
)
def test_a_game_begins_only_at_the_start_of_a_turn(position, cause):
    with pytest.raises(SetupError, match=cause):
        Game.from_position(position)


def test_every_copy_of_the_game_keeps_the_position():
    game = finished()
    copies = [
        core.loads(core.dumps(game)),
        pickle.loads(pickle.dumps(game)),
        game.fork(core.Dice.FRESH, meta={"a": 1}),
        Game.from_events(game.events),
    ]
    for copy in copies:
        assert copy.events == game.events
        assert Position.from_events(copy.events[:2]) == START
    assert all(SCHEMA.is_valid(core.to_json(event)) for event in game.events)


def test_every_store_keeps_the_position(tmp_path):
    with SqliteDatabase(tmp_path / "rooms.sqlite") as database:
        for store in (MemoryStore(), database.store("a"), FileStore(tmp_path / "a.jsonl")):
            Room(Game.from_position(START), ["human"] * 3, store=store)
            assert Log(store.read()).position == START
        store.close()
    assert core.load(tmp_path / "a.jsonl").position == START


def test_only_a_game_from_a_position_is_format_2():
    plain = core.to_json(Game.new(NAMES[:3]).events[0])
    assert (FIRST["format"], plain["format"], "position" in plain) == (2, 1, False)


@pytest.mark.parametrize("stray", [FIRST["position"], "by the window", None])
def test_format_1_ignores_a_position(stray):
    line = FIRST | {"format": 1, "position": stray}
    game = core.loads(json.dumps(line))
    assert (game.position.reserve, "position" in core.dumps(game)) == ((3, 3, 3), False)
    assert SCHEMA.is_valid(line)


@pytest.mark.parametrize(
    ("changes", "error", "cause"),
    [
        (None, core.MalformedError, '"position" is missing'),
        ({"track": {"3": 0}}, core.MalformedError, '"track" must be a list'),
        ({"track": [{"space": 3}]}, core.MalformedError, '"owner" is missing'),
        ({"centre": [0, True, 0]}, core.MalformedError, "must be a whole number"),
        ({"track": [{"space": 8, "owner": 0}]}, core.IllegalEventError, "8 is an entry"),
        ({"track": [{"space": 3, "owner": 0}] * 2}, core.IllegalEventError, "two discs"),
        ({"track": [], "centre": [3, 0, 0]}, core.IllegalEventError, "already won"),
        ({"skips": [1]}, core.IllegalEventError, "cannot both"),
    ],
)
def test_a_bad_position_in_a_record_is_refused(changes, error, cause):
    line = FIRST | {"position": changes and FIRST["position"] | changes}
    with pytest.raises(error, match=cause):
        core.loads(json.dumps(line))
    assert SCHEMA.is_valid(line) == (error is core.IllegalEventError)


@pytest.mark.parametrize(
    "position", [START, core.StartPosition([(3, 0)], [0] * 3), core.StartPosition([], [True] * 3)]
)
def test_a_position_that_no_record_could_hold_is_refused(position):
    start = attrs.evolve(core.event_from_json(FIRST), position=position)
    with pytest.raises(core.MalformedError, match="StartPosition"):
        Game.from_events([start])


def test_even_a_poor_memory_begins_knowing_the_discs():
    memory = Memory(Forgetting(time=0.5), Random(1))
    for event in Game.from_position(START).events_for(0):
        memory.observe(event)
    assert all(memory.belief(space)[owner] == 1 for space, owner in START.track.items())


@pytest.mark.parametrize("bot", ["random", "rear", "easy", "medium", "hard", "expert"])
def test_every_bot_plays_on_to_the_end(bot):
    game = finished(bot)
    assert game.winner is not None
    if bot == "rear":
        assert core.analyse(game).players[0].turns("wrong_disc") == ()


def test_an_agent_without_recall_is_shown_the_colours():
    def seen(text):
        game = Game.from_position(Position.from_text(text))
        encoder = Encoder(game.board, 0)
        for event in game.events_for(0):
            encoder.observe(event)
        return encoder.observation()

    assert seen("3/9") != seen("9/3")


def test_the_review_starts_from_the_positions_chances():
    game = finished(start=Position.from_text("23,c,c/- 0"))
    review = core.analyse(game)
    assert review.chances[0][0] > 0.95
    assert "Player 1 wins!" in display.review_page(game, review)


def test_the_narrator_and_the_page_say_which_discs_start_where():
    game = finished()
    told = (
        "Basile starts. Ada has discs on 3, 20. Ada has 1 disc in the centre. "
        "Basile has discs on 9, 14, 22. Chloé has a disc on 5. Chloé will miss a turn."
    )
    assert display.Narrator().tell(game.events[0]).sentence.endswith(told)
    assert told in display.replay_page(game, seat=0)


def test_plugins_are_told_that_a_new_game_from_a_position_has_no_history():
    contexts = []

    class Plugin:
        @core.hookimpl
        def escale_subscribe(self, board, context):
            contexts.append(context)

    Table.from_position(START, ["human"] * 3).attach(Plugin())
    assert [(context.live, context.history) for context in contexts] == [(True, 0)]


@settings(max_examples=20, deadline=None)
@given(games())
def test_views_and_actions_fit_their_schemas(game):
    views, actions = map(Draft202012Validator, (core.view_schema(), core.action_schema()))
    view = game.view(game.waiting_for[0] if game.waiting_for else None)
    data = core.to_json(view)
    views.validate(data)
    assert all(map(actions.is_valid, data["actions"]))
    assert not views.is_valid(data | {"actions": [{"type": "move"}]})
    assert core.view_from_json(data) == view
    ring = data["board"].pop("size"), data["board"].pop("entries")
    assert ring == (game.board.size, list(game.board.entries))
    assert core.view_from_json(data) == view
