/** Shows the screen that the address names. */

import { loadAbout } from "./screens/api.js";
import { homeScreen } from "./screens/home.js";
import { closeDialogs } from "./screens/parts.js";
import { setupScreen } from "./screens/setup.js";
import { tableScreen } from "./screens/table.js";
import { loadWords } from "./words.js";

const RETRY_MS = 3000;
// The base is relative to the first address, and must not follow the later ones.
document.querySelector("base")?.setAttribute("href", document.baseURI);

let screen = new AbortController();

function route() {
  screen.abort();
  screen = new AbortController();
  closeDialogs();
  const path = location.pathname.slice(new URL(document.baseURI).pathname.length);
  if (path.startsWith("t/")) tableScreen(path.slice(2), screen.signal);
  else if (location.hash === "#new") setupScreen();
  else homeScreen(screen.signal);
}

async function start() {
  try {
    await loadWords();
    await loadAbout();
  } catch {
    setTimeout(start, RETRY_MS);
    return;
  }
  addEventListener("popstate", route);
  route();
}

start();
