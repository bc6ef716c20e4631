/** The hints of a first game. Each is shown once in this browser. */

import { fill, h } from "../dom.js";
import { load, save } from "../storage.js";
import { t } from "../words.js";
import { badge } from "./art.js";

const HINTS = ["roll", "entered", "move", "peek", "home", "stop"];
const READING_MS = 7000;

export class Guide {
  element = h("div", { class: "game-hint", hidden: true });
  #showing = "";
  #wanted = "";
  #read = false;
  #timer = 0;
  #tell;

  /** @param {(words: string) => void} tell Speaks to a screen reader. */
  constructor(tell) {
    this.#tell = tell;
  }

  /**
   * A hint stays while it is wanted, and until it can have been read.
   * @param {string} name
   * @param {number} seat Whose colour the first hint shows.
   */
  offer(name, seat) {
    this.#wanted = name;
    const seen = [load("hints", [])].flat();
    if (!HINTS.includes(name) || seen.includes(name)) {
      if (this.#read && name !== this.#showing) this.#close();
      return;
    }
    save("hints", [...seen, name]);
    this.#showing = name;
    this.#read = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#read = true;
      if (this.#wanted !== name) this.#close();
    }, READING_MS);
    const close = { "aria-label": t("game.hint_close"), onclick: () => this.#close() };
    const words = t(
      name === "move" && matchMedia("(hover: hover)").matches ? "hint.click" : `hint.${name}`,
    );
    fill(
      this.element,
      name === "roll" && badge(seat),
      h("p", null, words),
      h("button", close, "×"),
    );
    this.element.hidden = false;
    this.#tell(words);
  }

  get finished() {
    const seen = [load("hints", [])].flat();
    return HINTS.every((name) => seen.includes(name));
  }

  /** Stop the hints, or if they are finished, start them again. */
  toggle() {
    save("hints", this.finished ? [] : HINTS);
    this.#close();
  }

  #close() {
    this.#showing = "";
    this.element.hidden = true;
  }
}
