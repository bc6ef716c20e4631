/**
 * What the browser refused to keep. It lasts until the page is closed.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/**
 * What was saved under this key, or the fallback.
 * @param {string} key
 * @param {any} fallback
 * @returns {any}
 */
export function load(key, fallback) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`escale.${key}`) ?? "") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * Keeps a value for this browser's later visits.
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(`escale.${key}`, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}
