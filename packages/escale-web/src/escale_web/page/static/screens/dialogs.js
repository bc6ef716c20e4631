/** Dialogs. Back closes one, and the window's event `dialogs` says that one has opened or closed. */

import { calm, h } from "../dom.js";
import { t } from "../words.js";

/** @import { Child } from "../dom.js" */

/**
 * Shows a dialog over everything, and removes it when it closes.
 * @param {HTMLDialogElement} dialog
 */
export function present(dialog) {
  dialog.addEventListener("close", () => {
    dialog.remove();
    calm(/** @type {HTMLElement} */ (document.getElementById("app")));
    dispatchEvent(new Event("dialogs"));
  });
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // Not the game's keys.
  if (!history.state?.dialog) history.pushState({ ...history.state, dialog: true }, "");
  document.body.append(dialog);
  calm(dialog);
  dialog.showModal();
  dispatchEvent(new Event("dialogs"));
}

/**
 * @param {string} name
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function openDialog(name, title, ...children) {
  const props = { type: "button", class: "button", onclick: () => dialog.close() };
  const dialog = h(
    "dialog",
    { class: "card shell-dialog", "data-dialog": name, "aria-label": title },
    h("div", { class: "shell-bar" }, h("h2", null, title), h("button", props, t("shell_close"))),
    ...children,
  );
  present(dialog);
  return dialog;
}

/** Returns whether any was open. */
export function closeDialogs() {
  const open = /** @type {HTMLDialogElement[]} */ ([...document.querySelectorAll("dialog[open]")]);
  for (const dialog of open) dialog.close();
  return open.length > 0;
}

/** A game's menu. @param {(Child | Child[])[]} items */
export function showMenu(...items) {
  const back = h("button", { class: "button main", onclick: closeDialogs }, t("game.close"));
  present(h("dialog", { class: "card game-menu", "aria-label": t("game.menu") }, back, ...items));
}

/** @param {string} label @param {() => unknown} press It is called once the menu has closed. */
export function menuItem(label, press) {
  const onclick = () => {
    closeDialogs();
    press();
  };
  return h("button", { class: "button", onclick }, label);
}
