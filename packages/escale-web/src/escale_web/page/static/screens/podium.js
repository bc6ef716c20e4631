/** The end of a game: the celebration, what to look back at, and the rematch. */

import { calm, fill, h } from "../dom.js";
import { language, t } from "../words.js";
import { api, explain, request } from "./api.js";
import { offerRow, showPodium } from "./celebration.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import {
  attempt,
  button,
  go,
  goHome,
  problemLine,
  redraw,
  saveFile,
  site,
  tellProblem,
} from "./parts.js";
import { remember, tokensFor, visitTo } from "./tables.js";

/** @import { Link } from "../link.js" */
/** @import { Table } from "../game/messages.js" */
const FOLLOW_MS = 4000;
const RETRY_MS = 4000;

/**
 * @param {string} code
 * @param {Link} link
 * @param {AbortSignal} signal
 */
export function podiumScreen(code, link, signal) {
  const table = /** @type {Table} */ (link.table);
  const known = visitTo(code);
  const fresh = Boolean(known && !known.celebrated);
  if (known) remember(code, { celebrated: true });
  const problem = problemLine();
  const sheets = h(
    "div",
    { class: "shell-row shell-even" },
    ["review", "replay"].map((name) => {
      const open = attempt(problem, () => openSheet(code, name, signal));
      return button(t(`shell_${name}`), open);
    }),
  );
  const record = button(
    t("shell_record"),
    attempt(problem, () => download(code)),
  );
  const calmed = new AbortController();
  const rematch = site.lobby
    ? rematchPanel(code, link, problem, signal, () => calmed.abort())
    : button(t("shell_home"), goHome, "main");
  const draw = showPodium([rematch, problem, sheets, record], fresh ? calmed : null);
  signal.addEventListener("abort", () => calmed.abort());

  async function fetchPodium() {
    try {
      const podium = await api(`t/${code}/podium`);
      problem.textContent = "";
      if (signal.aborted) return;
      draw(podium, { seats: table.seats, discs: table.options.discs });
      if (!podium.studied) fill(sheets, h("p", { class: "shell-note" }, t("shell_too_long")));
    } catch (refusal) {
      tellProblem(problem, refusal);
      setTimeout(() => signal.aborted || fetchPodium(), RETRY_MS);
    }
  }
  fetchPodium();
}

/** A plain link could not say that it had failed. @param {string} code */
async function download(code) {
  const record = await request(`api/tables/${code}/record`).then(
    (response) => response.blob(),
    (refusal) => Promise.reject({ message: `${t("shell_no_download")} ${explain(refusal)}` }),
  );
  saveFile(`escale-${code}.jsonl`, record);
}

/**
 * The rematch button. When anyone has pressed it, everyone is told, and follows.
 * @param {string} code
 * @param {Link} link
 * @param {HTMLElement} problem
 * @param {AbortSignal} signal
 * @param {() => void} unlock "Stay here" must work at once.
 */
function rematchPanel(code, link, problem, signal, unlock) {
  const panel = h("div", { class: "shell-stack", "aria-live": "polite" });
  let timer = 0;
  let announced = false;

  function moveOn() {
    const next = link.table?.next;
    if (!next || signal.aborted) return;
    const { token, owner } = visitTo(code) ?? {};
    const visit = { token, owner, watching: !token, fromStart: true, followedAt: Date.now() };
    if (!visitTo(next)) remember(next, visit);
    go(`t/${next}`);
  }

  function offer() {
    clearTimeout(timer);
    calm(panel);
    redraw(panel, button(t("shell_to_rematch"), moveOn, "main"));
  }

  function announce() {
    const next = link.table?.next;
    if (!next || announced) return;
    announced = true;
    // Someone who has come back here, or who never saw this game, is not sent away.
    if (visitTo(next) || !visitTo(code)) return offer();
    closeDialogs();
    unlock();
    calm(panel);
    const news = h("p", { class: "shell-warning" }, t("shell_rematch_soon"));
    // "Stay here" comes first, so that it takes the focus.
    const choices = [button(t("shell_stay"), offer), button(t("shell_join"), moveOn, "main")];
    redraw(panel, news, h("div", { class: "shell-row shell-even" }, choices));
    panel.scrollIntoView({ block: "nearest" });
    timer = setTimeout(moveOn, FOLLOW_MS);
  }

  const { seats, advised } = /** @type {Table} */ (link.table);
  const given = seats.map((seat) => seat.head_start);
  const offers = seats.flatMap(({ name, head_start: before }, at) => {
    const discs = advised?.[at] ?? before;
    const words = t(`shell_offer_${Math.min(discs, 2)}`, { name, count: discs });
    const take = (/** @type {boolean} */ taken) => given.splice(at, 1, taken ? discs : before);
    return discs === before ? [] : [offerRow(words, take)];
  });
  const ask = attempt(problem, async () => {
    await link.ask("rematch", { head_start: given });
    moveOn();
  });
  if (tokensFor(code).length) fill(panel, offers, button(t("shell_rematch"), ask, "main"));
  else fill(panel, h("p", { class: "shell-note" }, t("shell_follow")));
  link.addEventListener("table", announce, { signal });
  announce();
  return panel;
}

/**
 * Shows the review or the replay over the podium, so that news of a rematch still arrives.
 * @param {string} code
 * @param {string} name
 * @param {AbortSignal} signal
 */
async function openSheet(code, name, signal) {
  const [src, title] = [`t/${code}/${name}?language=${language()}`, t(`shell_${name}`)];
  await (await request(src)).text(); // A frame cannot report a refusal.
  if (signal.aborted) return;
  const frame = h("iframe", { src, title });
  const dialog = openDialog("sheet", title, frame);
  frame.onload = () => {
    frame.contentWindow?.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && dialog.close(),
    );
    frame.focus();
  };
}
