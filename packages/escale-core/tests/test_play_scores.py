"""What is worked out from the records."""

import attrs
import pytest
from games import THREE

import escale_core as core
from escale_core.display import Language
from escale_core.play.settings import Player, Settings
from escale_core.play.setup import name_problem
from escale_core.play.solo import challenges, new_games, players
from escale_core.play.solo.scores import Scores, day_line
from escale_core.play.solo.summary import Summary, summarise

SAY = Language("en")
ADA, DAY, HOUR = Player("Ada"), "2026-03-14", 3600
WON = Summary(
    record="", started=0, timed=False, own_win=True,
    players=("Ada", "Bulle"), seats=("human", "easy"), people=("ada", ""), winner=0,
    begun=True, turn=30, discs=3, home=(3, 1), moves=(10, 9), own_moves=(9, 5), ladder=0, day="",
    practice=False, opens=0, head_start=(0, 0),
)  # fmt: skip


def game(**changes):
    return attrs.evolve(WON, **changes)


def test_a_summary_counts_the_same_wrong_discs_as_the_review():
    played = core.load(THREE)
    summary, review = summarise(played, 0), core.analyse(played)
    wrong = [len(player.turns("wrong_disc")) for player in review.players]
    assert [a - b for a, b in zip(summary.moves, summary.own_moves, strict=True)] == wrong
    assert any(wrong)


@pytest.mark.parametrize("note", [None, 7, True, "x", ["a"], [1, 2], {"a": 1}], ids=repr)
def test_notes_of_any_shape_count_for_no_ladder_and_no_day(note):
    notes = dict.fromkeys(("seats", "people", "ladder", "day"), note)
    scores = Scores([summarise(core.load(THREE).fork(meta=notes), 0)], [Player("Chloé")])
    assert (scores.climbed("chloé"), scores.day("chloé", "x").result) == (0, None)


def test_only_finished_games_that_are_not_practice_count():
    games = [
        WON,
        game(winner=1, own_moves=(5, 5), started=-1),
        game(winner=None),
        game(practice=True),
    ]
    scores = Scores(games, [ADA])
    assert (scores.wins("ada"), len(scores.games("ada")), scores.memory("ada")) == (
        1,
        2,
        [0.5, 0.9],
    )


def test_a_renamed_player_keeps_their_games_from_whoever_takes_the_old_name():
    renamed = attrs.evolve(ADA, name="Maman")
    second = players.new_player("ada", Settings(players=(renamed,)))
    by_name = [game(people=None), game(people=None, players=("MAMAN", "Bulle"))]
    scores = Scores([WON, *by_name, game(people=(second.id, ""))], [renamed, second])
    assert (scores.wins(renamed.id), scores.wins(second.id)) == (3, 1)


@pytest.mark.parametrize("name", ["", "  ", "a" * 41, "\0", "ADA", "a d a", "gaston"], ids=ascii)
def test_a_name_is_refused_if_it_is_empty_odd_or_taken(name):
    assert name_problem(name, ["Ada"], SAY)
    assert not name_problem("Adam", ["Ada"], SAY)


def test_the_ladder_is_climbed_only_by_winning_against_its_own_bots():
    def next_step(winner=0, **notes):
        meta = {"seats": ["human", "easy"], "people": ["ada", ""]} | notes
        begun = summarise(core.Game.new(meta["seats"], meta=meta), 0)
        return Scores([attrs.evolve(begun, winner=winner, own_win=True)], [ADA]).next_step("ada")

    assert next_step(ladder=1) == 2
    assert next_step(ladder=1, winner=1) == next_step(ladder=6) == next_step(ladder=99) == 1
    assert next_step(ladder=1, people=["basile", ""]) == next_step(ladder_table="cove") == 1
    top, bots = len(challenges.STEPS), challenges.STEPS[-1].bots
    for note in ({"ladder": 8}, {"ladder_table": "lighthouse"}):
        assert next_step(seats=["human", *bots], people=["ada"] * 4, **note) == top


def test_a_date_always_gives_the_same_game():
    ada, basile = (new_games.of_day(player, DAY, SAY) for player in (ADA, Player("Basile")))
    assert ada.seed == basile.seed == 190_482_501_133_049
    assert ada.board.players[1:] == basile.board.players[1:] == ("Gaston", "Mistral")
    assert new_games.of_day(ADA, "2026-03-15", SAY).seed != ada.seed


def test_among_old_records_the_first_finished_try_at_a_day_is_the_one_that_counts():
    seats = "human", *challenges.day_bots(DAY)
    won = game(day=DAY, seats=seats, people=("ada", "", "", ""), started=2)
    lost = attrs.evolve(won, winner=1, home=(2, 3), started=1)
    scores = Scores([won, lost, attrs.evolve(won, winner=None, started=0)], [ADA])
    assert (scores.day("ada", DAY).result, scores.wins("ada")) == (lost, 0)
    assert day_line(lost, SAY) == "Escale 2026-03-14 ●●○ · 2 of 3 home · Memory: 90%"


def test_the_evening_is_one_table_in_any_order_with_no_long_break():
    swapped = game(players=("Bulle", "Ada"), seats=("easy", "human"), people=("", "ada"))
    games = [
        game(started=0),
        game(started=20 * HOUR),
        attrs.evolve(swapped, started=23 * HOUR),
        game(started=24 * HOUR, people=("basile", "")),
        last := game(started=26 * HOUR),
    ]
    assert Scores(games, [ADA]).evening(last) == [2, 1]


@pytest.mark.parametrize("turn", [1, 2, 7])
def test_trying_again_begins_at_the_turn_and_rolls_the_same_dice(turn):
    table = core.Table.new(["medium", "easy"], seed=5)
    table.play()
    again = new_games.from_turn(table.game, turn)
    assert (again.turn, type(again.events[-1])) == (turn, core.TurnStarted)
    again.act(again.waiting_for[0], core.Roll())
    assert again.events == table.game.events[: again.step]
    assert (again.seed, summarise(again, 0).practice) == (5, True)
