"""Any path or number gives a result or a sentence, never a raw exception."""

import pytest
from games import THREE
from shell import run

from escale_cli import commands

HUGE = 10**20
PATH_OPTIONS = [
    "replay {}",
    "replay {three} --json --svg {}",
    "replay {three} --json --html {}",
    "analyse {}",
    "analyse {three} --html {}",
    "play rear rear --record {}",
    "play rear rear --overwrite --record {}",
    "play --resume {}",
    "play rear {}.py:Bot",
    "tournament rear rear --games 1 --records {}",
    "tournament rear {}.py:Bot --games 1",
]


@pytest.mark.parametrize("command", PATH_OPTIONS)
@pytest.mark.parametrize(
    "name",
    [
        pytest.param("loop", marks=pytest.mark.posix("makes symbolic links")),
        pytest.param("loop/inside", marks=pytest.mark.posix("makes symbolic links")),
        "file/inside",
        pytest.param("long" * 100, id="long"),
    ],
)
def test_a_path_that_cannot_be_used_is_named(command, name, tmp_path):
    (tmp_path / "file").touch()
    for link in ("loop", "loop.py") if "loop" in name else ():
        (tmp_path / link).symlink_to(link)
    words = [word.format(tmp_path / name, three=THREE) for word in command.split()]
    result = run(*words, status=2 if ":Bot" in command else 1)
    assert "Error: " in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize("number", [HUGE, -HUGE, pytest.param(10**400, id="beyond a float")])
@pytest.mark.parametrize(
    "words",
    [
        *(["play", option] for option in ("--gap", "--discs", "--first", "--pace")),
        *(["replay", THREE, option] for option in ("--turn", "--seat")),
        *(
            ["tournament", "rear", "rear", "--games", 1, option]
            for option in ("--games", "--jobs", "--gap", "--discs")
        ),
    ],
    ids=lambda words: words[0] + words[-1],
)
def test_an_absurd_number_is_wrong_usage(words, number):
    assert "Error: " in run(*words, number, status=2).stderr


@pytest.mark.parametrize("option", ["--seed", "--max-turns"])
def test_a_seed_or_a_cap_may_be_of_any_size(option):
    assert "wins!" in run("play", "rear", "rear", option, 10**400).stdout
    assert "Games: 1." in run("tournament", "rear", "rear", "--games", 1, option, 10**400).stdout


def test_the_help_lists_each_command_in_its_own_first_words():
    first_lines = {name: commands.load(name).help.splitlines()[0] for name in commands.SUMMARIES}
    assert first_lines == commands.SUMMARIES
