"""What the window shows and asks, with no screen."""

import json
import threading
import time
from functools import partial
from pathlib import Path

import attrs
import pytest
from games import EXPECTED, RECORDS, THREE

import escale_core as core
from escale_core.display import Language, Narrator
from escale_tk.model import saved_games, tutorial
from escale_tk.model.driver import Driver
from escale_tk.model.match import DEAF_SECONDS, Match
from escale_tk.model.playback import Playback
from escale_tk.model.settings import Settings, SettingsFile, TableChoice
from escale_tk.model.stage import Stage

SAY = Language("en", "escale_tk")
USUAL = Settings()
# Written by the first release. Every later release must read it.
FORMAT_1 = (Path(__file__).parent / "settings" / "release-1.0.json").read_bytes()


@pytest.fixture
def start():
    matches = []

    def start(*seats, settings=USUAL, driver=None, script=()):
        driver = driver or Driver(partial(core.Table.new, seats, seed=3))
        matches.append(Match(driver, SAY, settings, script))
        return matches[-1]

    yield start
    for match in matches:
        match.driver.close()


def question(match, ready=True):
    """Let time pass until there is something to answer, and give the buttons' names."""
    deadline = time.monotonic() + 60
    while not (match.prompt.buttons or match.prompt.picks or match.over or match.error):
        assert time.monotonic() < deadline
        match.tick(1)
        time.sleep(0.0005)
    if ready:
        match.tick(DEAF_SECONDS)
    return [button.name for button in match.prompt.buttons]


def play_until(match, wanted, ready=True):
    while wanted not in (names := question(match, ready)):
        assert not match.over
        match.tick(0 if ready else DEAF_SECONDS)
        if match.prompt.picks:
            match.pick(min(match.prompt.picks))
        else:
            match.press(next(n for n in ("seen", "allow", *names) if n in names))


def face_up(scene):
    return [
        piece
        for piece in scene.pieces
        if piece.owner is not None and abs(complex(piece.x, piece.y)) > 0.8
    ]


def frames(moments, settings=USUAL):
    stage = Stage(SAY, settings)
    for moment in moments:
        stage.add(moment)
        stage.advance(0)
        while stage.busy:
            yield moment, stage.scene()
            stage.advance(1 / 30)


def moments_of(path):
    return list(map(Narrator().tell, core.load(path).events_for(None)))


@pytest.mark.parametrize("name", EXPECTED)
def test_one_disc_moves_at_a_time_and_none_is_lost_or_shown_unduly(name):
    last = None
    for moment, scene in frames(moments_of(RECORDS / name)):
        discs = [*scene.pieces, *filter(None, [scene.flying])]
        assert len(discs) == len(scene.board.players) * scene.board.rules.discs
        entering = moment.before.travel is not None and moment.before.travel.start is None
        assert len(face_up(scene)) <= entering
        if isinstance(moment.event, core.DiscMoved | core.DiscPeeked) and not entering:
            assert scene.flying.owner is None
        places = {(round(disc.x, 6), round(disc.y, 6)) for disc in discs}
        assert last is None or len(places - last) <= 2  # One comes to rest as the next sets off.
        last = places


def test_a_jump_swings_clear_of_the_disc_that_it_passes():
    jumps = 0
    for moment, scene in frames(moments_of(THREE)):
        if isinstance(moment.event, core.DiscMoved):
            flying = complex(scene.flying.x, scene.flying.y)
            assert min(abs(flying - complex(p.x, p.y)) for p in scene.pieces) > 0.12
            jumps += abs(flying) < 0.7
    assert jumps


def test_reduced_motion_shows_discs_only_at_rest():
    for _, scene in frames(moments_of(THREE), Settings(reduced_motion=True)):
        assert scene.die.angle == 0
        assert scene.flying is None or scene.flying.width == pytest.approx(1)


def test_the_aid_fades_only_a_persons_own_colour():
    stage, tints = Stage(SAY, Settings(fading_colours=True)), []
    stage.aided = [0]
    for moment in moments_of(THREE):
        stage.add(moment)
        stage.finish()
        if isinstance(moment.event, core.TurnStarted):
            assert {piece.owner for piece in face_up(stage.scene())} <= {0}
            tints.append(max((piece.colour for piece in face_up(stage.scene())), default=0))
    assert 0.5 < max(tints) < 1
    assert tints[-1] < 0.1


def test_input_is_ignored_during_an_animation_a_pause_and_a_double_click(start):
    match = start("human", "rear")
    assert question(match, ready=False) == ["roll"]
    match.press("roll")
    match.tick(DEAF_SECONDS)
    match.paused = True
    match.press("roll")
    match.paused = False
    assert (match.game.step, question(match)) == (2, ["roll"])
    for _ in range(3):
        match.press("roll")
        match.pick(3)
    assert question(match) == ["roll"]
    assert (match.game.turn, match.error) == (3, None)


@pytest.mark.parametrize("countdown", [5, 0])
def test_bots_wait_for_the_people_and_the_countdown_allows_the_move(start, countdown):
    match = start("rear", "rear", "human", settings=Settings(countdown=countdown))
    play_until(match, "allow")
    assert match.game.waiting_for == (1, 2)
    step = match.game.step
    match.tick(4)
    assert match.prompt.timed
    match.tick(1)
    question(match)
    assert match.game.events[step:][:1] == ((core.MoveAllowed(2),) if countdown else ())


def test_a_stop_is_heard_at_once(start):
    match = start("rear", "human")
    play_until(match, "allow", ready=False)
    step = match.game.step
    match.press("allow")
    match.press("stop1")
    question(match)
    assert match.game.events[step] == core.MoveChallenged(1, 0)


