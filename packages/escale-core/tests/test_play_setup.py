"""The rules for names that every front-end shares."""

import pytest

from escale_core.display import Language
from escale_core.play.setup import names_problem, seat_names, unused, with_bot_names

SAY = Language("en")


@pytest.mark.parametrize("twin", ["Ada", "A da", "ADA", "Ａda"])
def test_a_name_that_differs_only_by_case_or_spaces_is_taken(twin):
    assert twin in names_problem(["Ada", "Ben", twin], SAY)
    assert unused(twin, ["Ada", None, "ada2"]) == f"{twin} 3"


def test_a_numbered_name_still_fits():
    assert unused("Adam", ["Ada"]) == "Adam"
    assert unused("x" * 40, ["x" * 40]) == "x" * 38 + " 2"


def test_bots_take_the_names_that_people_leave():
    names = with_bot_names(["easy", "human", "human", "easy"], [None, "bulle", None, None])
    assert names == ["Bulle 2", "bulle", None, "Bulle 3"]
    names = seat_names(["human", "rear", "human", "hard"], Language("fr"))
    assert names == ["Joueur 1", "Rear", "Joueur 2", "Mistral"]
