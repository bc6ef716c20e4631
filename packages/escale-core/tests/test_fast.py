"""The compiled kernel plays as the engine does."""

import _thread
import importlib.util
import random
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from statistics import mean, stdev

import pytest
from games import NAMES, RECORDS, games, position
from hypothesis import given, settings
from hypothesis import strategies as st

import escale_core as core
from escale_core import Board, Dice, Game, Host, Phase, Position, Roll, Table, fast

HOST = Host(installed=False)
START = Position.new(Board.new(NAMES[:3]))
needs_numba = pytest.mark.needs("numba")
# In one process, so that the kernel is compiled once.
pytestmark = pytest.mark.xdist_group("kernel")


def number(action):
    """The action as the kernel numbers it."""
    from escale_core.fast._kernel import state

    match action:
        case core.Peek(space):
            return state.PEEK + space
        case core.Move(origin, home):
            return (state.HOME if home else state.MOVE) + origin
    kinds = {Roll: state.ROLL, core.Enter: state.ENTER, core.SkipPeek: state.SKIP_PEEK}
    return (kinds | {core.Allow: state.ALLOW, core.Challenge: state.CHALLENGE})[type(action)]


def assert_same(game, at):
    """The kernel's whole state, and its legal actions, are the position's."""
    from escale_core.fast._kernel import rules, state

    def known(field):
        return None if game[field] == state.NONE else int(game[field])

    seats, mover = at.board.seats, game["mover"]
    assert {s: owner for s, owner in enumerate(game["track"]) if owner != state.NONE} == at.track
    assert tuple(game["reserve"][seats]) == at.reserve
    assert tuple(game["centre"][seats]) == at.centre
    assert tuple(seat for seat in seats if game["skips"][seat]) == at.skips
    assert (state.PHASES[game["phase"]], mover, game["turn"]) == (at.phase, at.mover, at.turn)
    assert (game["die"] or None, known("peeked")) == (at.die, at.view().peeked)
    travel = core.Travel(known("start"), known("space"), bool(game["home"]))
    assert travel == (at.travel or core.Travel(None, None, False))
    assert known("winner") == at.winner
    if at.phase is Phase.CHALLENGE:
        assert {s for s in seats if s != mover and not game["allowed"][s]} == set(at.waiting_for)
    assert at.winner is not None or game["seat"] == at.waiting_for[0]
    legal = sorted(game["actions"][: rules.list_actions(game)])
    assert legal == sorted(map(number, at.legal_actions(int(game["seat"]))))


def play_both(at, seed, actions):
    """Play at random on the kernel and the engine, and compare them after every action."""
    from escale_core.fast._kernel import rules, state

    (game,), rng = state.pack(at), random.Random(seed)
    assert_same(game, at)
    for _ in range(actions):
        if at.winner is not None:
            break
        seat = at.waiting_for[0]
        action = rng.choice(at.legal_actions(seat))
        if action == Roll():
            die = rng.randint(1, 6)
            rules.roll(game, die)
            at = at.after(seat, action, die=die)
        else:
            rules.act(game, number(action))
            at = at.after(seat, action)
        assert_same(game, at)
    return at


def positions_of(record):
    """Every position of a record, even those in which a consequence is due."""
    events = core.load(record).events
    yield (at := Position.from_events(events[:1]))
    for event in events[1:]:
        yield (at := at.apply(event))


@needs_numba
@given(games(300), st.integers(0, 10**6))
def test_the_kernel_plays_as_the_engine_does_from_any_position(game, seed):
    play_both(game.position, seed, 300)


@needs_numba
def test_the_kernel_plays_as_the_engine_does_in_the_corners_of_the_rules():
    records = sorted(RECORDS.glob("corners/*.jsonl"))
    assert records
    for seed, at in enumerate(at for record in records for at in positions_of(record)):
        if at.due is None:
            play_both(at, seed, 12)


@needs_numba
def test_the_kernel_goes_on_after_answers_that_came_in_any_order():
    board = Board.new(NAMES, discs=1, penalty="skip_next")
    rolled = Position.new(board, {1: 0, 9: 1, 17: 2, 22: 3}).after(0, Roll(), die=1)
    for seat in (1, 2, 3):
        for seed in range(6):
            play_both(rolled.after(0, core.Move(9)).after(seat, core.Allow()), seed, 10)


@needs_numba
@settings(max_examples=12)
@given(games(150), st.integers(0, 10**6))
def test_a_playout_is_the_game_of_rear_bots_on_the_same_dice(game, seed):
    from escale_core.fast._kernel import dice, state

    (twin,) = state.pack(game.position)
    dice.give_dice(twin, dice.key_for(seed), 0)
    seats, actions = game.board.seats, 0
    table = Table(game.fork(Dice.HOST), ["rear"] * len(seats), host=HOST)
    while table.game.winner is None:
        if table.game.phase is Phase.ROLL:
            twin["seat"] = table.game.mover
            table.act(table.game.mover, Roll(), die=dice.roll_die(twin))
        else:
            table.step()
        actions += 1
    wins = tuple(int(seat == table.game.winner) for seat in seats)
    assert fast.playouts(game.position, 1, seed=seed) == fast.Playouts(wins, actions)


