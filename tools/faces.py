"""Draw every face in every mood, as SVG and as PNG. Needs Chromium or Chrome.

A face is drawn round (0, 0) in a square of side 128, with y downward.
"""

import io
import shutil
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

FOLDER = Path(__file__).parents[1] / "packages/escale-core/src/escale_core/display/_assets/faces"
MOODS = ("calm", "happy", "sad", "surprised")
SIZE = 256
INK, CREAM, WHITE, PINK = "#33262a", "#fff6e3", "#ffffff", "#f79a9a"
NAVY, GOLD, RED = "#27508c", "#f7bd3b", "#de4339"

# The outlined shapes, and the details that lie on them.
Drawing = tuple[str, str]


def oval(x: float, y: float, across: float, down: float, fill: str, turn: float = 0) -> str:
    turned = f' transform="rotate({turn} {x} {y})"' if turn else ""
    return f'<ellipse cx="{x:g}" cy="{y:g}" rx="{across:g}" ry="{down:g}" fill="{fill}"{turned}/>'


def dot(x: float, y: float, radius: float, fill: str) -> str:
    return oval(x, y, radius, radius, fill)


def shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def line(path: str, width: float = 3.2, colour: str = INK) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def outlined(part: str, width: float = 3.2) -> str:
    return f'<g stroke="{INK}" stroke-width="{width}">{part}</g>'


def moved(part: str, x: float, y: float, turn: float = 0, scale: float = 1) -> str:
    return f'<g transform="translate({x} {y}) rotate({turn}) scale({scale})">{part}</g>'


def pair(part: str) -> str:
    """A part on the right, and its mirror image."""
    return f'{part}<g transform="scale(-1 1)">{part}</g>'


def eyes(mood: str, x: float, y: float, scale: float = 1, brows: bool = True) -> str:
    if mood == "happy":
        eye = line("M-7 3Q0 -9 7 3", 4.4)
    elif mood == "surprised":
        eye = outlined(oval(0, 0, 8.6, 9.6, WHITE), 2.4) + dot(0, 0, 4.2, INK)
    else:
        eye = oval(0, 0, 6.4, 7.6, INK) + dot(-2, -2.8, 2.5, WHITE) + dot(2.4, 3, 1.1, WHITE)
    drawn = moved(eye, x, y, scale=scale) + moved(eye, -x, y, scale=scale)
    brow = {"sad": "M-6 -15Q0 -10 9 -9", "surprised": "M-6 -14Q0 -18 7 -14"}.get(mood)
    if brow and brows:
        drawn += pair(moved(line(brow), x, y, scale=scale))
    if mood == "sad":
        tear = outlined(shape("M0 0C7 9 5 14 0 14S-7 9 0 0Z", "#8fdcff"), 1.6)
        drawn += moved(tear, x + 6 * scale, y + 6 * scale)
    return drawn


def mouth(mood: str, y: float, smile: str = "M-9 0Q0 9 9 0", scale: float = 1) -> str:
    if mood == "happy":
        lips = "M-12 -1Q0 2 12 -1C12 19 -12 19 -12 -1Z"
        part = shape(lips, "#7d2536") + oval(0, 10, 6.5, 3.8, PINK) + line(lips, 2.8)
    elif mood == "surprised":
        part = outlined(oval(0, 6, 5.2, 6.6, "#7d2536"), 2.8)
    else:
        part = line(smile if mood == "calm" else "M-8 8Q0 -1 8 8")
    return moved(part, 0, y, scale=scale)


def snout(mood: str, y: float, colour: str = INK, size: float = 1) -> str:
    """A nose, and the mouth under it."""
    nose = outlined(shape("M-5.5 -2Q0 -5 5.5 -2Q4 4 0 4T-5.5 -2Z", colour), 2.2)
    lips = mouth(mood, y + 10, "M-11 0Q-6 7 0 -1Q6 7 11 0", 0.9)
    return line(f"M0 {y}v9", 2.8) + lips + moved(nose, 0, y, scale=size)


def cheeks(x: float, y: float, colour: str = PINK) -> str:
    return f'<g opacity=".75">{pair(oval(x, y, 7.5, 5, colour))}</g>'


