/** The game's menu. */

import { h } from "../dom.js";
import { menuItem as item, showMenu } from "../screens/dialogs.js";
import { languageButton } from "../screens/parts.js";
import { showRules } from "../screens/rules.js";
import { showSeatLink } from "../screens/share.js";
import { grouped } from "../screens/tables.js";
import { t } from "../words.js";
import { hasSay, remedies } from "./prompt.js";

/**
 * @param {import("./match.js").Match} match
 * @param {import("./guide.js").Guide} guide
 * @param {() => void} leave
 */
export function openMenu(match, guide, leave) {
  const { table, seat } = match;
  const [seated, pause] = [seat !== undefined, table.paused ? "resume" : "pause"];
  const owner = table.seats.find((each) => each.owner);
  const resign = () => confirm(t("game.resign_sure")) && match.command("resign");
  showMenu(
    hasSay(match) && !table.turn_seconds && item(t(`game.${pause}`), () => match.command(pause)),
    table.owner && !table.turn_seconds && item(t("game.run_recap"), () => match.command("recap")),
    remedies(match, [...table.seats.keys()]).map(({ label, press }) => item(label, press)),
    seated &&
      table.stand_ins &&
      !match.botHasSeat &&
      item(t("game.seat_bot_for_me"), () => match.command("stand_in", { seat })),
    seated && item(t("shell_other_device"), () => showSeatLink(table.table)),
    item(t("game.rules"), showRules),
    seated && item(t(guide.finished ? "game.hints_on" : "game.hints_off"), () => guide.toggle()),
    languageButton(),
    seat !== undefined && !table.seats[seat].resigned && item(t("game.resign"), resign),
    item(t("game.leave"), leave),
    seated && !match.botHasSeat && h("p", null, t("game.leave_note")),
    owner && h("p", null, "★ ", t("game.owner_is", owner)),
    h("p", null, t("shell_code"), " ", h("b", { translate: "no" }, grouped(table.table))),
    h("p", { class: "game-keys" }, t("game.keys")),
  );
}
