"""The players' cards, which share out the height of the side panel."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from PIL import Image, ImageDraw, ImageTk

from escale_core.display import CHARACTERS, PALETTE, Language
from escale_core.play.company import Card
from escale_core.play.drawing import art
from escale_core.play.drawing.art import INK, PAPER, blend
from escale_tk.widgets.controls import short, unbroken
from escale_tk.widgets.faces import face_image
from escale_tk.widgets.theme import MUTED, SAND, Theme


class PlayerCards(tk.Canvas):
    """Draws a card again only when it has changed."""

    def __init__(self, parent: tk.Misc, theme: Theme, say: Language) -> None:
        super().__init__(parent, background=PAPER, highlightthickness=0, width=1, height=1)
        self._theme, self._say = theme, say
        self._size = 0, 0
        self._cards: Sequence[Card] = ()
        self._drawn: dict[int, Card] = {}
        self._pictures: dict[tuple[Any, ...], ImageTk.PhotoImage] = {}
        self._bubbles: dict[int, ImageTk.PhotoImage] = {}
        self.bind("<Configure>", self._on_resize)

    def show(self, cards: Sequence[Card]) -> None:
        """Bring the cards up to date: one in each call, so that no frame is held up."""
        self._cards, (width, height) = cards, self._size
        if width < 8 * self._theme.unit or height < 8 * len(cards):
            return
        for seat, card in enumerate(cards):
            if self._drawn.get(seat) != card:
                self._drawn[seat] = card
                self._draw(seat, card, height // len(cards))
                return

    def destroy(self) -> None:
        super().destroy()
        # Free them now: the garbage collector might do it in another thread, which Tk forbids.
        self._forget()

    def _forget(self) -> None:
        for held in (self._drawn, self._pictures, self._bubbles):
            held.clear()

    def _on_resize(self, event: "tk.Event[tk.Canvas]") -> None:
        drawn, self._size = len(self._drawn), (event.width, event.height)
        self.delete("all")
        self._forget()
        for _ in range(drawn):
            self.show(self._cards)

    def _picture(self, draw: Callable[..., Image.Image], *arguments: object) -> ImageTk.PhotoImage:
        key = (draw, *arguments)
        if key not in self._pictures:
            self._pictures[key] = ImageTk.PhotoImage(draw(*arguments), master=self)
        return self._pictures[key]

    def _draw(self, seat: int, card: Card, pitch: int) -> None:
        theme, unit, tag = self._theme, self._theme.unit, f"seat{seat}"
        width, height, top = self._size[0], pitch - unit // 3, seat * pitch
        tall, middle = height >= 5 * unit, top + height // 2
        self.delete(tag)
        plate = self._picture(_plate, width, height, unit, seat if card.to_play else None)
        self.create_image(0, top, image=plate, anchor="nw", tags=tag)
        size = max(min(height - unit * 2 // 3, width * 3 // 10), 4)
        face = self._picture(portrait, size, seat, card.member.face, card.mood)
        self.create_image(unit // 2, middle, image=face, anchor="w", tags=tag)

        left, right = size + unit, width - unit // 2
        fits = self._fit(card.member.name, theme.heading, right - left) == card.member.name
        font = theme.heading if tall and fits else theme.bold
        name = self._fit(card.member.name, font, right - left)
        radius = min(round(unit * (0.62 if tall else 0.46)), (right - left) * 2 // (5 * card.discs))
        name_y = middle - round(unit * (1.45 if tall else 0.55))
        discs_y = middle + round(unit * (0.1 if tall else 0.6))
        self.create_text(left, name_y, text=name, font=font, fill=INK, anchor="w", tags=tag)
        for number in range(card.discs):
            picture = self._picture(art.disc if number < card.home else _place, radius, seat)
            x: float = left + radius * (1 + 2.4 * number)
            self.create_image(x, discs_y, image=picture, tags=tag)
            if number < card.head_start:
                corner = x + radius, discs_y - radius
                self.create_text(corner, text="+", font=theme.bold, fill=INK, tags=tag)
        if card.member.aided:
            corner, colour = (size + unit // 2, middle + size // 2), PALETTE.seats[seat].line
            self.create_text(corner, text="◐", font=theme.bold, fill=colour, anchor="se", tags=tag)
        x, y = (left, middle + unit * 3 // 2) if tall else (right, discs_y)
        room = right - left - (0 if tall else round(radius * 2.4 * card.discs))
        small = theme.bold if tall and card.to_play else theme.small
        self.create_text(
            x, y, text=self._fit(self._caption(card), small, room), font=small,
            fill=INK if card.to_play else MUTED, anchor="w" if tall else "e", tags=tag,
        )  # fmt: skip
        if card.words:
            start = middle + unit * 9 // 10 if tall else middle - unit // 8
            self._speak(seat, card.words, (left, start, right, top + height - unit // 6))

    def _caption(self, card: Card) -> str:
        say, bot = self._say, card.member.bot
        if card.away:
            return say("away")
        if card.waits:
            return say("waits")
        if card.to_play:
            return say("Your turn!") if card.here else say("is playing")
        if bot is not None and bot in CHARACTERS:  # Its level.
            return f"{'★' * (list(CHARACTERS).index(bot) + 1)} {say.name_seats([bot])[0]}"
        return say("Head start: {count}", count=card.head_start) if card.head_start else ""

    def _speak(self, seat: int, words: str, box: tuple[int, int, int, int]) -> None:
        """A bubble from the top of `box`. If it is too tall for the box, it grows upward."""
        (left, top, right, bottom), unit, tag = box, self._theme.unit, f"seat{seat}"
        pad, tail = unit // 4, unit // 2
        text = self.create_text(
            left + pad, 0, text=unbroken(words), font=self._theme.small, fill="white", anchor="nw",
            width=right - left - 2 * pad, tags=tag,
        )  # fmt: skip
        _, _, end, height = self.bbox(text)
        top = max(min(top, bottom - height - 2 * pad), 0)
        self.move(text, 0, top + pad)
        bubble = _bubble(end - left + 2 * pad + tail + pad, height + 2 * pad, tail)
        self._bubbles[seat] = ImageTk.PhotoImage(bubble, master=self)
        x = left - tail - pad
        self.tag_lower(
            self.create_image(x, top, image=self._bubbles[seat], anchor="nw", tags=tag), text
        )

    def _fit(self, words: str, font: object, room: int) -> str:
        """The words, cut short if they are wider than `room`."""
        cuts = (short(words, most) for most in range(min(len(words), 40), 1, -1))
        fitting = (cut for cut in cuts if self.tk.call("font", "measure", font, cut) <= room)
        return next(fitting, short(words[:1]))


def _plate(width: int, height: int, unit: int, mover: int | None) -> Image.Image:
    """A card. It is opaque, since Tk is slow to draw large translucent pictures."""
    fill, edge, line = "#f4ecd9", SAND, 1
    if mover is not None:
        edge, line = PALETTE.seats[mover].disc, unit // 6
        fill = blend("#ffffff", edge, 0.14)
    image, corner = Image.new("RGB", (width, height), edge), max(min(unit * 3 // 4, height // 2), 1)
    image.paste(fill, (line, line, width - line, max(height - line, line)))
    # Only the corners need smoothing.
    ring = Image.new("RGB", (6 * corner,) * 2, PAPER)
    ImageDraw.Draw(ring).ellipse((0, 0, 6 * corner - 1, 6 * corner - 1), fill, edge, 3 * line)
    ring = ring.reduce(3)
    for x, left in ((0, 0), (corner, width - corner)):
        for y, top in ((0, 0), (corner, height - corner)):
            image.paste(ring.crop((x, y, x + corner, y + corner)), (left, top))
    return image


def portrait(size: int, seat: int, face: str, mood: str) -> Image.Image:
    """A face in a porthole of the seat's colour, with the seat's disc as a badge."""
    image = _porthole(size, seat).copy()
    picture = face_image(face, size * 6 // 7, mood)
    image.alpha_composite(picture, ((image.width - picture.width) // 2,) * 2)
    badge = art.disc(max(size // 7, 1), seat)
    image.alpha_composite(badge, (0, max(image.height - badge.height, 0)))
    return image


@lru_cache(4)
def _porthole(size: int, seat: int) -> Image.Image:
    sheet, colour = art.Sheet(size / 2 - 1, oversampling=3), PALETTE.seats[seat].disc
    sheet.disc(1, colour)
    sheet.disc(0.9, blend("#ffffff", colour, 0.22))
    return sheet.done()


def _place(radius: int, seat: int) -> Image.Image:
    """Stands for a disc that is not home yet."""
    sheet = art.Sheet(radius)
    sheet.disc(0.95, blend(SAND, PALETTE.seats[seat].line, 0.55))
    sheet.disc(0.78, PAPER, y=0.03)
    return sheet.done()


def _bubble(width: int, height: int, tail: int) -> Image.Image:
    """A speech bubble whose tail points left."""
    image = Image.new("RGBA", (2 * width, 2 * height))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((2 * tail, 0, 2 * width - 1, 2 * height - 1), 2 * tail, art.CLOTH)
    draw.polygon([(0, tail // 2), (4 * tail, tail // 2), (3 * tail, 3 * tail)], art.CLOTH)
    return image.reduce(2)
