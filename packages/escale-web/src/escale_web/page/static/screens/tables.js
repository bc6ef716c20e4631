/** The tables that this browser has been at, and its tokens for them. */

import { load, save } from "../storage.js";
import { api } from "./api.js";

/**
 * @typedef {object} Visit
 * @property {string | null} [token] It holds a seat.
 * @property {string | null} [owner] It holds the table.
 * @property {(Person & {key: string}) | null} [joining] A join that has had no answer.
 * @property {boolean} [freed] Someone else has freed this person's seat.
 * @property {boolean} [unlisted] It has been removed from "Your tables".
 * @property {boolean} [watching] This person has chosen to take no seat.
 * @property {boolean} [fromStart] This person was expected here, and is shown every move.
 * @property {number} [followedAt] When this person came here for a rematch.
 * @property {boolean} [celebrated] The end of the game has been shown.
 * @property {number} [at] When it last changed.
 * @typedef {{name: string, face: string, aid?: boolean, head_start?: number}} Person
 */

const UNSURE = ["offline", "bad_answer", "storage", "too_fast"]; // It may have been done.
const KEPT = 30; // Of the tables that no longer hold a seat.

/** @returns {[string, Visit][]} Each code with its visit, the latest first. */
export function visits() {
  const all = Object.entries(load("tables", {})).filter(([, visit]) => visit);
  return all.sort(([, a], [, b]) => (b.at ?? 0) - (a.at ?? 0));
}

/** @param {string} code */
export function visitTo(code) {
  return visits().find(([known]) => known === code)?.[1];
}

/**
 * @param {string} code
 * @param {Visit | null} changes With `null` the table is forgotten.
 */
export function remember(code, changes) {
  const others = visits().filter(([known]) => known !== code);
  const own = changes ? [[code, { ...visitTo(code), ...changes, at: Date.now() }]] : [];
  const spare = others.filter(([, visit]) => !isOwn(visit)).slice(KEPT);
  save("tables", Object.fromEntries([...own, ...others.filter((each) => !spare.includes(each))]));
}

/** Whether this person has a game there whose end they have yet to see. @param {Visit} visit */
export function isOwn({ token, owner, joining, celebrated, unlisted }) {
  return Boolean(token || owner || joining) && !celebrated && !unlisted;
}

/** @param {string} code */
export function tokensFor(code) {
  const { token, owner } = visitTo(code) ?? {};
  return [token, owner].filter((held) => typeof held === "string");
}

/**
 * Takes a seat, unless another tab has done so.
 * @param {string} code
 * @param {Person} person
 */
export async function takeSeat(code, { name, face, aid, head_start }) {
  if (visitTo(code)?.token) return;
  const joining = { name, face, aid, head_start, key: visitTo(code)?.joining?.key ?? newKey() };
  remember(code, { joining });
  try {
    const { token } = await api(`api/tables/${code}/join`, joining);
    remember(code, { token, joining: null, watching: false, freed: false });
  } catch (refusal) {
    if (!UNSURE.includes(/** @type {any} */ (refusal)?.code)) remember(code, { joining: null });
    throw refusal;
  }
}

/** With it, a request whose answer was lost can be made again, and does nothing twice. */
function newKey() {
  return crypto.getRandomValues(new Uint32Array(6)).join("-");
}

/**
 * Makes a table, and returns its code.
 * @param {object} setup
 * @param {Person | null} person Who takes the first seat for people.
 */
export async function makeTable(setup, person) {
  const [asked, last] = [JSON.stringify(setup), load("making", {})];
  const key = last.asked === asked ? last.key : newKey();
  save("making", { asked, key });
  const { table, owner } = await api("api/tables", { ...setup, key });
  remember(table, { owner, watching: !person, fromStart: true });
  if (person) await takeSeat(table, person);
  save("making", {});
  return table;
}

/**
 * A code in two groups, to read aloud.
 * @param {string} code
 */
export function grouped(code) {
  return `${code.slice(0, code.length / 2)} ${code.slice(code.length / 2)}`;
}
