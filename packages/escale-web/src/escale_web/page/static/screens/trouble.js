/** Screens that say why there is no table to show, and what to do. */

import { h } from "../dom.js";
import { t } from "../words.js";
import { explain } from "./api.js";
import { button, face, go, goHome, refresh, show } from "./parts.js";
import { remember, visitTo } from "./tables.js";

/**
 * @param {string} code
 * @param {import("./api.js").Refusal} refusal
 */
export function troubleScreen(code, refusal) {
  const dropToken = () => {
    remember(code, visitTo(code)?.token ? { token: null, freed: true } : { owner: null });
    refresh();
  };
  switch (refusal.code) {
    case "no_table":
      return tell("no_table", explain(refusal), t("shell_type_code"), () => go(""));
    case "not_found":
      return tell("not_found", t("shell_not_found_why"), t("shell_type_code"), () => go(""));
    case "closed":
      remember(code, null);
      return tell("closed", explain(refusal), t("shell_home"), goHome);
    case "bad_token":
      return tell("bad_token", t("shell_bad_token_why"), t("shell_to_table"), dropToken);
    case "replaced":
      return tell("replaced", t("shell_replaced_why"), t("shell_play_here"), refresh);
    case "offline":
      return tell("server_away", t("shell_retrying"), t("shell_retry"), refresh);
    default:
      return tell("refused", explain(refusal), t("shell_retry"), refresh);
  }
}

/**
 * @param {string} name
 * @param {string} why
 * @param {string} label
 * @param {() => void} action
 */
function tell(name, why, label, action) {
  const parts = [face("seal", { mood: "sad" }), h("p", null, why), button(label, action, "main")];
  const card = h("div", { class: "card shell-stack shell-trouble" }, parts);
  show(name, { title: t(`shell_${name}`) }, card);
}