def seal(mood: str) -> Drawing:
    flipper = oval(47, 27, 7, 14, "#c3d3df", 35) if mood == "happy" else ""
    head = shape(
        "M0 -40C32 -40 50 -16 50 12C50 40 26 50 0 50S-50 40 -50 12C-50 -16 -32 -40 0 -40Z",
        "#dfe9f0",
    )
    beret = dot(0, -17, 7, RED) + shape("M-23 5C-42 -4 -22 -14 0 -14S42 -4 23 5Z", WHITE)
    beret += shape("M-23 2Q0 -4 23 2V10Q0 4 -23 10Z", NAVY)
    return (
        head + pair(flipper) + moved(beret, -7, -36, -11),
        dot(31, -19, 3, "#b2c4d2")
        + dot(38, -12, 2, "#b2c4d2")
        + cheeks(35, 17)
        + oval(0, 25, 21, 16, WHITE)
        + pair(line("M17 23l13 2M17 29l11 6", 1.8))
        + eyes(mood, 21, 2, 1.2)
        + snout(mood, 16, size=1.15),
    )


def crab(mood: str) -> Drawing:
    shell = "#f0643c"
    claw = shape("M0 15C-17 13 -17 -11 -5 -17L0 -2L8 -15C18 -6 15 14 0 15Z", shell)
    y, turn = {"calm": (-8, 10), "happy": (-24, 14), "sad": (32, 150), "surprised": (-18, 24)}[mood]
    limbs = shape("M22 42l10 14q6 -3 2 -18ZM34 34l14 12q4 -5 -5 -17Z", shell)
    limbs += shape(f"M34 20Q50 16 49 {y}h-7Q42 8 32 10Z", shell) + shape("M12 -20h9V0h-9Z", shell)
    moustache = shape("M0 13C8 4 14 17 27 9C26 24 7 25 0 18Z", INK)
    return (
        pair(limbs)
        + oval(0, 20, 43, 29, shell)
        + pair(moved(claw, 46, y, turn, 0.92) + oval(16, -26, 15, 17, WHITE)),
        oval(0, -1, 13, 3, "#ff9670")
        + cheeks(31, 26, "#ffb199")
        + eyes(mood, 16, -23, 1.05, mood == "sad")
        + mouth(mood, 27)
        + pair(moustache),
    )


def gull(mood: str) -> Drawing:
    head = shape(
        "M0 -38C28 -38 43 -18 43 6L51 18L44 20L50 34L40 33C32 47 16 53 0 53"
        "S-32 47 -40 33L-50 34L-44 20L-51 18L-43 6C-43 -18 -28 -38 0 -38Z",
        WHITE,
    )
    cap = shape("M-33 0C-56 -14 -24 -24 0 -24S56 -14 33 0Z", NAVY)
    cap += shape("M-34 -2Q0 -9 34 -2Q38 11 0 11T-34 -2Z", "#1c2c4a")
    anchor = line("M0 -19v11M-6 -12q6 8 12 0M-3 -17h6", 2.2, GOLD) + line(
        "M-28 0Q0 -6 28 0", 2.4, GOLD
    )
    gape = {"happy": 11, "surprised": 13}.get(mood, 0)
    corner = {"calm": 17, "happy": 16, "sad": 29, "surprised": 22}[mood]
    jaw = shape(
        f"M-14 {corner + 2}Q-10 {36 + gape} 0 {39 + gape}Q10 {36 + gape} 14 {corner + 2}Z",
        "#f09a28",
    )
    throat = oval(0, 30, 8, gape, "#7d2536") if gape else dot(0, 36, 2.6, RED)
    bill = shape(
        f"M-18 {corner}Q-9 18 -6 13Q0 7 6 13Q9 18 18 {corner}Q8 27 0 33Q-8 27 -18 {corner}Z", GOLD
    )
    sly = (
        pair(shape("M11 -4L30 -5V-11H11Z", WHITE) + line("M12 -4L29 -5")) if mood == "calm" else ""
    )
    return (
        head + moved(cap, 3, -33, 6),
        moved(anchor, 3, -33, 6)
        + cheeks(30, 18)
        + eyes(mood, 20, 1)
        + sly
        + outlined(jaw, 2.6)
        + throat
        + outlined(bill, 2.6),
    )


def octopus(mood: str) -> Drawing:
    skin = "#b07fdc"
    arm = shape("M26 18C34 32 44 34 47 25C49 17 59 19 58 29C55 50 28 48 16 32Z", "#9862c9")
    arm += shape("M3 30C2 50 14 60 30 56C39 53 36 44 29 46C22 47 20 40 22 28Z", skin)
    head = shape(
        "M0 -55C30 -55 46 -34 46 -10C46 20 28 38 0 38S-46 20 -46 -10C-46 -34 -30 -55 0 -55Z", skin
    )
    star = shape("M0 -13L4 -4L13 -4L6 3L8 12L0 7L-8 12L-6 3L-13 -4L-4 -4Z", "#ff9a6b")
    lens = outlined(dot(19, -5, 15.5, "#f6edff"), 6.4) + line(
        "M19 -20.5a15.5 15.5 0 1 0 .01 0", 3, GOLD
    )
    return (
        pair(arm) + head + moved(star, 31, -43, 18),
        oval(-20, -40, 10, 5, "#d2b0f0", -30)
        + dot(-33, -29, 2.6, "#d2b0f0")
        + cheeks(27, 18, "#ffa3c0")
        + pair(lens)
        + line("M-4 -7Q0 -10 4 -7", 3, GOLD)
        + eyes(mood, 19, -4, 0.95, False)
        + pair(line("M8 -30Q20 -24 32 -23") if mood == "sad" else "")
        + mouth(mood, 18, scale=0.9),
    )


