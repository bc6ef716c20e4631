import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from games import EXPECTED, NAMES, RECORDS, THREE, played, wander
from shell import ESCALE, escale, run

import escale_core as core
from escale_cli.terminal import ring
from escale_core.display import Language

UNFINISHED = RECORDS / "corners/peek-at-the-travelling-disc.jsonl"
FACE_UP = re.compile(r"\b[RBGY]\d+")


@pytest.mark.parametrize("name", EXPECTED)
def test_json_gives_the_expected_position(name):
    assert json.loads(run("replay", RECORDS / name, "--json").stdout) == EXPECTED[name]


def test_a_finished_game_is_told_and_drawn():
    out = run("replay", THREE).stdout
    assert "Basile wins!" in out
    assert "(14)" in out
    assert max(map(len, out.splitlines())) <= 80


def test_an_unfinished_game_is_only_drawn_face_down():
    out = run("replay", UNFINISHED).stdout
    assert "(18)" in out
    assert "rolls" not in out
    assert not FACE_UP.search(out)


def test_reveal_shows_all_colours_and_a_seat_only_its_own_peeks():
    def told(*options):
        return " ".join(run("replay", UNFINISHED, *options).stdout.split())

    assert len(FACE_UP.findall(told("--reveal"))) == 9
    assert "on 8: it is Ada's" in told("--seat", "chloé")
    assert "peeks at the disc on 8." in told("--seat", "0")
    assert set(json.loads(told("--seat", "0", "--json"))["track"].values()) == {None}


def test_turn_stops_at_the_end_of_that_turn():
    position = json.loads(run("replay", THREE, "--turn", 2, "--json").stdout)
    assert (position["turns"], len(position["track"])) == (2, 2)


def test_step_walks_forward_and_back():
    out = run("replay", THREE, "--step", typed="\n\nb\n20\n99\nwhat\nq\n").stdout
    assert re.findall(r"\[(\d+)/25\]", out) == ["0", "1", "2", "1", "20", "25", "25"]


def test_with_no_file_it_is_the_latest_game():
    assert "no saved game" in run("replay", status=1).stderr
    run("play", "rear", "rear", "--seed", 1)
    winner = played("rear", "rear").winner
    assert json.loads(run("replay", "--json").stdout)["winner"] == winner


def test_standard_input_is_a_record_and_a_torn_one_warns():
    result = escale("replay", "-", "--json", typed=THREE.read_bytes()[:-8], PYTHONWARNINGS="error")
    assert json.loads(result.out) == EXPECTED["three-players.jsonl"]
    assert result.err == "Warning: <stdin>:125: the last event is cut off, and was left out\n"


@pytest.mark.parametrize("command", [["replay"], ["analyse"], ["play", "--resume"]])
def test_a_bad_record_exits_1_and_names_the_cause(command, tmp_path):
    bad = tmp_path / "bad.jsonl"
    bad.write_text(THREE.read_text("utf-8").replace('"first":2', '"first":1'), "utf-8")
    (empty := tmp_path / "empty").mkdir()
    for path, cause in ((bad, "bad.jsonl:2: "), (empty, "a folder"), ("absent", "No such file")):
        result = run(*command, path, status=1)
        assert (cause in result.stderr, result.stdout) == (True, "")


@pytest.mark.parametrize(
    "words",
    [
        ["replay", "-", "--step"],
        ["replay", THREE, "--turn", 26],
        ["replay", THREE, "--seat", 3],
        ["replay", THREE, "--seat", 0, "--reveal"],
        ["play", "--resume", "-"],
        ["play", "--resume", THREE, "--gap", 5],
        ["play", "human"],
        ["analyse", THREE, "--json", "--html", "-"],
        ["play", "human:Zed", "easy", "easy", "--resume", UNFINISHED],
        ["play", "human:", "easy"],
        ["play", "--gap", 3],
        ["play", "--pace", "nan"],
        ["play", "--seed", 1, "--dice", "ask"],
        ["tournament", "easy", "--games", 1],
        ["tournament", "easy", "easy"],
        ["repaly"],
    ],
)
def test_wrong_usage_exits_2(words):
    assert "Error: " in run(*words, status=2).stderr


def test_pictures_and_pages_are_written_but_never_over_a_record(tmp_path):
    svg, page, record = (tmp_path / name for name in ("a.svg", "a.html", "game.txt"))
    run("replay", THREE, "--svg", svg, "--html", page, "--seat", 1)
    assert svg.read_text("utf-8") == core.display.svg(core.load(THREE).view(1))
    assert "Basile wins!" in page.read_text("utf-8")
    record.write_bytes(damaged := (THREE.read_text("utf-8") + "junk").encode("utf-16"))
    run("analyse", THREE, "--html", record, status=2)
    assert record.read_bytes() == damaged


