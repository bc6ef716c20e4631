"""The replay, and the slips of a review."""

import tracemalloc

import pytest
from games import THREE
from matches import face_up, from_a_position, long_game, slippery

import escale_core as core
from escale_core.display import Language, Narrator
from escale_core.play.replay.playback import Playback, too_long
from escale_core.play.replay.slips import slip_sentences
from escale_core.play.settings import Settings

SAY = Language("en")
USUAL = Settings()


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


@pytest.mark.parametrize(("code", "limit"), [("en", "100,000"), ("fr", "100\u00a0000")])
def test_the_refusal_names_the_limit(code, limit):
    assert limit in too_long(long_game(100_001), Language(code))


@pytest.mark.parametrize("eyes", [None, 0, 1, "all"])
def test_a_replay_tells_the_same_moments_in_any_order(eyes):
    game = long_game(1000)
    playback = Playback(game, core.Host(), SAY, Settings())
    playback.look_through(eyes)
    told = list(map(Narrator(SAY).tell, game.events if eyes == "all" else game.events_for(eyes)))
    assert [playback.moments[index] for index in reversed(range(game.step))] == told[::-1]


def test_a_replay_takes_under_100_bytes_for_each_event():
    game, host = long_game(10_000), core.Host()
    tracemalloc.start()
    try:
        Playback(game, host, SAY, Settings())
        assert tracemalloc.get_traced_memory()[1] < 100 * game.step
    finally:
        tracemalloc.stop()


def test_each_slip_names_the_true_owner():
    game = slippery()
    sentences = slip_sentences(game, core.analyse(game), SAY)
    assert len({slip.kind for slip in sentences}) == 3
    for slip, sentence in sentences.items():
        start = core.Position.from_events(game.events[: slip.step])
        at = max(n for n, e in enumerate(game.events[: slip.step]) if type(e) is core.TurnStarted)
        move = next(e for e in game.events[at:] if isinstance(e, core.DiscMoved))
        owner = core.Position.from_events(game.events[: at + 1]).track[move.origin]
        assert sentence.startswith(f"Turn {start.turn}:")
        assert f"{game.board.players[owner]}'s" in sentence
