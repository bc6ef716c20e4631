"""The spaces that a view says a disc will count."""

import pytest
from games import position

from escale_core import Enter, IllegalActionError, Move


def test_a_route_home_ends_on_the_entry_and_the_other_goes_past():
    view = position({21: 0, 22: 1, 5: 2}, die=4).view(0)
    assert view.route(Move(21, home=True)) == (23, 0)
    assert view.route(Move(21, home=False)) == (23, 0, 1, 2)


def test_an_entering_disc_counts_the_empty_spaces_after_its_entry():
    view = position({2: 1, 12: 2}, reserve=(1, 0, 0), die=3).view(0)
    assert view.route(Enter()) == (1, 3, 4)


@pytest.mark.parametrize(
    ("die", "action", "cause"),
    [
        (None, Move(21), "moves no disc"),
        (4, "forward", "moves no disc"),
        (4, Move(3), "no disc on space 3"),
        (4, Move(5, home=True), "does not reach home"),
    ],
)
def test_a_move_that_cannot_be_made_has_no_route(die, action, cause):
    view = position({21: 0, 22: 1, 5: 2}, die=die).view(0)
    with pytest.raises(IllegalActionError, match=cause):
        view.route(action)
