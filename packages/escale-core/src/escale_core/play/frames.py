"""The scene at each fraction of a clip's time. The page's `clips.js` gives the same scenes."""

import math

from attrs import evolve

from escale_core.display import Scene
from escale_core.play import clips
from escale_core.play.clips import RAISED, Clip, Face


def frame(clip: Clip, scene: Scene, t: float) -> Scene:
    """`scene` is the table as the clip begins, and `t` goes from 0 to 1."""
    disc = scene.flying
    match clip:
        case clips.Lift():
            disc = min(scene.pieces, key=lambda piece: math.dist((piece.x, piece.y), clip.at))
            return evolve(scene, pieces=tuple(p for p in scene.pieces if p != disc), flying=disc)
        case clips.Glide() if disc:
            start, end = (
                (disc.x, disc.y, disc.radius),
                (*(clip.to or (disc.x, disc.y)), clip.radius),
            )
            x, y, radius = (a + (b - a) * _ease(t) for a, b in zip(start, end, strict=True))
            return evolve(scene, flying=evolve(disc, x=x, y=y, radius=radius))
        case clips.Travel() if disc:
            height = max(math.sin(math.pi * t), 0) ** 0.8
            angle = math.atan2(disc.y, disc.x) + math.tau * clip.spaces * _ease(t) / len(
                scene.spaces
            )
            distance = math.hypot(disc.x, disc.y) - clip.swerve * height
            x, y = distance * math.cos(angle), distance * math.sin(angle)
            radius = disc.radius * (1 + (RAISED - 1) * height)
            return evolve(scene, flying=evolve(disc, x=x, y=y, radius=radius))
        case clips.Flip() if disc:
            return evolve(scene, flying=_turning(disc, clip.face, t))
        case clips.FlipAll():
            inner, ring = scene.pieces[: -len(clip.faces)], scene.pieces[-len(clip.faces) :]
            turning = (_turning(*pair, t) for pair in zip(ring, clip.faces, strict=True))
            return evolve(scene, pieces=(*inner, *turning))
        case clips.Tumble():
            left = (1 - t) ** 2
            value = (clip.value - 1 + 5 * round(7 * left)) % 6 + 1
            x = -0.05 * math.sin(math.pi * left)
            y = -0.08 * (1 - t) * abs(math.sin(3 * math.pi * t))
            return evolve(scene, die=Scene.Die(clip.seat, value, 540 * left, x, y))
        case clips.Marks():
            return evolve(scene, marks=clip.marks)
        case clips.Announce():
            return evolve(scene, banner=clip.banner)
    return scene


def _ease(t: float) -> float:
    return t * t * (3 - 2 * t)


def _turning(disc: Scene.Piece, face: Face, t: float) -> Scene.Piece:
    owner, colour = (disc.owner, disc.colour) if t < 0.5 else face
    return evolve(disc, owner=owner, colour=colour, width=abs(math.cos(math.pi * t)))
