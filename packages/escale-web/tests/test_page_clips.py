"""The page's script acts out clips just as the desktop game does."""

import json
import subprocess
from pathlib import Path

import pytest
from games import acted_out

import escale_web
from escale_core.display import Language, Scene
from escale_core.play import clips
from escale_core.play.frames import frame
from escale_core.play.page_json import layout_text, to_text
from escale_core.play.session import presenter

GAME = Path(escale_web.__file__).parent / "page/static/game"
SCRIPT = """
const { layout, moments } = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
const scenes = [];
for (const [before, acting] of moments) {
  let scene = atRest(before, layout);
  for (const clip of acting) {
    scenes.push(frame(clip, scene, 0.3, layout.spaces.length));
    scene = frame(clip, scene, 1, layout.spaces.length);
  }
}
console.log(JSON.stringify(scenes));
"""


def flat(scene):
    """A scene's numbers and words, in order."""
    pieces = [*scene["pieces"], *filter(None, [scene.get("flying")])]
    keys = {"x": 0, "y": 0, "radius": 0, "owner": None, "width": 1, "angle": 0, "value": None}
    parts = [
        thing.get(key, usual) for thing in (*pieces, scene["die"]) for key, usual in keys.items()
    ]
    return [*parts, json.dumps([scene["marks"], scene.get("banner")])]


def test_both_give_the_same_scenes(program):
    moments, wanted, before = [], [], None
    for moment, acting in acted_out("skip_next"):
        if before is not None:
            moments.append([presenter.table_after(before, Language("en")), acting])
            track = clips.faces_after(before.event, before.after)
            scene = frame(
                clips.Marks(clips.trail(before.after)), Scene.of(before.after.view(), track), 1
            )
            for clip in acting:
                wanted.append(json.loads(to_text(frame(clip, scene, 0.3))))
                scene = frame(clip, scene, 1)
        before = moment
    data = {"layout": json.loads(layout_text(moment.after.board)), "moments": moments}
    script = (GAME / "clips.js").read_text("utf-8") + SCRIPT
    command = [program("node"), "--input-type=module", "-e", script]
    scenes = json.loads(subprocess.check_output(command, input=to_text(data).encode()))
    kinds = {type(clip).__name__ for _, acting in moments for clip in acting}
    assert kinds == {kind.__name__ for kind in clips.Clip.__subclasses__()}
    for scene, expected in zip(scenes, wanted, strict=True):
        assert flat(scene) == pytest.approx(flat(expected), abs=1e-9)
