"""What the menus offer, start and say."""

import pytest
from games import played

import escale_core as core
from escale_core.display import Language
from escale_core.play.cast import cast
from escale_core.play.kept_settings import KeptSettings
from escale_core.play.settings import Player, Settings, TableChoice
from escale_core.play.setup import seat_names
from escale_core.play.shelf import MemoryShelf
from escale_core.play.solo import new_games
from escale_core.play.solo.challenges import STEPS
from escale_core.play.solo.game_words import last_words

SAY, ADA = Language("en"), Player("Ada")


def test_a_stored_table_with_one_name_twice_opens_but_starts_no_game():
    KeptSettings(shelf := MemoryShelf()).change(table=TableChoice(("human:Ada Li", "human:adali")))
    (kept := KeptSettings(shelf)).remember_last_table()
    table = kept.now.table
    assert "already a player called adali" in table.problem(seat_names(table.seats, SAY), SAY)
    assert ([player.name for player in kept.now.players], kept.damaged) == (["Ada Li"], False)


def test_a_game_with_one_name_twice_still_has_its_rematch():
    game = played("easy", "easy", names=["Ada", "A da"])
    again = new_games.next_game(game, core.Host(), [], SAY)
    assert (again.board, again.mover) == (game.board, 1)


@pytest.mark.parametrize(
    ("step", "won", "practice", "then"),
    [(1, True, "", 2), (1, False, "", 1), (1, True, "seen", 1), (len(STEPS), True, "", len(STEPS))],
)
def test_only_a_win_that_counts_leads_up_the_ladder(step, won, practice, then):
    notes = new_games.on_ladder(ADA, step, SAY).meta
    games = (played(*["easy"] * len(notes["seats"]), seed=seed) for seed in range(50))
    game = next(game for game in games if (game.winner == 0) == won)
    game = game.fork(
        meta={k: notes[k] for k in ("seats", "people", "ladder_table")} | {"practice": practice}
    )
    next_game = new_games.next_game(game, core.Host(), [ADA], SAY)
    assert next_game.meta["ladder_table"] == STEPS[then - 1].key


def test_someone_who_lost_to_a_bot_is_told_what_went_well():
    games = (played("rear", "rear", seed=seed) for seed in range(20))
    game = next(game for game in games if 2 in game.position.centre)
    names, loser = game.board.players, 1 - game.winner
    members = cast(names, ["human" if seat == loser else "rear" for seat in (0, 1)], Settings())
    assert f"{names[loser]} had only one disc left" in last_words(game, members, names, SAY)[1]
