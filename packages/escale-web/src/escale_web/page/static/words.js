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

/**
 * Fetches a language's sentences: by default the one last chosen, else the browser's.
 * @param {string} [code]
 */
export async function loadWords(code = load("language", root.lang)) {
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