def otter(mood: str) -> Drawing:
    fur, mask = "#9a6a48", "#1f8a8a"
    band = "M-49 -8Q-24 -24 0 -13Q24 -24 49 -8L50 6Q24 18 0 6Q-24 18 -50 6Z"
    knot = shape("M46 -4L61 -22L63 -6ZM46 0L63 6L56 18Z", mask)
    return (
        pair(dot(39, -27, 11, fur)) + knot + oval(0, 6, 50, 42, fur),
        pair(dot(41, -30, 4.4, "#5e3d29"))
        + shape("M-43 24Q0 2 43 24Q30 46 0 46T-43 24Z", CREAM)
        + outlined(shape(band, mask), 2.6)
        + pair(oval(21, -3, 11.5, 10.5, WHITE))
        + line("M-5 -35q-3 -10 4 -14M3 -35q1 -7 8 -8")
        + pair(line("M22 24l30 -1M22 30l26 8", 2))
        + eyes(mood, 21, -3, 1.05, False)
        + snout(mood, 18, size=1.4),
    )


def robot(mood: str) -> Drawing:
    def box(x: int, y: int, width: int, height: int, corner: int, fill: str) -> str:
        size = f'width="{width}" height="{height}" rx="{corner}"'
        return f'<rect x="{x}" y="{y}" {size} fill="{fill}"/>'

    return (
        pair(box(40, -4, 15, 28, 6, GOLD))
        + box(-3, -46, 6, 16, 0, "#7f9bab")
        + dot(0, -49, 7.5, RED)
        + box(-46, -33, 92, 84, 22, "#9db8c6"),
        outlined(box(-36, -22, 72, 62, 15, "#dcfbf2"), 2.6)
        + cheeks(25, 19)
        + eyes(mood, 17, 2)
        + mouth(mood, 20),
    )


def cat(mood: str) -> Drawing:
    fur, stripe = "#a9a5b3", "#726d80"
    return (
        pair(shape("M10 -30Q26 -50 43 -52Q51 -32 45 -6Z", fur)) + oval(0, 9, 51, 42, fur),
        pair(shape("M25 -31Q31 -40 39 -43Q42 -32 41 -21Z", PINK))
        + line("M0 -29v13M-11 -28l2 9M11 -28l-2 9", 4.4, stripe)
        + oval(0, 29, 22, 17, CREAM)
        + cheeks(33, 19)
        + pair(line("M38 22l19 -3M37 29l18 4", 2.2))
        + eyes(mood, 21, 4, 1.1)
        + snout(mood, 18, PINK),
    )


def dog(mood: str) -> Drawing:
    ear = shape("M22 -40C42 -48 60 -22 58 4C57 22 42 22 39 6C36 -10 34 -26 22 -40Z", "#8a5533")
    tongue = outlined(shape("M-5 31v5a5 5 0 0 0 10 0v-5L0 27Z", PINK), 2) if mood == "calm" else ""
    return (
        oval(0, 3, 45, 47, "#f0c789") + pair(ear),
        oval(-19, -4, 14, 16, "#d39a58", 15)
        + shape("M-4 -41h8L7 4C30 12 28 46 0 46S-30 12 -7 4Z", CREAM)
        + eyes(mood, 19, -3)
        + tongue
        + snout(mood, 16, size=1.45),
    )


def fox(mood: str) -> Drawing:
    fur = "#f58233"
    head = (
        "M0 -33C26 -33 42 -20 46 2L58 18C40 40 18 52 0 52S-40 40 -58 18L-46 2"
        "C-42 -20 -26 -33 0 -33Z"
    )
    return (
        pair(shape("M8 -28Q22 -50 42 -57Q53 -32 43 -4Z", fur)) + shape(head, fur),
        pair(shape("M23 -30Q29 -41 38 -46Q42 -33 39 -19Z", "#63382c"))
        + pair(shape("M-1 20C12 22 18 6 56 18C40 39 18 51 -1 51Z", CREAM))
        + line(head)
        + cheeks(31, 24)
        + eyes(mood, 20, 2)
        + snout(mood, 22),
    )


