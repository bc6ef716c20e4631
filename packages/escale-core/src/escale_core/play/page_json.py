"""Scenes, clips and buttons as the JSON that a page takes. `game/messages.js` gives the shapes."""

import json
from functools import cache, lru_cache
from typing import Any

import attrs

import escale_core as core
from escale_core.display import Layout, Scene
from escale_core.play import clips, prompts


@lru_cache(8)
def layout_text(board: core.Board) -> str:
    """What never moves: the spaces, and each seat's places in its reserve and in the centre."""
    layout, scene = Layout(board), Scene.of(core.Position.new(board, {}).view())
    reserves = [
        Scene.Spot(*layout.reserve(seat, number), layout.small_radius, seat)
        for seat in board.seats
        for number in range(board.rules.discs)
    ]
    printed = {"spaces": scene.spaces, "places": scene.places}
    return to_text(printed | {"reserves": reserves, "disc_radius": layout.disc_radius})


def fields_of(thing: Any) -> dict[str, Any]:
    if isinstance(thing, prompts.Button):
        action = core.to_json(thing.plays[0][1])
        return {
            "name": thing.name,
            "label": thing.label,
            "main": thing.look == "main",
            "action": action,
        }
    fields = {name: getattr(thing, name) for name in _names(thing.__class__)}
    if isinstance(thing, clips.Clip):
        fields["kind"] = type(thing).__name__
    return fields


@cache
def _names(kind: type) -> tuple[str, ...]:
    return tuple(name for name in attrs.fields_dict(kind) if (kind, name) != (Scene, "board"))


to_text = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=fields_of).encode
