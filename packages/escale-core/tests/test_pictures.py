"""PNG and GIF: what they show, and what they keep secret."""

import functools
import io
import math
import sys
from itertools import groupby, takewhile

import pytest
from games import NAMES, played
from PIL import Image, ImageColor, ImageSequence

import escale_core as core
from escale_core import Allow, Challenge, Dice, Game, Move, Peek, Position, Roll, pictures
from escale_core.display import PALETTE, Layout

pytestmark = pytest.mark.needs("resvg_py")
BOARD = core.Board.new(NAMES[:2], discs=2)


def scripted(track, *acts, names=None):
    """A number is a roll. Seat 0 is to play."""
    board = BOARD if names is None else core.Board.new(names, discs=2)
    game = Game.from_position(Position.new(board, track), Dice.HOST)
    for act in acts:
        seat = game.waiting_for[0]
        game.act(seat, Roll(), die=act) if isinstance(act, int) else game.act(seat, act)
    return game


MINE, THEIRS = {2: 0, 8: 1, 15: 0, 20: 1}, {2: 1, 8: 0, 15: 0, 20: 1}


def opened(data):
    return Image.open(io.BytesIO(data))


def colour_at(image, space, inward=0.0, aside=0.06):
    """The nearest of the palette's colours, a little off the middle of a space."""
    image, scale = image.convert("RGB"), image.width / 2.5
    x, y = Layout(BOARD).point(space, Layout.RING - inward)
    pixel = image.getpixel((round((1.25 + x + aside) * scale), round((1.44 + y) * scale)))
    known = {"wood": PALETTE.wood, "empty": PALETTE.ink, "board": PALETTE.board}
    known |= {"alarm": PALETTE.alarm, "gold": PALETTE.highlight}
    known |= {seat: PALETTE.seats[seat].disc for seat in BOARD.seats}
    return min(known, key=lambda name: math.dist(ImageColor.getrgb(known[name]), pixel))


@pytest.fixture
def captions(monkeypatch):
    """Each caption that is set, as text."""
    from escale_core.pictures._easel import Easel

    told, caption = [], Easel.caption

    def spy(easel, heading, sentences):
        placed = caption(easel, heading, sentences)
        told.append(" ".join(word.arguments[0] for word in placed))
        return placed

    monkeypatch.setattr(Easel, "caption", spy)
    return told


def test_a_picture_has_the_move_its_arrow_and_its_sentences(captions):
    image = opened(pictures.png(scripted(MINE, 4, Move(2), Allow())))
    assert [colour_at(image, space) for space in (6, 8, 4)] == ["wood", "wood", "empty"]
    assert colour_at(image, 4, inward=0.19, aside=0) == "gold"
    assert colour_at(image, 16, inward=0.19, aside=0) != "gold"
    assert captions == ["Turn 1. Ada rolls a 4. Ada moves a disc from 2 to 6."]


def test_a_caught_disc_is_back_and_face_up_with_a_red_arrow(captions):
    game = scripted(THEIRS, 4, Move(2), Challenge(), 1)
    image = opened(pictures.png(game, turn=1, language="fr"))
    assert [colour_at(image, space) for space in (2, 8)] == [1, "wood"]
    assert colour_at(image, 4, inward=0.19, aside=0) == "alarm"
    assert "Tour 1." in captions[0]
    assert "Arrête" in captions[0]


def test_a_rivals_disc_taken_home_has_a_red_arrow():
    image = opened(pictures.png(scripted(MINE, 4, Move(20, home=True), Allow())))
    assert colour_at(image, 22, inward=0.19, aside=0) == "alarm"


def test_a_disc_that_a_seat_has_peeked_at_stays_face_up_for_it_alone():
    game = scripted(MINE, 6, Peek(2), Move(2), Allow())
    assert [colour_at(opened(pictures.png(game, seat=seat)), 9) for seat in (0, 1)] == [0, "wood"]


def test_after_a_forfeit_the_winner_is_lit(captions):
    game = scripted(MINE, 4, Move(2), Allow())
    lost = game.fork(meta={"forfeits": [0]})
    names = [opened(pictures.png(it)).crop((0, 0, 800, 80)) for it in (game, lost, game.view())]
    assert names[0] != names[1] == names[2]
    assert captions[1].endswith("Ada forfeited. Basile wins!")


def test_a_bluff_that_passed_shows_only_with_reveal(captions):
    honest, bluff = (scripted(track, 4, Move(2), Allow()) for track in (MINE, THEIRS))
    for draw in (pictures.png, lambda game, **eyes: pictures.gif(game, 1, **eyes)):
        assert draw(honest) == draw(bluff)
    assert not any("Wrong" in caption for caption in captions)
    assert colour_at(opened(pictures.png(bluff, reveal=True)), 6) == 1
    assert "[Wrong disc: it is Basile's.]" in captions[-1]


