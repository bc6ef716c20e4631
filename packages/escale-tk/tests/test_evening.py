"""Players, the ladder, the day's game and past games, in a real window."""

import random
from tkinter import ttk

import pytest

import escale_core as core
from escale_core.display import Language
from escale_core.play.kept_settings import KeptSettings
from escale_core.play.settings import Player, TableChoice
from escale_core.play.solo import challenges, new_games
from escale_tk.model.file_shelf import FileShelf
from escale_tk.screens.home import HomeScreen
from escale_tk.screens.past import PastGamesScreen
from escale_tk.screens.review import ReviewScreen
from escale_tk.screens.viewer import ViewerScreen

SAY = Language("en")
ADA, BASILE = Player("Ada", "fox"), Player("Basile", "bear")


def store(game):
    with core.Recorder(game) as recorder:
        return recorder.path


def played(start, winner=None):
    """The game after random actions: won by `winner`, or else left in its fourth turn."""
    for seed in range(200):
        game, chance = start.fork(), random.Random(seed)
        while game.winner is None and (winner is not None or game.turn < 4):
            seat = game.waiting_for[0]
            calm = [a for a in game.legal_actions(seat) if not isinstance(a, core.Challenge)]
            game.act(seat, chance.choice(calm))
        if game.winner == winner:
            return game
    raise AssertionError("that seat never won")


def together():
    return new_games.at_table(TableChoice(("human", "human")), ["Ada", "Basile"], ["ada", "basile"])


def in_play(desk):
    desk.until(lambda: hasattr(desk.screen, "local"))
    desk.question()
    return core.load(desk.screen.local.path)


def shown(desk):
    worded = (w for w in desk.widgets() if isinstance(w, ttk.Label | ttk.Button))
    return [str(widget["text"]).strip().replace("\u00a0", " ") for widget in worded]


def test_a_newcomer_is_offered_the_tutorial_and_asked_a_name_only_once(open_desk):
    desk = open_desk()
    assert desk.screen.first.look.title == "Learn to play"
    desk.key("Down", "Return")
    desk.press("Skip")
    assert in_play(desk).board.players == ("Player", "Bulle", "Bulle 2")
    desk.app.players()
    desk.press("Remove")
    desk.press("Remove")
    assert KeptSettings(FileShelf()).now.players == ()
    desk.app.quick_play()
    assert in_play(desk).meta["ladder_table"] == "beach"


def test_escape_leaves_the_welcome_and_makes_no_player(open_desk):
    desk = open_desk()
    desk.press("The ladder")
    desk.key("Escape")
    assert isinstance(desk.screen, HomeScreen)
    assert KeptSettings(FileShelf()).now.players == ()


def test_the_tutorial_is_no_longer_the_main_choice_once_it_is_done(open_desk):
    desk = open_desk()
    desk.app.end(played(new_games.on_ladder(ADA, 1, SAY), 0), taught=True)
    desk.app.home()
    assert desk.screen.first.look.title == "Quick play"
    assert KeptSettings(FileShelf()).now.taught


def test_the_first_table_seats_the_player_and_gives_the_usual_gap(open_desk):
    desk = open_desk(players=(ADA,), player=ADA.id)
    desk.app.set_up()
    assert desk.screen.seats[0] == "human:Ada"
    assert desk.screen.gap.get() == f"{TableChoice().board(['A', 'B', 'C']).rules.gap} (usual)"


def test_a_second_try_says_what_it_is_and_leads_back_to_the_review(open_desk):
    game = played(new_games.on_ladder(ADA, 1, SAY), 0)
    desk = open_desk(players=(ADA,))
    desk.app.review(game, store(game))
    desk.app.try_again(game, 9)
    assert "second try at turn 9" in desk.question().note
    assert "Welcome back" in desk.question().status
    desk.screen.pause()
    desk.press("Back to the review")
    assert isinstance(desk.screen, ReviewScreen)
    assert desk.screen.game is game
    desk.app.home()
    assert desk.screen.first.look.detail.startswith("Practice")


