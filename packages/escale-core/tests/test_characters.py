import io
import struct
import wave
from collections import Counter
from typing import get_args
from xml.etree import ElementTree

import attrs
import pytest
from games import RECORDS, games, played
from hypothesis import given, settings
from hypothesis import strategies as st

import escale_core as core
from escale_core import display
from escale_core.display._characters import Mood
from escale_core.display._voices import VOICES

LEVELS = list(display.CHARACTERS)


def moments(game):
    return list(map(display.Narrator().tell, game.events))


def test_every_face_has_four_different_moods_in_both_formats():
    faces = [*display.FACES, "robot", *(c.face for c in display.CHARACTERS.values())]
    wanted = [(face, mood) for face in faces for mood in get_args(Mood)]
    pngs = {display.face_picture(*each) for each in wanted}
    svgs = {display.face_picture(*each, "svg") for each in wanted}
    assert len(pngs) == len(svgs) == 56
    assert {struct.unpack(">II", png[16:24]) for png in pngs} == {(256, 256)}
    assert all(ElementTree.fromstring(svg).tag.endswith("svg") for svg in svgs)


@pytest.mark.parametrize("name", display.SOUNDS)
def test_a_sound_is_short_and_neither_clicks_nor_clips(name):
    with wave.open(io.BytesIO(display.sound_file(name))) as file:
        assert file.getparams()[:3] == (1, 2, 22050)
        count = file.getnframes()
        samples = struct.unpack(f"<{count}h", file.readframes(count))
    assert count < 22050 * (2.5 if name == "win" else 1.1)
    assert 0.25 < max(map(abs, samples)) / 32768 < 0.8
    assert max(abs(samples[0]), *map(abs, samples[-20:])) < 30


def test_an_unknown_sound_or_face_is_refused():
    with pytest.raises(core.SetupError, match="no sound"):
        display.sound_file("bang")
    with pytest.raises(core.SetupError, match="no picture"):
        display.face_picture("cat", "cross")


def recoloured(position, rng):
    """The position with its face-down discs shuffled, and any colour that is due changed."""
    state = position._state
    hidden = [space for space, seen in position.view().track.items() if seen is None]
    owners = rng.sample([state.track[space] for space in hidden], len(hidden))
    track, due = state.track | dict(zip(hidden, owners, strict=True)), state.due
    if isinstance(due, core.DiscArrived):
        due = core.DiscArrived(track[state.travel.space])
    return core.Position(attrs.evolve(state, track=track, due=due))


@settings(max_examples=20)
@given(games(), st.randoms(use_true_random=True))
def test_a_reaction_never_depends_on_a_hidden_colour(game, rng):
    for moment in moments(game):
        event = moment.event
        if isinstance(event, core.DiscPeeked):
            event = attrs.evolve(event, owner=rng.choice(game.board.seats))
        before, after = recoloured(moment.before, rng), recoloured(moment.after, rng)
        other = display.Moment(event, before, after, "")
        for seat in game.board.seats:
            bot = rng.choice([*LEVELS, None])
            assert display.reaction(moment, seat, bot) == display.reaction(other, seat, bot)


@pytest.mark.parametrize(
    ("record", "kind", "occasions"),
    [
        ("sent-back-after-two-legs", core.MoveChallenged, ("caught", "catches")),
        ("falsely-accused-at-home", core.MoveChallenged, ("cleared", "accuses")),
        ("rivals-disc-taken-home", core.DiscArrived, ("blunder", "gift")),
    ],
)
def test_one_of_the_two_who_are_touched_says_a_line_that_fits(record, kind, occasions):
    game = core.load(RECORDS / f"corners/{record}.jsonl")
    moment = [m for m in moments(game) if isinstance(m.event, kind)][-1]
    other = moment.event.seat if kind is core.MoveChallenged else moment.event.owner
    felt = [display.reaction(moment, seat, "medium") for seat in (moment.before.mover, other)]
    assert [each.mood == "happy" for each in felt] == [
        occasion in ("catches", "cleared", "gift") for occasion in occasions
    ]
    ((words, occasion),) = [(f.words, o) for f, o in zip(felt, occasions, strict=True) if f.words]
    assert words in VOICES["medium"][occasion]


def test_characters_speak_sparingly_and_people_never():
    game, spoken = played(*LEVELS[:4]), Counter()
    for moment in moments(game):
        for seat, level in enumerate(LEVELS[:4]):
            felt = display.reaction(moment, seat, level)
            wordless = felt and display.Reaction(felt.mood)
            assert display.reaction(moment, seat, None) == wordless
            assert display.reaction(moment, seat, "rear") == wordless
            spoken[moment.after.step] += bool(felt and felt.words)
    assert spoken.pop(game.step) == 4
    assert max(spoken.values()) == 1
    assert 3 < spoken.total() < game.turn / 2


def test_each_character_has_its_own_short_lines_for_every_occasion():
    assert list(VOICES) == LEVELS
    assert len({tuple(voice) for voice in VOICES.values()}) == 1
    lines = [line for voice in VOICES.values() for some in voice.values() for line in some]
    assert len(set(lines)) == len(lines)
    assert max(map(len, [*lines, *map(display.Language("fr"), lines)])) <= 40


def test_each_section_of_the_rules_has_its_own_picture():
    scenes = display.rule_scenes()
    assert len({display.svg(scene) for scene in scenes}) == len(display.rules_text())
    assert {len(scene.pieces) for scene in scenes} == {9}
    assert [mark.space for mark in scenes[1].marks] == [2, 3, 6, 7]
    assert scenes[2].marks[-1].space in scenes[2].board.entries


def test_svg_shows_where_the_disc_came_from_while_it_may_be_challenged():
    seen = {
        (moment.after.phase, "stroke-dasharray" in display.svg(moment.after))
        for moment in moments(played("easy", "easy"))
        if moment.after.phase == "challenge" or moment.after.travel is None
    }
    assert {phase for phase, drawn in seen if drawn} == {"challenge"}
    assert ("challenge", False) not in seen
