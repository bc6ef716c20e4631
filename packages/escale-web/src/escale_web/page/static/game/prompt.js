/** What the screen says now, and the buttons that it offers. */

import { showInvitation } from "../screens/share.js";
import { t } from "../words.js";
import { absence } from "./cards.js";

/** @import { Match } from "./match.js" */
/** @typedef {{name: string, label: string, main?: boolean, waiting?: boolean, press: () => void}} Button */
/** @typedef {{status: string, buttons: Button[], trouble?: boolean}} Prompt */

/**
 * @param {Match} match
 * @param {import("../link.js").Link} link
 * @returns {Prompt}
 */
export function prompt(match, link) {
  if (!link.connected) {
    return { status: link.trouble.message || t("game.reconnecting"), buttons: [], trouble: true };
  }
  const trouble =
    (link.weak && t("game.weak")) || match.note || (match.table.stalled && t("game.stalled"));
  return trouble ? { ...usual(match), status: trouble, trouble: true } : usual(match);
}

/** Whether this screen may pause the game and seat bots. @param {Match} match */
export function hasSay(match) {
  return match.seat !== undefined || match.table.owner;
}

/** The buttons for people who are not playing. @param {Match} match @param {number[]} seats */
export function remedies(match, seats) {
  const others = hasSay(match) ? seats.filter((seat) => seat !== match.seat) : [];
  return others.flatMap((seat) => {
    const person = match.table.seats[seat];
    /** @type {(type: string, wanted: boolean) => Button[]} */
    const button = (type, wanted) => {
      const label = t(`game.${type}_for`, { name: person.name });
      const press = () => match.command(type, { seat });
      return wanted ? [{ name: `${type}-${seat}`, label, press }] : [];
    };
    const absent = ["offline", "away", "idle", "open"].includes(absence(person, match.gathering));
    const share = {
      name: `share-${seat}`,
      label: t("shell_invite"),
      press: () => showInvitation(match.table.table),
    };
    const offer = person.open
      ? [share]
      : button("open_seat", person.may_open && !person.named && !person.resigned);
    return [...button("stand_in", absent && person.takes_stand_in), ...offer];
  });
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
  if (table.recapping) return { status: t("game.others_recap"), buttons: [] };
  if (table.paused) {
    const resume = button("resume", () => match.command("resume"));
    return { status: t("game.paused"), buttons: hasSay(match) ? [resume] : [] };
  }
  if (match.seat !== undefined && table.seats[match.seat].resigned) return commentary(match);
  if (match.botHasSeat) {
    const back = button("take_back", () => match.command("take_back"));
    return { status: t("game.bot_has_seat"), buttons: [back] };
  }
  const offered = match.seat === undefined && !table.over && table.seats.find((seat) => seat.open);
  if (offered) {
    const take = button("take_seat", () => match.onTakeSeat());
    return { status: t("game.seat_offered", offered), buttons: [take] };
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
  const people = [...table.seats.entries()].filter(([, seat]) => seat.kind === "human");
  // With nobody at the board the game stands still, even on a bot's turn.
  const deserted = people.every(([, seat]) => !seat.online || seat.away);
  const missing = people.filter(([number, seat]) => {
    const asked = deserted || (latest.waiting_for.includes(number) && !seat.stand_in);
    const absent = seat.awaited || (!match.counting && absence(seat, match.gathering));
    return number !== match.seat && asked && absent;
  });
  if (stage.busy || table.over || !missing.length) {
    return { status: match.commentary ?? "", buttons: [] };
  }
  const name = missing.map(([, seat]) => seat.name).join(", ");
  return { status: t("game.waiting_for", { name }), buttons: remedies(match, [missing[0][0]]) };
}
