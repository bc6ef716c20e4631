/** What the screens are made of. */

import { calm, fill, h } from "../dom.js";
import { save, storageFails } from "../storage.js";
import { LANGUAGES, language, loadWords, t } from "../words.js";
import { explain, loadAbout, OFFLINE, serverIsBack } from "./api.js";

/** @import { Child } from "../dom.js" */

export const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/**
 * Goes to a path under the page's base.
 * @param {string} path
 * @param {boolean} [instead] Back will pass over the present screen.
 */
export function go(path, instead = false) {
  const address = new URL(path, document.baseURI).href;
  if (instead || history.state?.dialog) history.replaceState(null, "", address);
  else if (address !== location.href) history.pushState(null, "", address);
  refresh();
}

/** Builds the present screen again. */
export function refresh() {
  dispatchEvent(new Event("route"));
}

/**
 * Shows a screen over the harbour, with the focus on its heading.
 * @param {string} name
 * @param {{title: string, corner?: Child}} top The corner has the way home by default.
 * @param {(Child | Child[])[]} children
 */
export function show(name, { title, corner = homeButton() }, ...children) {
  const heading = h("h1", { tabindex: -1, class: name === "home" && "shell-logo" }, title);
  const bar = h("div", { class: "shell-bar" }, corner, languageButton());
  fill(root, h("main", { class: "shell", "data-screen": name }, bar, heading, ...children));
  document.title = name === "home" ? title : `${title} · Escale`;
  calm(root);
  scrollTo(0, 0);
  heading.focus({ preventScroll: true });
  return heading;
}

/**
 * @param {string} label
 * @param {(event: Event) => unknown} onclick
 * @param {string} [classes]
 */
export function button(label, onclick, classes = "") {
  return h("button", { type: "button", class: `button ${classes}`, onclick }, label);
}

/** What the site that holds the server has chosen: `lobby` and `home`. */
export const site = document.documentElement.dataset;

/** To the site's own page, out of any frame, or else to the first screen. */
export function goHome() {
  if (site.home) open(site.home, "_top");
  else go("");
}

function homeButton() {
  return button(t("shell_home"), goHome, "shell-quiet");
}

/** Switches to the next language, which it names, and builds the screen again. */
export function languageButton() {
  const codes = Object.keys(LANGUAGES);
  const next = codes[(codes.indexOf(language()) + 1) % codes.length];
  const change = async () => {
    try {
      await loadWords(next);
      save("language", next);
      await loadAbout();
    } catch (refusal) {
      toast(explain(refusal instanceof Error ? OFFLINE : refusal));
    }
    if (language() === next) refresh();
  };
  const element = button(LANGUAGES[next], change, "shell-quiet");
  element.lang = next;
  return element;
}

/**
 * A face. With a seat, it has a ring of that colour.
 * @param {string | null} name
 * @param {{mood?: string, seat?: number}} [look]
 */
export function face(name, { mood = "calm", seat } = {}) {
  const style = seat === undefined ? null : { "--seat": `var(--disc-${seat})` };
  const props = { class: `shell-face ${name ? "" : "shell-nobody"}`, style };
  return h("span", props, name && h("img", { src: `faces/${name}-${mood}.svg`, alt: "" }));
}

/** A line that says what went wrong. It takes no room while it is empty. */
export function problemLine() {
  return h("p", { class: "shell-problem", role: "alert" });
}

/**
 * Writes a refusal on the line. That the server does not answer is taken back once it does.
 * @param {HTMLElement} line
 * @param {any} refusal
 */
export async function tellProblem(line, refusal) {
  const words = explain(refusal);
  line.textContent = words;
  const stands = () => line.isConnected && line.textContent === words;
  if (refusal?.code === "offline" && (await serverIsBack(stands))) line.textContent = "";
}

/** Says that the seat will not outlast this tab, if that is so. */
export function storageWarning() {
  return storageFails() && h("p", { class: "shell-warning" }, t("shell_no_storage"));
}

/**
 * A listener that runs once at a time, and writes a refusal on the line.
 * @param {HTMLElement} line
 * @param {() => Promise<unknown>} work
 */
export function attempt(line, work) {
  let busy = false;
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    line.textContent = "";
    try {
      await work();
    } catch (refusal) {
      tellProblem(line, refusal);
      line.scrollIntoView({ block: "nearest" });
    }
    busy = false;
  };
}

/**
 * Says something over whatever screen is showing, for a few seconds.
 * @param {string} text
 */
export function toast(text) {
  const note = h("p", { class: "shell-toast", role: "status" });
  document.body.append(note);
  setTimeout(() => fill(note, text), 50); // Screen readers announce only a change.
  setTimeout(() => note.remove(), 4000);
}

/**
 * Replaces an element's children, and keeps the focus on the control with the same `data-key`.
 * @param {HTMLElement} element
 * @param {(Child | Child[])[]} children
 */
export function redraw(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  fill(element, ...children);
  if (!focused) return;
  const same = element.querySelector(`[data-key="${focused.getAttribute("data-key")}"]`);
  const target = same ?? element.querySelector("button") ?? root.querySelector("h1");
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/** Gives the person a file. @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
