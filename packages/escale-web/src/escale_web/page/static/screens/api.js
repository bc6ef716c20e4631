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
const PROBE_MS = 2000;
/** @type {Refusal} */
export const OFFLINE = { code: "offline", message: "" };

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
  const text = await response.text().catch(unreachable);
  try {
    return JSON.parse(text);
  } catch {
    throw strange(response);
  }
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
  const refusal = await response.json().catch(() => null);
  // A proxy answers with a page of its own when the server is away.
  throw refusal?.message ? refusal : response.status > 501 ? OFFLINE : strange(response);
}

/** Waits until the server answers, or until it is no longer `wanted`. @param {() => boolean} wanted */
export async function serverIsBack(wanted) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PROBE_MS));
    if (!wanted()) return false;
    if (await request("healthz").catch(() => null)) return wanted();
  }
}

/** @returns {never} */
function unreachable() {
  throw OFFLINE;
}

/** @param {Response} response @returns {Refusal} */
function strange({ status }) {
  return { code: "bad_answer", message: t("shell_bad_answer", { status }) };
}

/**
 * Why something failed, as a sentence.
 * @param {any} refusal
 * @returns {string}
 */
export function explain(refusal) {
  if (refusal?.code === "offline") return t("shell_unreachable");
  const message = (!(refusal instanceof Error) && refusal?.message) || t("shell_page_failed");
  return message[0].toUpperCase() + message.slice(1);
}
