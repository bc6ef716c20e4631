"""What the window shows and asks, with no screen."""

import json
from pathlib import Path

import attrs
import pytest
from games import EXPECTED, RECORDS, THREE
from matches import face_up, from_a_position

import escale_core as core
from escale_core.display import Language, Narrator
from escale_core.play.settings import Player, Settings, TableChoice
from escale_core.play.stage import Stage
from escale_tk.model.playback import Playback
from escale_tk.model.settings_file import SettingsFile

SAY = Language("en")
USUAL = Settings()
# Written by the first release. Every later release must read it.
FORMAT_1 = (Path(__file__).parent / "settings" / "release-1.0.json").read_bytes()
WITH_PLAYERS = (Path(__file__).parent / "settings" / "with-players.json").read_bytes()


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


def test_a_replay_of_a_starting_position_shows_its_discs_long_enough_to_learn():
    playback = Playback(from_a_position(), core.Host(), SAY, USUAL)
    assert len(face_up(playback.scene)) == 6
    playback.toggle()
    playback.tick(8)
    assert len(face_up(playback.scene)) == 6
    playback.tick(2)
    assert face_up(playback.scene) == []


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


def test_settings_with_players_are_read_whole_and_written_the_same(tmp_path):
    (path := tmp_path / "settings.json").write_bytes(WITH_PLAYERS)
    file = SettingsFile(path)
    assert file.now.players == (
        Player("Chloé", "fox", True),
        Player("Papa", "bear", False, "basile"),
    )
    assert (file.damaged, file.now.player, file.now.countdown) == (False, "basile", 5)
    file.change()
    assert json.loads(path.read_bytes()).items() >= json.loads(WITH_PLAYERS).items()


@pytest.mark.parametrize(
    "bad",
    [None, "Ada", {}, {"name": 3}, {"name": ""}, {"name": "a" * 41}, {"name": "CHLO É"}]
    + [{"name": "Ada", "id": taken} for taken in ("", "chloé")],
    ids=ascii,
)
def test_one_bad_player_loses_no_other(tmp_path, bad):
    (path := tmp_path / "settings.json").write_bytes(WITH_PLAYERS)
    wanted, data = SettingsFile(path).now, json.loads(WITH_PLAYERS)
    data["players"].insert(1, bad)
    path.write_text(json.dumps(data))
    file = SettingsFile(path)
    assert (file.now, file.damaged) == (wanted, True)


def test_a_player_with_an_unknown_face_keeps_the_rest(tmp_path):
    (path := tmp_path / "settings.json").write_bytes(WITH_PLAYERS.replace(b"bear", b"yeti"))
    assert SettingsFile(path).now.players[1] == Player("Papa", id="basile")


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
            {"reduced_motion": "no"},
            {"table": {"seats": "ab"}},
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


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        (b'"slow"', b'"warp"', {"speed": "normal"}),
        (b'"countdown": 0', b'"countdown": true', {"countdown": 2}),
        (
            b'"gap": 9',
            b'"gap": 999',
            {"table": TableChoice(("human:Chloé", "hard"), None, 2, "skip_next")},
        ),
        (b'"hard"', b"7", {"table": TableChoice(gap=9, discs=2, penalty="skip_next")}),
    ],
)
def test_one_bad_setting_loses_no_other(tmp_path, old, new, lost):
    (path := tmp_path / "settings.json").write_bytes(FORMAT_1)
    wanted = attrs.evolve(SettingsFile(path).now, **lost)
    path.write_bytes(FORMAT_1.replace(old, new))
    first, second = SettingsFile(path), SettingsFile(path)
    assert (first.now, first.damaged, second.now, second.damaged) == (wanted, True, wanted, False)
