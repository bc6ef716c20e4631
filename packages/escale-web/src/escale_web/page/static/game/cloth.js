/** What every game's screen has: the status line, the board, the menu and sound buttons, the keys. */

import { fill, h } from "../dom.js";
import { muted, setMuted } from "../sound.js";
import { t } from "../words.js";
import { svg } from "./art.js";
import { keepAwake } from "./awake.js";
import { Board } from "./board.js";

/** @import { Child } from "../dom.js" */
/** @import { Banner, Printed, Scene } from "./messages.js" */
/**
 * @typedef {object} Parts
 * @property {Child} company Above the status line.
 * @property {Child} hint
 * @property {Child[]} controls
 * @property {{element: HTMLElement, next: (by: number) => void}} picker
 * @property {(main: boolean) => void} answer Presses the main button, or the other one.
 * @property {(letter: string) => boolean} stop Whether that key calls "Stop!".
 * @property {() => void} menu
 */

const SPOKEN_MS = 2500; // Then a sentence goes: a history would spoil the game.
/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const MENU = "M4 6h16M4 12h16M4 18h16";
const SPEAKER = "M3 9v6h4l5 4V5L7 9Z";

/** Whether the board is out of sight. */
export function isCovered() {
  return document.hidden || document.querySelector("dialog[open]") !== null;
}

/** @param {string[]} paths */
function icon(...paths) {
  const attributes = { viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, ...paths.map((d) => svg("path", { d })));
}

export class Cloth {
  status = h("p", { class: "game-status" });
  #spoken = h("div", { class: "unseen", "aria-live": "polite" });
  #banner = h("div", { class: "game-banner", hidden: true });
  #table = h("div", { class: "game-board", role: "group", "aria-label": t("game.board") });
  #sound = h("button", { class: "game-tool sound", "aria-label": t("game.sound") });
  /** @type {Board | null} */
  #board = null;
  /** @type {Banner | null | undefined} */
  #bannerDrawn;
  #parts;

  /** @param {Parts} parts @param {AbortSignal} signal It is aborted when the screen is left. */
  constructor(parts, signal) {
    this.#parts = parts;
    this.#sound.onclick = () => this.#setMuted(!muted());
    const menu = { class: "game-tool menu", "aria-label": t("game.menu"), onclick: parts.menu };
    const cloth = h("div", { class: "game-cloth" }, this.#table);
    const sizer = new ResizeObserver(([{ contentRect }]) => {
      const side = Math.min(contentRect.width, contentRect.height);
      this.#table.style.setProperty("--side", `${side}px`);
    });
    sizer.observe(cloth);
    this.element = h(
      "main",
      { class: "game", tabindex: -1 },
      h("h1", { class: "unseen" }, t("game.title")),
      h("div", { class: "game-company" }, parts.company),
      this.status,
      parts.hint,
      cloth,
      h("div", { class: "game-controls" }, parts.controls),
      h("button", menu, icon(MENU)),
      this.#sound,
      this.#spoken,
    );
    this.#setMuted(muted());
    // A click must not leave the focus on "Stop!", where the next Space would call it again.
    this.element.addEventListener("mousedown", (event) => {
      if (/** @type {Element} */ (event.target).closest(".game-stop, .sound"))
        event.preventDefault();
    });
    // Space must play again, and not press the button that opened the dialog.
    addEventListener("dialogs", () => isCovered() || this.element.focus(), { signal });
    document.addEventListener("keydown", (event) => this.#takeKey(event), { signal });
    signal.addEventListener("abort", () => sizer.disconnect());
    keepAwake(signal);
  }

  /** @param {Printed} printed Turned already. @param {number} angle */
  lay(printed, angle) {
    this.#board = new Board(printed, angle);
    this.#table.replaceChildren(this.#board.element, this.#parts.picker.element, this.#banner);
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#board?.show(scene);
    const { banner } = scene;
    if (banner === this.#bannerDrawn) return;
    this.#bannerDrawn = banner;
    this.#banner.hidden = !banner;
    this.#banner.classList.toggle("alarm", !!banner?.alarm);
    const title = banner?.alarm ? banner.title.replace("! ", "!\n") : banner?.title;
    fill(this.#banner, banner && [h("b", null, title), h("span", null, banner.caption)]);
  }

  /** @param {string} words */
  speak(words) {
    if (!words) return;
    const line = this.#spoken.appendChild(h("p", null, words));
    setTimeout(() => line.remove(), SPOKEN_MS);
    if (this.#spoken.children.length > 3) this.#spoken.firstChild?.remove();
  }

  /** @param {boolean} on */
  #setMuted(on) {
    setMuted(on);
    this.#sound.setAttribute("aria-pressed", `${!on}`);
    const waves = on ? "m16 9 6 6m0-6-6 6" : "M16 9a4 4 0 0 1 0 6m2.5-9a8 8 0 0 1 0 12";
    this.#sound.replaceChildren(icon(SPEAKER, waves));
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    const { key, code, target } = event;
    // Under another alphabet, a letter goes by its place.
    const letter = (/^[^\0-\u024f]$/.test(key) ? code.replace("Key", "") : key).toLowerCase();
    if (key in ARROWS) {
      this.#parts.picker.next(ARROWS[key]);
    } else if (event.repeat) {
      // A key that is held down must not answer the next question too.
      if (key === "Tab") return;
    } else if (key === " " || key === "Enter") {
      if (target instanceof Element && target.matches("button:not(.game-pick)")) return;
      this.#parts.answer(true);
    } else if (letter === "n") this.#parts.answer(false);
    else if (letter === "m") this.#setMuted(!muted());
    else if (key === "Escape") this.#parts.menu();
    else if (!this.#parts.stop(letter)) return;
    event.preventDefault();
  }
}
