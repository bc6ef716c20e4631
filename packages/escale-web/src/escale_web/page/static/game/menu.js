/** The game's menu. */

import { h } from "../dom.js";
import { languageButton } from "../screens/parts.js";
import { showRules } from "../screens/rules.js";
import { grouped } from "../screens/tables.js";
import { t } from "../words.js";
import { hasSay, standIns } from "./prompt.js";

/**
 * @param {HTMLElement} parent
 * @param {import("./match.js").Match} match
 * @param {import("./guide.js").Guide} guide
 * @param {() => void} leave
 */
export function openMenu(parent, match, guide, leave) {
  const { table, seat } = match;
  /** @type {(label: string, press: () => void, main?: boolean) => HTMLElement} */
  const item = (label, press, main = false) => {
    const onclick = () => {
      dialog.close();
      press();
    };
    return h("button", { class: main ? "button main" : "button", onclick }, label);
  };
  const onclose = () => {
    dialog.remove();
    // Space must play again, and not open the menu.
    if (document.activeElement?.matches(".game-tool")) parent.focus();
  };
  const seated = seat !== undefined;
  const dialog = h(
    "dialog",
    { class: "card game-menu", "aria-label": t("game.menu"), onclose },
    item(t("game.close"), () => {}, true),
    hasSay(match) && !table.paused && item(t("game.pause"), () => match.command("pause")),
    table.owner && item(t("game.run_recap"), () => match.command("recap")),
    standIns(match, [...table.seats.keys()]).map(({ label, press }) => item(label, press)),
    seated &&
      !match.botHasSeat &&
      item(t("game.seat_bot_for_me"), () => match.command("stand_in", { seat })),
    item(t("game.rules"), showRules),
    seated && item(t(guide.finished ? "game.hints_on" : "game.hints_off"), () => guide.toggle()),
    languageButton(),
    item(t("game.leave"), leave),
    seated && !match.botHasSeat && h("p", null, t("game.leave_note")),
    h("p", null, t("shell_code"), " ", h("b", { translate: "no" }, grouped(table.table))),
    h("p", { class: "game-keys" }, t("game.keys")),
  );
  parent.append(dialog);
  dialog.showModal();
}
