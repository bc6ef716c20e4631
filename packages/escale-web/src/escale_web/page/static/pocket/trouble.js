/** What is said when the game cannot start, or cannot save. */

import { h } from "../dom.js";
import { openDialog } from "../screens/dialogs.js";
import { button, face, show } from "../screens/parts.js";
import { t } from "../words.js";
import { download } from "./parts.js";
import { python } from "./python.js";

/** @param {string} why One of `python.trouble`. */
export function troubleScreen(why) {
  const again = button(
    t(why === "elsewhere" ? "shell_play_here" : "shell_retry"),
    () => location.reload(),
    "main",
  );
  const parts = [face("seal", { mood: "sad" }), h("p", null, t(`pocket_${why}`)), again];
  const title = t(why === "elsewhere" ? "pocket_open_elsewhere" : "pocket_no_start");
  show(
    why,
    { title, corner: h("span") },
    h("div", { class: "card shell-stack shell-trouble" }, parts),
  );
}

function unsavedParts() {
  return [
    h("p", null, t("pocket_unsaved")),
    button(t("pocket_export"), () => download("export"), "main"),
  ];
}

/** It covers the board, so no move is shown before this has been read. */
export function warnUnsaved() {
  openDialog("unsaved", t("pocket_not_saved"), unsavedParts());
}

/** The same, for as long as it is true. @param {AbortSignal} signal */
export function unsavedWarning(signal) {
  const card = h("div", { class: "card shell-stack shell-warning" }, unsavedParts());
  const draw = () => {
    card.hidden = !python.unsaved;
  };
  python.addEventListener("change", draw, { signal });
  draw();
  return card;
}
