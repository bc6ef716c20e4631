"""Sounds and reactions come at the right frames, and tell no hidden colour."""

from functools import partial

import attrs
import pytest
from games import played
from matches import moving

import escale_core as core
from escale_core.display import SOUNDS, Language, Narrator
from escale_core.play.company import Company
from escale_core.play.match import Match
from escale_core.play.settings import Settings
from escale_core.play.stage import Stage
from escale_core.rooms import LocalConnection, Room

SAY = Language("en")
SEATS = ("easy", "medium", "hard")


def moments_of(game):
    return list(map(Narrator(SAY).tell, game.events_for(None)))


def frames(moments, step=0.05):
    """For each frame: its sounds, the players' cards and its scene."""
    stage, company = Stage(SAY, Settings()), Company(SAY)
    company.seat(moments[0].after.board.players, SEATS, Settings())
    for moment in moments:
        stage.add(moment)
    while stage.busy:
        stage.advance(step)
        company.advance(step, stage.outcomes)
        yield stage.sounds, company.cards(stage.moment.before), stage.scene()


def repainted(moment):
    """The moment, with another colour under every disc that it does not show."""

    def repaint(position):
        shown = isinstance(moment.event, core.MoveChallenged | core.DiscArrived)
        kept = position.travel.space if shown and position.travel else None
        track = {s: o if s == kept else (o + s % 2 + 1) % 3 for s, o in position.track.items()}
        return core.Position(attrs.evolve(position._state, track=track))

    return attrs.evolve(moment, before=repaint(moment.before), after=repaint(moment.after))


def test_no_sound_or_reaction_depends_on_a_hidden_colour():
    moments = moments_of(played("random", "random", "random"))[:400]
    heard = [frame[:2] for frame in frames(moments, 0.1)]
    assert heard == [frame[:2] for frame in frames(list(map(repainted, moments)), 0.1)]
    sounds = {sound for sounds, _ in heard for sound in sounds}
    assert sounds == set(SOUNDS) - {"win", "your_turn", "look_again"}
    assert any(card.words for _, cards in heard for card in cards)


def test_a_challenge_sounds_and_looks_the_same_until_the_disc_has_turned():
    told = []
    for owner in (0, 1):
        game, _ = moving(3)
        track = game.position.track
        moves = (m for m in game.legal_actions(0) if track[m.origin] == owner)
        view = game.view(0)
        game.act(0, next(m for m in moves if view.route(m)[-1] not in game.board.entries))
        step = game.step
        game.act(2, core.Challenge())
        shown = list(frames(moments_of(game)[step : step + 1]))
        turned = next(i for i, (_, _, scene) in enumerate(shown) if scene.flying.owner is not None)
        verdict = [sound for sounds, _, _ in shown[turned:] for sound in sounds]
        assert verdict == ["caught" if owner else "cleared"]
        assert shown[-1][1][0].mood == ("sad" if owner else "happy")
        told.append([frame[:2] for frame in shown[:turned]])
    assert told[0] == told[1]
    assert [sound for sounds, _ in told[0] for sound in sounds] == ["stop", "flip"]


def test_each_counted_space_sounds_as_the_disc_lands_on_it():
    game, move = moving(3)
    route = game.view(0).route(move)
    game.act(0, move)
    landings = [
        (scene.flying, scene, sounds)
        for sounds, _, scene in frames(moments_of(game)[-1:], 0.005)
        if sounds
    ]
    gaps = [(b - a) % game.board.size for a, b in zip((move.origin, *route), route, strict=False)]
    assert [sounds for *_, sounds in landings] == [["hop" if gap == 1 else "jump"] for gap in gaps]
    for (disc, scene, _), space in zip(landings[:-1], route, strict=False):
        spot = scene.spaces[space]
        assert (disc.x, disc.y) == pytest.approx((spot.x, spot.y), abs=0.02)


@pytest.mark.parametrize("answer", ["play_on", "recap"])
def test_catching_up_and_a_recap_are_silent(answer):
    room = partial(Room, moving(3)[0], ["human"] * 3)
    match = Match(LocalConnection(room), SAY, Settings())
    match.tick(0)
    match.tick(1)
    match.press(answer)
    while not match.prompt.picks:
        match.tick(0.1)
    assert match.take_sounds() == []


def test_a_late_frame_drops_the_sounds_that_it_skips():
    stage = Stage(SAY, Settings())
    for moment in moments_of(played("rear", "rear", "rear")):
        stage.add(moment)
    stage.advance(30)
    assert len(stage.sounds) <= 1
    stage.finish()
    assert (stage.sounds, stage.outcomes) == ([], [])
