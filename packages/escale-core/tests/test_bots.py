import random
from collections import Counter

import pytest
from games import allow, games, played, position, tables
from hypothesis import given, settings

import escale_core as core
from escale_core import Allow, Challenge, Dice, Game, Host, Move, Phase, Position, Roll, Table
from escale_core._study.slips import find_slips
from escale_core.bots import Forgetting, Memory, chances
from escale_core.bots._vigilance import Vigilance

HOST = Host(installed=False)
FOGGY = Forgetting(time=0.1, jump=0.3, crowd=0.3)


class Sleeper(HOST.bot("medium")):
    """Never challenges."""

    def choose(self, view):
        return Allow() if Allow() in view.actions else super().choose(view)


def remember(game, forgetting=None, seed=0):
    memory = Memory(forgetting, random.Random(seed))
    for event in game.events_for(0):
        memory.observe(event)
    return memory


def slips(game):
    return Counter((slip.seat, slip.kind) for slip in find_slips(game.events))


def scripted(*dice, moves=()):
    """A table of two discs each, entered with these rolls, then these moves, all allowed."""
    game = Game.new(["Ada", "Basile"], seed=Dice.HOST, discs=2)
    for die, action in [(die, core.Enter()) for die in dice] + list(moves):
        game.act(game.mover, Roll(), die=die)
        game.act(game.mover, action)
        if game.phase is Phase.CHALLENGE:
            game.act(game.waiting_for[0], Allow())
    return game


@given(games(400))
def test_a_memory_that_forgets_nothing_knows_every_disc(game):
    memory = remember(game)
    assert memory.likeliest() == memory.guess() == game.position.track


@given(games(400))
def test_a_fading_memory_always_gives_a_possible_position(game):
    memory, view = remember(game, FOGGY), game.view(0)
    for space in view.occupied:
        assert sum(memory.belief(space)) == pytest.approx(1)
    for disc in view.shown:
        assert memory.belief(disc.space)[disc.owner] == 1
    for guess in (memory.guess(), memory.likeliest()):
        assert Position.from_view(view, guess).view(0) == view


def test_memory_fades_with_time_with_jumps_and_with_crowding():
    def doubt(game, space, **forgetting):
        return 1 - max(remember(game, Forgetting(**forgetting)).belief(space))

    moves = [(5, Move(5)), (5, Move(18))]
    apart = scripted(5, 1, 1, 5, moves=moves)
    beside = scripted(5, 3, 1, 5, moves=[*moves, (4, Move(10))])
    over = scripted(5, 1, 1, 5, moves=[*moves, (5, Move(10))])
    assert doubt(apart, 10, jump=0.2, crowd=0.2) == 0 < doubt(apart, 10, time=0.05)
    assert doubt(beside, 14, jump=0.2) == 0 < doubt(beside, 14, crowd=0.2)
    assert doubt(over, 16, crowd=0.2) == 0 < doubt(over, 16, jump=0.2)


def test_seeing_one_disc_tells_of_the_others():
    game = Game.new(["Ada", "Basile"], seed=Dice.HOST, discs=1)
    for seat in (0, 1):
        game.act(seat, Roll(), die=3)
        game.act(seat, core.Enter())
    game.act(0, Roll(), die=6)
    assert max(remember(game, Forgetting(time=0.5)).belief(15)) < 0.8
    game.act(0, core.Peek(3))
    assert remember(game, Forgetting(time=0.5)).belief(15) == (0, 1)


@settings(max_examples=12)
@given(tables)
def test_every_bot_plays_every_table(options):
    count = len(options.pop("players"))
    for bots in (["hard", "easy", "medium", "random"], ["expert", "random", "rear", "hard"]):
        assert played(*bots[:count], host=HOST, **options).winner is not None