def test_analyse_has_the_contracts_counts():
    record = RECORDS / "corners/won-on-a-rivals-move.jsonl"
    players = json.loads(run("analyse", record, "--json").stdout)["players"]
    counts = [(p["wrong_discs"], p["missed_challenges"], p["false_accusations"]) for p in players]
    assert counts == [(1, 0, 0), (0, 1, 0), (0, 1, 0)]
    out = run("analyse", THREE).stdout
    assert "counts as a bluff if it helped" in out
    assert " ".join(out.split()).count("chances went from") == 3


def test_names_are_never_markup(tmp_path):
    names = ["[red]x[/blue]", ":smile: {0}"]
    core.save(played("easy", "easy", names=names), tmp_path / "g")
    for command in ("replay", "analyse"):
        out = run(command, tmp_path / "g").stdout
        assert all(name in out for name in names)


def test_rules_and_replay_speak_french():
    assert "Ce n'est pas le tien" in escale("rules", ESCALE_LANG="", LANGUAGE="fr").out
    assert "Basile gagne !" in run("replay", THREE, "--lang", "fr").stdout


@pytest.mark.parametrize("code", ["fr-FR", "fr_FR"])
def test_a_language_may_name_its_country(code):
    assert run("rules", "--lang", code).stdout == run("rules", "--lang", "fr").stdout
    assert "en or fr" in run("rules", "--lang", "de-DE", status=2).stderr


def test_redirected_output_keeps_every_letter_of_a_name(tmp_path):
    core.save(played("easy", "easy", names=["Łukasz", "美咲"]), tmp_path / "g")
    assert "Łukasz (red), 美咲 (blue)" in escale("replay", tmp_path / "g").out
    assert "Lukasz" in escale("replay", tmp_path / "g", PYTHONIOENCODING="cp1252").out


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_poor_encoding_gets_the_nearest_characters(encoding):
    for words in (["replay", THREE], ["analyse", THREE], ["rules", "--lang", "fr"]):
        out = escale(*words, PYTHONIOENCODING=encoding, NO_COLOR="1").stdout.decode(encoding)
        assert len(out) > 500
        assert not {"?", "\x1b"} & set(out)


@pytest.mark.parametrize("words", [["replay", THREE], ["schema"], ["play", "easy", "easy"]])
def test_a_pipe_closed_early_is_no_error(words):
    pipe = subprocess.PIPE
    with subprocess.Popen([*ESCALE, *words], stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 0


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_ring_fits_and_shows_every_disc_and_space(players):
    for gap in range(4, 21):
        discs = min(5, gap - 3)
        game = wander(core.Game.new(NAMES[:players], gap=gap, discs=discs, seed=1), 12 * discs)
        view = game.view()
        lines = ring.draw(view, Language("fr"), dict.fromkeys(view.occupied))
        assert len(lines) <= 18
        assert max(line.cell_len for line in lines) <= 79
        text = " ".join(line.plain for line in lines)
        entries = len(re.findall(r"\[[RBVJ]\]", text))
        assert text.count("·") + text.count("×") + entries == view.board.size - len(view.occupied)
        assert set(map(str, view.occupied)) <= set(re.findall(r"\d+", text))


def test_help_version_schema_and_completion():
    assert "escale play" in run("--help").stdout
    assert re.fullmatch(r"escale, version [\d.]+\n", run("--version").stdout)
    assert json.loads(run("schema").stdout) == core.event_schema()
    words = {"COMP_WORDS": "escale play ea", "COMP_CWORD": "2"}
    assert escale(_ESCALE_COMPLETE="bash_complete", **words).out == "plain,easy\n"


def test_help_imports_neither_tk_nor_an_optional_dependency():
    result = escale("--help", PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip() for line in result.err.splitlines()}
    assert "gui" in result.out
    assert "click" in loaded
    assert not loaded & {"tkinter", "PIL", "numpy", "pettingzoo", "dask"}


def test_two_results_cannot_share_a_file(tmp_path):
    words = "replay", THREE, "--svg", tmp_path / "out", "--html", tmp_path / "out"
    assert "a file of its own" in escale(*words, status=2).err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_help_on_a_full_disk_gives_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*ESCALE, "--help"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "Error: [Errno 28] No space left on device\n")
