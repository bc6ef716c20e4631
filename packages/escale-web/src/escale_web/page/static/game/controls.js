/** The buttons under the thumb. "Stop!" has a place of its own, and never moves. */

import { calm, fill, h } from "../dom.js";
import { visitTo } from "../screens/tables.js";
import { t } from "../words.js";

/** @import { Match } from "./match.js" */
/** @import { Button } from "./prompt.js" */

export class Controls {
  answers = h("div", { class: "game-answers" });
  /** @type {Button[]} */
  #buttons = [];
  #drawn = "";
  #time = h("span", { class: "game-time", hidden: true });
  /** @type {Animation | null} */
  #countdown = null;
  #match;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
    const call = () => match.callStop();
    this.stop = h(
      "button",
      {
        class: "game-stop",
        "aria-keyshortcuts": "S",
        onclick: call,
        /** @param {PointerEvent} event */
        onpointerdown: (event) => event.button === 0 && call(),
      },
      h("b", null, t("game.stop")),
      " ",
      h("span", null, t("game.not_yours")),
      this.#time,
    );
  }

  /** @param {Button[]} buttons */
  show(buttons) {
    this.#buttons = buttons;
    const key = JSON.stringify(buttons.map(({ name, label }) => [name, label]));
    if (key !== this.#drawn) {
      this.#drawn = key;
      const made = buttons.map(({ name, label, main }, index) => {
        const onclick = () => this.#buttons[index].press();
        return h("button", { class: main ? "button main" : "button", name, onclick }, label);
      });
      const freed = visitTo(this.#match.table.table)?.freed;
      const watching = this.#match.seat === undefined && !made.length;
      if (buttons.some(({ waiting }) => waiting === undefined)) calm(this.answers);
      fill(this.answers, made, watching && h("p", null, t(freed ? "game.freed" : "game.watching")));
    }
    for (const [index, { waiting }] of buttons.entries()) {
      this.answers.children[index].setAttribute("aria-disabled", `${!!waiting}`);
    }
    this.stop.hidden = this.#match.seat === undefined;
    this.stop.setAttribute("aria-disabled", `${!this.#match.mayStop}`);
    this.#showTime();
  }

  /** Press the main button, or the other one. @param {boolean} main */
  press(main) {
    this.#buttons.find((button) => !!button.main === main)?.press();
  }

  #showTime() {
    const left = this.#match.timeLeft;
    this.#countdown?.cancel();
    this.#time.hidden = left === null;
    if (left === null) return;
    const share = Math.min(left / (1000 * this.#match.table.countdown), 1);
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const easing = still ? `steps(${Math.ceil(left / 500) || 1})` : "linear";
    const transform = [`scaleX(${share})`, "scaleX(0)"];
    this.#countdown = this.#time.animate({ transform }, { duration: left, easing, fill: "both" });
  }
}
