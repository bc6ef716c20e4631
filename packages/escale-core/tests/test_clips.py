"""Clips, as every screen acts them out."""

import statistics
from collections import defaultdict

import pytest
from games import acted_out

import escale_core as core
from escale_core.display import Scene
from escale_core.play import clips
from escale_core.play.frames import frame
from escale_core.rooms._timing import _SECONDS_TO_SHOW


def discs(scene):
    pieces = [*scene.pieces, *filter(None, [scene.flying])]
    return sorted((round(p.x, 6), round(p.y, 6), round(p.radius, 6), str(p.owner)) for p in pieces)


@pytest.mark.parametrize("penalty", ["lose_turn", "skip_next"])
def test_a_moments_clips_end_on_the_table_that_it_leaves(penalty):
    scene = None
    for moment, acting in acted_out(penalty):
        rest = Scene.of(moment.after.view(), clips.faces_after(moment.event, moment.after))
        if scene is not None:
            for clip in acting:
                scene = frame(clip, scene, 1)
            assert discs(scene) == discs(rest), moment.event
        assert acting.count(clips.Outcome()) == 1
        scene = rest


def test_a_room_leaves_each_event_the_time_for_its_clips_and_under_twice_that():
    lengths = defaultdict(list)
    for moment, acting in acted_out("skip_next"):
        lengths[type(moment.event)].append(clips.length(acting))
    assert set(lengths) - set(_SECONDS_TO_SHOW) <= {
        core.GameStarted, core.TurnStarted, core.PeekSkipped, core.MoveAllowed, core.GameWon,
    }  # fmt: skip
    for kind, seconds in _SECONDS_TO_SHOW.items():
        assert 0.95 < seconds / statistics.mean(lengths[kind]) < 2, kind
