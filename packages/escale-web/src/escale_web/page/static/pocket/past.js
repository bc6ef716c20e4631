/** Games that are kept: the list, and the end of one, with its review and replay. */

import { h } from "../dom.js";
import { offerRow, showPodium } from "../screens/celebration.js";
import { openDialog } from "../screens/dialogs.js";
import { attempt, button, go, problemLine, show, toast } from "../screens/parts.js";
import { t } from "../words.js";
import { confirmRemoval, download, prepare, resultToShare, startGame, tile } from "./parts.js";
import { python } from "./python.js";

/** @import { Ending, Saved } from "./shapes.js" */

const LARGEST_FILE = 256 * 2 ** 20;
let justEnded = "";

/** Goes to the podium of a game that has just been won. @param {string} record */
export function celebrate(record) {
  justEnded = record;
  go(`#end=${record}`, true);
}

/** @param {AbortSignal} signal @param {string} record */
export async function endScreen(signal, record) {
  /** @type {Ending} */
  const ending = await prepare(signal, "podium", { record });
  const fresh = justEnded === record ? new AbortController() : null;
  justEnded = "";
  signal.addEventListener("abort", () => fresh?.abort());
  const problem = problemLine();
  const next = attempt(problem, () => startGame("next", { record }));
  const offers = ending.offers.map(({ player, discs, before, words }) => {
    return offerRow(words, (taken) =>
      python.ask("head_start", { player, discs: taken ? discs : before }),
    );
  });
  const sheets = ["review", "replay"].map((name) =>
    button(
      t(`shell_${name}`),
      attempt(problem, () => openSheet(record, name)),
    ),
  );
  const after = h(
    "div",
    { class: "shell-stack" },
    h("p", null, h("b", null, ending.words[0]), " ", ending.words[1]),
    ending.line && resultToShare(ending.line, ending.news),
    offers,
    button(t(ending.climbs ? "pocket_next_table" : "shell_rematch"), next, "main"),
    problem,
    ending.studied
      ? h("div", { class: "shell-row shell-even" }, sheets)
      : h("p", null, t("shell_too_long")),
    button(
      t("shell_record"),
      attempt(problem, () => download("record", record)),
    ),
  );
  showPodium([after], fresh)(ending, { seats: ending.players, discs: ending.discs });
}

/** @param {string} record @param {string} name */
async function openSheet(record, name) {
  const [srcdoc, title] = [await python.ask("sheet", { record, name }), t(`shell_${name}`)];
  openDialog("sheet", title, h("iframe", { srcdoc, title, sandbox: "allow-scripts" }));
}

/** @param {AbortSignal} signal */
export async function pastScreen(signal) {
  const [list, problem] = [h("div", { class: "shell-stack" }), problemLine()];
  const more = button(
    t("pocket_more"),
    attempt(problem, async () => {
      add(await python.ask("past", { start: list.children.length }));
    }),
  );

  /** @param {{games: Saved[], more: boolean}} page */
  function add(page) {
    list.append(...page.games.map((game) => row(game, problem)));
    more.hidden = !page.more;
  }

  add(await prepare(signal, "past", { start: 0 }));
  const none = !list.children.length && h("p", { class: "shell-note" }, t("pocket_no_games"));
  const open = openButton(t("pocket_open_record"), problem);
  show(
    "past",
    { title: t("pocket_past") },
    h("div", { class: "card shell-stack" }, open, problem, none, list, more),
  );
}

/** @param {Saved} game @param {HTMLElement} problem */
function row({ record, names, faces, detail, over }, problem) {
  const title = names?.join(", ") ?? t("pocket_damaged");
  const open = () =>
    names ? go(`#${over ? "end" : "game"}=${record}`) : download("record", record);
  const remove = button(
    "×",
    attempt(problem, async () => {
      if (
        !(await confirmRemoval(t("pocket_remove_game"), [
          h("b", null, title),
          " ",
          detail ?? "",
          h("br"),
          t("pocket_for_good"),
        ]))
      )
        return;
      await python.ask("remove", { record });
      line.remove();
    }),
    "shell-remove",
  );
  remove.setAttribute("aria-label", t("shell_remove_name", { name: title }));
  const line = h("div", { class: "shell-row" }, tile({ title, detail, faces }, open), remove);
  return line;
}

/** A button that takes in a record, or an export. @param {string} label @param {HTMLElement} problem */
export function openButton(label, problem) {
  // No `accept`: a phone would grey out the endings that it does not know.
  const input = h("input", { type: "file", class: "unseen" });
  input.onchange = attempt(problem, async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    if (file.size > LARGEST_FILE) throw { message: t("pocket_too_big") };
    const data = await file.arrayBuffer();
    input.value = "";
    const { record, gained } = await python.ask("import", { name: file.name }, data);
    if (!record) toast(t("pocket_restored", { count: gained }));
    go(record ? `#game=${record}` : "#past");
  });
  return h("label", { class: "button pocket-open" }, label, input);
}
