/** The players' cards: their faces, moods, discs home and speech bubbles. */

import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { badge } from "./art.js";

/** @import { Moment, Seat, Table } from "./messages.js" */

const REACTION_MS = 3000;

export class Cards {
  element = h("ul", { class: "game-cards", "aria-label": t("game.players") });
  /** @type {Map<number, {mood: string, words: string, timer: number}>} */
  #reactions = new Map();
  /** @type {{key: string, item: HTMLElement}[]} */
  #drawn = [];
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Moment} moment */
  react(moment) {
    for (const [seat, felt] of (moment.reactions ?? []).entries()) {
      const held = this.#reactions.get(seat);
      if (!felt || (held?.words && !felt.words)) continue;
      clearTimeout(held?.timer);
      const timer = setTimeout(() => {
        this.#reactions.delete(seat);
        this.#changed();
      }, REACTION_MS);
      this.#reactions.set(seat, { ...felt, timer });
    }
  }

  /**
   * @param {Table} table
   * @param {Moment} moment The last one whose outcome is in sight.
   * @param {number} discs How many each seat has.
   * @param {boolean} gathering
   */
  show(table, moment, discs, gathering) {
    for (const [number, seat] of table.seats.entries()) {
      const { mood = "calm", words = "" } = this.#reactions.get(number) ?? {};
      const playing = moment.mover === number && !moment.won && !table.paused;
      const turn = moment.skips.includes(number) ? "waits" : playing && "playing";
      const own = table.yours.includes(number);
      const absent = own && !seat.stand_in ? "" : absence(seat, gathering);
      const state = absent || turn || (own && "you");
      const home = moment.home[number];
      const key = JSON.stringify([seat, mood, words, playing, state, home]);
      this.#drawn[number] ??= { key: "", item: this.element.appendChild(h("li")) };
      const drawn = this.#drawn[number];
      if (drawn.key === key) continue;
      drawn.key = key;
      drawn.item.className = `game-card seat-${number}`;
      drawn.item.classList.toggle("playing", playing);
      drawn.item.classList.toggle("absent", !!absent && !["coming", "idle"].includes(absent));
      drawn.item.classList.toggle("late", number >= table.seats.length / 2);
      const face = h("img", { src: `faces/${seat.face}-${mood}.svg`, alt: "" });
      const dots = Array.from({ length: discs }, (_, n) => h("i", { class: n < home && "in" }));
      const count = t("game.home_count", { home, discs });
      fill(
        drawn.item,
        h("span", { class: "game-face" }, face, badge(number), seat.owner && crown()),
        h("b", { class: "game-name" }, seat.name),
        h("span", { class: "game-home", role: "img", "aria-label": count }, dots),
        h("span", { class: "game-state" }, state && t(`game.${state}`)),
        words && h("q", { class: "game-bubble" }, words),
      );
    }
  }
}

/** Why a person is not playing, or "". @param {Seat} seat @param {boolean} gathering */
export function absence(seat, gathering) {
  if (seat.kind !== "human") return "";
  if (seat.stand_in) return "stand_in";
  if (seat.open) return "open";
  if (!seat.online) return gathering ? "coming" : "offline";
  if (seat.away) return "away";
  return seat.idle ? "idle" : "";
}

function crown() {
  const label = t("game.owner");
  return h("span", { class: "game-owner", role: "img", "aria-label": label, title: label }, "★");
}
