/** Choosing who plays, and the options. */

import { calm, h } from "../dom.js";
import { t } from "../words.js";
import { about } from "./api.js";
import { attempt, button, face, problemLine, redraw, show } from "./parts.js";

/**
 * @typedef {{kind: string, name: string, face: string | null, once?: boolean}} Player
 * @typedef {object} Seating
 * @property {string} title
 * @property {Player[]} players Those on offer. One who sits only `once` goes before the others.
 * @property {string[]} kinds Who sits, by seat. It is changed in place, and so are the `options`.
 * @property {Record<string, unknown>} options
 * @property {() => string} hint
 * @property {string} label Of the button that starts.
 * @property {() => Promise<unknown>} start
 */

/** @param {Seating} seating */
export function seatingScreen({ title, players, kinds, options, hint: hintNow, label, start }) {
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
        if (player.once || seat !== undefined) calm(offers);
      },
    };
    return h("button", props, face(player.face, { seat }), h("bdi", null, player.name));
  }

  function draw() {
    const tiles = Array.from({ length: about.seats }, (_, seat) => {
      const player = players.find(({ kind }) => kind === kinds[seat]);
      if (player) return tile(player, () => kinds.splice(seat, 1), seat);
      return h("span", { class: "shell-choice shell-vacant" }, h("span", { class: "shell-face" }));
    });
    redraw(seats, tiles);
    const offered = players.filter(({ kind, once }) => !(once && kinds.includes(kind)));
    redraw(
      offers,
      offered.map((player) => tile(player, () => add(player))),
    );
    hint.textContent = hintNow();
  }

  /** @param {Player} player */
  function add({ kind, once }) {
    const firsts = players.filter((each) => each.once && kinds.includes(each.kind));
    if (kinds.length < about.seats) kinds.splice(once ? firsts.length : kinds.length, 0, kind);
  }

  // Options that are left from the last table must not carry over unseen.
  const unusual = about.options.some(
    ({ name, usual }) => name in options && options[name] !== usual,
  );
  draw();
  show(
    "setup",
    { title },
    h(
      "div",
      { class: "card shell-stack" },
      [h("h2", null, t("shell_at_table")), seats, hint],
      [h("h2", null, t("shell_add")), offers],
      h(
        "details",
        { open: unusual },
        h("summary", null, t("shell_options")),
        about.options.map((option) => optionRow(option, options)),
      ),
      problem,
      button(label, attempt(problem, start), "main"),
    ),
  );
}

/** @param {import("./api.js").About["options"][number]} option @param {Record<string, unknown>} options */
export function optionRow({ name, choices, usual }, options) {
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
