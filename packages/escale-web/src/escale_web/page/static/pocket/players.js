/** The people who are remembered, and a table for several of them at one screen. */

import { h } from "../dom.js";
import { about } from "../screens/api.js";
import { openDialog } from "../screens/dialogs.js";
import { attempt, button, go, problemLine, refresh, show } from "../screens/parts.js";
import { dropDraft, personForm } from "../screens/person.js";
import { seatingScreen } from "../screens/seating.js";
import { t } from "../words.js";
import { confirmRemoval, prepare, startGame, tile } from "./parts.js";
import { python } from "./python.js";

/** @import { Standing } from "./shapes.js" */

/** @param {AbortSignal} signal */
export async function playersScreen(signal) {
  /** @type {{players: Standing[], current: string}} */
  const { players, current } = await prepare(signal, "players");
  const problem = problemLine();
  const rows = players.map((player) => {
    const choose = attempt(problem, async () => {
      await python.ask("settings", { player: player.id });
      go("");
    });
    const look = { title: player.name, detail: t("pocket_standing", player), faces: [player.face] };
    const edit = button("✎", () => editPlayer(player, players), "shell-remove");
    edit.setAttribute("aria-label", t("shell_change_name", player));
    return h(
      "div",
      { class: "shell-row" },
      tile({ ...look, main: player.id === current }, choose),
      edit,
    );
  });
  const add = button(t("pocket_new_player"), () => editPlayer(null, players));
  const note = h("p", { class: "shell-note" }, t("pocket_who_plays"));
  show(
    "players",
    { title: t("pocket_players") },
    h("div", { class: "card shell-stack" }, note, rows, problem, add),
  );
}

/**
 * @param {Standing | null} player With `null`, it is a new one.
 * @param {Standing[]} players
 * @param {(name: string) => void} [then]
 */
function editPlayer(player, players, then = () => {}) {
  dropDraft();
  const taken = players.filter((other) => other !== player).map((other) => other.face);
  const form = personForm(
    t("pocket_save"),
    async (person) => {
      await python.ask("save_player", { player: player?.id ?? null, ...person });
      then(person.name);
      refresh();
    },
    taken,
    player,
  );
  const remove = async () => {
    if (
      !(await confirmRemoval(t("shell_remove_name", { name: player?.name }), [
        t("pocket_games_stay"),
      ]))
    )
      return;
    await python.ask("remove_player", { player: player?.id });
    refresh();
  };
  openDialog(
    "person",
    player?.name ?? t("pocket_new_player"),
    form,
    player && button(t("pocket_remove"), remove),
  );
}

// The choices outlast the screen, so that adding a player loses none.
/** @type {string[]} */
const kinds = [];
/** @type {Record<string, unknown>} */
const options = {};

/** @param {AbortSignal} signal */
export async function togetherScreen(signal) {
  /** @type {{players: Standing[]}} */
  const { players } = await prepare(signal, "players");
  options.countdown ??= (await python.ask("settings")).countdown;
  const people = players.map(({ name, face }) => ({
    kind: `human:${name}`,
    name,
    face,
    once: true,
  }));
  const offered = [...people, { kind: "human", name: t("shell_guest"), face: null }, ...about.bots];
  const left = kinds.filter((kind) => offered.some((each) => each.kind === kind));
  kinds.splice(0, Infinity, ...(left.length ? left : offered.slice(0, 2).map(({ kind }) => kind)));
  seatingScreen({
    title: t("pocket_together"),
    players: offered,
    kinds,
    options,
    hint: () => t("pocket_one_screen"),
    label: t("pocket_start"),
    async start() {
      const { countdown, ...table } = options;
      await python.ask("settings", { countdown });
      await startGame("table", { seats: kinds, options: table });
    },
  });
  /** A new player takes a guest's seat, or a free one. @param {string} name */
  const seat = (name) => {
    const guest = kinds.indexOf("human");
    if (guest >= 0 || kinds.length < about.seats)
      kinds[guest >= 0 ? guest : kinds.length] = `human:${name}`;
  };
  document
    .querySelector(".shell-offers")
    ?.after(button(t("pocket_new_player"), () => editPlayer(null, players, seat)));
}