def test_the_game_of_the_day_is_introduced_until_the_first_roll(open_desk):
    desk = open_desk(players=(ADA,))
    desk.app.day_game()
    assert "same dice" in desk.question().note
    desk.screen.match.press("roll")
    assert desk.question().note == ""


def test_escape_leads_from_a_replay_back_to_the_list(open_desk):
    store(played(new_games.on_ladder(ADA, 1, SAY), 0))
    desk = open_desk(players=(ADA,))
    desk.app.past_games()
    desk.until(lambda: desk.button("Replay").instate(["!disabled"]))
    desk.press("Replay")
    desk.until(lambda: isinstance(desk.screen, ViewerScreen))
    desk.key("Escape")
    assert isinstance(desk.screen, PastGamesScreen)


def test_each_player_has_a_ladder_and_a_rematch_climbs_it(open_desk):
    store(won := played(new_games.on_ladder(ADA, 1, SAY), 0))
    desk = open_desk(players=(ADA, BASILE))
    desk.until(lambda: "Step 2" in desk.button("Quick play")["text"])
    desk.press("Basile")
    assert "Step 1" in desk.button("Quick play")["text"]
    desk.press("The ladder")
    assert [step.look.enabled for step in desk.screen.steps[:2]] == [True, False]
    desk.key("Return")
    assert in_play(desk).board.players == ("Basile", "Bulle", "Bulle 2")
    desk.app.rematch(won)
    game = in_play(desk)
    assert (game.board.players, game.meta["ladder_table"]) == (("Ada", "Gaston"), "pools")


def test_a_rematch_has_the_next_starter_and_adds_to_the_evening(open_desk):
    games = [played(together(), winner) for winner in (1, 0, 1)]
    paths = list(map(store, games))
    desk = open_desk(players=(ADA, BASILE))
    desk.app.end(games[-1], paths[-1])
    desk.until(lambda: "The evening's score" in shown(desk))
    assert [words for words in shown(desk) if words.isdigit()] == ["1", "2"]
    desk.app.rematch(games[-1])
    assert in_play(desk).events[0].first == 1


def test_the_days_game_is_resumed_and_once_finished_gives_a_line_to_copy(open_desk, monkeypatch):
    monkeypatch.setattr(challenges, "today", lambda: "2026-03-14")
    desk = open_desk(players=(ADA,))
    desk.press("The day's game")
    game = in_play(desk)
    assert game.seed == challenges.day_seed("2026-03-14")
    desk.screen.match.press("roll")
    begun, path = in_play(desk), desk.screen.local.path
    desk.app.home()
    desk.until(lambda: "Continue your try" in desk.button("The day's game")["text"])
    desk.app.day_game()
    assert in_play(desk).events[: begun.step] == begun.events
    assert core.saved_games() == [path]
    desk.app.home()
    with core.Recorder(won := played(core.load(path), 0), path, resume=True):
        pass
    desk.press("The day's game")
    desk.press("Copy the result")
    assert desk.root.clipboard_get().startswith(f"Escale 2026-03-14 ●●● · Won on turn {won.turn}")


@pytest.mark.parametrize("way", ["watch", "watch a copy", "open a copy"])
def test_practice_uses_up_the_days_game(open_desk, tmp_path, way):
    game = played(new_games.of_day(ADA, challenges.today(), SAY))
    path, desk = store(game), open_desk(players=(ADA,))
    core.save(game, copy := tmp_path / "copy.jsonl")
    if way.startswith("watch"):
        desk.app.watch(game, path if way == "watch" else copy)
        desk.press("Watch anyway")
    else:
        desk.app.resume(game, copy)
    desk.app.home()
    desk.app.day_game()
    desk.press("Play again, for fun")
    assert in_play(desk).meta["practice"] == "again"


def test_a_player_is_renamed_with_their_history_but_not_to_a_taken_name(open_desk):
    store(played(together(), 0))
    desk = open_desk(players=(ADA, BASILE), table=TableChoice(("human:Ada", "easy")))
    desk.press("Players")
    desk.press("Change")
    form = desk.screen
    desk.until(lambda: desk.root.focus_get() is form.name, 5)
    form.name.delete(0, "end")
    form.name.insert(0, " BASILE")
    desk.key("Return")
    assert "already a player" in form.problem["text"]
    desk.xdo("type", "Mum")
    desk.click(form.faces.tiles[1])
    desk.press("Yes")
    desk.press("Save")
    now = KeptSettings(FileShelf()).now
    assert (now.players[0], now.table.seats[0]) == (Player("Mum", "dog", True, "ada"), "human:Mum")
    desk.until(lambda: "Wins" in shown(desk))
    assert shown(desk)[shown(desk).index("Wins") - 1] == "1"


