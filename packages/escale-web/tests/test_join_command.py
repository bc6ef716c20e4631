"""`escale join`, with piped answers."""

import contextlib
import itertools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from company import serving
from visitors import play_out

import escale_core as core
from escale_cli.commands.join import join
from escale_cli.main import escale

# Enter answers everything but the choice of a disc, which is one of these numbers.
ANSWERS = "".join(f"\n{space}\n" for space in range(12)) * 3000


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path, idle_seconds=0) as site:
        yield site


def link(site, *seats):
    return f"{site.url}t/{site.table(*seats, discs=1, gap=5)[0]}"


def run(*words, typed="", status=0):
    result = CliRunner().invoke(escale, ["join", *words], typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def test_it_keeps_its_seat_and_then_the_record(site):
    table = link(site, "human", "easy")
    assert "Your seat is kept" in run(table, "--name", "Ada", typed="q\n")
    assert core.saved_games() == []
    output = run(table, typed=ANSWERS)
    game = core.load(*core.saved_games())
    assert "You are Ada (red)." in output
    assert f"{game.board.players[game.winner]} wins!" in output


def test_it_waits_for_the_start_and_tells_of_a_pause(site, tmp_path):
    table, answers = link(site, "human", "human"), tmp_path / "answers"
    answers.write_text(ANSWERS)
    command = [sys.executable, "-m", "escale_cli", "join", table, "--name", "Ada"]
    with contextlib.ExitStack() as stack:
        typed = stack.enter_context(answers.open())
        process = subprocess.Popen(command, stdin=typed, stdout=subprocess.PIPE, encoding="utf-8")
        stack.enter_context(process)
        stack.callback(process.kill)

        def says(words):
            return any(words in line for line in itertools.islice(process.stdout, 200))

        assert says("Ada, a free seat. Waiting for the start")
        other = stack.enter_context(contextlib.closing(core.Host().network.join(table, "Basile")))
        other.ask("pause")
        assert says("The game is paused.")
        other.ask("resume")
        assert says("The game goes on.")
        rest = ThreadPoolExecutor().submit(process.stdout.read)  # A full pipe would stop it.
        play_out(other)
        assert "wins!" in rest.result()


def test_it_watches_a_full_table(site):
    output = run(link(site, "easy", "easy"))
    assert "so you are watching" in output
    assert "wins!" in output


def test_what_goes_wrong_is_said(site):
    assert "not a table's link" in run("ABCD2345", status=1)
    assert "n'est pas le lien" in run("ABCD2345", "--lang", "fr", status=1)
    assert "no table with that code" in run(f"{site.url}t/ABCD2345", status=1)
    alone = CliRunner().invoke(join, ["anything"], obj=core.Host(installed=False))
    assert "install packages/escale-web" in alone.output


def test_invite_makes_a_table_and_plays_there(site):
    words = ["invite", site.url, "human", "easy", "--discs", "1", "--gap", "5", "--countdown", "0"]
    result = CliRunner().invoke(escale, [*words, "--name", "Ada"], ANSWERS, catch_exceptions=False)
    (code,) = site.app.state.hall.tables
    assert f"The others join at {site.url}t/{code}" in result.output
    assert core.load(*core.saved_games()).board.players == ("Ada", "Bulle")
    for wrong, said in (
        (["a b", "human"], "not a server's address"),
        ([site.url, "esy"], "bots are"),
    ):
        assert said in CliRunner().invoke(escale, ["invite", *wrong]).output


@pytest.mark.posix("needs a pseudo-terminal")
def test_it_asks_for_a_rematch_and_follows_it(site):
    import pexpect

    code, owner = site.table("human", "easy", discs=1, gap=5)
    words = ["-m", "escale_cli", "join", f"{site.url}t/{code}", "--pace", "0"]
    environment = os.environ | {"TERM": "xterm"}
    with pexpect.spawn(sys.executable, words, env=environment, encoding="utf-8") as terminal:
        terminal.expect("press Enter to roll")
        with site.guest(code, owner) as guest:
            assert guest.ask("stand_in", seat=0, bot="hard") is None
            terminal.expect("r: a rematch", timeout=60)
        terminal.send("r")
        terminal.expect("A rematch! It is at")
        terminal.expect("press Enter to roll")
    assert len(site.app.state.hall.tables) == 2
