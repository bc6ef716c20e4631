/** Requests to the server. */

import { language, t } from "../words.js";

/**
 * @typedef {{code: string, message: string}} Refusal
 * @typedef {{kind: string, name: string, face: string, motto: string}} Bot
 * @typedef {object} About What the server offers, in this person's language.
 * @property {Bot[]} bots
 * @property {string[]} faces
 * @property {number} seats
 * @property {{name: string, choices: [unknown, string][], usual: unknown}[]} options
 * @property {{heading: string, text: string, scene: any}[]} rules
 */

const PATIENCE_MS = 20_000;

/** @type {About} */
export let about;

export async function loadAbout() {
  about = await api(`about/${language()}.json`);
}

/**
 * The JSON at a path. A body makes it a POST. It rejects with a refusal.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function api(path, body) {
  const response = await request(path, body);
  return response.json().catch(unreachable);
}

/**
 * Like `api`, for any kind of answer.
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 */
export async function request(path, body, headers) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: { "accept-language": language(), "content-type": "application/json", ...headers },
    signal: AbortSignal.timeout?.(PATIENCE_MS),
  }).catch(unreachable);
  if (response.ok) return response;
  // A proxy answers with a page of its own when the server is away.
  const refusal = await response.json().catch(unreachable);
  throw refusal?.message ? refusal : unreachable();
}

/** @returns {never} */
function unreachable() {
  throw { code: "offline", message: t("shell_unreachable") };
}

/**
 * Why something failed, as a sentence.
 * @param {any} refusal
 * @returns {string}
 */
export function explain(refusal) {
  const message = refusal?.message || t("shell_unreachable");
  return message[0].toUpperCase() + message.slice(1);
}
