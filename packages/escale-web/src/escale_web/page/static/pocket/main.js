/** The pocket game: the same page, with the game's Python in a worker in place of a server. */

import { startRouting } from "../router.js";
import { refresh } from "../screens/parts.js";
import { gameScreen } from "./game.js";
import { homeScreen, ladderScreen } from "./home.js";
import { keepForGood, setAtRest } from "./offline.js";
import { endScreen, pastScreen } from "./past.js";
import { playersScreen, togetherScreen } from "./players.js";
import { python } from "./python.js";
import { settingsScreen } from "./settings.js";
import { troubleScreen, warnUnsaved } from "./trouble.js";

/** @type {Record<string, (signal: AbortSignal, record: string) => unknown>} */
const SCREENS = {
  game: (signal, record) => gameScreen("play", record, signal),
  tutorial: (signal) => gameScreen("tutorial", "", signal),
  drill: (signal) => gameScreen("drill", "", signal),
  end: endScreen,
  ladder: ladderScreen,
  together: togetherScreen,
  players: playersScreen,
  past: pastScreen,
  settings: settingsScreen,
};

let [downloaded, unsaved] = [false, false];
python.addEventListener("change", () => {
  if (python.trouble) return refresh();
  if (python.progress === 1 && !downloaded) keepForGood();
  if (python.unsaved && !unsaved) warnUnsaved();
  [downloaded, unsaved] = [python.progress === 1, python.unsaved];
});
python.start();

startRouting((signal) => {
  const [name, record] = location.hash.slice(1).split("=");
  const screen = Object.hasOwn(SCREENS, name) ? SCREENS[name] : homeScreen;
  if (python.trouble) troubleScreen(python.trouble);
  else screen(signal, record);
  setAtRest(screen === homeScreen && !python.unsaved);
});
