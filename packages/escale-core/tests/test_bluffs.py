"""The trickster, and how the review tells a bluff from a slip."""

import pytest

import escale_core as core
from escale_core import Allow, Challenge, Move, Roll, display
from escale_core.play.solo.summary import summarise

BOARD = core.Board.new(["Ada", "Basile"], discs=2)


def after(origin, answer):
    """Ada rolls a 4, and moves one of Basile's discs. That on 10 is nearly home."""
    position = core.Position.new(BOARD, {2: 0, 5: 0, 10: 1, 14: 1})
    game = core.Game.from_position(position, core.Dice.HOST, meta={"seats": ["human", "human"]})
    game.act(0, Roll(), die=4)
    game.act(0, Move(origin))
    game.act(1, answer)
    return game


def test_a_bluff_that_pays_costs_no_memory_and_wins_an_award():
    review = core.analyse(game := after(10, Allow()))
    ada, basile = review.players
    assert (ada.memory_loss, ada.lapses, len(ada.bluffs)) == (0, (), 1)
    assert (basile.memory_loss > 0.1, basile.wise_passes) == (True, ())
    assert display.awards(game, review)[0].title == "The best bluff"
    assert "No slip of memory. 1 bluff that paid." in display.verdict(review, 0)
    data = review.to_json()["players"]
    assert (data[0]["wrong_discs"], data[1]["missed_challenges"]) == (1, 1)
    assert data[0]["bluffs"] == [{"turn": 1, "gain": pytest.approx(ada.bluffs[0].gain)}]


def test_the_same_move_does_harm_if_it_is_caught():
    ada = core.analyse(after(10, Challenge())).players[0]
    assert (ada.bluffs, len(ada.lapses), ada.memory_loss > 0) == ((), 1, True)


def test_it_is_wise_to_let_a_rival_carry_your_disc_forward():
    ada, basile = core.analyse(after(14, Allow())).players
    assert (ada.bluffs, ada.memory_loss > 0) == ((), True)
    assert (len(basile.wise_passes), basile.lapses, basile.memory_loss) == (1, (), 0)


@pytest.mark.parametrize(("origin", "perfect"), [(10, True), (14, False)])
def test_a_players_share_of_right_discs_leaves_out_a_bluff(origin, perfect):
    table = core.Table(core.Game.from_events(after(origin, Allow()).events, 1), ["rear", "rear"])
    table.play()
    game = table.game.fork(meta={"seats": ["human", "human"]})
    assert (summarise(game, 0).memory(0) == 1) == perfect


@pytest.fixture(scope="module")
def duels():
    host, games = core.Host(), []
    for seed in range(30):
        table = core.Table.new(["trickster", "medium"], seed=seed, first=seed % 2, host=host)
        table.play()
        games.append(table.game)
    return games


def test_the_trickster_bluffs_in_most_games_still_wins_and_owns_up(duels):
    reviews = [core.analyse(game) for game in duels[:12]]
    players = [review.players[0] for review in reviews]
    assert sum(bool(player.bluffs) for player in players) >= 9
    assert all(
        player.memory_loss == 0 for player in players if not player.turns("missed_challenge")
    )
    assert sum(game.winner == 0 for game in duels) >= 14
    bluffing = next(review for review in reviews if review.players[0].bluffs)
    assert "I own up" in display.verdict(bluffing, 0)


def test_the_tricksters_face_is_still_until_a_disc_is_turned_over(duels):
    narrator = display.Narrator()
    moments = [narrator.tell(event) for game in duels[:5] for event in game.events]
    moves = [m for m in moments if isinstance(m.event, core.DiscMoved | core.MoveAllowed)]
    assert {display.reaction(moment, 0, "trickster") for moment in moves} == {None}
