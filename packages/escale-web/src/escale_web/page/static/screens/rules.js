/** The rules, one picture at a time. */

import { fill, h } from "../dom.js";
import { drawScene } from "../game/board.js";
import { t } from "../words.js";
import { about } from "./api.js";
import { openDialog } from "./dialogs.js";
import { button } from "./parts.js";

/** Opens the rules over whatever is showing. */
export function showRules() {
  const last = about.rules.length - 1;
  const picture = h("div", { class: "shell-picture", "aria-hidden": true });
  const words = h("div", { class: "shell-rule", "aria-live": "polite", tabindex: 0 });
  const count = h("span", { class: "shell-note" });
  const previous = button(t("shell_previous"), () => turnTo(page - 1));
  const next = button("", () => (page === last ? dialog.close() : turnTo(page + 1)), "main");
  let page = 0;

  /** @param {number} wanted */
  function turnTo(wanted) {
    page = Math.max(0, Math.min(last, wanted));
    const { heading, text, scene } = about.rules[page];
    fill(picture, drawScene(scene));
    fill(words, h("h3", null, heading), h("p", null, text));
    count.textContent = t("shell_page", { page: page + 1, pages: last + 1 });
    next.textContent = t(page === last ? "shell_close" : "shell_next");
    if (page === 0 && document.activeElement === previous) next.focus();
    previous.disabled = page === 0;
  }

  turnTo(0);
  const steps = h("div", { class: "shell-bar shell-steps" }, previous, count, next);
  const dialog = openDialog("rules", t("shell_rules_title"), picture, words, steps);
  dialog.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft") turnTo(page - 1);
    if (key === "ArrowRight") turnTo(page + 1);
  });
  next.focus();
  return dialog;
}