def test_rear_moves_its_rearmost_disc_and_challenges_exactly_the_wrong_moves():
    for seed in range(8):
        game = played("rear", "random", "random", seed=seed, host=HOST)
        at = Position.from_events(game.events[:1])
        for event in game.events[1:]:
            if isinstance(event, core.DiscMoved) and event.seat == 0:
                own = [space for space, owner in at.track.items() if owner == 0]
                assert event.origin == (at.travel.space if at.travel else min(own))
                assert event.home == (Move(event.origin, True) in at.legal_actions(0))
            assert not (isinstance(event, core.DiscPeeked) and event.seat == 0)
            at = at.apply(event)
        assert [kind for seat, kind in slips(game) if seat == 0] == []


@pytest.mark.parametrize(
    ("level", "below"), [("easy", "random"), ("medium", "easy"), ("hard", "medium")]
)
def test_each_level_beats_two_of_the_level_below_and_still_slips(level, below):
    score = core.tournament([level, below, below], 120, seed=1, host=HOST).scores[0]
    assert score.rate >= 0.42
    assert min(score.wrong_discs, score.right_challenges, score.false_accusations) > 0


def test_the_expert_bluffs_only_after_it_has_seen_a_wrong_move_pass():
    bluffs = 0
    for seed in range(40):
        game = played("expert", Sleeper, Sleeper, discs=4, seed=seed, host=HOST)
        seen = False
        for slip in find_slips(game.events):
            seen = seen or (slip.kind == "missed_challenge" and slip.seat != 0)
            if (slip.seat, slip.kind) == (0, "wrong_disc"):
                assert seen
                bluffs += 1
        wary = played("expert", Sleeper, "rear", seed=seed, host=HOST)
        assert slips(wary)[0, "wrong_disc"] == slips(wary)[0, "false_accusation"] == 0
    assert bluffs > 0


def test_a_bluff_is_known_to_fail_with_a_disc_that_the_opponent_has_peeked_at():
    def catch(look):
        # Basile slips by moving Ada's disc from 1. Then her other disc jumps his, on 13 and 15.
        game = scripted(5, 1, 1, 2, moves=[(5, Move(5)), (1, Move(1)), (5, Move(10))])
        game.act(1, Roll(), die=6)
        game.act(1, look)
        memory = Memory()
        vigilance = Vigilance(memory)
        for event in game.events_for(0):
            memory.observe(event)
            vigilance.observe(event)
        return vigilance.catch(0, [1], 15)

    assert catch(core.SkipPeek()) < catch(core.Peek(15)) == 1


@pytest.mark.parametrize(
    ("die", "move", "answer"), [(2, Move(1), core.MoveAllowed), (5, Move(22), core.MoveChallenged)]
)
def test_the_expert_lets_a_wrong_move_pass_only_when_that_helps_it(die, move, answer):
    moves = [(5, Move(5)), (1, Move(13)), (5, Move(10)), (1, Move(18)), (5, Move(16))]
    game = scripted(5, 1, 1, 5, moves=moves)
    assert game.position.track == {1: 0, 14: 1, 19: 1, 22: 0}
    table = Table(game, ["expert", "human"], host=HOST)
    table.act(1, Roll(), die=die)
    table.act(1, move)
    assert isinstance(table.step()[0], answer)


def test_chances_add_up_and_follow_the_race():
    ahead = chances(position({22: 0, 9: 1, 10: 1, 17: 2, 18: 2}))
    assert sum(ahead) == pytest.approx(1)
    assert ahead[0] > 0.99
    start = position({3: 0, 12: 1, 20: 2}, die=1, penalty="skip_next")
    caught = start.after(0, Move(12)).after(1, Challenge())
    plain = position({3: 0, 12: 1, 20: 2}, die=1).after(0, Move(12)).after(1, Challenge())
    assert chances(caught)[0] < chances(plain)[0] < chances(allow(start.after(0, Move(3))))[0]


def test_easy_seldom_accuses_those_who_never_slip():
    score = core.tournament(["easy", "rear", "rear"], 60, seed=1, host=HOST).scores[0]
    assert score.false_accusations <= 0.5 * score.games
