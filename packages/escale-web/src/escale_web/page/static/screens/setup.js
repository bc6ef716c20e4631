/** Making a table at the server. */

import { t } from "../words.js";
import { about } from "./api.js";
import { go } from "./parts.js";
import { askPerson, knownPerson } from "./person.js";
import { seatingScreen } from "./seating.js";
import { makeTable } from "./tables.js";

const [ME, GUEST] = ["me", "human"];
// The choices outlast the screen, so that a change of language loses none.
const kinds = [ME, GUEST, GUEST];
/** @type {Record<string, unknown>} */
const options = {};

export function setupScreen() {
  // The first to join gets the first seat.
  const me = {
    kind: ME,
    name: t("shell_you"),
    face: knownPerson()?.face ?? about.faces[0],
    once: true,
  };
  seatingScreen({
    title: t("shell_make_table"),
    players: [me, { kind: GUEST, name: t("shell_guest"), face: null }, ...about.bots],
    kinds,
    options,
    hint: () => t(kinds.includes(ME) ? "shell_setup_hint" : "shell_only_watching"),
    label: t("shell_open_table"),
    async start() {
      const person = kinds.includes(ME) ? (knownPerson() ?? (await askPerson())) : null;
      if (kinds.includes(ME) && !person) return;
      const setup = { ...options, seats: kinds.map((kind) => (kind === ME ? GUEST : kind)) };
      go(`t/${await makeTable(setup, person)}`);
    },
  });
}
