import re
import signal
import subprocess

import pytest
from games import NAMES, THREE, played
from pseudo_terminal import Terminal, on_a_terminal
from shell import ESCALE, escale, run, write_bot

import escale_core as core

# Something to say to any question: each wrong answer is asked again.
PATIENT = "\n".join(["", *map(str, range(24))]) + "\n"


def latest():
    return core.load(core.saved_games()[0])


def play_along(terminal, prompt, challenge=""):
    """Move the mover's own disc, peek at the first, and challenge with this key."""
    if "which disc" in prompt:
        at = latest().position
        terminal.answer(str(next(s for s, owner in at.track.items() if owner == at.mover)))
    elif "which one" in prompt:
        terminal.answer(re.search(r"one disc: (\d+)", terminal.text)[1])
    else:
        terminal.answer(challenge if "Was that" in prompt else "")


@on_a_terminal
def test_a_person_plays_a_whole_game_on_the_alternate_screen():
    terminal, windows = Terminal("play", "--seed", 3, "--pace", 0), 0
    assert "press Enter to roll" in terminal.prompt()
    terminal.answer("xyzzy")
    prompt = terminal.prompt()
    assert "not one of the choices" in terminal.text
    while prompt:
        windows += "Was that" in prompt
        if "which disc" in prompt:
            assert re.search(r"\d+→\d+", terminal.text)
        play_along(terminal, prompt, "n" if windows == 1 else "")
        prompt = terminal.prompt()
    game = latest()
    assert game.board.players == ("Player", "Easy", "Medium")
    answers = [e for e in game.events if isinstance(e, core.MoveAllowed | core.MoveChallenged)]
    assert isinstance(next(e for e in answers if e.seat == 0), core.MoveChallenged)
    before, inside, after = re.split(r"\x1b\[\?1049[hl]", terminal.raw)
    assert ("enters" in before, "enters" in inside, "enters" in after) == (False, True, False)
    assert f"{game.board.players[game.winner]} wins!" in after
    assert re.search(r"takes the disc on \d+ home.* reaches the centre", " ".join(after.split()))
    assert after.count("wins!") == 1
    assert terminal.child.exitstatus == 0


@on_a_terminal
def test_at_one_keyboard_a_peek_is_shown_on_a_key_and_then_wiped():
    terminal = Terminal("play", "human:Ada", "human:Basile", "--seed", 2, "--pace", 0)
    while "look away" not in (prompt := terminal.prompt()):
        play_along(terminal, prompt)
    terminal.answer("q")
    assert terminal.prompt() is None
    terminal = Terminal("play", "--resume", core.saved_games()[0], "--pace", 0)
    terminal.prompt()
    terminal.answer("n")
    assert "look away" in terminal.prompt()  # Leaving has not cost the peek.
    shown = []
    for _ in range(3):
        shown.append(bool(re.search(r"is (red|blue): it is", terminal.text)))
        terminal.answer()
        terminal.prompt()
    assert shown == [False, True, False]
    terminal.child.close(force=True)


@on_a_terminal
def test_the_largest_table_fits_and_each_person_can_challenge():
    seats = [f"human:{name * 20:.40}" for name in NAMES]
    terminal = Terminal("play", *seats, "--gap", 20, "--discs", 5, "--pace", 0, "--seed", 1)
    while "Was that" not in (prompt := terminal.prompt()):
        play_along(terminal, prompt)
    terminal.answer("no")
    for answer in ("y", "a"):  # Neither may pass for "allow" once someone has called.
        assert "Who says so?" in terminal.prompt()
        terminal.answer(answer)
    assert "Who says so?" in terminal.prompt()
    terminal.answer("3")
    terminal.prompt()
    assert core.MoveChallenged(2, 0) in latest().events
    terminal.child.close(force=True)


