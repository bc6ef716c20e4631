"""Asking a bot what it would do."""

import json
import sys

import pytest
from games import NAMES, games, played
from hypothesis import given

import escale_core as core
from escale_core import Allow, Challenge, Game, Move, Peek, Phase, Position, SetupError, Table, ask
from escale_core._study.lead_in import lead_in
from escale_core.bots import Memory, RememberingBot, chances

HOST = core.Host(installed=False)
Easy, Rear = HOST.bot("easy"), HOST.bot("rear")
MOVE = Position.from_text("3,7,20/9,14,18 0 move die=4")
START = Position.from_text("3,7,20/9,14,18 0")


def choices_made(seats, seed):
    """Play a game, and return it with the position and action of each choice, by turn and seat."""
    table, made = Table.new(seats, seed=seed, host=HOST), {}
    while table.game.winner is None:
        before, seat = table.game.position, table.game.waiting_for[0]
        event = table.step()[0]
        if len(actions := before.legal_actions(seat)) > 1:
            after = Position.from_events(table.game.events)
            fitting = [action for action in actions if before.after(seat, action) == after]
            if len(fitting) > 1:  # Allowing and challenging can lead to the same position.
                fitting = [Allow() if isinstance(event, core.MoveAllowed) else Challenge()]
            made.setdefault((before.turn, seat), []).append((before, fitting[0]))
    return table.game, made


class Counting(Rear):
    """Keeps state in `choose`."""

    asked = 0

    def choose(self, view):
        self.asked += 1
        if view.phase is Phase.PEEK:
            return view.actions[self.asked % len(view.actions)]
        return super().choose(view)


@pytest.mark.parametrize("seats", [["easy", "hard", "random"], [Counting, "easy"]])
def test_the_bot_that_played_a_game_picks_what_it_played(seats):
    game, made = choices_made(seats, seed=5)
    game = core.loads(core.dumps(game))
    assert {position.phase for turn in made.values() for position, _ in turn} == {
        Phase.PEEK, Phase.MOVE, Phase.CHALLENGE,
    }  # fmt: skip
    for (turn, seat), choices in made.items():
        earlier = seats[seat] is Counting or turn % 10 == 0  # It takes time, and changes nothing.
        answers = ask(seats[seat], game, turn=turn, seat=seat, earlier=earlier, host=HOST)
        assert [(a.position, a.picked) for a in answers.choices] == choices
        assert all(answer.played == answer.picked for answer in answers.choices)


def test_it_hears_only_its_seats_stream():
    game, heard = played("easy", "easy", seed=2), []

    class Listening(Rear):
        def observe(self, event):
            heard.append(event)
            super().observe(event)

    ask(Listening, game, turn=game.turn, seat=1)
    assert tuple(heard) == game.events_for(1) != game.events
    assert heard[0].meta is None


def test_earlier_choices_are_put_quietly_or_not_at_all(capsys, monkeypatch):
    game, asked, stops = played("rear", "rear"), [], []
    monkeypatch.setattr(sys, "breakpointhook", lambda: stops.append(asked[-1]))

    class Noisy(Rear):
        def choose(self, view):
            asked.append(view.turn)
            print(view.turn)
            breakpoint()
            if view.turn < 13:
                raise ValueError
            return super().choose(view)

    answers = ask(Noisy, game, turn=13)
    assert answers.error is None
    assert min(asked) < 13
    assert stops == [13] * len(answers.choices) != []
    assert set(capsys.readouterr().out.split()) == {"13"}
    asked.clear()
    ask(Noisy, game, turn=13, earlier=False)
    assert set(asked) == {13}


def test_every_action_is_rated_for_the_seat_that_is_asked():
    bluff = Position.from_text("3,c,c/11,c,c 0 challenge die=2 moved=9-11")
    for position, seat in ((MOVE, 0), (bluff, 1)):
        (answer,) = ask("rear", position).choices
        assert tuple(rating.action for rating in answer.ratings) == position.legal_actions(seat)
        expected = [chances(position.after(seat, r.action))[seat] for r in answer.ratings]
        assert [rating.chance for rating in answer.ratings] == expected
        assert [rating.loss for rating in answer.ratings] == [max(expected) - c for c in expected]
        assert answer.played is None


