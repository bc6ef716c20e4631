/** The row of the players' cards. */

import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { badge } from "./art.js";

/**
 * @typedef {object} Card
 * @property {string | null} name
 * @property {string} face
 * @property {string} mood
 * @property {string} words In their speech bubble.
 * @property {string | false} state The last part of a key in the catalogue.
 * @property {number} home
 * @property {number} discs
 * @property {boolean} playing
 * @property {boolean} [absent]
 * @property {boolean} [owner]
 * @property {boolean} aid
 * @property {number} head_start
 */

/** Draws again only the cards that have changed. */
export class CardRow {
  element = h("ul", { class: "game-cards", "aria-label": t("game.players") });
  /** @type {{key: string, item: HTMLElement}[]} */
  #drawn = [];

  /** @param {Card[]} cards By seat. */
  show(cards) {
    for (const [seat, card] of cards.entries()) {
      this.#drawn[seat] ??= { key: "", item: this.element.appendChild(h("li")) };
      const [drawn, key] = [this.#drawn[seat], JSON.stringify(card)];
      if (drawn.key === key) continue;
      drawn.key = key;
      drawn.item.className = `game-card seat-${seat}`;
      drawn.item.classList.toggle("playing", card.playing);
      drawn.item.classList.toggle("absent", !!card.absent);
      drawn.item.classList.toggle("late", seat >= cards.length / 2);
      fill(drawn.item, parts(card, seat));
    }
  }
}

/** @param {Card} card @param {number} seat */
function parts(
  { name, face, mood, words, state, home, discs, owner, aid, head_start: given },
  seat,
) {
  const picture = h("img", { src: `faces/${face}-${mood}.svg`, alt: "" });
  const dots = Array.from({ length: discs }, (_, n) =>
    h("i", { class: n < home && "in" }, n < given && "+"),
  );
  const start = given ? ` ${t("shell_head_start")}: ${given}` : "";
  const count = t("game.home_count", { home, discs }) + start;
  return [
    h(
      "span",
      { class: "game-face" },
      picture,
      badge(seat),
      owner && mark("owner", "★"),
      aid && mark("aid", "◐"),
    ),
    h("b", { class: "game-name" }, name),
    h("span", { class: "game-home", role: "img", "aria-label": count }, dots),
    h("span", { class: "game-state" }, state && t(`game.${state}`)),
    words && h("q", { class: "game-bubble" }, words),
  ];
}

/** @param {string} kind @param {string} sign */
function mark(kind, sign) {
  const label = t(`game.${kind}`);
  return h("span", { class: `game-${kind}`, role: "img", "aria-label": label, title: label }, sign);
}