@pytest.mark.parametrize("way", ["ctrl-c", "ctrl-d", "q", "term", "kill"])
@on_a_terminal
def test_leaving_restores_the_terminal_and_the_game_resumes_with_a_recap(way):
    terminal = Terminal("play", "--seed", 3, "--pace", 0)
    for _ in range(4):
        play_along(terminal, terminal.prompt())
    terminal.prompt()
    before, child = latest().events, terminal.child
    {
        "ctrl-c": child.sendintr,
        "ctrl-d": child.sendeof,
        "q": lambda: terminal.answer("q"),
        "term": lambda: child.kill(signal.SIGTERM),
        "kill": lambda: child.kill(signal.SIGKILL),
    }[way]()
    assert terminal.prompt() is None
    (path,) = core.saved_games()
    if way != "kill":
        assert f"escale play --resume {path}" in terminal.raw.split("\x1b[?1049l")[1]
    if way in ("q", "kill"):  # The others leave the same record as q does.
        terminal = Terminal("play", "--resume", path, "--pace", 0)
        assert "Watch the moves so far" in terminal.prompt()
        terminal.answer("y")
        assert "Recap" in terminal.prompt()
        assert "Player enters a disc" in terminal.text
        terminal.child.close(force=True)
    assert latest().events == before


@on_a_terminal
def test_the_recap_shows_the_disc_that_a_false_accusation_turned_over(tmp_path):
    table = core.Table.new(["human:Ada", "human:Basile"], seed=core.Dice.HOST, discs=1)
    for seat, action in enumerate([core.Enter(), core.Enter(), core.Move(2)]):
        table.act(seat % 2, core.Roll(), die=2)
        table.act(seat % 2, action)
    table.act(1, core.Challenge())
    core.save(table.game, tmp_path / "game.jsonl")
    terminal = Terminal("play", "--resume", tmp_path / "game.jsonl")
    for answer in ("y", "", "", ""):
        terminal.prompt()
        terminal.answer(answer)
    assert "Recap" in terminal.prompt()
    assert "Stop!" in terminal.text
    assert "(4)" not in terminal.text
    terminal.child.close(force=True)