def test_only_an_unusual_table_is_rough():
    assert not ask("rear", MOVE).rough
    assert ask("rear", Position.from_text("3/9 0 gap=7")).rough


def test_the_memory_is_the_bots_own_as_it_was_asked():
    game, believed = played("easy", "easy", "easy", seed=7), []

    class Telling(Easy):
        def choose(self, view):
            owners = self.memory.likeliest()
            believed.append({space: (owners[space], self.memory.belief(space)) for space in owners})
            return super().choose(view)

    answer = ask(Telling, game, turn=25).choices[-1]
    assert {disc.space: (disc.believed, disc.chances) for disc in answer.memory} == believed[-1]
    assert {disc.space: disc.owner for disc in answer.memory} == answer.position.track
    assert any(disc.believed != disc.owner for disc in answer.memory)
    assert ask("random", game, turn=25).choices[0].memory is None


def test_reading_the_memory_draws_nothing():
    draws = []

    class Guessing(Memory):
        def likeliest(self):
            return self.guess()

    class Drawing(RememberingBot):
        kind = Memory

        def __init__(self, seat, rng):
            super().__init__(seat, rng)
            self.memory = self.kind(rng=rng)

        def observe(self, event):
            super().observe(event)
            draws.append(self.rng.random())

        def choose(self, view):
            return view.actions[0]

    peek = Position.from_text("3,7,20/9,14,18 0 peek die=6")
    ask(Drawing, peek)
    plain, draws[:] = draws.copy(), []
    Drawing.kind = Guessing
    assert ask(Drawing, peek).choices[0].memory
    assert draws == plain


def test_a_memory_that_was_not_kept_up_has_no_beliefs():
    class Deaf(RememberingBot):
        def observe(self, event):
            pass

        def choose(self, view):
            return view.actions[0]

    memory = ask(Deaf, MOVE).choices[0].memory
    assert [(disc.believed, disc.chances) for disc in memory] == [(None, None)] * 6


def test_a_turn_with_no_choice_names_the_nearest():
    game, made = choices_made(["rear", "rear", "rear"], seed=7)
    by_movers = sorted({turn for (turn, seat), c in made.items() if c[0][0].mover == seat})
    empty = next(turn for turn in range(by_movers[0], 99) if turn not in by_movers)
    answers = ask("rear", game, turn=empty)
    assert answers.choices == ()
    assert answers.nearest_turns == (empty - 1, min(turn for turn in by_movers if turn > empty))
    first = min(turn for turn, seat in made if seat == 1)
    assert ask("rear", game, turn=1, seat=1).nearest_turns == (first,)
    assert ask("rear", game, turn=first, seat=1).nearest_turns == ()


def test_a_seat_that_another_beat_to_the_challenge_is_still_asked():
    game = Game.from_position(Position.from_text("3,c,c/9/- 0"), core.Dice.HOST)
    game.act(0, core.Roll(), die=2)
    game.act(0, Move(9))
    game.act(2, Challenge())
    (answer,) = ask("rear", game, turn=1, seat=1).choices
    assert (answer.picked, answer.played) == (Challenge(), None)


def test_an_unfinished_game_is_asked_where_it_stops():
    class Late(Easy):
        def choose(self, view):
            if view.turn > 15 and view.phase is Phase.CHALLENGE:
                raise IndexError("too late")
            return super().choose(view)

    table = Table.new(["easy", Late], seed=3)
    with pytest.raises(core.BotError) as failure:
        table.play()
    answers = ask(Late, table.game)
    (answer,) = answers.choices
    assert (answers.seat, answers.turn, answer.position) == (
        1,
        table.game.turn,
        table.game.position,
    )
    assert str(answers.error) == str(failure.value)
    assert answer.picked is None
    assert answer.memory
    assert len(answer.ratings) == 2