def test_a_view_shows_a_peek_to_its_own_seat_alone():
    one, other = (scripted(track, 6, Peek(8)) for track in (MINE, THEIRS))
    assert colour_at(opened(pictures.png(one.view(0))), 8) == 1
    assert colour_at(opened(pictures.png(one.view(0))), 2) == "wood"
    assert pictures.png(one.view(1)) == pictures.png(other.view(1))
    assert pictures.png(one.position) == pictures.png(other.view())
    assert pictures.gif(one, 1, seat=1) == pictures.gif(other, 1, seat=1)
    assert pictures.gif(one, 1, seat=0) != pictures.gif(other, 1, seat=0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_space_has_a_number_that_a_phone_can_show(players):
    view = Game.new(NAMES[:players]).view(0)
    image = opened(pictures.png(view)).convert("L").point(lambda grey: 255 * (grey > 200))
    scale = image.width / 2.5
    for space in range(view.board.size):
        x, y = Layout(view.board).point(space, 1.145)
        box = [(edge + d) * scale for d in (-0.06, 0.06) for edge in (1.25 + x, 1.44 + y)]
        _, top, _, bottom = image.crop(box).getbbox()
        assert (bottom - top) * 360 / image.width >= 9  # As high as digits of 13 pixels.


def test_an_animation_is_the_stage_frame_by_frame_and_tells_the_verdict_late(captions):
    game, reports = scripted(THEIRS, 4, Move(2), Challenge()), []
    data = pictures.gif(game, 1, progress=lambda *done: reports.append(done))
    film = opened(data)
    assert (film.info["loop"], reports, len(data) < 500_000) == (0, [(1, 1)], True)
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(film)]
    assert colour_at(frames[-1], 2) == 1  # It ends on the turn's picture.
    landing = [key for key, _ in groupby(colour_at(frame, 6) for frame in frames[:-1])]
    assert (landing[0], landing[-1]) == ("empty", "empty")
    assert landing.index("wood") < landing.index(1)
    face_down = takewhile(lambda frame: colour_at(frame, 6) != 1, frames)
    told = {frame.crop((0, 570, *frame.size)).tobytes() for frame in face_down}
    assert len(told) == 2  # The turn; then its roll and its move.
    assert captions[-1].endswith("Right: it is Basile's. The disc goes back to 2.")


def test_storing_only_what_changes_loses_no_pixel(monkeypatch):
    def frames():
        film = opened(pictures.gif(scripted(THEIRS, 1, Move(2), Challenge()), 1))
        return [hash(frame.convert("RGB").tobytes()) for frame in ImageSequence.Iterator(film)]

    in_parts = frames()
    monkeypatch.setattr("escale_core.pictures._easel.Easel.box", lambda it, _: (0, 0, *it.size))
    assert in_parts == frames()


def test_a_range_has_those_turns_and_a_whole_game_ends_with_its_winner(captions):
    game = played("easy", "hard", discs=1, gap=4)
    pictures.gif(game, 2, 3)
    assert {c.partition(".")[0] for c in captions if "." in c} == {"Turn 2", "Turn 3"}
    captions.clear()
    parts = pictures.gif_parts(game)
    assert not captions  # Nothing is drawn until it is asked for.
    sizes = list(map(len, parts))
    assert any(caption.startswith("At the table") for caption in captions)
    assert captions[-1].endswith(f"{game.board.players[game.winner]} wins!")
    assert sorted(sizes)[-2] < sum(sizes) / 10


@pytest.mark.parametrize(
    "names",
    [
        ["</text><x>&amp;", '"{0}\uffff'],
        ["W" * 40, "é " * 19 + "é"],
        ["\u200b", " "],
        ["שרה لو", "b"],
        ["Léa❤️ 👨\u200d👩\u200d👧", "अनन्या's"],
    ],
)
def test_any_name_stays_text_inside_the_picture(names, captions):
    game = scripted(THEIRS, 4, Move(2), Challenge(), names=names)
    image = opened(pictures.png(game)).convert("RGB")
    edge = image.crop((image.width - 12, 950, image.width, image.height))
    assert [colour for _, colour in edge.getcolors()] == [ImageColor.getrgb(PALETTE.paper)]
    assert names[0].strip()[:10] in captions[0]


def test_names_in_another_script_are_drawn_as_themselves():
    def picture(name):
        return pictures.png(Game.new([name, "B"]).view())

    assert len({picture(name) for name in ("Жук", "Шум", "שרה", "דוד")}) == 4


def test_a_caption_may_hold_any_character():
    view = Game.new(["A", "B"]).view()
    assert pictures.png(view, caption="a\0\n\ud800b") == pictures.png(view, caption="a b")


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda game: pictures.png("game.jsonl"), "needs a Game"),
        (lambda game: pictures.png(game, turn=9), "the turn"),
        (lambda game: pictures.png(game, caption=3), "must be text"),
        (lambda game: pictures.png(game, seat=2), "seat"),
        (lambda game: pictures.png(game.view(0), reveal=True), "only what its seat sees"),
        (lambda game: pictures.png(game.view(0), turn=1), "only a game"),
        (lambda game: pictures.png(game.position, seat=0, reveal=True), "not both"),
        (lambda game: pictures.gif_parts(game.view()), "needs a Game"),
        (lambda game: pictures.gif_parts(game, 1, 0), "the last turn"),
        (lambda game: pictures.gif_parts(game, seat=0, reveal=True), "not both"),
    ],
)
def test_what_cannot_be_drawn_is_refused_at_once(draw, cause):
    with pytest.raises(core.SetupError, match=cause):
        draw(scripted(MINE))


def test_a_system_with_no_font_gets_an_error_and_no_blank_picture(monkeypatch):
    from escale_core.pictures import _lettering

    without = functools.partial(_lettering.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(_lettering, "svg_to_bytes", without)
    monkeypatch.setattr(_lettering, "_draw", _lettering._draw.__wrapped__)
    for draw in (pictures.png, pictures.gif_parts):
        with pytest.raises(core.SetupError, match="need a font"):
            draw(scripted(MINE))


def test_without_the_extra_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "escale_core.pictures._still", None)
    monkeypatch.delitem(vars(pictures), "png", raising=False)
    with pytest.raises(core.SetupError, match=r"./packages/escale-core\[pictures\]"):
        pictures.png(scripted(MINE))
