"""Checks that the die, the moved disc and the peek of a typed position fit together."""

from escale_core._engine.state import CHALLENGE, MOVE, PEEK, ROLL, State, Travel, face_down
from escale_core._errors import SetupError, phrase


def check_turn(state: State) -> None:
    """Raise `SetupError` unless the turn so far could have been played."""
    phase, travel = state.phase, state.travel
    if phase is ROLL and travel is None:
        if state.die is not None:
            raise SetupError(phrase("after a roll, say what is awaited: peek, move or challenge"))
    elif state.die is None:
        raise SetupError(phrase("the turn has begun, so give the last roll, as in die=4"))
    if phase is PEEK and not (state.die == 6 and face_down(state)):
        raise SetupError(phrase("a peek needs a six and a face-down disc"))
    if state.peeked is not None:
        if phase is not MOVE or state.die != 6:
            raise SetupError(phrase("peeked= is only for the move that follows a six"))
        if state.peeked not in face_down(state):
            raise SetupError(phrase("there is no face-down disc on {space}", space=state.peeked))
    if phase is CHALLENGE and (travel is None or travel.start is None):
        raise SetupError(phrase("a challenge needs a face-down disc that moved, as in moved=3-6"))
    if travel is not None:
        _check_travel(state, travel)


def _check_travel(state: State, travel: Travel) -> None:
    board, name = state.board, state.board.players[state.mover]
    if travel.start is None:
        if state.track[travel.space] != state.mover:
            raise SetupError(phrase("{name} cannot have entered another player's disc", name=name))
    elif state.reserve[state.mover]:
        raise SetupError(phrase("{name} still has a disc in reserve and must enter it", name=name))
    elif travel.start in board.entries or travel.start in state.track.keys() - {travel.space}:
        raise SetupError(
            phrase(
                "the moved disc cannot have started on {space}, an entry or an occupied space",
                space=travel.start,
            )
        )
    must_go_on = travel.space in board.entries and not travel.home
    if must_go_on and state.phase is CHALLENGE:
        raise SetupError(phrase("the moved disc is on an entry, so it must go on first"))
    if not must_go_on and state.phase is not CHALLENGE:
        raise SetupError(phrase("the moved disc has finished its move, so a challenge is awaited"))
    if not _can_have_arrived(state, travel):
        raise SetupError(
            phrase(
                "the moved disc cannot have reached {space} with that start and that die",
                space=travel.space,
            )
        )


def _can_have_arrived(state: State, travel: Travel) -> bool:
    """Whether some legs lead from the disc's start to its space."""
    board, others = state.board, state.track.keys() - {travel.space}
    origins = [board.entries[state.mover] if travel.start is None else travel.start]
    for origin in origins:  # The list grows by each entry on which a leg can end.
        reached = board.route(others, origin, 6)
        origins += [space for space in reached if space in board.entries and space not in origins]
    # In these phases the die is for the next leg, so the last leg may have had any roll.
    if state.phase in (PEEK, MOVE):
        return any(travel.space in board.route(others, origin, 6) for origin in origins)
    assert state.die is not None
    routes = [board.route(others, origin, state.die) for origin in origins]
    return any(travel.space in (route if travel.home else route[-1:]) for route in routes)
