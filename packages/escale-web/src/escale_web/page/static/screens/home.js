/** The first screen. */

import { calm, h } from "../dom.js";
import { t } from "../words.js";
import { api } from "./api.js";
import { botsCard } from "./opponents.js";
import {
  attempt,
  button,
  face,
  go,
  goHome,
  problemLine,
  refresh,
  root,
  show,
  site,
} from "./parts.js";
import { askPerson, knownPerson } from "./person.js";
import { showRules } from "./rules.js";
import { grouped, isOwn, makeTable, remember, tokensFor, visits } from "./tables.js";

/** @import { Table } from "../game/messages.js" */

const CODE = /\b[2-9A-HJKMNP-Z]{4}[\s-]?[2-9A-HJKMNP-Z]{4}\b/;
let typedCode = ""; // It outlasts the screen, so that a change of language loses nothing.

/** @param {AbortSignal} signal */
export function homeScreen(signal) {
  show(
    "home",
    { title: "Escale", corner: h("div", { class: "shell-row" }, rulesButton(), personButton()) },
    h("p", { class: "shell-motto" }, t("shell_motto").replace(". ", ".\n")),
    ownTables(signal),
    site.lobby
      ? h("div", { class: "shell-columns" }, botsCard(playBots), friendsCard())
      : siteCard(),
  );
}

function siteCard() {
  const home = site.home && button(t("shell_to_site"), goHome, "main");
  return h("section", { class: "card shell-stack" }, h("p", null, t("shell_no_lobby")), home);
}

function rulesButton() {
  return button(t("shell_rules"), showRules, "shell-quiet");
}

function personButton() {
  const person = knownPerson();
  if (!person) return null;
  const onclick = async () => (await askPerson()) && refresh();
  const props = { type: "button", class: "button shell-quiet shell-me", onclick };
  const label = t("shell_change_name", person);
  return h("button", { ...props, "aria-label": label, title: label }, face(person.face));
}

/** @param {string[]} bots */
async function playBots(bots) {
  const person = knownPerson() ?? (await askPerson());
  if (person) go(`t/${await makeTable({ seats: ["human", ...bots] }, person)}`);
}

/** The code in what was typed, or in a link or a message that was pasted. @param {string} text */
function codeIn(text) {
  const linked = [...text.matchAll(/\/t\/([a-z\d]{4}-?[a-z\d]{4})\b/gi)].pop()?.[1];
  const capitals = text.toUpperCase();
  // Among small letters, only a digit tells a code from a word.
  const words = capitals.match(new RegExp(`(?=\\S{0,8}\\d|\\S{4} \\S{0,3}\\d)${CODE.source}`))?.[0];
  const found = linked ?? text.match(CODE)?.[0] ?? words ?? text;
  return found.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
}

function friendsCard() {
  const field = h("input", {
    class: "shell-field shell-typed-code",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  field.value = typedCode;
  field.oninput = () => {
    typedCode = field.value;
  };
  const problem = problemLine();
  const onsubmit = attempt(problem, async () => {
    const typed = codeIn(field.value);
    if (!typed) throw { message: t("shell_no_code") };
    const known = tokensFor(typed).length > 0;
    const code = known ? typed : (await api(`api/tables/${encodeURIComponent(typed)}`)).table;
    go(`t/${code}${typedCode.match(/#seat=[\w-]+/)?.[0] ?? ""}`);
    typedCode = "";
  });
  return h(
    "section",
    { class: "card shell-stack" },
    h("h2", null, t("shell_invite_friends")),
    h("p", { class: "shell-note" }, t("shell_friends_hint")),
    button(t("shell_make_table"), () => go("#new"), "main"),
    h(
      "form",
      { class: "shell-join", onsubmit },
      h("label", { class: "shell-label" }, t("shell_have_code"), field),
      h("button", { class: "button" }, t("shell_join")),
    ),
    problem,
  );
}

/**
 * The games that this person has yet to see the end of. It stays hidden if there are none.
 * @param {AbortSignal} signal
 */
function ownTables(signal) {
  const heading = h("h2", null, t("shell_your_tables"));
  const card = h("section", { class: "card shell-stack shell-tables", hidden: true }, heading);
  for (const [code] of visits().filter(([, visit]) => isOwn(visit))) {
    const names = h("span", null, t("shell_go_back"));
    const props = { type: "button", class: "button", onclick: () => go(`t/${code}`) };
    const state = h("small", null, grouped(code));
    const resume = h("button", props, h("div", null, names, state), t("shell_resume"));
    // Its token is kept, so the table's link still gives the seat back.
    const remove = button("×", () => drop({ unlisted: true }), "shell-remove");
    remove.setAttribute("aria-label", t("shell_unlist", { code: grouped(code) }));
    const row = h("div", { class: "shell-row" }, resume, remove);
    /** @param {import("./tables.js").Visit | null} change */
    const drop = (change) => {
      remember(code, change);
      row.remove();
      card.hidden = !card.querySelector("button");
      calm(root);
    };
    card.append(row);
    card.hidden = false;
    api(`api/tables/${code}`).then(
      (/** @type {Table} */ table) => {
        const seated = table.seats.map((seat) => seat.name).filter(Boolean);
        if (seated.length) names.textContent = seated.join(" · ");
        const stage = table.over ? "finished" : table.started ? "in_play" : "not_started";
        state.prepend(`${t(`shell_${stage}`)} · `);
      },
      (refusal) => {
        if (["no_table", "closed"].includes(refusal.code) && !signal.aborted) drop(null);
      },
    );
  }
  return card;
}
