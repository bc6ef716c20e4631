"""The scene: plain data that gives no hidden colour away."""

import json
import xml.etree.ElementTree as ET

import attrs
import pytest

import escale_core as core
from escale_core.display import PALETTE, Scene, svg


def mid_game():
    table = core.Table.new(["rear"] * 4, seed=4)
    while table.game.turn < 20:
        table.step()
    return table.game


def test_a_scene_is_json_and_the_same_whoever_owns_the_face_down_discs():
    game = mid_game()
    view, track = game.view(), game.position.track
    swapped = core.Position.from_view(view, dict(zip(track, reversed(track.values()), strict=True)))
    assert swapped.track != track
    one, other = (json.dumps(attrs.asdict(Scene.of(v))) for v in (view, swapped.view()))
    assert one == other
    assert [piece["owner"] for piece in json.loads(one)["pieces"]] == [None] * 12


def test_the_order_in_which_discs_came_leaves_no_trace():
    view = mid_game().view()
    assert Scene.of(view, dict(reversed(view.track.items()))) == Scene.of(view)


def test_the_svg_puts_each_disc_where_the_scene_does():
    game = mid_game()
    circles = {
        (circle.get("fill"), round(float(circle.get("cx"))), round(float(circle.get("cy"))))
        for circle in ET.fromstring(svg(game, reveal=True)).findall(".//{*}circle")
    }
    for piece in Scene.of(game.view(), game.position.track).pieces:
        x, y = (pytest.approx(200 * length, abs=1) for length in (piece.x, piece.y))
        assert (PALETTE.seats[piece.owner].disc, x, y) in list(circles)
