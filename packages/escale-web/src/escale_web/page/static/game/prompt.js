/** What the screen says now, and the buttons that it offers. */

import { t } from "../words.js";
import { absence } from "./cards.js";

/** @import { Match } from "./match.js" */
/** @typedef {{name: string, label: string, main?: boolean, waiting?: boolean, press: () => void}} Button */
/** @typedef {{status: string, buttons: Button[], trouble?: boolean}} Prompt */

/**
 * @param {Match} match
 * @param {boolean} connected
 * @returns {Prompt}
 */
export function prompt(match, connected) {
  if (!connected) {
    const key = match.seat === undefined ? "game.reconnecting_spectator" : "game.reconnecting";
    return { status: t(key), buttons: [], trouble: true };
  }
  const trouble = match.note || (match.table.stalled && t("game.stalled"));
  return trouble ? { ...usual(match), status: trouble, trouble: true } : usual(match);
}

/** Whether this screen may pause the game and seat bots. @param {Match} match */
export function hasSay(match) {
  return match.seat !== undefined || match.table.owner;
}

/** A button for each person who is away. @param {Match} match @param {number[]} seats */
export function standIns(match, seats) {
  const away = seats.filter((seat) =>
    ["offline", "idle"].includes(absence(match.table.seats[seat], match.gathering)),
  );
  return (hasSay(match) ? away.filter((seat) => seat !== match.seat) : []).map((seat) => ({
    name: `stand-in-${seat}`,
    label: t("game.seat_bot", { name: match.table.seats[seat].name }),
    press: () => match.command("stand_in", { seat }),
  }));
}

/** @param {Match} match @returns {Prompt} */
function usual(match) {
  const { question, peek, pointed, stage, table } = match;
  /** @type {(name: string, press: () => void, main?: boolean) => Button} */
  const button = (name, press, main = true) => ({ name, label: t(`game.${name}`), press, main });
  if (match.behind) {
    const skip = stage.backlog > 3 ? [button("skip", () => match.skip(), false)] : [];
    return { status: t(`game.${match.behind}`), buttons: skip };
  }
  if (match.botHasSeat) {
    const back = button("take_back", () => match.command("take_back"));
    return { status: t("game.bot_has_seat"), buttons: [back] };
  }
  if (table.paused) {
    const resume = button("resume", () => match.command("resume"));
    return { status: t("game.paused"), buttons: hasSay(match) ? [resume] : [] };
  }
  const waiting = !match.ready;
  if (peek) {
    return {
      status: peek.status,
      buttons: [{ ...button("seen", () => match.endPeek()), waiting }],
    };
  }
  if (question && !question.forced) {
    const answers = new Map(
      [...(pointed?.buttons ?? []), ...question.buttons].map((b) => [b.name, b]),
    );
    const buttons = [...answers.values()].map((answer) => ({
      ...answer,
      waiting,
      press: () => match.answer(answer.action),
    }));
    return { status: pointed?.status ?? question.status, buttons };
  }
  if (match.stopHeard) return { status: t("game.stop_heard"), buttons: [] };
  return commentary(match);
}

/** @param {Match} match @returns {Prompt} */
function commentary(match) {
  const { stage, table, latest } = match;
  if (!stage.moment || !latest) return { status: t("game.setting"), buttons: [] };
  const awaited = stage.busy ? [] : latest.waiting_for.filter((seat) => seat !== match.seat);
  const away = awaited.find((seat) =>
    ["offline", "idle", "coming"].includes(absence(table.seats[seat], match.gathering)),
  );
  if (away === undefined || match.counting) return { status: match.commentary ?? "", buttons: [] };
  const status = t("game.waiting_for", { name: table.seats[away].name });
  return { status, buttons: standIns(match, [away]) };
}
