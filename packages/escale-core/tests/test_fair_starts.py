"""Quick starts, head starts, and the beginner's aid."""

import json

import attrs
import pytest
from sessions import Hosted, Screen
from test_pocket import Tab

import escale_core as core
from escale_core.play import aid, head_starts
from escale_core.play.session.messages import Join
from escale_core.play.setup import new_game


def board(players=3, **options):
    return core.Board.new(list("ABCD"[:players]), **options)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("options", [{}, {"gap": 9, "discs": 5}, {"gap": 20, "discs": 4}])
def test_a_quick_start_is_the_same_for_every_seat_and_mixes_the_colours(players, options):
    table, seen = board(players, **options), set()
    for seed in range(60):
        start = core.Position.opening(table, quick=True, seed=seed)
        assert start == core.Position.opening(table, True, seed)
        ways = {
            tuple(sorted(table.progress(seat, s) for s, own in start.track.items() if own == seat))
            for seat in table.seats
        }
        owners = list(start.track.values())
        changes = sum(a != b for a, b in zip(owners, owners[1:] + owners[:1], strict=True))
        assert (set(start.reserve), len(ways), changes > players) == ({0}, 1, True)
        seen |= ways
    assert len(seen) >= 6


def test_who_plays_first_is_drawn_for_a_quick_start_alone():
    firsts = [
        {new_game(board(), s, quick=quick).mover for s in range(20)} for quick in (False, True)
    ]
    assert firsts == [{0}, {0, 1, 2}]


@pytest.mark.parametrize("quick", [False, True])
def test_a_head_start_is_in_the_centre_and_in_the_record(quick):
    game = new_game(board(), 1, first=2, quick=quick, head_start=[0, 2, 1])
    again = core.loads(core.dumps(game))
    assert (head_starts.of(again), again.mover) == ((0, 2, 1), 2)
    assert sum(again.position.reserve) + len(again.position.track) == 6


def test_the_sheets_start_keeps_the_oldest_format():
    assert (
        new_game(board(), 1, head_start=[0, 0, 0]).events
        == core.Game.new(["A", "B", "C"], seed=1).events
    )


@pytest.mark.parametrize("given", [[3, 0, 0], [1], [-1, 0, 0], "100", [0.5, 0, 0]])
def test_a_head_start_that_cannot_be_is_refused(given):
    with pytest.raises(core.SetupError):
        core.Position.opening(board(), head_start=given)


@pytest.mark.parametrize(
    ("given", "run", "advised"),
    [(0, -1, 0), (0, -2, 1), (1, -3, 1), (1, -4, 2), (2, -9, 2), (2, 1, 2), (2, 2, 1), (0, 5, 0)],
)
def test_the_podiums_advice(given, run, advised):
    assert head_starts.advised(given, run, discs=3) == advised


def test_whoever_keeps_losing_is_offered_a_disc_which_the_ladder_and_the_day_ignore():
    tab, offers = Tab(), []
    player = tab.ask("save_player", player=None, name="Chloé", face="fox", aid=False)
    meta = {"seats": ["human", "expert"], "people": [player, ""]}
    for day in (1, 2):
        game = core.Game.new(
            ["Chloé", "Octavie"], seed=1, meta=meta | {"started": f"2026-01-0{day}"}
        )
        (table := core.Table(game, ["random", "expert"])).play()
        text = core.dumps(table.game.fork(meta=meta))
        record = tab.ask("import", text.encode(), name="lost")["record"]
        offers.append(tab.ask("podium", record=record)["offers"])
    assert [[offer["words"] for offer in each] for each in offers] == [
        [],
        ["Chloé starts with one disc home"],
    ]
    tab.ask("head_start", player=player, discs=1)
    tab = Tab(tab.storage)
    starts = [tab.ask("ladder", step=4), tab.ask("day"), tab.ask("next", record=record)]
    assert [head_starts.of(tab.stored(start))[0] for start in starts] == [0, 0, 1]
    tab.open(starts[-1])
    tab.tick()
    assert [card["head_start"] for card in tab.frame["cards"]] == [1, 0]


def test_the_tint_lasts_all_the_way_home_and_is_only_on_ones_own_discs():
    position = core.Position.new(board(2), {1: 0, 23: 0, 5: 1})
    assert aid.tints(position, [0]) == {1: (0, 0.68), 23: (0, 0.32)}


def test_at_a_server_only_the_aided_player_is_sent_a_tint_and_all_are_told_who_has_it():
    hosted = Hosted(
        "human", "human", start="quick", first=0, joins=[Join("A", aid=True), Join("B")]
    )
    pages = [hosted.page(seat, shown=0) for seat in (0, 1)]
    watcher = Screen(hosted, page=True, shown=0)
    pages[0].act({"type": "roll"})
    own = sorted(s for s, owner in hosted.game.position.track.items() if owner == 0)
    assert [space for space, _ in pages[0].moments[-1]["tints"]] == own
    for other in (pages[1], watcher):
        assert [seat["aid"] for seat in other.table["seats"]] == [True, False]
        assert not any(moment["tints"] for moment in other.moments)
        assert {owner for _, owner in other.moments[-1]["track"]} == {None}


def test_a_page_has_time_to_learn_a_quick_start():
    page = Hosted("human", "human", start="quick", first=0).page(0, shown=0)
    clips = [clip for moment in page.moments for clip in moment["clips"]]
    flip = [clip["kind"] for clip in clips].index("FlipAll")
    assert sum(clip["seconds"] for clip in clips[:flip]) >= 6


def test_a_tables_own_head_start_comes_before_what_a_guest_asks():
    joins = [Join("A", head_start=4), Join("B")]
    assert head_starts.of(Hosted("human", "human", joins=joins).game) == (1, 0)
    assert head_starts.of(Hosted("human", "human", joins=joins, head_start=[0, 1]).game) == (0, 1)


def test_rematches_remember_who_keeps_losing():
    roster = Hosted("human", "human", "easy").session.sitting.roster
    assert roster.advised(1) == [0, 0, 0]
    roster.apply(json.loads(json.dumps(roster.rematch(1))))
    assert roster.advised(1) == [1, 0, 0]
    roster.apply(roster.rematch(1, [1, 0, 0]))
    assert head_starts.of(roster.new_game()) == (1, 0, 0)
    assert attrs.astuple(roster.seats[0])[-2:] == (True, 0)
    with pytest.raises(core.SetupError):
        roster.rematch(1, [3, 0, 0])
