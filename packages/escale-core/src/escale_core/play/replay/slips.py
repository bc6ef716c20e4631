"""Each slip of a review, told in a sentence."""

import escale_core as core
from escale_core.display import Language


def slip_sentences(
    game: core.Game | core.Log, review: core.Review, say: Language
) -> dict[core.Slip, str]:
    """For each slip: its turn, and whose disc it really was."""
    slips = {slip.step: slip for player in review.players for slip in player.slips}
    names, sentences = game.board.players, {}
    position = core.Position.from_events(game.events[:1])
    for event in game.events[1 : max(slips, default=0)]:
        position, before = position.apply(event), position
        if (slip := slips.get(position.step)) is None:
            continue
        travel = before.travel or position.travel
        assert travel is not None
        owner = (before if before.travel else position).track[travel.space]
        if slip.kind == "wrong_disc":
            words = say("Turn {turn}: it was {name}'s.", turn=slip.turn, name=names[owner])
        elif slip.kind == "missed_challenge":
            words = say(
                "Turn {turn}: {mover} moved {name}'s disc.",
                turn=slip.turn,
                mover=names[before.mover],
                name=names[owner],
            )
        else:
            words = say("Turn {turn}: it really was {name}'s.", turn=slip.turn, name=names[owner])
        sentences[slip] = words
    return sentences
