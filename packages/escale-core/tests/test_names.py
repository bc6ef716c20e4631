import pytest

import escale_core as core
from escale_core.display import Language
from escale_core.play.names import checked
from escale_core.play.setup import name_problem, names_problem, unused

SAY = Language("en")


@pytest.mark.parametrize(
    "name", ["\u200b", "\u3164", "\u2800 \u2800", "\ufe0f", "\u0301", "\uffa0", "\xad"]
)
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(core.SetupError, match="can be seen"):
        checked(name)
    assert name_problem(name, [], SAY)
    assert names_problem(["Ada", name], SAY)


@pytest.mark.parametrize("name", ["Ада", "李", "مریم\u200cجان", "👩\u200d🚀", "❤️", "अनु", "-", "7"])
def test_any_script_and_any_emoji_is_seated_as_it_is(name):
    assert (checked(f" {name} "), unused(name, ["Ada", "Zoé"])) == (name, name)


@pytest.mark.parametrize(
    ("name", "seated"),
    [
        ("ADA", "Ada"),
        ("A\u200bda", "Ada"),
        ("\u0410d\u0430", "Ada"),
        ("\u0391da", "Ada"),
        ("Ａｄａ", "Ada"),
        ("Zoe\u0301", "Zoé"),
        ("lris", "Iris"),
        ("ТОМ", "том"),
    ],
)
def test_a_name_that_looks_like_anothers_gets_a_number_or_is_refused(name, seated):
    assert unused(name, [seated]) == f"{name} 2"
    assert "already a player" in names_problem([seated, name], SAY)


def test_names_that_can_be_told_apart_sit_together():
    assert names_problem(["Zoe", "Zoé", "Lia", "Ila"], SAY) == ""
