"""What the stage shows, frame by frame."""

import pytest
from games import EXPECTED, RECORDS, THREE
from matches import face_up

import escale_core as core
from escale_core.display import Language, Narrator
from escale_core.play.settings import Settings
from escale_core.play.stage import Stage

SAY = Language("en")
USUAL = Settings()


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
    assert min(filter(None, tints)) >= 0.3
