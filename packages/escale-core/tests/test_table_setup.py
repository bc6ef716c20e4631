"""A table's options, seats, dice and cap on turns."""

import itertools
import math
import sys
from unittest.mock import ANY

import pytest
from games import NAMES

from escale_core import (
    Bot,
    BotError,
    Dice,
    DieRolled,
    Game,
    Host,
    IllegalActionError,
    Roll,
    Rules,
    SetupError,
    Table,
    TurnLimitError,
    tournament,
)


class First(Bot):
    def choose(self, view):
        return view.actions[0]


def test_every_option_of_a_new_table_reaches_its_game():
    options = {"seed": 5, "first": 1, "gap": 9, "discs": 2, "penalty": "skip_next"}
    game = Table.new(["human", "rear"], names=NAMES[:2], **options).game
    assert game.board.rules == Rules(9, 2, "skip_next")
    assert (game.board.players, game.seed, game.mover) == (("Ada", "Basile"), 5, 1)


def test_a_table_has_the_same_defaults_as_a_game():
    at_table = Table.new(["human"] * 3, names=NAMES[:3], seed=1).game
    assert at_table.position == Game.new(NAMES[:3], seed=1).position


def test_a_resumed_table_keeps_the_dice_and_notes_and_uses_the_given_host():
    game = Game.new(NAMES[:2], seed=5, meta={"club": "Brest"})
    table = Table.resume(game, ["human", First])
    notes = {"club": "Brest", "seed": 5, "seats": ["human", "First"], "started": ANY}
    assert table.game.meta == notes
    assert game.meta == {"club": "Brest", "seed": 5}
    with pytest.raises(SetupError, match="only an installed bot"):
        Table.resume(game, ["human", "mine.py:Mine"], host=Host(paths=False))


@pytest.mark.parametrize("seats", ["ab", ["human"], ["human"] * 3])
def test_a_table_needs_one_seat_for_each_player(seats):
    with pytest.raises(SetupError, match="one seat for each player: Ada, Basile"):
        Table(Game.new(NAMES[:2]), seats)


def test_a_name_may_hold_a_colon_and_a_long_one_leaves_room_for_its_number():
    long = type("x" * 50, (First,), {})
    players = Table.new(["human:Ada: II", long, long]).game.board.players
    assert players == ("Ada: II", "X" + "x" * 37 + " 1", "X" + "x" * 37 + " 2")


def test_the_hosts_die_is_used_for_a_person_and_for_a_bot():
    assert Table.new(["human"] * 2, seed=Dice.HOST).act(0, Roll(), die=4) == (DieRolled(0, 4),)
    assert Table.new([First] * 2, seed=Dice.HOST).step(die=3) == (DieRolled(0, 3),)


@pytest.mark.parametrize("cap", [1, 1.0, 4])
def test_play_stops_when_the_last_turn_allowed_is_over(cap):
    table = Table.new([First, First], seed=1)
    with pytest.raises(TurnLimitError):
        table.play(cap)
    assert table.game.turn == cap + 1


def test_play_may_have_no_cap_and_a_won_game_cannot_be_stepped():
    table = Table.new(["rear", "rear"], seed=1, gap=4, discs=1)
    winner = table.play(math.inf)
    with pytest.raises(IllegalActionError, match=f"over: {table.game.board.players[winner]} has"):
        table.step()


@pytest.mark.parametrize("method", ["__init__", "observe", "choose"])
def test_ctrl_c_in_a_bot_reaches_the_host_but_its_own_error_is_blamed_on_its_seat(method):
    def play(error):
        def fail(*_):
            raise error

        Table.new([First, type("Faulty", (First,), {method: fail})], seed=1).play()

    with pytest.raises(KeyboardInterrupt):
        play(KeyboardInterrupt())
    with pytest.raises(BotError, match=r"Faulty.*ValueError: oops") as caught:
        play(ValueError("oops"))
    assert caught.value.seat == 1


def test_a_bot_is_charged_one_span_of_the_clock_for_each_event_and_each_choice(monkeypatch):
    calls = []

    class Counted(Bot):
        def observe(self, event):
            calls.append("observe")

        def choose(self, view):
            calls.append("choose")
            return view.actions[0]

    ticks = itertools.count(100)
    for name, module in list(sys.modules.items()):
        if name.startswith("escale_core.") and hasattr(module, "perf_counter"):
            monkeypatch.setattr(module, "perf_counter", lambda: next(ticks))
    score = tournament([Counted, "rear"], 1, seed=1, gap=4, discs=1).scores[0]
    assert score.decisions == calls.count("choose") > 0
    assert score.seconds == len(calls)


def test_a_bots_file_is_run_once_and_can_import_the_files_beside_it(tmp_path):
    (tmp_path / "beside_the_bot.py").write_text("LEVEL = 7\n")
    source = "from escale_core import Bot\nfrom beside_the_bot import LEVEL\n"
    source += "class Mine(Bot):\n level = LEVEL\n def choose(self, view): ...\n"
    one, other = tmp_path / "one.py", tmp_path / "other.py"
    one.write_text(source)
    other.write_text(source)
    bot = Host(paths=True).bot(f"{one}:Mine")
    assert bot.level == 7
    assert Host(paths=True).bot(f"{one}:Mine") is bot
    assert Host(paths=True).bot(f"{other}:Mine") is not bot
