/** The page that a server serves. */

import { startRouting } from "./router.js";
import { homeScreen } from "./screens/home.js";
import { site } from "./screens/parts.js";
import { setupScreen } from "./screens/setup.js";
import { tableScreen } from "./screens/table.js";
import { troubleScreen } from "./screens/trouble.js";

// The base is relative to the first address, and must not follow the later ones.
document.querySelector("base")?.setAttribute("href", document.baseURI);

startRouting((signal) => {
  const path = location.pathname.slice(new URL(document.baseURI).pathname.length);
  if (/^t\/[^/]+$/.test(path)) tableScreen(path.slice(2), signal);
  else if (path) troubleScreen("", { code: "not_found", message: "" });
  else if (location.hash === "#new" && site.lobby) setupScreen();
  else homeScreen(signal);
});