def rabbit(mood: str) -> Drawing:
    fur, turn = "#fdeee8", 42 if mood == "sad" else 10
    ear, lining = oval(0, -22, 12, 25, fur), oval(0, -25, 5, 15, PINK)
    teeth = outlined(shape("M-4 36v7h8v-7L0 33Z", WHITE), 1.8) if mood == "calm" else ""
    return (
        pair(moved(ear, 15, -12, turn)) + oval(0, 19, 45, 38, fur),
        pair(moved(lining, 15, -12, turn))
        + cheeks(30, 28)
        + eyes(mood, 19, 12)
        + teeth
        + snout(mood, 24, PINK, 0.85),
    )


def bear(mood: str) -> Drawing:
    fur = "#b47a48"
    return (
        pair(dot(35, -32, 17, fur)) + oval(0, 7, 50, 45, fur),
        pair(oval(37, -35, 8, 6.5, "#f1cf9f", 40))
        + oval(0, 26, 22, 20, "#f6dcb2")
        + cheeks(34, 18)
        + eyes(mood, 21, 0)
        + snout(mood, 17, size=1.35),
    )


def panda(mood: str) -> Drawing:
    black = "#48434f"
    return (
        pair(dot(36, -32, 17, black)) + oval(0, 7, 51, 45, WHITE),
        pair(
            oval(22, 2, 15, 19, black, -28) + ("" if mood == "surprised" else dot(21, 0, 10, WHITE))
        )
        + cheeks(34, 27)
        + eyes(mood, 21, 0, 1.2 if mood == "surprised" else 0.9, False)
        + pair(line("M10 -24Q20 -18 32 -18") if mood == "sad" else "")
        + snout(mood, 20, size=1.15),
    )


def frog(mood: str) -> Drawing:
    skin = "#7ec850"
    head = "M0 -22H6C8 -52 48 -52 47 -16C66 10 56 48 0 48S-66 10 -47 -16C-48 -52 -8 -52 -6 -22Z"
    return (
        shape(head, skin),
        shape("M-44 28Q0 14 44 28Q32 46 0 46T-44 28Z", "#d9f0a3")
        + pair(dot(26, -22, 14, WHITE) + dot(5, 1, 1.8, INK))
        + cheeks(39, 10)
        + eyes(mood, 26, -21, 1.05, mood == "sad")
        + mouth(mood, 14, "M-20 -1Q0 14 20 -1", 1.3),
    )


def owl(mood: str) -> Drawing:
    head = (
        "M0 -40Q20 -40 28 -37L48 -50Q51 -34 45 -22C62 20 40 53 0 53S-62 20 -45 -22"
        "Q-51 -34 -48 -50L-28 -37Q-20 -40 0 -40Z"
    )
    gape = oval(0, 24, 7, 9, "#7d2536") if mood in ("happy", "surprised") else ""
    return (
        shape(head, "#5fa3d6"),
        pair(dot(21, -2, 24, CREAM))
        + line("M-26 33q5 7 10 0M-5 40q5 7 10 0M16 33q5 7 10 0", 3, "#cfe8fa")
        + cheeks(31, 12)
        + eyes(mood, 20, -2, 1.3)
        + outlined(gape + shape("M-8 12Q0 4 8 12Q5 21 0 25Q-5 21 -8 12Z", GOLD), 2.6),
    )


FACES: tuple[Callable[[str], Drawing], ...] = (
    *(seal, crab, otter, gull, octopus, robot),
    *(cat, dog, fox, rabbit, bear, panda, frog, owl),
)


def picture(face: Callable[[str], Drawing], mood: str) -> str:
    """A face with a cream edge, which sets it off from a dark ground."""
    shapes, details = face(mood)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-66 -66 132 132" '
        'stroke-linecap="round" stroke-linejoin="round">'
        f'<g stroke="{CREAM}" stroke-width="8.5">{shapes}</g>{outlined(shapes)}{details}</svg>\n'
    )


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    pictures = {f"{face.__name__}-{mood}": picture(face, mood) for face in FACES for mood in MOODS}
    style = f"<style>body{{margin:0}}svg{{display:block;width:{SIZE}px;height:{SIZE}px}}</style>"
    program = shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": SIZE, "height": SIZE * len(pictures)})
        page.set_content(style + "".join(pictures.values()))
        strip = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
    for row, (name, markup) in enumerate(pictures.items()):
        (FOLDER / f"{name}.svg").write_text(markup, "utf-8", newline="\n")
        image = strip.crop((0, row * SIZE, SIZE, (row + 1) * SIZE))
        image.quantize(256, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
