"""The ladder's order across releases, the day's streak, and passing at a shared screen."""

import attrs
import pytest
from test_pocket import Tab

import escale_core as core
from escale_core.display import Language
from escale_core.play.settings import Player
from escale_core.play.solo import new_games
from escale_core.play.solo.challenges import STEPS, steps_of
from escale_core.play.solo.scores import Scores, day_news
from escale_core.play.solo.summary import summarise

SAY = Language("en")
ADA, BASILE = Player("Ada"), Player("Basile")


@pytest.mark.parametrize(
    ("number", "bots", "key"),
    [(1, ["easy"], "beach"), (5, ["expert"], "wreck"), (6, ["easy", "medium", "hard"], "quay")],
)
def test_a_numbered_step_is_still_climbed(number, bots, key):
    step, opens = steps_of(None, number, ("human", *bots))
    assert (STEPS[step - 1].key, opens >= number) == (key, True)
    assert steps_of(None, number, ("expert", *bots)) == (0, 0)


def test_a_new_record_names_its_table_by_a_key_that_older_releases_pass_over():
    game = new_games.on_ladder(ADA, 6, SAY)
    assert (game.meta["ladder_table"], "ladder" in game.meta) == ("cove", False)
    assert (summarise(game, 0).ladder, game.meta["seats"]) == (6, ["human", "trickster"])


def finished(player, day, turn=30):
    game = summarise(new_games.of_day(player, day, SAY), 0, f"{player.id}{day}")
    return attrs.evolve(game, winner=0, own_win=True, begun=True, timed=True, turn=turn)


def test_a_streak_lasts_until_a_whole_day_is_missed():
    days = ["2026-02-26", "2026-02-28", "2026-03-01", "2026-03-02"]
    scores = Scores([finished(ADA, day) for day in days], [ADA])
    assert [scores.streak(ADA.id, f"2026-03-0{day}") for day in (2, 3, 4)] == [3, 3, 0]


def test_the_day_tells_how_the_others_at_home_did():
    games = [
        finished(ADA, "2026-03-01"),
        finished(ADA, day := "2026-03-02"),
        finished(BASILE, day, 41),
    ]
    news = day_news(Scores(games, [ADA, BASILE]), ADA.id, day, SAY)
    assert news == ["2 days in a row", "Basile · Won on turn 41"]


def test_a_shared_window_ends_as_soon_as_each_opponent_has_passed():
    tab = Tab()
    record = tab.start("human", "human", "human", discs=2)
    tab.play_until(lambda: any(name.startswith("pass") for name in tab.buttons))
    first, last = (name for name in tab.buttons if name.startswith("pass"))
    turn = tab.stored(record).turn
    tab.tick(seconds=0.35)
    tab.tick(("press", first), seconds=0)
    assert (tab.buttons, tab.stored(record).turn) == ([last.replace("pass", "stop"), last], turn)
    tab.tick(("press", last), seconds=0)
    assert tab.stored(record).turn == turn + 1


def test_the_tutorial_asks_for_a_disc_by_heart_and_shows_it_only_after_a_miss():
    tab = Tab()
    tab.ask("tutorial", still=True)
    tab.play_until(lambda: "from memory" in tab.frame["prompt"]["coach"], stop=True)
    game = tab.pocket._sight.match.connection.log
    bluff = [e for e in game.events if type(e) is core.DiscMoved and (e.seat, e.to) == (0, 7)][-1]
    assert (bluff.origin, game.position.track[7]) == (4, 1)
    tab.tick()
    assert (len(tab.frame["prompt"]["picks"]), tab.frame["marks"]) == (3, [])
    tab.tick(("pick", 7))
    assert [pick["space"] for pick in tab.frame["prompt"]["picks"]] == [2]
    assert any(0 < piece["colour"] < 1 for piece in tab.frame["pieces"])
