/** One table's address: the lobby, then the game, then the podium. */

import { mountGame } from "../game/game.js";
import { Link } from "../link.js";
import { language, t } from "../words.js";
import { lobbyScreen } from "./lobby.js";
import { closeDialogs, go, refresh, root, show, toast } from "./parts.js";
import { podiumScreen } from "./podium.js";
import { remember, tokensFor, visitTo } from "./tables.js";
import { troubleScreen } from "./trouble.js";

const GATHER_MS = 10_000; // For everyone to follow to a rematch.

/**
 * @param {string} typed The code, as the address has it.
 * @param {AbortSignal} signal It is aborted when the screen is left.
 */
export function tableScreen(typed, signal) {
  const code = typed.replace(/%20|[^a-z0-9]/gi, "").toUpperCase() || "0";
  const seat = new URLSearchParams(location.hash.slice(1)).get("seat");
  const held = visitTo(code)?.token;
  if (seat && (!held || held === seat || confirm(t("shell_swap_seat")))) {
    remember(code, { token: seat, watching: false });
  }
  if (seat || code !== typed) history.replaceState(null, "", `t/${code}`);
  const tokens = tokensFor(code);
  const link = new Link(code, tokens, language());
  if (visitTo(code)?.fromStart && link.remembered === null) {
    // The others may have moved already, and nobody can play without having seen that.
    link.remember(0);
    link.report(0);
  }
  /** @type {"connecting" | "lobby" | "game" | "podium" | "trouble"} */
  let stage = "connecting";
  let life = new AbortController();
  let joining = false;

  /** @param {typeof stage} next */
  function enter(next) {
    life.abort();
    life = new AbortController();
    stage = next;
    return life.signal;
  }

  function play() {
    const ending = enter("game");
    if (!visitTo(code) && !link.table?.over) toast(t("shell_full"));
    remember(code, {});
    closeDialogs();
    document.title = "Escale";
    root.replaceChildren();
    // The game may call back before it has returned.
    const onOver = () => queueMicrotask(() => ending.aborted || finish());
    const gatherMs = (visitTo(code)?.followedAt ?? 0) + GATHER_MS - Date.now();
    const game = mountGame(root, link, { onOver, onLeave: () => go(""), gatherMs });
    ending.addEventListener("abort", () => game.unmount());
  }

  function finish() {
    const ending = enter("podium");
    link.report(null);
    podiumScreen(code, link, ending);
  }

  /** @param {boolean} busy While a seat is asked for, this link's news is out of date. */
  function onJoining(busy) {
    joining = busy;
    if (!busy) follow();
  }

  function follow() {
    const table = link.table;
    if (!table || joining || signal.aborted || stage === "trouble") return;
    if (tokens.includes(visitTo(code)?.token ?? "") && !table.yours.length) {
      remember(code, { token: null });
      toast(t("shell_freed"));
    }
    if (String(tokensFor(code)) !== String(tokens)) return refresh();
    if (stage === "game" || stage === "podium") return;
    if (table.over && (visitTo(code)?.celebrated || link.remembered === null)) finish();
    else if (table.started) play();
    else if (stage !== "lobby") lobbyScreen(code, link, enter("lobby"), onJoining);
  }

  link.addEventListener("table", follow);
  addEventListener("storage", follow, { signal }); // Another tab may take or leave the seat.
  link.addEventListener("connection", () => {
    if (!link.table && !link.connected) troubleScreen(code, { code: "offline", message: "" });
  });
  link.addEventListener("fatal", (event) => {
    enter("trouble");
    troubleScreen(code, /** @type {CustomEvent} */ (event).detail);
  });
  signal.addEventListener("abort", () => {
    life.abort();
    link.close();
  });
  show("connecting", { title: t("shell_connecting") });
}
