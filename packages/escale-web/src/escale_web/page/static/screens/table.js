/** One table's address: the lobby, then the game, then the podium. */

import { calm } from "../dom.js";
import { mountGame } from "../game/game.js";
import { Link } from "../link.js";
import { storageFails } from "../storage.js";
import { language, t } from "../words.js";
import { explain } from "./api.js";
import { closeDialogs } from "./dialogs.js";
import { lobbyScreen } from "./lobby.js";
import { goHome, refresh, root, show, toast } from "./parts.js";
import { knownPerson } from "./person.js";
import { podiumScreen } from "./podium.js";
import { remember, takeSeat, tokensFor, visitTo } from "./tables.js";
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
    remember(code, { token: seat, watching: false, freed: false });
  }
  if (seat || code !== typed) history.replaceState(history.state, "", `t/${code}`);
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
    remember(code, { unlisted: false });
    if (tokens.length && storageFails()) toast(t("shell_no_storage"));
    calm(root);
    closeDialogs();
    document.title = "Escale";
    root.replaceChildren();
    // The game may call back before it has returned.
    const onOver = () => queueMicrotask(() => ending.aborted || finish());
    const gatherMs = (visitTo(code)?.followedAt ?? 0) + GATHER_MS - Date.now();
    const game = mountGame(root, link, { onOver, onLeave: goHome, onTakeSeat, gatherMs });
    ending.addEventListener("abort", () => game.unmount());
  }

  function onTakeSeat() {
    const { name, face } = knownPerson() ?? link.table?.seats.find((each) => each.open) ?? {};
    if (name && face) join({ name, face }, (why) => toast(explain(why)));
  }

  /** @param {import("./tables.js").Person} person @param {(why: unknown) => void} refused */
  async function join(person, refused) {
    joining = true;
    await takeSeat(code, person).catch(refused);
    joining = false;
    follow(false);
  }

  function finish() {
    const ending = enter("podium");
    link.report(null);
    podiumScreen(code, link, ending);
  }

  /** @param {boolean} busy While a seat is asked for, this link's news is out of date. */
  function onJoining(busy) {
    joining = busy;
    if (!busy) follow(true);
  }

  /** @param {boolean} news Whether the server has just been heard from. */
  function follow(news) {
    const table = link.table;
    if (!table || joining || signal.aborted || stage === "trouble") return;
    if (tokens.includes(visitTo(code)?.token ?? "") && !table.yours.length) {
      remember(code, { token: null, freed: true });
    }
    // The answer to a join was lost, and the seat may be this person's already.
    const unanswered = news && visitTo(code)?.joining;
    if (unanswered && !visitTo(code)?.token) return void join(unanswered, () => {});
    if (String(tokensFor(code)) !== String(tokens)) return refresh();
    if (stage === "game" || stage === "podium") return;
    if (table.over && (visitTo(code)?.celebrated || link.remembered === null)) finish();
    else if (table.started) play();
    else if (stage !== "lobby") lobbyScreen(code, link, enter("lobby"), onJoining);
  }

  link.addEventListener("table", () => follow(true));
  link.addEventListener("rewound", () => {
    remember(code, { fromStart: false, celebrated: false });
    if (stage !== "connecting") refresh();
  });
  // Another tab may take or leave the seat.
  addEventListener("storage", () => follow(false), { signal });
  let told = "";
  link.addEventListener("connection", () => {
    if (link.table || link.connected || told === link.trouble.code) return;
    told = link.trouble.code;
    troubleScreen(code, link.trouble);
  });
  link.addEventListener("fatal", (event) => {
    if (link.table?.over && stage !== "connecting") return; // The end is still there to be seen.
    enter("trouble");
    troubleScreen(code, /** @type {CustomEvent} */ (event).detail);
  });
  signal.addEventListener("abort", () => {
    life.abort();
    link.close();
  });
  show("connecting", { title: t("shell_connecting") });
}
