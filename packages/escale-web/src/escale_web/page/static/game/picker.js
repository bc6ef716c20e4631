/** Choosing a disc: a first tap shows its way, and a second plays it. A mouse shows it by hovering. */

import { fill, h } from "../dom.js";
import { REACH } from "./board.js";

/** @import { Answer, Pick, Printed } from "./messages.js" */
/**
 * @typedef {object} Match What a picker needs of the game.
 * @property {Pick | null} pointed
 * @property {Printed | null} printed
 * @property {{kind: string, buttons: Answer[]} | null | undefined} question
 * @property {(action: object) => void} answer
 */

const THUMB = 0.26; // A tap this near to a disc, in the scene's units, is meant for it.
const DOUBLE_TAP_MS = 150;

export class Picker {
  element = h("div", {
    class: "game-picks",
    onclick: this.#tapNear.bind(this),
    onpointermove: this.#hover.bind(this),
    onpointerleave: () => this.#setHovered(null),
  });
  /** @type {Pick | null} The disc under the mouse. It is not chosen until it is clicked. */
  hovered = null;
  /** @type {Pick[]} */
  #picks = [];
  #tappedAt = 0;
  #match;
  #changed;

  /** @param {Match} match @param {() => void} changed */
  constructor(match, changed) {
    this.#match = match;
    this.#changed = changed;
  }

  /** @param {Pick[]} picks */
  show(picks) {
    if (picks.length !== this.#picks.length || picks[0] !== this.#picks[0]) {
      this.#picks = picks;
      this.hovered = null;
      fill(
        this.element,
        picks.map((pick) => this.#button(pick)),
      );
    }
    for (const [index, pick] of picks.entries()) {
      this.element.children[index].setAttribute("aria-pressed", `${pick === this.#match.pointed}`);
    }
  }

  /** Move the keyboard's cursor. It goes by spaces, so it cannot follow a disc. @param {number} by */
  next(by) {
    const count = this.#picks.length;
    if (!count) return;
    const now = this.#match.pointed ? this.#picks.indexOf(this.#match.pointed) : -1;
    const index = ((now < 0 ? Math.min(by, 0) : now + by) + count) % count;
    /** @type {HTMLElement} */ (this.element.children[index]).focus();
    this.#point(this.#picks[index]);
  }

  /** @param {Pick} pick */
  #spot(pick) {
    return this.#match.printed?.spaces[pick.space] ?? { x: 0, y: 0, radius: 0 };
  }

  /** @param {Pick} pick */
  #button(pick) {
    const { x, y, radius } = this.#spot(pick);
    /** @param {number} length */
    const share = (length) => `${(50 * length) / REACH}%`;
    const button = h("button", {
      class: "game-pick",
      "aria-label": pick.label,
      style: { left: share(x + REACH), top: share(y + REACH), width: share(2.2 * radius) },
      onfocus: () => button.matches(":focus-visible") && this.#point(pick),
    });
    return button;
  }

  /** The event's place in the scene, and the disc that it is meant for. @param {MouseEvent} event */
  #aim(event) {
    const box = this.element.getBoundingClientRect();
    const x = ((2 * (event.clientX - box.left)) / box.width - 1) * REACH;
    const y = ((2 * (event.clientY - box.top)) / box.height - 1) * REACH;
    /** @param {Pick} pick */
    const distance = (pick) => Math.hypot(this.#spot(pick).x - x, this.#spot(pick).y - y);
    const [nearest] = [...this.#picks].sort((one, other) => distance(one) - distance(other));
    return { x, y, pick: nearest && distance(nearest) <= THUMB ? nearest : null };
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    if (event.pointerType === "mouse") this.#setHovered(this.#aim(event).pick);
  }

  /** @param {Pick | null} pick */
  #setHovered(pick) {
    if (this.hovered === pick) return;
    this.hovered = pick;
    this.#changed();
  }

  /** On a crowded ring the buttons overlap, so a tap goes to the nearest. @param {MouseEvent} event */
  #tapNear(event) {
    const { x, y, pick } = this.#aim(event);
    const pressed = [...this.element.children].indexOf(/** @type {Element} */ (event.target));
    const meant = event.detail === 0 && pressed >= 0 ? this.#picks[pressed] : pick;
    if (meant) return this.#tap(meant);
    const roll = this.#match.question?.kind === "roll" && this.#match.question.buttons[0];
    if (roll && Math.hypot(x, y) <= THUMB) return this.#match.answer(roll.action);
    this.#point(null);
  }

  /** @param {Pick} pick */
  #tap(pick) {
    const again = this.#match.pointed === pick;
    const seen = again
      ? performance.now() - this.#tappedAt >= DOUBLE_TAP_MS
      : this.hovered === pick;
    if (seen && pick.buttons.length === 1) return this.#match.answer(pick.buttons[0].action);
    if (!again) this.#tappedAt = performance.now();
    this.#point(pick);
  }

  /** @param {Pick | null} pick */
  #point(pick) {
    if (this.#match.pointed === pick) return;
    this.#match.pointed = pick;
    this.#changed();
  }
}