def test_the_start_of_a_turn_is_asked_for_each_roll():
    answers = ask("easy", START)
    assert [(a.position.die, a.position.phase.value) for a in answers.choices] == [
        *((die, "move") for die in range(1, 6)), (6, "peek"), (6, "move"),
    ]  # fmt: skip
    assert {answer.before_roll for answer in answers.choices} == {START}
    assert all(disc.chances[disc.owner] == 1 for a in answers.choices for disc in a.memory)
    assert answers.choices[3].picked == ask("easy", MOVE).choices[0].picked


def test_the_move_after_a_peek_follows_the_bots_own_peek():
    class Peeking(Rear):
        def peek(self, view):
            return Peek(14)

    _, move = ask(Peeking, Position.from_text("3,7,20/9,14,18 0 peek die=6")).choices
    assert move.position.view().peeked == 14


def test_a_seed_fixes_the_draws():
    picks = [ask("random", MOVE, seed=seed).choices[0].picked for seed in range(8)]
    assert len(set(picks)) > 1
    assert ask("random", MOVE) == ask("random", MOVE, seed=0)


@given(games())
def test_any_position_of_a_game_has_a_lead_in(game):
    events = game.events
    for step in range(max(2, len(events) - 5), len(events) + 1):
        if (position := Position.from_events(events[:step])).waiting_for:
            made_up = lead_in(Position.from_text(position.to_text()))
            assert Game.from_events(made_up.events).position == position


@pytest.mark.parametrize(
    "text",
    [
        "3,7,20/9,14,18 0 move die=6 peeked=9",
        "6/11/- 0 roll die=6 moved=reserve-6 gap=5",
        "12,c,c/-/- 0 peek die=6 moved=2-12 gap=5",
        "0,c,c/11/- 0 challenge die=3 moved=22-home waiting=2",
        "9,c,c/-/- 0 challenge die=3 moved=1-9 gap=5 skips=1 penalty=skip_next",
    ],
)
def test_the_middle_of_a_turn_can_be_asked(text):
    position = Position.from_text(text)
    answers = ask("expert", position)
    assert answers.error is None
    assert position in (answers.choices[0].position, answers.choices[0].before_roll)


@pytest.mark.parametrize(
    ("method", "cause"),
    [("__init__", "could not be seated"), ("observe", "failed to follow"), ("choose", "to choose")],
)
def test_a_bot_that_fails_is_asked_no_more_but_the_ratings_are_given(method, cause):
    calls = []

    def fail(*arguments):
        calls.append(arguments)
        raise KeyError("oops")

    answers = ask(type("Failing", (Rear,), {method: fail}), START)
    assert cause in str(answers.error)
    assert len(calls) == 1
    assert [answer.picked for answer in answers.choices] == [None] * 7
    assert [a.ratings for a in answers.choices] == [a.ratings for a in ask(Rear, START).choices]
    assert json.loads(json.dumps(answers.to_json()))["error"] == str(answers.error)


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("over", {}, "this game is over: give a turn"),
        ("over", {"turn": 0}, "there is no turn 0"),
        ("over", {"turn": 999}, "there is no turn 999"),
        ("over", {"turn": "3"}, "the turn"),
        ("over", {"turn": 3, "seat": 2}, "there is no seat 2"),
        ("over", {"turn": 3, "seed": "x"}, "the seed"),
        ("won", {}, "only where an action is awaited"),
        (MOVE, {"turn": 1}, "only one turn"),
        (MOVE, {"seat": 1}, r"awaits seat 0 \(Player 1\), not seat 1"),
        ("game.jsonl", {}, "needs a Game or a Position"),
    ],
)
def test_bad_input_names_its_cause(game, options, cause):
    over = played("rear", "rear", names=NAMES[:2])
    with pytest.raises(SetupError, match=cause):
        ask("rear", {"over": over, "won": over.position}.get(game, game), **options)
