/** The players' cards: their faces, moods, discs home and speech bubbles. */

import { CardRow } from "./card.js";

/** @import { Moment, Seat, Table } from "./messages.js" */

const REACTION_MS = 3000;

export class Cards {
  #row = new CardRow();
  element = this.#row.element;
  /** @type {Map<number, {mood: string, words: string, timer: number}>} */
  #reactions = new Map();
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
    const cards = table.seats.map((seat, number) => {
      const { mood = "calm", words = "" } = this.#reactions.get(number) ?? {};
      const playing = moment.mover === number && !moment.won && !table.paused;
      const turn = moment.skips.includes(number) ? "waits" : playing && "playing";
      const own = table.yours.includes(number);
      const absent = own && !seat.stand_in ? "" : absence(seat, gathering);
      const state = absent || turn || (own && "you");
      const { name, face, owner, aid, head_start } = seat;
      const gone = !["", "coming", "idle"].includes(absent);
      const home = moment.home[number];
      return {
        name,
        face,
        owner,
        aid,
        head_start,
        mood,
        words,
        state,
        home,
        discs,
        playing,
        absent: gone,
      };
    });
    this.#row.show(cards);
  }
}

/** Why a person is not playing, or "". @param {Seat} seat @param {boolean} gathering */
export function absence(seat, gathering) {
  if (seat.kind !== "human") return "";
  if (seat.resigned) return "resigned";
  if (seat.stand_in) return "stand_in";
  if (seat.open) return "open";
  if (!seat.online) return gathering ? "coming" : "offline";
  if (seat.away) return "away";
  return seat.idle ? "idle" : "";
}
