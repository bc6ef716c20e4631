/** The end of a game: the podium, the awards and the confetti. */

import { fill, h } from "../dom.js";
import { play } from "../sound.js";
import { t } from "../words.js";
import { face, show } from "./parts.js";

/**
 * @typedef {{title: string, reason: string}} Award
 * @typedef {{seat: number, place: number, home: number, award: Award | null}} Result
 * @typedef {{winner: number, seats: Result[], studied: boolean}} Podium
 * @typedef {{seats: {name: string | null, face: string}[], discs: number}} Company
 */

const CALM_MS = 1500; // The buttons wake once nobody has tapped or pressed a key for this long.
const LONGEST_CALM_MS = 4000; // Someone who keeps trying a button must not be kept from it.
const CONFETTI = 60;

/**
 * Shows the screen, and returns the function that fills in the results.
 * @param {(Node | null)[]} after What can be done next.
 * @param {AbortController | null} fresh For a game that has just ended. Aborting it wakes the buttons.
 */
export function showPodium(after, fresh) {
  const steps = h("ol", { class: "shell-podium" });
  const awards = h("ul", { class: "shell-seats" });
  const heading = show(
    "podium",
    { title: t("shell_game_over") },
    steps,
    h(
      "div",
      { class: "shell-columns" },
      h("section", { class: "card shell-stack shell-awards" }, awards),
      h("section", { class: "card shell-stack shell-after" }, after),
    ),
  );
  const screen = /** @type {HTMLElement} */ (heading.parentElement);
  if (fresh) {
    play("win");
    waitForCalm(screen, fresh);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) screen.append(confetti());
  }
  return (/** @type {Podium} */ { winner, seats }, /** @type {Company} */ company) => {
    heading.textContent = t("shell_wins", { name: company.seats[winner].name });
    document.title = `${heading.textContent} · Escale`;
    const order = [1, 0, 2, 3]; // The winner stands between the second and the third.
    fill(
      steps,
      seats.map((result, rank) => step(company, result, order[rank])),
    );
    fill(
      awards,
      seats.map((result) => awardRow(company, result)),
    );
  };
}

/**
 * @param {Company} table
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
 * @param {Company} table
 * @param {Result} result
 */
function awardRow(table, { seat, home, award }) {
  const { name, face: look } = table.seats[seat];
  const score = t("shell_home_count", { home, discs: table.discs });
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
 * The offer of another head start for the next game.
 * @param {string} words
 * @param {(taken: boolean) => unknown} change
 */
export function offerRow(words, change) {
  const box = h("input", { type: "checkbox", onchange: () => change(box.checked) });
  return h("label", { class: "shell-check shell-warning" }, box, t("shell_next_time", { words }));
}
