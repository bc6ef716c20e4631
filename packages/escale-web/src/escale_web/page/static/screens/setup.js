/** Making a table: who plays, and the options. */

import { calm, h } from "../dom.js";
import { t } from "../words.js";
import { about } from "./api.js";
import { attempt, button, face, go, problemLine, redraw, show } from "./parts.js";
import { askPerson, knownPerson } from "./person.js";
import { makeTable } from "./tables.js";

/** @typedef {{kind: string, name: string, face: string | null}} Player */

const [ME, GUEST] = ["me", "human"];
// The choices outlast the screen, so that a change of language loses none.
const kinds = [ME, GUEST, GUEST];
/** @type {Record<string, unknown>} */
const options = {};

export function setupScreen() {
  /** @type {Player[]} */
  const players = [
    { kind: ME, name: t("shell_you"), face: knownPerson()?.face ?? about.faces[0] },
    { kind: GUEST, name: t("shell_guest"), face: null },
    ...about.bots,
  ];
  const seats = h("div", { class: "shell-four" });
  const offers = h("div", { class: "shell-offers" });
  const hint = h("p", { class: "shell-note", "aria-live": "polite" });
  const problem = problemLine();

  /**
   * @param {Player} player
   * @param {() => unknown} change
   * @param {number} [seat] Where the player sits, if they do.
   */
  function tile(player, change, seat) {
    const props = {
      type: "button",
      class: "shell-choice",
      "data-key": seat ?? player.kind,
      "aria-label": t(seat === undefined ? "shell_add_name" : "shell_remove_name", player),
      "aria-disabled": seat === undefined && kinds.length === about.seats,
      onclick() {
        change();
        problem.textContent = "";
        draw();
        // Tiles have moved under the finger. Only "Guest" and the bots may be tapped twice.
        calm(seats);
        if (player.kind === ME || seat !== undefined) calm(offers);
      },
    };
    return h("button", props, face(player.face, { seat }), player.name);
  }

  function draw() {
    const tiles = Array.from({ length: about.seats }, (_, seat) => {
      const player = players.find(({ kind }) => kind === kinds[seat]);
      if (player) return tile(player, () => kinds.splice(seat, 1), seat);
      return h("span", { class: "shell-choice shell-vacant" }, h("span", { class: "shell-face" }));
    });
    redraw(seats, tiles);
    const offered = players.filter(({ kind }) => kind !== ME || !kinds.includes(ME));
    redraw(
      offers,
      offered.map((player) => tile(player, () => add(player.kind))),
    );
    hint.textContent = t(kinds.includes(ME) ? "shell_setup_hint" : "shell_only_watching");
  }

  const open = attempt(problem, async () => {
    const person = kinds.includes(ME) ? (knownPerson() ?? (await askPerson())) : null;
    if (kinds.includes(ME) && !person) return;
    const setup = { ...options, seats: kinds.map((kind) => (kind === ME ? GUEST : kind)) };
    go(`t/${await makeTable(setup, person)}`);
  });

  // Options that are left from the last table must not carry over unseen.
  const unusual = about.options.some(
    ({ name, usual }) => name in options && options[name] !== usual,
  );
  draw();
  show(
    "setup",
    { title: t("shell_make_table") },
    h(
      "div",
      { class: "card shell-stack" },
      [h("h2", null, t("shell_at_table")), seats, hint],
      [h("h2", null, t("shell_add")), offers],
      h(
        "details",
        { open: unusual },
        h("summary", null, t("shell_options")),
        about.options.map(optionRow),
      ),
      problem,
      button(t("shell_open_table"), open, "main"),
    ),
  );
}

/** @param {string} kind */
function add(kind) {
  if (kinds.length === about.seats) return;
  if (kind === ME)
    kinds.unshift(kind); // The first to join gets the first seat.
  else kinds.push(kind);
}

/** @param {import("./api.js").About["options"][number]} option */
function optionRow({ name, choices, usual }) {
  const current = name in options ? options[name] : usual;
  const list = h(
    "select",
    { class: "shell-field" },
    choices.map(([value, label]) => h("option", { selected: value === current }, label)),
  );
  list.onchange = () => {
    options[name] = choices[list.selectedIndex][0];
  };
  return h("label", { class: "shell-option" }, t(`shell_${name}`), list);
}

/** A table's options in a line. @param {Record<string, unknown>} values */
export function describeOptions(values) {
  const parts = about.options.map(({ name, choices }) => {
    const value = choices.find(([choice]) => choice === values[name])?.[1] ?? values[name];
    return t("shell_option_is", { option: t(`shell_${name}`), value });
  });
  return parts.join(" · ");
}
