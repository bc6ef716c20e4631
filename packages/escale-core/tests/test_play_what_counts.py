"""When a game was played, which try at a day counts, and whose win it is."""

import functools
import itertools
from datetime import UTC, datetime
from unittest import mock

import pytest
from games import THREE
from hypothesis import given, settings
from hypothesis import strategies as st
from spoiling import JUNK, places, spoilt

import escale_core as core
from escale_core.display import Language
from escale_core.play.settings import Player, Settings
from escale_core.play.shelf import MemoryShelf
from escale_core.play.solo import game_words, new_games
from escale_core.play.solo.day_tries import Day
from escale_core.play.solo.library import Library
from escale_core.play.solo.scores import Scores, day_line
from escale_core.play.solo.summary import summarise

SAY = Language("en")
ADA, DAY = Player("Ada"), "2026-03-14"
STAND_IN = [{"seat": 0, "bot": "expert", "from": 2, "to": None}]


@functools.cache
def won_by(seat, players=3):
    tables = (core.Table.new(["medium"] * players, seed=seed) for seed in itertools.count())
    for table in tables:
        table.play()
        if table.game.winner == seat:
            break
    return table.game


def a_try(how, hour=None, **notes):
    """A try at the day's game: "won", "lost", "left" after a few turns, or only "opened"."""
    game = won_by(int(how == "lost"))
    if how in ("left", "opened"):
        game = new_games.from_turn(game, 5 if how == "left" else 1).fork(meta={"practice": ""})
    day = {key: new_games.of_day(ADA, DAY, SAY).meta[key] for key in ("day", "seats", "people")}
    time = {} if hour is None else {"started": f"{DAY}T{hour:02}:00:00Z"}
    return game.fork(meta=day | time | notes)


class Games(Library):
    def keep(self, game, name, modified=1e9):
        with mock.patch("time.time_ns", return_value=int(modified * 1e9)):
            self.shelf.put(name, core.dumps(game))
        return name

    def day(self):
        return self.scores([ADA]).day("ada", DAY)


@pytest.fixture
def games():
    return Games(MemoryShelf())


def test_a_game_has_the_time_in_its_record_else_in_its_name_else_its_stamp(games):
    name = "2026-03-15-101112-ab12"
    tries = {name: a_try("won", 9), name + "3": a_try("won"), "x": a_try("won")}
    records = [games.keep(game, name) for name, game in tries.items()]
    assert [game.started for game in games.each(records)] == [
        datetime(2026, 3, 14, 9, tzinfo=UTC).timestamp(),
        datetime(2026, 3, 15, 10, 11, 12).timestamp(),
        1e9,
    ]
    assert games.by_start(records) == [records[1], records[0], records[2]]


@pytest.mark.parametrize("hours", [(9, 10), (None, None)])
@pytest.mark.parametrize("modified", [(1e9, 2e9), (2e9, 1e9)])
def test_a_copied_folder_gives_the_same_result(games, hours, modified):
    first = games.keep(a_try("lost", hours[0]), f"{DAY}-090000-ffff", modified[0])
    games.keep(a_try("won", hours[1]), f"{DAY}-100000-0000", modified[1])
    assert (games.day().result.record, games.scores([ADA]).wins("ada")) == (first, 0)


def test_a_try_counts_from_its_first_roll(games):
    games.keep(a_try("opened", 8), "opened")
    assert games.day().counting.record == "opened"  # So that no second record is begun beside it.
    games.keep(a_try("left", 9), "left")
    games.keep(a_try("won", 10), "won")
    assert (games.day().counting.record, games.day().result) == ("left", None)
    assert games.scores([ADA]).wins("ada") == 0


@pytest.mark.parametrize("notes", [{"practice": "seen"}, {"seats": ["expert", "easy", "easy"]}])
def test_a_first_try_that_became_practice_or_changed_hands_uses_the_day_up(games, notes):
    games.keep(a_try("left", 9, **notes), "first")
    games.keep(a_try("won", 10), "second")
    assert games.day() == Day(used_up=True)


@pytest.mark.parametrize(("how", "used_up"), [("opened", False), ("left", True), ("lost", True)])
def test_removing_a_try_uses_the_day_up_once_it_has_a_roll(games, how, used_up):
    games.remove(games.keep(a_try(how, 9), "first"), [ADA])
    games.keep(a_try("won", 10), "second")
    assert (games.day().used_up, games.scores([ADA]).wins("ada")) == (used_up, int(not used_up))
    assert games.scores([ADA]).day("basile", DAY) == Day()


