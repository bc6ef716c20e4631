/** The end of a game: the celebration, what to look back at, and the rematch. */

import { calm, fill, h } from "../dom.js";
import { play } from "../sound.js";
import { language, t } from "../words.js";
import { api, explain, request } from "./api.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { attempt, button, face, go, problemLine, redraw, show, tellProblem } from "./parts.js";
import { remember, tokensFor, visitTo } from "./tables.js";

/** @import { Link } from "../link.js" */
/** @import { Table } from "../game/messages.js" */
/**
 * @typedef {{title: string, reason: string}} Award
 * @typedef {{seat: number, place: number, home: number, award: Award | null}} Result
 * @typedef {{winner: number, seats: Result[], studied: boolean}} Podium
 */

const CALM_MS = 1500; // The buttons wake once nobody has tapped or pressed a key for this long.
const LONGEST_CALM_MS = 4000; // Someone who keeps trying a button must not be kept from it.
const FOLLOW_MS = 4000;
const RETRY_MS = 4000;
const CONFETTI = 60;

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
  const steps = h("ol", { class: "shell-podium" });
  const awards = h("ul", { class: "shell-seats" });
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
  const rematch = rematchPanel(code, link, problem, signal, () => calmed.abort());
  const heading = show(
    "podium",
    { title: t("shell_game_over") },
    steps,
    h(
      "div",
      { class: "shell-columns" },
      h("section", { class: "card shell-stack shell-awards" }, awards),
      h("section", { class: "card shell-stack shell-after" }, rematch, problem, sheets, record),
    ),
  );
  const screen = /** @type {HTMLElement} */ (heading.parentElement);
  if (fresh) {
    play("win");
    waitForCalm(screen, calmed);
    signal.addEventListener("abort", () => calmed.abort());
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) screen.append(confetti());
  }

  /** @param {Podium} podium */
  function draw({ winner, seats, studied }) {
    heading.textContent = t("shell_wins", { name: table.seats[winner].name });
    document.title = `${heading.textContent} · Escale`;
    // The winner stands between the second and the third.
    const order = [1, 0, 2, 3];
    fill(
      steps,
      seats.map((result, rank) => step(table, result, order[rank])),
    );
    fill(
      awards,
      seats.map((result) => awardRow(table, result)),
    );
    if (!studied) fill(sheets, h("p", { class: "shell-note" }, t("shell_too_long")));
  }

  async function fetchPodium() {
    try {
      const podium = await api(`t/${code}/podium`);
      problem.textContent = "";
      if (!signal.aborted) draw(podium);
    } catch (refusal) {
      tellProblem(problem, refusal);
      setTimeout(() => signal.aborted || fetchPodium(), RETRY_MS);
    }
  }
  fetchPodium();
}

/**
 * @param {Table} table
 * @param {Result} result
 * @param {number} order
 */
function step(table, { seat, place }, order) {
  const { name, face: look } = table.seats[seat];
  return h(
    "li",
    { style: { order, "--place": place, "--seat": `var(--disc-${seat})` } },
    face(look, { seat, mood: place === 1 ? "happy" : "calm" }),
    h("div", null, h("b", null, place), h("bdi", null, name)),
  );
}

/**
 * @param {Table} table
 * @param {Result} result
 */
function awardRow(table, { seat, home, award }) {
  const { name, face: look } = table.seats[seat];
  const score = t("shell_home_count", { home, discs: table.options.discs });
  const words = h(
    "div",
    null,
    h("small", null, h("bdi", null, name), ` · ${score}`),
    award && [h("b", null, award.title), h("span", null, award.reason)],
  );
  return h("li", null, face(look, { seat, mood: "happy" }), words);
}

/**
 * Someone may still be tapping through the winning move. Their taps must press nothing here.
 * @param {HTMLElement} screen
 * @param {AbortController} calmed Ends the wait.
 */
function waitForCalm(screen, calmed) {
  if (calmed.signal.aborted) return;
  const controls = screen.querySelectorAll(".shell-bar, .shell-after");
  const latest = setTimeout(() => calmed.abort(), LONGEST_CALM_MS);
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => calmed.abort(), CALM_MS);
  };
  for (const control of controls) control.setAttribute("inert", "");
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, wait, { signal: calmed.signal });
  calmed.signal.addEventListener("abort", () => {
    clearTimeout(latest);
    for (const control of controls) control.removeAttribute("inert");
  });
  wait();
}

/** A plain link could not say that it had failed. @param {string} code */
async function download(code) {
  const record = await request(`api/tables/${code}/record`).then(
    (response) => response.blob(),
    (refusal) => Promise.reject({ message: `${t("shell_no_download")} ${explain(refusal)}` }),
  );
  const href = URL.createObjectURL(record);
  h("a", { href, download: `escale-${code}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, number) => {
    const style = {
      left: `${100 * Math.random()}%`,
      background: `var(--disc-${number % 4})`,
      "animation-delay": `${1.5 * Math.random()}s`,
      "animation-duration": `${2 + 2 * Math.random()}s`,
      "--drift": `${30 * Math.random() - 15}vw`,
    };
    return h("i", { style });
  });
  return h("div", { class: "shell-confetti", "aria-hidden": true }, pieces);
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

  const ask = attempt(problem, async () => {
    await link.ask("rematch");
    moveOn();
  });
  if (tokensFor(code).length) fill(panel, button(t("shell_rematch"), ask, "main"));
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