@needs_numba
def test_the_random_policy_takes_every_legal_action_as_often():
    from escale_core.fast._kernel import dice, playing, state

    at = position({5: 0, 12: 1, 21: 2, 22: 0}, die=3)
    (game,) = state.pack(at)
    dice.give_dice(game, dice.key_for(1), 0)
    chosen = [playing.random_action(game) for _ in range(6000)]
    counts = [chosen.count(number(action)) for action in at.legal_actions(0)]
    assert (len(counts), sum(counts)) == (6, 6000)
    assert all(900 < count < 1100 for count in counts)


@needs_numba
def test_random_playouts_last_as_long_and_are_won_as_often_as_the_random_bots_games():
    at = Position.new(Board.new(NAMES[:2], gap=5, discs=2), {3: 0, 4: 1, 10: 0}, centre=[0, 1])
    wins, lengths = [], []
    for seed in range(600):
        table, actions = Table(Game.from_position(at, seed), ["random"] * 2, host=HOST), 0
        while table.game.winner is None:
            table.step()
            actions += 1
        wins.append(table.game.winner == 0)
        lengths.append(actions)
    result = fast.playouts(at, 50_000, "random", seed=1)
    for total, sample in ((result.wins[0], wins), (result.actions, lengths)):
        assert abs(total / 50_000 - mean(sample)) < 3 * stdev(sample) / len(sample) ** 0.5


@needs_numba
def test_a_seed_repeats_playouts_and_every_game_has_its_own_dice():
    first, again, other = (fast.playouts(START, 1000, seed=seed) for seed in (1, 1, -(10**30)))
    assert first == again != other
    assert sum(first.wins) == 1000
    assert first.actions != 2 * fast.playouts(START, 500, seed=1).actions
    assert len({fast.playouts(START, 100, "random") for _ in range(3)}) > 1
    assert fast.playouts(START, 0) == fast.Playouts((0, 0, 0), 0)


@needs_numba
def test_playouts_start_where_a_consequence_is_due_or_the_game_is_over():
    *_, arriving, winning, over = positions_of(RECORDS / "corners/won-on-a-rivals-move.jsonl")
    wins = tuple(5 * (seat == over.winner) for seat in over.board.seats)
    for at in (arriving, winning, over):
        assert fast.playouts(at, 5) == fast.Playouts(wins, 0)


@needs_numba
def test_a_game_that_goes_on_too_long_counts_for_nobody(monkeypatch):
    monkeypatch.setattr(fast._playouts, "MAX_TURNS", 3)
    result = fast.playouts(START, 10, seed=1)
    assert result.wins == (0, 0, 0)
    assert 60 <= result.actions < 90


@needs_numba
def test_ctrl_c_stops_a_huge_count():
    fast.playouts(START, 1)
    timer = threading.Timer(0.2, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        fast.playouts(START, 10**30)


@needs_numba
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((Game.new(NAMES), 1), "must be a Position"),
        ((position({3: 0}), 1), "Basile has already won"),
        ((START, -1), "0 or more"),
        ((START, 1e4), "whole number"),
        ((START, 1, "expert"), "random or rear, not 'expert'"),
        ((START, 1, "rear", "seven"), "the seed must be a whole number"),
    ],
)
def test_playouts_refuse_bad_arguments(arguments, cause):
    with pytest.raises(core.SetupError, match=cause):
        fast.playouts(*arguments)


def test_without_the_extra_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    for use in (lambda: fast.playouts(START, 1), lambda: fast.Batch(1)):
        with pytest.raises(core.SetupError, match=r"pip install .*escale-core\[fast\]"):
            use()


def test_importing_the_core_imports_neither_numpy_nor_numba():
    code = "import sys, escale_core; escale_core.fast.Batch; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "numba"} & set(loaded)


@pytest.fixture
def compile_sample(tmp_path, monkeypatch):
    """Run a function that is compiled by a copy of the kernel. Return how often it was loaded."""
    from escale_core.fast._kernel import compiling

    folder = tmp_path / "kernel"
    folder.mkdir()
    source = Path(compiling.__file__).read_text() + "\n\nseven = compiled(lambda: 7)\n"
    (folder / "sample.py").write_text(source)
    monkeypatch.setattr("numba.config.CACHE_DIR", "")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def run():
        spec = importlib.util.spec_from_file_location("sample", folder / "sample.py")
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "sample", module)
        spec.loader.exec_module(module)
        assert module.seven() == 7
        return sum(module.seven.stats.cache_hits.values())

    return run


@needs_numba
def test_the_cache_is_used_until_any_file_of_the_kernel_changes(compile_sample, tmp_path):
    assert [compile_sample(), compile_sample()] == [0, 1]
    (tmp_path / "kernel/rules.py").write_text("# A new rule.")
    assert [compile_sample(), compile_sample()] == [0, 1]


@needs_numba
@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache as Linux does")
def test_the_kernel_runs_where_its_folder_cannot_be_written_to(compile_sample, tmp_path):
    (tmp_path / "kernel/__pycache__").touch()  # Unlike a folder's mode, a file stops root too.
    assert [compile_sample(), compile_sample()] == [0, 1]
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").touch()
    assert [compile_sample(), compile_sample()] == [0, 0]
