import { load } from "./storage.js";

const root = document.documentElement;

/**
 * Each language's code, and its name in that language.
 * @type {Record<string, string>}
 */
export const LANGUAGES = JSON.parse(root.dataset.languages ?? "{}");

/** @type {Record<string, string>} */
let catalogue = {};

/** The code of the language in use. */
export function language() {
  return root.lang;
}

/** A server has chosen already, but a static host cannot. */
function preferred() {
  const codes = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());
  return (root.dataset.sizes && codes.find((code) => code in LANGUAGES)) || root.lang;
}

/**
 * Fetches a language's sentences: by default the one last chosen, else the browser's.
 * @param {string} [code]
 */
export async function loadWords(code = load("language", preferred())) {
  const known = code in LANGUAGES ? code : root.lang;
  const response = await fetch(`words/${known}.json`);
  if (!response.ok) throw new Error(response.statusText);
  catalogue = await response.json();
  root.lang = known;
}

/**
 * The sentence for a key, with its `{fields}` filled in.
 * @param {string} key
 * @param {Record<string, unknown>} [fields]
 */
export function t(key, fields = {}) {
  return (catalogue[key] ?? key).replace(/\{(\w+)\}/g, (all, name) => String(fields[name] ?? all));
}

/** French puts a space before some marks, and a line must not break there. @param {string} words */
export function unbroken(words) {
  return words.replace(/ ([:;!?»])/g, "\u00a0$1").replaceAll("« ", "«\u00a0");
}
