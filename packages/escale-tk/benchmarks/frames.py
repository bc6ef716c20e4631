"""The desktop game's frame times and memory, on Xvfb at 1920 by 1080."""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from desk import Desk, xvfb

from escale_core.play import settings
from escale_tk import launch
from escale_tk.model.file_shelf import FileShelf
from escale_tk.screens.play import PlayScreen

BUDGET_MS = 1000 / 60
TABLE = settings.TableChoice(("easy", "medium", "hard", "easy"))


def frame_times(desk: Desk, seconds: float) -> list[float]:
    """Each frame that changed the picture, until the X server has drawn it."""
    times, frame = [], PlayScreen.frame

    def timed(screen: PlayScreen, elapsed: float) -> None:
        before, began = screen.board._drawn, time.perf_counter()
        frame(screen, elapsed)
        desk.root.update_idletasks()
        desk.root.winfo_pointerxy()  # A round trip.
        if before is not None and screen.board._drawn not in (before, None):
            times.append(1000 * (time.perf_counter() - began))

    PlayScreen.frame = timed
    desk.app.new_game(TABLE)
    desk.pump(seconds)
    PlayScreen.frame = frame
    return sorted(times)


def resident_mib() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of play to time")
    parser.add_argument("--games", type=int, default=50)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, xvfb() as display:
        os.environ |= {"ESCALE_GAMES": folder, "XDG_CONFIG_HOME": folder}
        sys.setswitchinterval(launch._THREAD_SWITCH_SECONDS)  # As the command does.
        desk = Desk(display, FileShelf(), "1920x1080")
        times = frame_times(desk, options.seconds)
        middle, high = times[len(times) // 2], times[len(times) * 99 // 100]
        print(
            f"{len(times):,} frames: median {middle:.1f} ms, 99th percentile {high:.1f} ms "
            f"({high / BUDGET_MS:.2f} of a frame at 60 Hz), worst {times[-1]:.1f} ms, "
            f"{sum(t > 16 for t in times)} over 16 ms"
        )
        settings.SPEEDS["normal"] = 100
        for number in range(1, options.games + 1):
            desk.app.new_game(TABLE)
            desk.until(lambda: not isinstance(desk.screen, PlayScreen))
            desk.pump(0.3)
            if number in (1, 10, options.games // 2, options.games):
                pictures = len(desk.root.image_names())
                print(f"after game {number}: {resident_mib():.1f} MiB, {pictures} Tk images")
        desk.close()
    if high > 16:
        raise SystemExit("a target was missed")


if __name__ == "__main__":
    main()
