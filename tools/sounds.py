"""Make the game's sounds: struck wood and a small marimba, in C major.

There is one sound for each thing that happens, whoever's disc it is, so none tells a colour.
"""

import math
import random
import struct
import wave
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "packages/escale-core/src/escale_core/display/_assets/sounds"
RATE = 22050
LOUDNESS = 0.15  # The RMS of a sound's loudest twentieth of a second.
SOFTER = {"hop": 0.6, "jump": 0.7, "flip": 0.6, "die": 0.75}  # These come at every turn.
G3, C4, E4, G4, A4 = 196.0, 261.63, 329.63, 392.0, 440.0
C5, D5, E5, G5, A5, C6 = 523.25, 587.33, 659.26, 783.99, 880.0, 1046.5

Samples = list[float]


def ring(pitch: float, decay: float, partials: dict[float, float], bend: float = 0) -> Samples:
    """Something struck. `partials` gives each overtone's strength; high ones die sooner."""
    samples = []
    for number in range(int(6 * decay * RATE)):
        time = number / RATE
        phase = math.tau * pitch * time * (1 + bend * time)
        tone = sum(
            strength * math.sin(ratio * phase) * math.exp(-time * ratio**0.7 / decay)
            for ratio, strength in partials.items()
            if ratio * pitch < 0.4 * RATE
        )
        samples.append(tone * min(time / 0.002, 1, 6 - time / decay))
    return samples


def knock(pitch: float, decay: float = 0.016) -> Samples:
    return ring(pitch, decay, {0.5: 0.3, 1: 1, 1.59: 0.5, 2.43: 0.35, 3.9: 0.15})


def marimba(pitch: float, decay: float = 0.09) -> Samples:
    return ring(pitch, decay, {1: 1, 2: 0.12, 3.93: 0.3, 9.2: 0.05})


def bell(pitch: float, decay: float) -> Samples:
    return ring(pitch, decay, {1: 1, 1.004: 0.4, 2: 0.35, 3.01: 0.12, 4.2: 0.06})


def swish(length: float) -> Samples:
    """Soft noise that swells and fades."""
    rng, count, first, second, samples = random.Random(1), int(length * RATE), 0.0, 0.0, []
    for number in range(count):
        first += 0.35 * (2 * rng.random() - 1 - first)
        second += 0.35 * (first - second)
        samples.append(second * math.sin(math.pi * number / count) ** 2)
    return samples


def mix(*parts: tuple[float, float, Samples]) -> Samples:
    """Add up parts, each a start in seconds, a gain and a sound."""
    total = [0.0] * max(int(start * RATE) + len(sound) for start, _, sound in parts)
    for start, gain, sound in parts:
        for number, sample in enumerate(sound, int(start * RATE)):
            total[number] += gain * sample
    return total


def tune(gap: float, *pitches: float, last: float = 0.1) -> Samples:
    """Notes on the marimba. The last one rings longer."""
    notes = [*map(marimba, pitches[:-1]), marimba(pitches[-1], last)]
    return mix(*((number * gap, 1, note) for number, note in enumerate(notes)))


def sounds() -> dict[str, Samples]:
    bounces = ((0, 1, 980), (0.09, 0.8, 1240), (0.165, 0.7, 860), (0.225, 0.5, 1130),
               (0.272, 0.4, 940), (0.308, 0.25, 1200), (0.335, 0.2, 900))  # fmt: skip
    alarm = mix((0, 1, marimba(A4, 0.05)), (0, 1, marimba(D5, 0.05)), (0, 0.8, knock(330, 0.025)))
    chord = mix(*((0, 0.45, bell(pitch, 0.22)) for pitch in (C4, G4, E5, C6)))
    return {
        "die": mix(*((start, gain, knock(pitch, 0.009)) for start, gain, pitch in bounces)),
        "hop": knock(560),
        "jump": mix((0, 0.5, knock(560)), (0, 1, ring(G4, 0.035, {1: 1, 2: 0.2}, bend=5))),
        "flip": mix((0, 0.8, swish(0.1)), (0.08, 1, knock(760, 0.012))),
        "stop": mix((0, 0.8, alarm), (0.12, 1, alarm)),
        "caught": tune(0.13, G4, E4, C4, G3, last=0.11),
        "cleared": tune(0.09, G4, C5, E5),
        "home": mix((0, 1, tune(0.07, C5, E5, G5)), (0.21, 0.8, bell(C6, 0.13))),
        "win": mix((0, 1, tune(0.12, G4, C5, E5, G5)), (0.6, 1, marimba(E5)),
                   (0.72, 1, marimba(G5)), (0.9, 1, chord)),
        "your_turn": mix((0, 0.8, bell(E5, 0.07)), (0.13, 1, bell(A5, 0.1))),
        "look_again": mix((0, 1, bell(G5, 0.06)), (0.16, 1, bell(G5, 0.06)),
                          (0.32, 1, bell(C5, 0.1))),
    }  # fmt: skip


def levelled(samples: Samples, loudness: float) -> Samples:
    span = RATE // 20
    loudest = max(
        math.sqrt(sum(sample**2 for sample in samples[start : start + span]) / span)
        for start in range(0, len(samples), span // 10)
    )
    return [sample * loudness / loudest for sample in samples]


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, sound in sounds().items():
        samples = levelled(sound, LOUDNESS * SOFTER.get(name, 1))
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(b"".join(struct.pack("<h", round(32767 * s)) for s in samples))


if __name__ == "__main__":
    main()