def test_a_result_outlasts_practice_and_the_removal_of_a_later_try(games):
    games.keep(first := a_try("won", 9), "first")
    games.note_practice(first, None, [ADA])
    games.keep(new_games.from_turn(first, 4), "a second try")
    games.remove(games.keep(a_try("lost", 10), "later"), [ADA])
    assert games.day().result.record == "first"


def test_a_stand_ins_win_and_moves_are_not_the_persons():
    ladder = {"seats": ["human", "easy"], "people": ["ada", ""], "ladder": 1}

    def figures(**notes):
        games = won_by(0, 2).fork(meta=ladder | notes), a_try("won", 9, **notes)
        scores = Scores(summaries := [summarise(game, 0) for game in games], [ADA])
        line = day_line(scores.day("ada", DAY).result, SAY)
        memory, evening = len(scores.memory("ada")), scores.evening(summaries[0])
        return scores.wins("ada"), scores.climbed("ada"), memory, evening, "Won" in line

    assert figures() == (2, 1, 2, [1, 0], True)
    assert figures(stand_ins=STAND_IN) == (0, 0, 0, [0, 0], False)


TIMES = st.sampled_from(["9999-12-31T23:59:59Z", "0001-01-01T00:00:00+23:00", "2026-02-30"])


@settings(max_examples=150)
@given(st.data(), JUNK | TIMES)
def test_no_spoilt_note_in_a_record_does_harm(data, junk):
    game = a_try("won", 9, ladder=1, practice="", stand_ins=STAND_IN, forfeits=[1])
    good = {key: value for key, value in game.meta.items() if key != "seed"}
    notes = spoilt(good, data.draw(st.sampled_from(places(good))), junk)
    try:
        game = game.fork(meta=notes)
    except core.SetupError:
        return  # No record can hold it.
    summary, now = summarise(game, 1e9, "0000-99-99-999999.jsonl"), Settings(players=(ADA,))
    scores = Scores([summary], [ADA])
    assert (summary.winner, summary.home[0]) == (game.winner, 3) or notes["forfeits"] != [1]
    assert scores.wins("ada") <= 1 >= sum(scores.evening(summary))
    assert len(game_words.names(summary, now)) == len(game_words.faces(summary, now)) == 3
    assert game_words.when(summary, SAY) + game_words.kind(summary, SAY) + day_line(summary, SAY)


@given(JUNK, st.sampled_from([("format",), ("used", 0), ("used", 0, 0), ("used", 0, 1)]))
def test_a_spoilt_day_in_the_list_of_used_ones_loses_no_other(junk, place):
    games, good = Games(MemoryShelf()), {"format": 1, "used": [[DAY, "zoé"], [DAY, "basile"]]}
    games.shelf.change("used_days", lambda _: spoilt(good, place, junk))
    games.note_practice(new_games.of_day(ADA, DAY, SAY), None, [ADA])
    assert all(games.scores([]).day(player, DAY).used_up for player in ("ada", "basile"))


@pytest.mark.parametrize(("record", "used_up"), [("try", False), ("twin", True), (None, True)])
def test_going_on_with_a_try_anywhere_but_in_its_record_uses_the_day_up(games, record, used_up):
    games.keep(game := a_try("left", 9), "try")
    games.keep(game, "twin")
    games.note_practice(game, record, [ADA])
    assert games.day().used_up == used_up


def test_continue_passes_over_a_game_left_before_its_first_roll(games):
    games.keep(a_try("left"), "begun")
    games.keep(a_try("opened"), "fresh")
    assert games.to_continue(games.shelf.records()).record == "begun"


def test_a_record_is_read_again_only_if_it_has_changed(games):
    records = [games.keep(a_try("left"), "game")]
    with mock.patch.object(games.shelf, "load", wraps=games.shelf.load) as load:
        assert [games.to_continue(records).record for _ in range(2)] == ["game", "game"]
    assert load.call_count == 1
    games.keep(core.load(THREE), "game")
    assert games.to_continue(records) is None


def test_a_game_goes_on_in_its_record_which_is_held_until_the_room_closes(games):
    record, seats = games.keep(game := a_try("left", 9), "game"), ["human"] * 3
    room = games.room(game, seats, core.Host(), 2, record)
    room.act(game.mover, core.Roll(), now=0)
    assert games.shelf.load(record).game.events == room.game.events != game.events
    with pytest.raises(core.SaveError, match="in play"):
        games.remove(record, [])
    room.store.close()
    games.mark_as_seen(room.game, record)
    assert games.summaries.of(record).practice
    games.remove(record, [])
    assert games.shelf.records() == []