def test_every_one_of_many_players_can_be_seated(open_desk):
    desk = open_desk(players=tuple(Player(f"Cousin {letter}") for letter in "ABCDEFGHIJ"))
    desk.press("Play together")
    desk.press("→")
    desk.press("Cousin J")
    assert desk.screen.seats[0] == "human:Cousin J"


def test_continue_says_which_game_it_opens(open_desk):
    store(played(together()))
    look = open_desk().screen.first.look
    assert look.title == "Continue: Ada, Basile"
    assert look.detail.endswith("turn 4, score 0-0")


def test_a_past_game_is_reviewed_and_is_removed_only_when_confirmed(open_desk):
    path, desk = store(played(together(), 0)), open_desk()
    desk.press("Past games")
    desk.until(lambda: desk.screen.list.set("0", 2) == "Ada wins!")
    desk.until(lambda: desk.root.focus_get() is desk.screen.list, 5)
    desk.key("Return")
    assert isinstance(desk.screen, ReviewScreen)
    desk.app.past_games()
    desk.until(lambda: desk.root.focus_get() is desk.screen.list, 5)
    desk.key("Delete", "Return")
    assert path.exists()
    desk.press("Remove")
    desk.press("Remove")
    desk.until(lambda: not desk.screen.list.get_children())
    assert not path.exists()


def test_an_unfinished_game_is_watched_after_a_warning_and_then_counts_no_more(open_desk):
    game = played(together())
    path, desk = store(game), open_desk()
    desk.app.watch(game, path)
    desk.key("Return")
    assert (type(desk.screen), desk.app.library.summaries.of(path.name).practice) == (
        HomeScreen,
        False,
    )
    desk.app.watch(game, path)
    desk.press("Watch anyway")
    assert isinstance(desk.screen, ViewerScreen)
    desk.app.home()
    desk.press("Continue")
    assert (in_play(desk).events, desk.app.library.summaries.of(path.name).practice) == (
        game.events,
        True,
    )


def test_a_game_in_play_elsewhere_cannot_be_watched(open_desk):
    game, desk = played(together()), open_desk()
    with core.Recorder(game) as elsewhere:
        desk.app.watch(game, elsewhere.path)
        desk.press("Watch anyway")
        assert "another window" in desk.window.dialog.message


def test_the_podium_offers_a_head_start_which_the_rematch_then_has(open_desk):
    games = [played(together(), 0) for _ in range(2)]
    paths = list(map(store, games))
    desk = open_desk(players=(ADA, BASILE))
    desk.app.end(games[-1], paths[-1])
    desk.until(lambda: any("Basile starts" in words for words in shown(desk)))
    desk.press("Next time")
    assert [player.head_start for player in desk.window.settings.now.players] == [0, 1]
    desk.press("Rematch")
    assert in_play(desk).position.centre == (0, 1)


def test_at_one_keyboard_each_opponent_has_a_key_that_passes(open_desk):
    table = core.Table.new(["rear"] * 3, seed=2)
    while table.game.phase is not core.Phase.CHALLENGE or table.game.mover:
        table.step()
    desk = open_desk(countdown=60)
    desk.app.resume(game := table.game.fork(meta={"seats": ["human"] * 3}))
    desk.until(lambda: "play_on" in getattr(desk.screen, "buttons", ()))
    desk.question()
    desk.key("n")
    desk.until(lambda: "pass2" in desk.screen.buttons and desk.screen.match.accepts_input())
    desk.key("space", "o")
    desk.until(lambda: set(desk.screen.buttons) == {"stop1", "pass1"})
    desk.key("v")
    desk.until(lambda: desk.screen.match.connection.log.turn > game.turn)
