import copy
import pickle
import random
from collections import Counter

import attrs
import pytest
from games import NAMES, games, position, tables, wander
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import escale_core as core
from escale_core import Allow, Challenge, Dice, Game, Move, Phase, Position, Roll

any_action = st.one_of(
    st.sampled_from([Roll(), core.SkipPeek(), core.Enter(), Allow(), Challenge(), "roll", None]),
    st.builds(core.Peek, st.integers(-1, 30)),
    st.builds(Move, st.integers(-1, 30), st.booleans()),
)


def rolls(game):
    return [event.value for event in game.events if isinstance(event, core.DieRolled)]


def at_a_window():
    game = Game.new(NAMES, seed=1)
    while game.phase is not Phase.CHALLENGE:
        wander(game, 1)
    return game


class Play(RuleBasedStateMachine):
    @initialize(options=tables, seed=st.integers(0, 999), head_start=st.integers(0, 150))
    def start(self, options, seed, head_start):
        self.game = wander(Game.new(**options, seed=seed), head_start, seed)

    @precondition(lambda self: self.game.winner is None)
    @rule(data=st.data())
    def act(self, data):
        seat, before = data.draw(st.sampled_from(self.game.waiting_for)), self.game.events
        actions = self.game.legal_actions(seat)
        assert len(set(actions)) == len(actions)
        new = self.game.act(seat, data.draw(st.sampled_from(actions)))
        assert self.game.events == before + new

    @rule(seat=st.integers(-1, 4), action=any_action)
    def only_listed_actions_are_accepted_and_a_refusal_changes_nothing(self, seat, action):
        if action not in self.game.legal_actions(seat):
            before = pickle.dumps(self.game)
            with pytest.raises(core.IllegalActionError):
                self.game.act(seat, action)
            assert pickle.dumps(self.game) == before

    @rule()
    def copies_go_on_identically(self):
        game = self.game
        twins = [core.loads(core.dumps(game)), Game.from_events(game.events), game.fork()]
        twins += [copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
        before = game.events
        assert all(twin.position == game.position for twin in twins)
        assert len({core.dumps(wander(twin, 12)) for twin in twins}) == 1
        assert game.events == before

    @invariant()
    def discs_are_conserved(self):
        at = self.game.position
        on_track = Counter(at.track.values())
        for seat in at.board.seats:
            assert at.reserve[seat] + on_track[seat] + at.centre[seat] == at.board.rules.discs

    @invariant()
    def no_disc_rests_on_an_entry(self):
        at = self.game.position
        assert set(at.track) & set(at.board.entries) <= {at.travel and at.travel.space}


TestPlay = Play.TestCase


@given(games(), st.randoms())
def test_shuffling_face_down_owners_changes_no_view(game, rng):
    for seat in (*game.board.seats, None):
        view = game.view(seat)
        hidden = [space for space, owner in view.track.items() if owner is None]
        owners = [game.position.track[space] for space in hidden]
        rng.shuffle(owners)
        rng.shuffle(hidden)
        shuffled = Position.from_view(view, dict(zip(hidden, owners, strict=True)))
        assert repr(shuffled.view(seat)) == repr(view)
        assert core.display.svg(shuffled.view(seat)) == core.display.svg(view)


@given(games())
def test_a_stream_is_the_log_less_meta_and_others_peeks(game):
    for seat in (*game.board.seats, None):
        for told, true in zip(game.events_for(seat), game.events, strict=True):
            expected = core.to_json(true)
            expected.pop("meta", None)
            if expected["type"] == "disc_peeked" and expected["seat"] != seat:
                expected["owner"] = None
            assert core.to_json(told) == expected


@given(games())
def test_a_client_rebuilds_its_view_from_its_own_stream(game):
    for seat in (*game.board.seats, None):
        half = game.step // 2
        at = Position.from_events(game.events_for(seat)[:half])
        for event in game.events_for(seat, since=half):
            at = at.apply(event)
        assert at.view(seat) == game.view(seat)


@given(games())
def test_a_position_from_a_view_and_the_true_colours_is_the_games(game):
    rebuilt = Position.from_view(game.view(), game.position.track)
    assert rebuilt == game.position
    assert hash(rebuilt) == hash(game.position)
    for seat in game.waiting_for:
        for action in game.legal_actions(seat):
            fork = game.fork()
            fork.act(seat, action)
            assert fork.position in rebuilt.outcomes(seat, action)


@pytest.mark.parametrize(
    ("guess", "cause"),
    [
        ({3: 0, 12: 1}, "leaves out"),
        ({3: 0, 12: 1, 20: 1}, "has 1 on the track"),
        ({4: 0}, "no disc"),
    ],
)
def test_an_impossible_guess_is_refused(guess, cause):
    with pytest.raises(core.SetupError, match=cause):
        Position.from_view(position({3: 0, 12: 1, 20: 2}).view(0), guess)


def test_rolls_depend_on_the_seed_and_their_number_alone():
    one, other = (rolls(wander(Game.new(NAMES, seed=7), 150, seed)) for seed in (1, 2))
    assert one[:30] == other[:30]
    assert one[:8] == [3, 6, 2, 1, 2, 1, 6, 4]  # Saved games go on by this formula.


def test_the_die_is_fair_and_leaves_global_randomness_alone():
    state = random.getstate()
    counts = Counter(
        r for seed in range(60) for r in rolls(wander(Game.new(NAMES, seed=seed), 300))
    )
    mean = counts.total() / 6
    assert sum((counts[face] - mean) ** 2 / mean for face in range(1, 7)) < 20.5  # p = 0.001
    assert random.getstate() == state


def test_a_fork_with_new_dice_records_its_seed():
    game = wander(Game.new(NAMES, seed=7, meta={"club": "Nantes"}), 20)
    fork = game.fork(Dice.FRESH)
    assert fork.meta == {"club": "Nantes", "seed": fork.seed}
    assert (game.seed, game.meta["seed"]) == (7, 7)
    assert rolls(wander(fork, 100)) != rolls(wander(game, 100))


def test_the_host_may_supply_each_roll_and_then_no_seed_is_recorded():
    game = Game.new(NAMES, seed=Dice.HOST)
    for die in (None, 0, 7, True, 3.0):
        with pytest.raises(core.IllegalActionError, match="die"):
            game.act(0, Roll(), die=die)
    assert game.act(0, Roll(), die=4) == (core.DieRolled(0, 4),)
    assert "seed" not in core.dumps(game)
    with pytest.raises(core.IllegalActionError, match="its own dice"):
        Game.new(NAMES).act(0, Roll(), die=4)


@pytest.mark.needs("numpy")
def test_numpy_integers_are_taken_but_floats_and_bools_are_not():
    import numpy as np

    game = Game.new(NAMES, seed=Dice.HOST)
    game.act(np.int64(0), Roll(), die=np.int8(2))
    assert core.loads(core.dumps(game)).events == game.events
    for attempt in (lambda: Move(3.0), lambda: Move(3, 1), lambda: game.act(False, core.Enter())):
        with pytest.raises(core.IllegalActionError):
            attempt()


def test_meta_cannot_be_changed_through_an_event():
    notes = {"tags": ["a"]}
    game = Game.new(NAMES, seed=1, meta=notes)
    for tags in (notes["tags"], game.events[0].meta["tags"], game.meta["tags"]):
        tags.append("b")
    assert game.meta == {"tags": ["a"], "seed": 1}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        game.events[0].meta = None


def test_of_two_challenges_at_once_the_second_is_stale():
    game = at_a_window()
    step, (first, second, _) = game.step, game.waiting_for
    game.act(first, Challenge(), at=step)
    with pytest.raises(core.StaleActionError):
        game.act(second, Challenge(), at=step)


def test_a_repeated_action_is_stale_but_anothers_allow_voids_no_challenge():
    game = at_a_window()
    step, (first, second, _) = game.step, game.waiting_for
    game.act(first, Allow(), at=step)
    for seat, at in ((first, step), (second, step - 1), (second, step + 9), (second, -1)):
        with pytest.raises(core.StaleActionError):
            game.act(seat, Allow(), at=at)
    assert isinstance(game.act(second, Challenge(), at=step)[0], core.MoveChallenged)
