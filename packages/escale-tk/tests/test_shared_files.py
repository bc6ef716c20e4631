"""The files that every window shares: none is overwritten, and no spoilt value does harm."""

import json
import shutil
import threading
from pathlib import Path
from unittest import mock

import attrs
import filelock
import pytest
from games import THREE
from hypothesis import given, settings
from hypothesis import strategies as st
from spoiling import JUNK, places, spoilt

import escale_core as core
from escale_core.display import Language
from escale_core.play.cast import cast
from escale_core.play.settings import Player, Settings, TableChoice, merged
from escale_core.play.setup import seat_names
from escale_core.play.solo import game_words, new_games, players
from escale_tk.model.levels import Levels, read_levels
from escale_tk.model.saved_games import Summaries
from escale_tk.model.settings_file import SettingsFile

SAY = Language("en")
RELEASED = Path(__file__).parent / "settings"  # Every later release must read these.
ADA, BASILE = Player("Ada"), Player("Basile")
CHLOE, PAPA = Player("Chloé", "fox", True), Player("Papa", "bear", False, "basile")


def test_the_settings_of_release_1_1_open_whole(tmp_path):
    file = SettingsFile(Path(shutil.copy(RELEASED / "release-1.1.json", tmp_path)))
    table = TableChoice(("human:Chloé", "human:Papa", "expert"), 9, 2, "skip_next")
    assert not file.damaged
    assert file.now == Settings(
        "fr", "fast", 7, True, True, table, 35, True, 1280, 800, True, True, (CHLOE, PAPA), "basile"
    )


def test_the_levels_of_release_1_1_open_whole_and_outlast_a_new_name(tmp_path):
    path = Path(shutil.copy(RELEASED / "drill-release-1.1.json", tmp_path))
    for known in ([CHLOE, PAPA], [CHLOE, attrs.evolve(PAPA, name="Dad")]):
        levels = Levels(path, known)
        assert [levels.of(player) for player in ("", "chloé", "basile", "zoé")] == [2, 9, 6, 4]


def test_an_older_window_leaves_what_a_newer_one_has_saved():
    SettingsFile().change(players=(ADA, CHLOE))
    older, newer = SettingsFile(), SettingsFile()
    newer.change(players=(ADA, BASILE), language="fr", volume=10)
    older.change(full_screen=True)
    older.change(volume=20)
    wanted = Settings(language="fr", volume=20, full_screen=True, players=(ADA, BASILE))
    assert SettingsFile().now == wanted
    assert older.now == attrs.evolve(wanted, language=None)


def test_a_window_takes_in_new_players_and_keeps_a_change_that_it_could_not_save():
    one, other = SettingsFile(), SettingsFile()
    refusal = mock.patch("filelock.FileLock.acquire", side_effect=filelock.Timeout("lock"))
    with refusal, pytest.raises(core.SaveError, match="another window is writing it"):
        one.change(players=(ADA,), volume=5)
    other.change(players=(BASILE,))
    one.refresh()
    assert one.now.players == (BASILE, ADA)
    one.change()
    assert SettingsFile().now == Settings(volume=5, players=(BASILE, ADA))


@pytest.mark.parametrize(
    ("ours", "theirs", "both"),
    [
        ([ADA, BASILE], [ADA, CHLOE], [ADA, CHLOE, BASILE]),
        ([ADA, BASILE], [ADA, BASILE], [ADA, BASILE]),
        ([], [ADA, CHLOE], [CHLOE]),
        ([Player("Mum", id="ada")], [ADA, CHLOE], [Player("Mum", id="ada"), CHLOE]),
        ([ADA, BASILE], [ADA, PAPA], [ADA, PAPA, Player("Basile", id="basile 2")]),
        ([Player("Chloé", id="ada")], [ADA, CHLOE], [Player("Chloé 2", id="ada"), CHLOE]),
    ],
)
def test_two_windows_changes_to_the_players_are_both_kept(ours, theirs, both):
    base, ours, theirs = (Settings(players=tuple(known)) for known in ([ADA], ours, theirs))
    assert merged(base, ours, theirs).players == tuple(both)


