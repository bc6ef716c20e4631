"""Plays the game's sounds. All that may be slow is done in a thread, from the first sound on."""

import atexit
import builtins
import contextlib
import importlib.util
import io
import queue
import sys
import threading
import time
import wave
from array import array
from collections import deque
from collections.abc import Generator
from functools import cache
from itertools import zip_longest
from typing import Any

from escale_core import display

RATE = 22050
# JACK is left out, since it prints when it has no server.
BACKENDS: tuple[str, ...] = ("WASAPI", "DSOUND", "WINMM", "COREAUDIO", "PULSEAUDIO", "ALSA", "OSS")
_BUFFER_MS = 30
_MOST_VOICES = 8
_LATE_SECONDS = 1.0  # A sound that has waited this long no longer goes with what is shown.
_IDLE_SECONDS = 60.0  # The device is then let go, so that the computer can sleep.
_RETRY_SECONDS = 30.0  # Headphones may have been plugged in since.


class Mixer:
    """Adds up sounds that overlap. One thread may add while another reads."""

    def __init__(self) -> None:
        self.gain = 1.0
        self._new: deque[memoryview] = deque()
        self._voices: list[memoryview] = []

    def add(self, samples: "array[int]") -> None:
        self._new.append(memoryview(samples))

    def read(self, frames: int) -> "array[int]":
        """The next samples: `frames` of them, or fewer if the sounds end first."""
        while self._new:
            self._voices.append(self._new.popleft())
        voices, gain = self._voices[-_MOST_VOICES:], self.gain
        self._voices = [voice[frames:] for voice in voices if len(voice) > frames]
        sums = map(sum, zip_longest(*(voice[:frames] for voice in voices), fillvalue=0))
        return array("h", [max(-32768, min(int(gain * total), 32767)) for total in sums])

    def stream(self) -> "Generator[array[int], int, None]":
        """Answers each number of frames that is sent with their samples, as miniaudio asks."""
        frames = 0
        while True:
            frames = yield self.read(frames)


class Speaker:
    """With no sound device it is silent, and says nothing.

    Attributes:
        volume: From 0 to 1.
    """

    def __init__(self) -> None:
        self.volume = 0.0
        self._asked: queue.SimpleQueue[tuple[str, float] | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._closed = False

    def play(self, name: str) -> None:
        """Start one of `display.SOUNDS`, over any that are still playing."""
        if not self.volume or self._closed:
            return
        self._asked.put((name, time.monotonic()))
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, name="speaker", daemon=True)
            self._thread.start()
            atexit.register(self.close)  # A device must not call into a Python that is ending.

    def close(self) -> None:
        """Let go of the device."""
        self._closed = True
        if self._thread is not None:
            atexit.unregister(self.close)
            self._asked.put(None)
            self._thread.join(2)

    def _serve(self) -> None:
        retry = 0.0
        while not self._closed and (asked := self._asked.get()):
            if time.monotonic() >= retry:
                try:
                    self._play_until_idle(asked)
                except Exception:  # No miniaudio, no device, or one that broke: all mean silence.
                    retry = time.monotonic() + _RETRY_SECONDS

    def _play_until_idle(self, asked: tuple[str, float] | None) -> None:
        if not BACKENDS:
            return
        miniaudio = _miniaudio()
        _hush_alsa()
        mixer = Mixer()
        stream = mixer.stream()
        next(stream)
        backends = [miniaudio.Backend[name] for name in BACKENDS]
        device = miniaudio.PlaybackDevice(
            nchannels=1, sample_rate=RATE, buffersize_msec=_BUFFER_MS, backends=backends
        )
        with device, contextlib.suppress(queue.Empty):
            device.start(stream)
            while asked and device.running:
                name, when = asked
                mixer.gain = self.volume**2  # The ear hears this as even steps.
                if time.monotonic() - when < _LATE_SECONDS:
                    mixer.add(samples(name))
                asked = self._asked.get(timeout=_IDLE_SECONDS)


@cache
def samples(name: str) -> "array[int]":
    """One of `display.SOUNDS`, decoded."""
    with wave.open(io.BytesIO(display.sound_file(name))) as sound:
        return array("h", sound.readframes(sound.getnframes()))


def _miniaudio() -> Any:
    """Import miniaudio, but not the NumPy that it would bring in if that is installed.

    NumPy is of no use here, takes 9 MiB, and holds up a frame or two while it loads. Only
    miniaudio is kept from it, since a bot may be importing it in another thread.
    """

    def without_numpy(name: str, *arguments: Any) -> Any:
        if name == "numpy":
            raise ImportError(name)
        return __import__(name, *arguments)

    if "miniaudio" not in sys.modules:
        spec = importlib.util.find_spec("miniaudio")
        if spec is not None and spec.loader is not None:
            module = importlib.util.module_from_spec(spec)
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": without_numpy}
            spec.loader.exec_module(module)
            sys.modules.setdefault("miniaudio", module)
    import miniaudio

    return miniaudio


@cache
def _hush_alsa() -> object:
    """Stop ALSA from printing its errors. The cache keeps the handler alive."""
    if sys.platform == "linux":
        import ctypes

        with contextlib.suppress(OSError):
            handler = ctypes.CFUNCTYPE(None)(lambda: None)
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(handler)
            return handler
    return None