@on_a_terminal
def test_a_noisy_plugin_spoils_no_json_and_its_failure_outlives_the_screen(tmp_path, monkeypatch):
    (info := tmp_path / "noisy-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: noisy\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[escale]\nnoisy = noisy\n")
    (tmp_path / "noisy.py").write_text(
        "from escale_core import *\nprint('hello')\n@hookimpl\ndef escale_subscribe():\n"
        " return [Subscription(lambda event: type(event) is DieRolled and 1 / 0)]"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert escale("replay", THREE, "--json").out.startswith("{")
    terminal = Terminal("play", "--pace", 0)
    for answer in ("", "q"):
        terminal.prompt()
        terminal.answer(answer)
    assert terminal.prompt() is None
    assert terminal.raw.split("\x1b[?1049l")[1].count("noisy left the game") == 1


def test_piped_answers_play_a_whole_game():
    out = escale("play", "human:Ada", "rear", "--seed", 1, "--discs", 1, typed=PATIENT * 200).out
    assert f"{latest().board.players[latest().winner]} wins!" in out
    assert "\x1b" not in out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_does_not_spoil_the_first_piped_answer(encoding):
    escale("play", "rear", "rear", "--dice", "ask", typed="4\r\n2\r\n".encode(encoding), status=1)
    assert [e.value for e in latest().events if isinstance(e, core.DieRolled)] == [4, 2]


def test_a_piped_question_mark_prints_help_and_asks_again():
    out = run("play", typed="?\nq\n").out
    assert "a face-down disc on space 12" in out
    assert out.count("press Enter to roll") == 2


def test_real_dice_are_asked_for_and_leave_no_seed():
    result = run("play", "rear", "rear", "--dice", "ask", typed="4\n9\n2\n", status=1)
    assert [e.value for e in latest().events if isinstance(e, core.DieRolled)] == [4, 2]
    assert "seed" not in core.saved_games()[0].read_text("utf-8")
    assert "--dice ask" in result.err


def test_bots_alone_need_no_terminal_and_a_seed_repeats_their_game(tmp_path):
    record = tmp_path / "game.jsonl"
    options = {"gap": 5, "discs": 2, "penalty": "skip_next", "first": 1}
    flags = [f"--{name}={value}" for name, value in options.items()]
    run("play", "easy", "hard", "--seed", 9, "--record", record, *flags)
    kept = record.read_text("utf-8")
    assert kept == core.dumps(played("easy", "hard", seed=9, **options))
    assert "already exists" in run("play", "easy", "easy", "--record", record, status=1).err
    assert "That game is over" in run("play", "--resume", record).out
    assert record.read_text("utf-8") == kept
    run("play", "rear", "rear", "--record", record, "--overwrite")
    assert core.load(record).meta["seats"] == ["rear", "rear"]


def test_seats_that_a_record_does_not_name_are_asked_for_and_no_file_is_imported(tmp_path):
    trap, record = tmp_path / "trap.py", tmp_path / "game.jsonl"
    trap.write_text("open(__file__ + '.ran', 'w')")
    half = core.Game.from_events(core.load(THREE).events[:40])
    core.save(half.fork(meta={"seats": ["rear", f"{trap}:Bot"]}), record)
    assert "for Basile" in run("play", "--resume", record, status=1).err
    assert run("play", "--resume", record, typed="q\n").err == ""
    result = run("play", "--resume", record, typed="raer\nrear\neasy\n")
    assert "did you mean rear" in result.err
    assert core.load(record).meta["seats"] == ["rear", "rear", "easy"]
    assert core.load(record).winner is not None
    assert not list(tmp_path.glob("*.ran"))


def test_people_are_told_of_a_failing_bot_and_can_go_on(tmp_path):
    bot = write_bot(tmp_path, "raise ValueError('oops')")
    result = run("play", "human", bot, "--seed", 1, typed=PATIENT * 20, status=1)
    assert "the bot Mine failed to choose: ValueError: oops (mine.py, line 4)" in result.err
    run("play", "rear", "rear", "--resume", core.saved_games()[0])
    assert latest().winner is not None


def test_bots_that_never_finish_meet_the_cap(tmp_path):
    bot = write_bot(tmp_path, "return next(a for a in view.actions if not getattr(a, 'home', 0))")
    assert "after 40 turns" in run("play", bot, bot, "--max-turns", 40, status=1).err


@pytest.mark.posix("limits the size of files")
def test_a_move_that_cannot_be_saved_is_not_told_and_the_game_resumes(tmp_path):
    record = tmp_path / "game.jsonl"
    words = "play", "rear", "rear", "--seed", "1", "--record", str(record)
    limited = ["sh", "-c", 'ulimit -f 2; exec "$@"', "sh", *ESCALE, *words]
    result = subprocess.run(limited, capture_output=True, text=True)
    assert (result.returncode, "cannot save" in result.stderr) == (1, True)
    rolls = [event for event in core.load(record).events if isinstance(event, core.DieRolled)]
    assert result.stdout.count(" rolls a ") == len(rolls) > 0
    assert "wins!" in run("play", "--resume", record).out


def test_one_name_twice_is_refused_at_a_new_table_but_not_in_a_saved_game(tmp_path):
    refused = run("play", "human:Ada", "human:A da", status=2)
    assert ("already a player called A da" in refused.err, core.saved_games()) == (True, [])
    core.save(core.Game.new(["Ada", "A da"]), path := tmp_path / "twins.jsonl")
    run("play", "easy", "easy", "--resume", path, "--pace", 0)
    assert core.load(path).winner is not None


def test_a_quick_start_and_a_head_start_are_flags(tmp_path):
    flags = [
        "--quick",
        "--head-start",
        "1, 0",
        "--seed",
        "4",
        "--record",
        tmp_path / "a.jsonl",
        "--first",
        "1",
    ]
    run("play", "trickster", "easy", *flags)
    start = core.load(tmp_path / "a.jsonl").events[0]
    assert (start.position.centre, len(start.position.track), start.first) == ((1, 0), 5, 1)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--head-start", "one"], "as in 1,0,0"),
        (["--head-start", "1"], "each of the 2 seats"),
        (["--head-start", "3,0"], "fewer than 3 discs"),
        (["--head-start", "1,0", "--from", "3/9"], "drop --head-start"),
    ],
)
def test_a_bad_head_start_is_refused(flags, cause):
    assert cause in run("play", "easy", "easy", *flags, status=2).err
