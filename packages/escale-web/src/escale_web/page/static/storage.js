/**
 * What the browser refused to keep. The tab's history holds it, so that it outlasts a reload.
 * @type {Map<string, string>}
 */
const unsaved = new Map(history.state?.unsaved);

/** Whether something will be lost when this tab is closed. */
export function storageFails() {
  return unsaved.size > 0;
}

/** Call it whenever the tab comes to another entry of its history. */
export function keepInHistory() {
  if (!(unsaved.size || history.state?.unsaved?.length)) return;
  try {
    history.replaceState({ ...history.state, unsaved: [...unsaved] }, "");
  } catch {
    // Safari allows only so many a minute, and the next will do.
  }
}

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
  keepInHistory();
}
