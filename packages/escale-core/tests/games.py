"""Ways to reach the games and positions that tests need."""

import json
import random
from pathlib import Path

import attrs
from hypothesis import strategies as st

import escale_core as core
from escale_core import Allow, Board, Dice, Game, Phase, Position, Roll, SetupError, SkipPeek, Table
from escale_core.display import Language, Narrator
from escale_core.play.clips import choreograph

NAMES = ["Ada", "Basile", "Chloé", "Dev"]
RECORDS = Path(__file__).parent / "records"
EXPECTED = json.loads((RECORDS / "expected.json").read_text("utf-8"))
THREE = RECORDS / "three-players.jsonl"


def _allowed(options):
    try:
        Board.new(**options)
    except SetupError:
        return False
    return True


tables = st.fixed_dictionaries(
    {
        "players": st.integers(2, 4).map(lambda count: NAMES[:count]),
        "gap": st.integers(3, 20),
        "discs": st.integers(1, 5),
        "penalty": st.sampled_from(["lose_turn", "skip_next"]),
    }
).filter(_allowed)


def wander(game, actions, seed=0):
    """Play at random, with the opponents answering in any order."""
    rng = random.Random(seed)
    for _ in range(actions):
        if game.winner is None:
            seat = rng.choice(game.waiting_for)
            game.act(seat, rng.choice(game.legal_actions(seat)))
    return game


@st.composite
def games(draw, most=200):
    seed = draw(st.integers(0, 10**6))
    return wander(Game.new(**draw(tables), seed=seed), draw(st.integers(0, most)), seed)


def played(*seats, seed=1, **options):
    table = Table.new(seats, seed=seed, **options)
    table.play()
    return table.game


def position(track, *, reserve=(0, 0, 0), die=None, **options):
    """Seat 0 to play at a table of three. Discs not placed are in the centre."""
    view = Game.new(NAMES[:3], seed=Dice.HOST, **options).view()
    owners = list(track.values())
    centre = tuple(3 - reserve[seat] - owners.count(seat) for seat in range(3))
    view = attrs.evolve(view, occupied=tuple(sorted(track)), reserve=reserve, centre=centre)
    start = Position.from_view(view, track)
    return start if die is None else roll(start, die)


def roll(at, die):
    rolled = at.after(at.mover, Roll(), die=die)
    return rolled.after(at.mover, SkipPeek()) if rolled.phase is Phase.PEEK else rolled


def allow(at):
    for seat in at.waiting_for:
        at = at.after(seat, Allow())
    return at


def acted_out(penalty):
    """Each moment, with its clips, of a random game that starts with discs on the ring."""
    board = core.Board.new(["Ada", "Ben", "Cleo"], gap=5, penalty=penalty)
    game = core.Game.from_position(core.Position.new(board, {2: 0, 8: 1, 9: 2}), seed=1)
    choose, say, previous = random.Random(1).choice, Language("en"), None
    while game.winner is None:
        actions = game.legal_actions(seat := game.waiting_for[0])
        game.act(seat, choose([a for a in actions if getattr(a, "home", False)] or actions))
    for moment in map(Narrator(say).tell, game.events_for(None)):
        yield moment, choreograph(moment, previous, say)
        previous = moment.event
