"""Labels that tell players apart from one record to the next, and hold no parameter."""

import re

from escale_core._engine.game import Game
from escale_core._engine.log import Log, check_logged
from escale_core._hosting.outside import names_a_file, names_a_program
from escale_core._hosting.parameters import without_parameters
from escale_core._hosting.seating import default_names, is_person, noted


def recorded_as(seat: str) -> str:
    """What a record calls a seat: `"hard"`, or `"Mine#3fa9c1d2"` for `"bot.py:Mine"`."""
    return noted(seat)


def seat_labels(game: Game | Log) -> tuple[str, ...]:
    """Who sat in each seat: their name, or for a bot that a name cannot tell apart, its label.

    Only the same bot twice at one table is numbered, so a label does not depend on the seating.
    """
    check_logged(game)
    names, seats = game.board.players, game.meta.get("seats")
    if not isinstance(seats, list) or len(seats) != len(names):
        return names
    labels = [_label(seat, name) for seat, name in zip(seats, names, strict=True)]
    return tuple(
        f"{label} {labels[: place + 1].count(label)}" if labels.count(label) > 1 else label
        for place, label in enumerate(labels)
    )


def _label(seat: object, name: str) -> str:
    if not isinstance(seat, str) or not seat or not seat.isprintable() or is_person(seat):
        return name
    label = noted(seat)
    if label == seat and "#" not in seat:  # An installed bot, or a class.
        usual = default_names([seat])[0]
        return usual if re.fullmatch(rf"{re.escape(usual)} \d", name) else name
    # Up to release 1.1 a record has the seat as it was typed, and its path says more than a digest.
    plain = without_parameters(seat)
    if not names_a_program(seat) and names_a_file(plain):
        return plain if plain == seat else f"{plain}#{label.rpartition('#')[2]}"
    return label
