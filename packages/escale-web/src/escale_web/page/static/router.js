/** Shows the screen that the address names, and makes Back close a dialog. */

import { loadAbout } from "./screens/api.js";
import { closeDialogs } from "./screens/dialogs.js";
import { keepInHistory } from "./storage.js";
import { loadWords } from "./words.js";

const RETRY_MS = 3000;

/** @param {(signal: AbortSignal) => void} showScreen The signal is aborted when the screen is left. */
export async function startRouting(showScreen) {
  let screen = new AbortController();
  let address = "";
  let atDialog = false; // Whether this entry of the history is a dialog's.
  const note = () => {
    atDialog = Boolean(history.state?.dialog);
  };

  function route() {
    screen.abort();
    screen = new AbortController();
    closeDialogs();
    showScreen(screen.signal);
    address = location.href;
    keepInHistory();
    note();
  }

  /** A dialog has an entry of its own in the history. Once it has closed, Back passes over that. */
  function goBack() {
    if (location.href !== address) route();
    else if (closeDialogs()) keepInHistory();
    else if (atDialog) history.back();
    note();
  }

  try {
    await loadWords();
    await loadAbout();
  } catch {
    setTimeout(() => startRouting(showScreen), RETRY_MS);
    return;
  }
  addEventListener("popstate", goBack);
  addEventListener("route", route);
  addEventListener("dialogs", note);
  route();
}
