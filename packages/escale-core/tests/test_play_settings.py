"""The settings and the levels on a shelf: merged, and spoilt."""

import json

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spoiling import JUNK, places, spoilt

import escale_core as core
from escale_core.display import Language
from escale_core.play.cast import cast
from escale_core.play.kept_settings import KeptSettings
from escale_core.play.settings import Player, Settings, TableChoice, merged
from escale_core.play.setup import seat_names
from escale_core.play.shelf import MemoryShelf
from escale_core.play.solo import new_games, players
from escale_core.play.solo.levels import read_levels

SAY = Language("en")
ADA, BASILE = Player("Ada"), Player("Basile")
CHLOE, PAPA = Player("Chloé", "fox", True), Player("Papa", "bear", False, "basile")
TABLE = TableChoice(("human:Chloé", "human:Papa", "expert"), 9, 2, "skip_next")
UNUSUAL = Settings(
    "fr", "fast", 7, True, True, TABLE, 35, True, 1280, 800, True, True, (CHLOE, PAPA), "basile"
)
GOOD = json.loads(json.dumps({"format": 1} | attrs.asdict(UNUSUAL)))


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


@settings(max_examples=400)
@given(st.sampled_from(places(GOOD)), JUNK)
def test_a_spoilt_setting_loses_no_other_and_a_game_can_start(place, junk):
    shelf, good = MemoryShelf(), GOOD
    shelf.change("settings", lambda _: spoilt(good, place, junk))
    now = KeptSettings(shelf).now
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


@given(st.data(), JUNK)
def test_a_spoilt_level_loses_no_other(data, junk):
    good = {"format": 2, "levels": {"ada": 3, "basile": 5}}
    place = data.draw(st.sampled_from(places(good)))
    levels = read_levels(spoilt(good, place, junk), [ADA, PAPA])
    assert all(type(level) is int and 1 <= level <= 12 for level in levels.values())
    if place != ("levels",):
        assert all(levels[key] == good["levels"][key] for key in {"ada", "basile"} - set(place))


def test_a_guest_never_has_the_face_of_another_player():
    settings = Settings(players=(Player("Ada", "cat"), Player("Zoé", "dog")))
    members = cast(["Guest", "Other", "Ada", "Zoé"], ["human"] * 4, settings)
    assert [member.face for member in members] == ["fox", "rabbit", "cat", "dog"]
