"""How a lapse of memory is counted, in a tournament and in the review."""

import pytest
from games import NAMES

from escale_core import (
    Allow,
    Bot,
    Challenge,
    Dice,
    DiscMoved,
    Enter,
    Game,
    Move,
    MoveChallenged,
    Roll,
    analyse,
    load,
    tournament,
)


class Accuser(Bot):
    def choose(self, view):
        return Challenge() if Challenge() in view.actions else self.rng.choice(view.actions)


def test_a_tournament_tells_right_challenges_from_false_accusations(tmp_path):
    folder = tmp_path / "records"
    score = tournament([Accuser, "random"], 2, seed=1, gap=4, discs=1, records=folder).scores[0]
    right = false = 0
    for path in folder.glob("*.jsonl"):
        game = load(path)
        accuser = game.meta["seats"].index("Accuser")
        for event in game.events:
            if isinstance(event, DiscMoved):
                mover = event.seat
            elif isinstance(event, MoveChallenged) and event.seat == accuser:
                right += event.owner != mover
                false += event.owner == mover
    assert 0 not in (right, false)
    assert (score.right_challenges, score.false_accusations) == (right, false)


@pytest.mark.parametrize(
    ("origin", "answer", "culprit", "kind"),
    [(1, Challenge(), 1, "false_accusation"), (13, Allow(), 0, "wrong_disc")],
)
def test_a_slip_that_helps_the_opponent_is_a_loss_above_zero(origin, answer, culprit, kind):
    game = Game.new(NAMES[:2], seed=Dice.HOST, discs=1)
    for seat in (0, 1):
        game.act(seat, Roll(), die=1)
        game.act(seat, Enter())
    game.act(0, Roll(), die=5)
    game.act(0, Move(origin))
    game.act(1, answer)
    review = analyse(game).players[culprit]
    assert [slip.kind for slip in review.slips] == [kind]
    assert review.memory_loss > 0