def test_neither_ending_a_pause_nor_a_new_countdown_allows_the_move(start):
    match = start("rear", "human", settings=Settings(countdown=0))
    play_until(match, "allow")
    match.tick(9)
    match.paused = True
    match.tick(1)
    match.adopt(Settings(countdown=3))
    match.paused = False
    match.tick(0.3)
    match.press("allow")
    assert match.time_left == pytest.approx(0.9)


def test_a_peek_shows_only_while_held_after_the_others_look_away(start):
    match = start("human", "human")
    play_until(match, "hold")
    assert "look away" in match.prompt.status
    shown = [len(face_up(match.scene))]
    for act in (partial(match.press, "hold"), match.release, partial(match.press, "seen")):
        act()
        shown.append(len(face_up(match.scene)))
    assert shown == [0, 1, 0, 0]


def test_pointing_shows_the_way_and_the_cursor_follows_no_disc(start):
    match = start("human", "rear")
    play_until(match, "allow")
    while not match.prompt.picks or match.game.phase is not core.Phase.MOVE:
        match.press(question(match)[-1] if question(match) else "")
    assert match.pointed is None
    match.point_next(1)
    assert match.pointed == min(match.prompt.picks)
    route = match.game.view(0).route(core.Move(match.pointed))
    assert [mark.space for mark in match.scene.marks] == [match.pointed, *route]


def test_the_tutorial_meets_every_rule_and_ends_in_a_win(start):
    driver = Driver(partial(tutorial.table, SAY), saved=False)
    match, words = start(driver=driver, script=tutorial.lessons(SAY)), set()
    while (names := question(match)) or not match.over:
        assert (match.error, match.time_left) == (None, None)
        words.add(match.prompt.coach)
        match.press(names[-1]) if names else match.pick(*match.prompt.picks)
    kinds = {type(event) for event in match.game.events}
    assert {core.DiscPeeked, core.MoveChallenged, core.DiscReturned, core.DiscArrived} <= kinds
    assert (match.game.winner, len(words), core.saved_games()) == (0, 11, [])


def test_a_slow_bot_holds_up_neither_the_window_nor_the_record(start):
    thinking, done = threading.Event(), threading.Event()

    class Slow(core.Bot):
        def choose(self, view):
            thinking.set()
            done.wait()

    match = start(Slow, Slow)
    while not thinking.is_set():
        match.tick(1)
    match.tick(60)
    assert match.prompt.status.endswith("is thinking...")
    match.driver.close()
    core.save(core.load(match.driver.path), match.driver.path)
    assert match.error is None
    done.set()


def test_a_game_left_while_the_table_is_being_set_leaves_no_record():
    left = threading.Event()
    driver = Driver(lambda: left.wait() and core.Table.new(["human", "rear"]))
    driver.close()
    left.set()
    driver._thread.join()
    assert core.saved_games() == []


def test_two_matches_never_write_one_record(start):
    first = start("human", "rear")
    question(first)
    path = saved_games.Summaries(core.Host()).to_continue()
    second = start(driver=Driver(partial(core.Table, core.load(path), ["human"] * 2), path))
    question(second)
    assert "another window" in str(second.error)


def test_a_replay_steps_seeks_and_branches_with_fresh_dice():
    game = core.load(THREE)
    playback = Playback(game, core.Host(), SAY, USUAL)
    playback.forward()
    assert playback.sentence.startswith("Chloé rolls")
    playback.back()
    assert playback.at == 0
    peek = next(i for i, event in enumerate(game.events) if isinstance(event, core.DiscPeeked))
    playback.seek(peek)
    seat, shown = game.events[peek].seat, []
    for eyes in (None, (seat + 1) % 3, seat, "all"):
        playback.look_through(eyes)
        shown.append(len(face_up(playback.scene)))
    assert shown == [0, 0, 1, len(playback.moments[peek].after.track)]
    branch = playback.branch()
    assert (branch.events, branch.seed != game.seed) == (game.events[: peek + 1], True)
    playback.toggle()
    while playback.playing:
        playback.tick(1)
    assert (playback.sentence, playback.can_branch) == ("Basile wins!", False)


def test_settings_of_format_1_are_read_whole_and_written_at_once(tmp_path):
    path = tmp_path / "settings.json"
    path.write_bytes(FORMAT_1)
    file = SettingsFile(path)
    table = TableChoice(("human:Chloé", "hard"), 9, 2, "skip_next")
    assert file.now == Settings("fr", "slow", 0, True, True, table)
    file.change(speed="fast")
    assert SettingsFile(path).now == attrs.evolve(file.now, speed="fast")


@pytest.mark.parametrize(
    "damage",
    [b"", b"\xff", b"[]", b"[" * 9999, FORMAT_1[:40]]
    + [
        json.dumps({"format": 1} | wrong).encode()
        for wrong in (
            {"speed": []},
            {"countdown": "5"},
            {"language": "tlh"},
            {"table": 3},
            {"format": 2},
            {"table": {"seats": ["human"]}},
            {"table": {"seats": [1, 2]}},
            *(
                {"table": {"seats": [seat, "easy"]}}
                for seat in ("human:\ud800", "\udfff", "human:\0", "human:", "human:" + "a" * 41)
            ),
        )
    ],
    ids=lambda damage: repr(damage[-20:]),
)
def test_damaged_settings_give_defaults_and_are_kept(tmp_path, damage):
    (path := tmp_path / "settings.json").write_bytes(damage)
    file = SettingsFile(path)
    assert (file.now, file.damaged) == (USUAL, True)
    assert path.with_suffix(".damaged").read_bytes() == damage
