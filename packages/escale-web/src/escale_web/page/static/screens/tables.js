/** The tables that this browser has been at, and its tokens for them. */

import { load, save } from "../storage.js";
import { api } from "./api.js";

/**
 * @typedef {object} Visit
 * @property {string | null} [token] It holds a seat.
 * @property {string | null} [owner] It holds the table.
 * @property {boolean} [watching] This person has chosen to take no seat.
 * @property {boolean} [fromStart] This person was expected here, and is shown every move.
 * @property {number} [followedAt] When this person came here for a rematch.
 * @property {boolean} [celebrated] The end of the game has been shown.
 * @property {number} [at] When it last changed.
 * @typedef {{name: string, face: string}} Person
 */

const KEPT = 30;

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
  save("tables", Object.fromEntries([...own, ...others].slice(0, KEPT)));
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
export async function takeSeat(code, person) {
  if (visitTo(code)?.token) return;
  const { token } = await api(`api/tables/${code}/join`, person);
  remember(code, { token, watching: false });
  save("person", person);
}

/**
 * Makes a table, and returns its code.
 * @param {object} setup
 * @param {Person | null} person Who takes the first seat for people.
 */
export async function makeTable(setup, person) {
  const { table, owner } = await api("api/tables", setup);
  if (person) await takeSeat(table, person);
  remember(table, { owner, watching: !person, fromStart: true });
  return table;
}

/**
 * A code in two groups, to read aloud.
 * @param {string} code
 */
export function grouped(code) {
  return `${code.slice(0, code.length / 2)} ${code.slice(code.length / 2)}`;
}
