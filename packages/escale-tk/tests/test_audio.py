"""Mixing sounds, playing them, and staying silent where they cannot be played."""

import subprocess
import sys
import threading
import time
from array import array

import pytest

from escale_core.display import SOUNDS
from escale_tk import audio


def mixer_of(*sounds):
    mixer = audio.Mixer()
    for sound in sounds:
        mixer.add(array("h", sound))
    return mixer


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def speaker(monkeypatch):
    """A speaker on miniaudio's null device. `heard` has every sample that the device took."""
    speaker, read = audio.Speaker(), audio.Mixer.read
    speaker.heard, speaker.volume = [], 1

    def overheard(mixer, frames):
        speaker.heard += (samples := read(mixer, frames))
        return samples

    monkeypatch.setattr(audio, "BACKENDS", ("NULL",))
    monkeypatch.setattr(audio, "_LATE_SECONDS", 60)
    monkeypatch.setattr(audio.Mixer, "read", overheard)
    yield speaker
    speaker.close()


def test_a_sound_joins_those_that_are_playing():
    mixer = mixer_of([1, 2, 3, 4, 5])
    assert list(mixer.read(2)) == [1, 2]
    mixer.add(array("h", [10, 20]))
    assert list(mixer.read(4)) == [13, 24, 5]
    assert list(mixer.read(4)) == []


def test_loud_sounds_are_limited_and_do_not_wrap_round():
    assert list(mixer_of([30000, -30000], [30000, -30000]).read(2)) == [32767, -32768]


def test_every_sound_can_be_decoded():
    assert all(max(audio.samples(name)) > 500 for name in SOUNDS)


@pytest.mark.parametrize(("volume", "gain"), [(1, 1), (0.5, 0.25)])
def test_the_device_gets_the_whole_sound_at_the_volume(speaker, volume, gain):
    speaker.volume, sound = volume, audio.samples("hop")
    speaker.play("hop")
    until(lambda: len(speaker.heard) >= len(sound))
    assert speaker.heard == [int(gain * sample) for sample in sound]


def test_an_idle_device_is_let_go_and_opened_again(speaker, monkeypatch):
    import miniaudio

    closed, leave = [], miniaudio.PlaybackDevice.__exit__
    monkeypatch.setattr(audio, "_IDLE_SECONDS", 0.3)
    monkeypatch.setattr(miniaudio.PlaybackDevice, "__exit__", lambda *a: closed.append(leave(*a)))
    speaker.play("hop")
    until(lambda: closed)
    speaker.heard.clear()
    speaker.play("hop")
    until(lambda: speaker.heard)


def test_a_device_that_is_slow_to_open_holds_nothing_up(speaker, monkeypatch):
    ready = threading.Event()
    monkeypatch.setattr(audio, "_hush_alsa", ready.wait)
    speaker.play("hop")
    assert not speaker.heard
    ready.set()
    until(lambda: speaker.heard)


@pytest.mark.needs("numpy")
def test_sound_does_not_load_numpy_nor_keep_others_from_it():
    code = """if True:
        import sys
        from escale_tk import audio
        assert audio._miniaudio().PlaybackDevice and 'numpy' not in sys.modules
        import numpy
    """
    subprocess.run([sys.executable, "-c", code], input=b"", capture_output=True, check=True)


def test_a_muted_speaker_starts_nothing(speaker):
    speaker.volume = 0
    speaker.play("hop")
    assert "speaker" not in [thread.name for thread in threading.enumerate()]


@pytest.mark.parametrize(
    "prelude",
    [
        "pass",
        "sys.modules['miniaudio'] = None",
        "audio.BACKENDS = ('ALSA',); os.environ['ALSA_CONFIG_PATH'] = os.devnull",
        "audio.BACKENDS = ('NULL',)",
    ],
    ids=["this computer", "no miniaudio", "no device", "ends while playing"],
)
def test_nothing_is_ever_printed(prelude):
    code = f"""if True:
        import os, sys, time
        from escale_tk import app, audio
        assert 'miniaudio' not in sys.modules
        {prelude}
        speaker = audio.Speaker()
        speaker.volume = 0.001
        speaker.play('win')
        time.sleep(0.5)
    """
    run = subprocess.run([sys.executable, "-c", code], input=b"", capture_output=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, b"", b""), run.stderr
