"""The settings' file, old and damaged."""

import json
from pathlib import Path

import attrs
import pytest

from escale_core.play.kept_settings import KeptSettings
from escale_core.play.settings import Player, Settings, TableChoice
from escale_tk.model.file_shelf import FileShelf

USUAL = Settings()
# Written by the first release. Every later release must read it.
FORMAT_1 = (Path(__file__).parent / "settings" / "release-1.0.json").read_bytes()
WITH_PLAYERS = (Path(__file__).parent / "settings" / "with-players.json").read_bytes()


def test_settings_of_format_1_are_read_whole_and_written_at_once(tmp_path):
    path = tmp_path / "settings.json"
    path.write_bytes(FORMAT_1)
    file = KeptSettings(FileShelf(tmp_path))
    table = TableChoice(("human:Chloé", "hard"), 9, 2, "skip_next")
    assert file.now == Settings("fr", "slow", 0, True, True, table)
    file.change(speed="fast")
    assert KeptSettings(FileShelf(tmp_path)).now == attrs.evolve(file.now, speed="fast")


def test_settings_with_players_are_read_whole_and_written_the_same(tmp_path):
    (path := tmp_path / "settings.json").write_bytes(WITH_PLAYERS)
    file = KeptSettings(FileShelf(tmp_path))
    assert file.now.players == (
        Player("Chloé", "fox", True),
        Player("Papa", "bear", False, "basile"),
    )
    assert (file.damaged, file.now.player, file.now.countdown) == (False, "basile", 5)
    file.change()
    written, before = json.loads(path.read_bytes()), json.loads(WITH_PLAYERS)
    assert [player.pop("head_start") for player in written["players"]] == [0, 0]
    assert written["table"].pop("start") == "usual"
    assert written.items() >= before.items()


@pytest.mark.parametrize(
    "bad",
    [None, "Ada", {}, {"name": 3}, {"name": ""}, {"name": "a" * 41}, {"name": "CHLO É"}]
    + [{"name": "Ada", "id": taken} for taken in ("", "chloé")],
    ids=ascii,
)
def test_one_bad_player_loses_no_other(tmp_path, bad):
    (path := tmp_path / "settings.json").write_bytes(WITH_PLAYERS)
    wanted, data = KeptSettings(FileShelf(tmp_path)).now, json.loads(WITH_PLAYERS)
    data["players"].insert(1, bad)
    path.write_text(json.dumps(data))
    file = KeptSettings(FileShelf(tmp_path))
    assert (file.now, file.damaged) == (wanted, True)


def test_a_player_with_an_unknown_face_keeps_the_rest(tmp_path):
    (tmp_path / "settings.json").write_bytes(WITH_PLAYERS.replace(b"bear", b"yeti"))
    assert KeptSettings(FileShelf(tmp_path)).now.players[1] == Player("Papa", id="basile")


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
    file = KeptSettings(FileShelf(tmp_path))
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
    wanted = attrs.evolve(KeptSettings(FileShelf(tmp_path)).now, **lost)
    path.write_bytes(FORMAT_1.replace(old, new))
    first, second = KeptSettings(FileShelf(tmp_path)), KeptSettings(FileShelf(tmp_path))
    assert (first.now, first.damaged, second.now, second.damaged) == (wanted, True, wanted, False)