def test_windows_that_save_at_the_same_moment_lose_nothing(tmp_path):
    def window(letter):
        file, levels = SettingsFile(), Levels(tmp_path / "drill.json", [])
        for name in (f"{letter}{number}" for number in range(5)):
            file.change(players=(*file.now.players, Player(name)))
            levels.remember(name, 7)

    threads = [threading.Thread(target=window, args=(letter,)) for letter in "abc"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    levels = Levels(tmp_path / "drill.json", [])
    assert [levels.of(player.id) for player in SettingsFile().now.players] == [7] * 15


@pytest.mark.posix("modes")
def test_only_their_owner_can_read_them():
    path = SettingsFile().path
    path.parent.mkdir(0o755, parents=True)
    path.write_text('{"format": 1, "volume": "loud"}')
    Levels(SettingsFile().path.with_name("drill.json"), []).remember("", 2)
    Summaries(path.with_name("summaries.cache")).each([THREE], lambda *_: None)
    files = [path.parent, *path.parent.iterdir()]
    assert {"settings.damaged", "drill.json", "summaries.cache"} < {file.name for file in files}
    assert [file.name for file in files if file.stat().st_mode & 0o077] == []


def check_settings(path, place, junk):
    good = json.loads((RELEASED / "release-1.1.json").read_bytes())
    path.write_text(json.dumps(spoilt(good, place, junk)))
    now = SettingsFile(path).now
    kept = json.loads(json.dumps({"format": 1} | attrs.asdict(now)))
    assert all(kept[key] == good[key] for key in good if key != place[0])
    if place[0] == "table" and place[1:]:
        assert all(kept["table"][k] == v for k, v in good["table"].items() if k != place[1])
    if place[0] == "players" and place[1:]:
        assert good["players"][1 - place[1]] in kept["players"]
    now = attrs.evolve(now, players=players.from_last_table(now))
    names = seat_names(now.table.seats, SAY)
    cast(names, [seat.partition(":")[0] for seat in now.table.seats], now)
    new_games.at_table(now.table, names, players.ids_at(now.table.seats, now.players))
    for player in now.players:
        core.dumps(new_games.on_ladder(player, 1, SAY)).encode()


SETTINGS_PLACES = places(json.loads((RELEASED / "release-1.1.json").read_bytes()))


@settings(max_examples=400)
@given(st.sampled_from(SETTINGS_PLACES), JUNK)
def test_a_spoilt_setting_loses_no_other_and_a_game_can_start(tmp_path, place, junk):
    check_settings(tmp_path / "settings.json", place, junk)


def test_an_unknown_penalty_goes_back_to_the_usual_one(tmp_path):
    (path := tmp_path / "settings.json").write_text('{"format": 1, "table": {"penalty": "skip"}}')
    file = SettingsFile(path)
    assert (file.now, file.damaged) == (Settings(), True)


@given(st.data(), JUNK)
def test_a_spoilt_level_loses_no_other(data, junk):
    good = {"format": 2, "levels": {"ada": 3, "basile": 5}}
    place = data.draw(st.sampled_from(places(good)))
    levels = read_levels(spoilt(good, place, junk), [ADA, PAPA])
    assert all(type(level) is int and 1 <= level <= 12 for level in levels.values())
    if place != ("levels",):
        assert all(levels[key] == good["levels"][key] for key in {"ada", "basile"} - set(place))


@given(st.data(), JUNK)
def test_a_spoilt_cache_changes_no_summary(tmp_path, data, junk):
    (cache := tmp_path / "cache").unlink(missing_ok=True)
    (wanted,) = Summaries(cache).each([THREE], lambda *_: None)
    good = json.loads(cache.read_bytes())
    cache.write_text(json.dumps(spoilt(good, data.draw(st.sampled_from(places(good))), junk)))
    assert Summaries(cache).of(THREE) == wanted
    assert game_words.when(wanted, SAY)
