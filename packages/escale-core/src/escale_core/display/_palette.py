"""The colours that every front-end draws with."""

import attrs


@attrs.frozen
class SeatColours:
    """One seat's colours.

    Attributes:
        disc: The face of its discs.
        symbol: Its symbol, on that face.
        line: A thin line or a small symbol, on a white ground.
    """

    disc: str
    symbol: str
    line: str


@attrs.frozen(kw_only=True)
class Palette:
    """Colours as `#rrggbb`. `wood` and `grain` are the back of a disc."""

    seats: tuple[SeatColours, ...]
    ink: str
    paper: str = "#fbf6ea"
    cloth: str = "#173f4a"
    board: str = "#f3e8cf"
    rim: str = "#b98a4e"
    centre: str = "#e3d2ac"
    wood: str = "#e6c48e"
    grain: str = "#b98f55"
    muted: str = "#6b5f47"
    highlight: str = "#ffb000"
    alarm: str = "#c81e3c"


_INK, _WHITE = "#26282e", "#ffffff"

PALETTE = Palette(
    seats=(
        SeatColours("#d9480f", _WHITE, "#d9480f"),
        SeatColours("#1971c2", _WHITE, "#1971c2"),
        SeatColours("#0c9f79", _WHITE, "#0c9f79"),
        SeatColours("#f5d327", _INK, "#b89500"),  # Yellow and white are too close.
    ),
    ink=_INK,
)
"""Every colour of the table, such as `PALETTE.wood`. A seat has a `disc`, `symbol` and `line`."""
