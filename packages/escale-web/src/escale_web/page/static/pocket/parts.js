/** What the pocket game's screens share. */

import { h } from "../dom.js";
import { explain } from "../screens/api.js";
import { openDialog } from "../screens/dialogs.js";
import { button, face, go, saveFile, show, toast } from "../screens/parts.js";
import { t } from "../words.js";
import { python } from "./python.js";

/** @import { Child } from "../dom.js" */

const SECOND_THOUGHT_MS = 1200;

/** A bar that shows how far the start has got, and goes when it is done. @param {AbortSignal} signal */
export function startBar(signal) {
  const bar = h("progress", { "aria-label": t("pocket_starting") });
  const words = h("span");
  const line = h("p", { class: "pocket-start" }, words, bar);
  const draw = () => {
    const downloading = python.progress < 1;
    words.textContent = t(downloading ? "pocket_downloading" : "pocket_starting");
    if (downloading) bar.value = python.progress;
    else bar.removeAttribute("value");
    line.style.visibility = python.ready ? "hidden" : "";
  };
  python.addEventListener("change", draw, { signal });
  draw();
  return line;
}

/**
 * Asks Python for what a screen needs. It never settles if the screen is left or it is refused.
 * @param {AbortSignal} signal
 * @param {string} name
 * @param {object} [fields]
 * @returns {Promise<any>}
 */
export function prepare(signal, name, fields) {
  show("connecting", { title: t("pocket_starting") }, startBar(signal));
  return new Promise((resolve) => {
    python.ask(name, fields).then(
      (result) => signal.aborted || resolve(result),
      (refusal) => signal.aborted || showRefusal(refusal),
    );
  });
}

/** @param {unknown} refusal */
export function showRefusal(refusal) {
  const parts = [face("seal", { mood: "sad" }), h("p", null, explain(refusal))];
  const card = h("div", { class: "card shell-stack shell-trouble" }, parts);
  card.append(button(t("shell_home"), () => go(""), "main"));
  show("refused", { title: t("pocket_refused") }, card);
}

/** Starts a game, and goes to it. @param {string} how @param {object} [fields] */
export async function startGame(how, fields) {
  const from = location.href;
  if (!python.ready) toast(t("pocket_starting"));
  const record = await python.ask(how, fields);
  navigator.storage?.persist?.().catch(() => {});
  if (location.href === from) go(`#game=${record}`);
}

/**
 * A wide button with faces, a title and a line under it.
 * @param {{title: string, detail?: string, faces?: string[], main?: boolean}} look
 * @param {(event: Event) => unknown} onclick
 */
export function tile({ title, detail = "", faces = [], main = false }, onclick) {
  return h(
    "button",
    { type: "button", class: `button pocket-tile ${main ? "main" : ""}`, onclick },
    h("span", null, h("b", null, title), h("small", null, detail)),
    h(
      "span",
      { class: "pocket-faces" },
      faces.map((name) => face(name)),
    ),
  );
}

/** Asks before something that cannot be undone. @param {string} title @param {Child[]} words */
export function confirmRemoval(title, words) {
  return new Promise((resolve) => {
    const yes = button(t("pocket_remove"), () => dialog.close("yes"), "main");
    // Even a slow double tap must not reach it.
    yes.disabled = true;
    setTimeout(() => yes.removeAttribute("disabled"), SECOND_THOUGHT_MS);
    const dialog = openDialog("confirm", title, h("p", null, words), yes);
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** Saves what Python gives as a file. @param {"record" | "export"} what @param {string} [record] */
export async function download(what, record) {
  const text = await python.ask(what, record ? { record } : {});
  const day = new Date().toLocaleDateString("sv"); // Sweden writes a date as 2026-03-14.
  const name = record ? `escale-${day}-${record}.jsonl` : `escale-pocket-${day}.json`;
  saveFile(name, new Blob([text], { type: "application/octet-stream" }));
}

/** A day's result, with a way to pass it on. @param {string} line @param {string[]} news @returns {Child[]} */
export function resultToShare(line, news) {
  const copy = () =>
    navigator.clipboard.writeText(line).then(
      () => toast(t("pocket_copied")),
      () => {},
    );
  const share = () => navigator.share({ text: line }).catch(() => {});
  return [
    h("p", { class: "shell-warning pocket-result" }, line),
    ...news.map((words) => h("p", null, words)),
    "share" in navigator
      ? button(t("shell_share"), share)
      : "clipboard" in navigator && button(t("pocket_copy"), copy),
  ];
}
