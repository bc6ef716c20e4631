import { load, save } from "./storage.js";

const TOO_LATE_MS = 600;

/** @type {AudioContext | undefined} */
let speaker;
/** @type {Map<string, Promise<AudioBuffer>>} */
const sounds = new Map();

// A browser stays silent until the page is touched, and a phone again after it has slept.
for (const type of ["click", "keydown", "touchend"]) {
  const wake = () => {
    if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
    speaker ??= new AudioContext();
    if (speaker.state !== "running") speaker.resume().catch(() => {});
  };
  addEventListener(type, wake, { capture: true, passive: true });
}

/** Whether this person has switched the sound off. */
export function muted() {
  return load("muted", false) === true;
}

/** @param {boolean} on */
export function setMuted(on) {
  save("muted", on);
}

/**
 * Plays one of the game's sounds, if it can. It never fails.
 * @param {string} name
 */
export async function play(name) {
  const context = speaker;
  if (context?.state !== "running" || muted()) return;
  const asked = performance.now();
  try {
    const sound = sounds.get(name) ?? fetchSound(context, name);
    sounds.set(name, sound);
    const source = new AudioBufferSourceNode(context, { buffer: await sound });
    source.connect(context.destination);
    if (performance.now() - asked < TOO_LATE_MS) source.start();
  } catch {
    sounds.delete(name);
  }
}

/**
 * @param {AudioContext} context
 * @param {string} name
 */
async function fetchSound(context, name) {
  const response = await fetch(`sounds/${name}.wav`);
  return context.decodeAudioData(await response.arrayBuffer());
}
