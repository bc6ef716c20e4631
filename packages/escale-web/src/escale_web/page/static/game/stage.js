/** Acts out moments one after another, against the clock. */

import { atRest, frame } from "./clips.js";

/** @import { Clip, Layout, Moment, Scene } from "./messages.js" */

const BRISK = 2.2;
const LONGEST_FRAME_SECONDS = 0.25; // After a longer gap, as in a sleep, nothing is skipped.
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {object} Audience
 * @property {(scene: Scene) => void} draw
 * @property {(name: string) => void} sound
 * @property {(moment: Moment) => void} outcome The table now shows how the moment turned out.
 * @property {() => void} changed A moment has begun or ended.
 */

/** The table as it is shown, which is behind the game while discs are moving. */
export class Stage {
  /** @type {Moment | null} The moment being acted out, or else the last one. */
  moment = null;
  /** How many events have been shown to their end. */
  shown = 0;
  /** Up to this step it hurries, and leaves out the die and the peeks. */
  briskUntil = 0;
  speed = 1;
  /** Nothing moves while the board is out of sight. */
  frozen = false;
  /** @type {Layout} */
  layout = { spaces: [], places: [], reserves: [], disc_radius: 0 };

  #audience;
  /** @type {Moment[]} */
  #queue = [];
  /** @type {Clip[]} */
  #clips = [];
  /** @type {Scene | null} The scene as the first clip begins. */
  #scene = null;
  #elapsed = 0;
  #clock = 0;
  #request = 0;

  /** @param {Audience} audience */
  constructor(audience) {
    this.#audience = audience;
  }

  get busy() {
    return this.#queue.length + this.#clips.length > 0;
  }

  get backlog() {
    return this.#queue.length;
  }

  get brisk() {
    return this.busy && this.shown < this.briskUntil;
  }

  /** Act out those of these moments that are new. A still is cut to. @param {Moment[]} moments */
  add(moments) {
    for (const moment of moments) {
      const last = (this.#queue.at(-1) ?? this.moment)?.step ?? 0;
      if (!moment.clips && moment.step !== last) this.#cutTo(moment, []);
      else if (moment.step > last) this.#queue.push(moment);
    }
    this.#run();
  }

  /** Drop what is waiting, and act out these briskly. @param {Moment[]} moments */
  replay([first, ...rest]) {
    this.#cutTo(first, rest);
    this.briskUntil = (rest.at(-1) ?? first).step;
    this.#run();
  }

  /** Show the table at once as it is after this step. @param {number} step */
  skipTo(step) {
    const waiting = this.moment && this.#clips.length ? [this.moment, ...this.#queue] : this.#queue;
    const count = waiting.filter((moment) => moment.step <= step).length;
    if (count) this.#cutTo(waiting[count - 1], waiting.slice(count));
  }

  /** The table at rest, after any clips. @param {Moment} moment @param {Clip[]} clips */
  still(moment, clips = []) {
    /** @type {Scene} */
    const scene = atRest(moment, this.layout);
    return clips.reduce((last, clip) => frame(clip, last, 1, this.layout.spaces.length), scene);
  }

  stop() {
    cancelAnimationFrame(this.#request);
  }

  /** @param {Moment} moment @param {Moment[]} queue */
  #cutTo(moment, queue) {
    this.moment = moment;
    this.#queue = queue;
    this.#clips = [];
    this.#elapsed = 0;
    this.#audience.draw(this.#rest(moment));
  }

  /** @param {Moment} moment */
  #rest(moment) {
    this.shown = moment.step;
    this.#scene = atRest(moment, this.layout);
    return this.#scene;
  }

  #run() {
    if (this.#request || !this.busy) return;
    this.#clock = performance.now();
    this.#request = requestAnimationFrame(() => this.#tick());
  }

  #tick() {
    const [before, moment, shown] = [this.#clock, this.moment, this.shown];
    this.#request = 0;
    const seconds = Math.min((performance.now() - before) / 1000, LONGEST_FRAME_SECONDS);
    if (!(this.frozen || document.hidden)) this.#advance(seconds);
    this.#run();
    if (this.moment !== moment || this.shown !== shown) this.#audience.changed();
  }

  /** @param {number} seconds */
  #advance(seconds) {
    const haste = this.brisk ? BRISK : (this.moment?.speed ?? 1);
    this.#elapsed += seconds * this.speed * haste;
    while (this.busy) {
      if (!this.#clips.length) this.#begin();
      const [clip, scene, moment] = [this.#clips[0], this.#scene, this.moment];
      if (!scene || !moment) return;
      if (this.#elapsed < clip.seconds) {
        const t = stillness.matches ? 1 : this.#elapsed / clip.seconds;
        return this.#audience.draw(frame(clip, scene, t, this.layout.spaces.length));
      }
      if (clip.kind === "Sound" && !this.brisk) this.#audience.sound(clip.name);
      if (clip.kind === "Outcome") this.#audience.outcome(moment);
      this.#elapsed -= clip.seconds;
      this.#scene = frame(clip, scene, 1, this.layout.spaces.length);
      this.#clips.shift();
      if (!this.#clips.length) this.#rest(moment);
    }
    this.#elapsed = 0;
    if (this.#scene) this.#audience.draw(this.#scene);
  }

  #begin() {
    const moment = /** @type {Moment} */ (this.#queue.shift());
    this.moment = moment;
    this.#scene ??= atRest(moment, this.layout);
    const leftOut = !moment.clips?.length || (moment.passing && moment.step <= this.briskUntil);
    this.#clips = leftOut ? [{ kind: "Outcome", seconds: 0 }] : [...(moment.clips ?? [])];
  }
}
