/** Shows the screen that the address names. */

import { loadAbout } from "./screens/api.js";
import { closeDialogs } from "./screens/dialogs.js";
import { homeScreen } from "./screens/home.js";
import { setupScreen } from "./screens/setup.js";
import { tableScreen } from "./screens/table.js";
import { troubleScreen } from "./screens/trouble.js";
import { keepInHistory } from "./storage.js";
import { loadWords } from "./words.js";

const RETRY_MS = 3000;
// The base is relative to the first address, and must not follow the later ones.
document.querySelector("base")?.setAttribute("href", document.baseURI);

let screen = new AbortController();
let address = "";

function route() {
  screen.abort();
  screen = new AbortController();
  closeDialogs();
  const path = location.pathname.slice(new URL(document.baseURI).pathname.length);
  if (/^t\/[^/]+$/.test(path)) tableScreen(path.slice(2), screen.signal);
  else if (path) troubleScreen("", { code: "not_found", message: "" });
  else if (location.hash === "#new") setupScreen();
  else homeScreen(screen.signal);
  address = location.href;
  keepInHistory();
}

/** A dialog has an entry of its own in the history. Once it has closed, Back passes over that. */
function goBack() {
  if (location.href !== address) route();
  else if (closeDialogs()) keepInHistory();
  else history.back();
}

async function start() {
  try {
    await loadWords();
    await loadAbout();
  } catch {
    setTimeout(start, RETRY_MS);
    return;
  }
  addEventListener("popstate", goBack);
  addEventListener("route", route);
  route();
}

start();
