"""When a game was played, which try at a day counts, and whose win it is. With no screen."""

import functools
import itertools
import json
import os
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spoiling import JUNK, places, spoilt

import escale_core as core
from escale_core.display import Language
from escale_core.play.settings import Player, Settings
from escale_core.play.solo import game_words, new_games
from escale_core.play.solo.day_tries import Day
from escale_core.play.solo.scores import Scores, day_line
from escale_core.play.solo.summary import summarise
from escale_tk.model import saved_games
from escale_tk.model.saved_games import Summaries
from escale_tk.model.used_days import use_up, used_days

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


def keep(game, name, modified=1e9):
    core.games_folder().mkdir(exist_ok=True)
    core.save(game, path := core.games_folder() / f"{name}.jsonl")
    os.utime(path, (modified, modified))
    return path


def day():
    return Summaries().scores([ADA]).day("ada", DAY)


def test_a_game_has_the_time_in_its_record_else_in_its_name_else_its_files():
    name = "2026-03-15-101112-ab12"
    paths = keep(a_try("won", 9), name), keep(a_try("won"), name + "3"), keep(a_try("won"), "x")
    assert [Summaries().of(path).started for path in paths] == [
        datetime(2026, 3, 14, 9, tzinfo=UTC).timestamp(),
        datetime(2026, 3, 15, 10, 11, 12).timestamp(),
        1e9,
    ]
    assert saved_games.latest_first(list(paths)) == [paths[1], paths[0], paths[2]]


@pytest.mark.parametrize("hours", [(9, 10), (None, None)])
@pytest.mark.parametrize("modified", [(1e9, 2e9), (2e9, 1e9)])
def test_a_copied_folder_gives_the_same_result(hours, modified):
    first = keep(a_try("lost", hours[0]), f"{DAY}-090000-ffff", modified[0])
    keep(a_try("won", hours[1]), f"{DAY}-100000-0000", modified[1])
    assert (day().result.record, Summaries().scores([ADA]).wins("ada")) == (first.name, 0)


def test_a_try_counts_from_its_first_roll():
    keep(a_try("opened", 8), "opened")
    assert day().counting.record == "opened.jsonl"  # So that no second record is begun beside it.
    keep(a_try("left", 9), "left")
    keep(a_try("won", 10), "won")
    assert (day().counting.record, day().result) == ("left.jsonl", None)
    assert Summaries().scores([ADA]).wins("ada") == 0


@pytest.mark.parametrize("notes", [{"practice": "seen"}, {"seats": ["expert", "easy", "easy"]}])
def test_a_first_try_that_became_practice_or_changed_hands_uses_the_day_up(notes):
    keep(a_try("left", 9, **notes), "first")
    keep(a_try("won", 10), "second")
    assert day() == Day(used_up=True)


@pytest.mark.parametrize(("how", "used_up"), [("opened", False), ("left", True), ("lost", True)])
def test_removing_a_try_uses_the_day_up_once_it_has_a_roll(how, used_up):
    saved_games.remove(keep(a_try(how, 9), "first"), Summaries(), [ADA])
    keep(a_try("won", 10), "second")
    assert (day().used_up, Summaries().scores([ADA]).wins("ada")) == (used_up, int(not used_up))
    assert Summaries().scores([ADA]).day("basile", DAY) == Day()


def test_a_result_outlasts_practice_and_the_removal_of_a_later_try():
    keep(first := a_try("won", 9), "first")
    saved_games.note_practice(summarise(first, 0), Summaries(), [ADA])
    keep(new_games.from_turn(first, 4), "a second try")
    saved_games.remove(keep(a_try("lost", 10), "later"), Summaries(), [ADA])
    assert day().result.record == "first.jsonl"


def test_a_stand_ins_win_and_moves_are_not_the_persons():
    ladder = {
        key: new_games.on_ladder(ADA, 1, SAY).meta[key] for key in ("seats", "ladder", "people")
    }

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
    core.games_folder().mkdir(exist_ok=True)
    good = {"format": 1, "used": [[DAY, "zoé"], [DAY, "ada"]]}
    (core.games_folder() / "used-days.json").write_text(json.dumps(spoilt(good, place, junk)))
    use_up((DAY, "basile"))
    assert used_days() >= {(DAY, "ada"), (DAY, "basile")}
