/** Who is at this browser: a name and a face, asked once. */

import { h } from "../dom.js";
import { load, save } from "../storage.js";
import { t } from "../words.js";
import { about, request } from "./api.js";
import { openDialog } from "./dialogs.js";
import { attempt, face, problemLine } from "./parts.js";
import { optionRow } from "./seating.js";

/** @import { Person } from "./tables.js" */

const HEAD_STARTS = [0, 1, 2, 3, 4];
/** @type {Partial<Person>} It outlasts a form, so that a change of language loses nothing. */
let draft = {};

export function dropDraft() {
  draft = {};
}

/** @returns {Person | null} */
export function knownPerson() {
  const { name, face, aid, head_start: given } = load("person", {});
  const helps = { aid: aid === true, head_start: HEAD_STARTS.includes(given) ? given : 0 };
  return typeof name === "string" && about.faces.includes(face) ? { name, face, ...helps } : null;
}

/** One that was agreed at a podium goes on to other tables. @param {import("../game/messages.js").Table} table */
export function keepHeadStart({ seats, yours, over }) {
  const [person, seat] = [knownPerson(), seats[yours[0]]];
  if (person && seat?.agreed && !over) save("person", { ...person, head_start: seat.head_start });
}

/**
 * A form with the name and the faces, filled in from the last time.
 * @param {string} label Of its button.
 * @param {(person: Person) => Promise<unknown>} use A refusal is shown in the form.
 * @param {(string | null)[]} [taken] Faces that others have. They are marked, and not suggested.
 * @param {Person | null} [known]
 */
export function personForm(label, use, taken = [], known = knownPerson()) {
  const free = about.faces.filter((name) => !taken.includes(name));
  // Alone, it is the face that the setup shows. Guests who join at once should differ.
  const suggested = free[taken.length ? Math.floor(Math.random() * free.length) : 0];
  let chosen = draft.face ?? (known && free.includes(known.face) ? known.face : suggested);
  const field = h("input", { class: "shell-field", autocomplete: "given-name", dir: "auto" });
  field.value = draft.name ?? known?.name ?? "";
  field.oninput = () => {
    draft.name = field.value;
  };
  const faces = about.faces.map((name) => {
    const radio = h("input", {
      type: "radio",
      name: "face",
      value: name,
      checked: name === chosen,
    });
    radio.onchange = () => {
      chosen = draft.face = name;
    };
    return h("label", { class: "shell-choice" }, radio, face(name, { mood: "happy" }));
  });
  const helps = { aid: known?.aid ?? false, head_start: known?.head_start ?? 0 };
  const aid = h("input", { type: "checkbox", checked: helps.aid });
  /** @type {[number, string][]} */
  const choices = HEAD_STARTS.map((discs) => [discs, `${discs}`]);
  const help = h(
    "details",
    { open: helps.aid || helps.head_start > 0 },
    h("summary", null, t("shell_helps")),
    h("label", { class: "shell-check" }, aid, t("shell_aid")),
    optionRow({ name: "head_start", choices, usual: 0 }, helps),
  );
  const problem = problemLine();
  const onsubmit = attempt(problem, async () => {
    const name = field.value.trim();
    if (!name) {
      field.focus();
      throw { message: t("shell_no_name") };
    }
    await use({ name, face: chosen, aid: aid.checked, head_start: helps.head_start });
    dropDraft();
  });
  const form = h(
    "form",
    { class: "shell-stack", onsubmit },
    h("label", { class: "shell-label" }, t("shell_ask_name"), field),
    h(
      "fieldset",
      null,
      h("legend", null, t("shell_pick_face")),
      h("div", { class: "shell-four shell-faces" }, faces),
    ),
    help,
    problem,
    h("button", { class: "button main" }, label),
  );
  markTaken(form, taken);
  return form;
}

/** @param {HTMLElement} form @param {(string | null)[]} taken */
export function markTaken(form, taken) {
  for (const radio of form.querySelectorAll("input")) {
    if (radio.type !== "radio") continue;
    const [name, used] = [t(`shell_face_${radio.value}`), taken.includes(radio.value)];
    radio.setAttribute("aria-label", used ? t("shell_face_taken", { name }) : name);
    radio.parentElement?.toggleAttribute("data-taken", used);
    if (used) radio.parentElement?.setAttribute("data-taken", t("shell_taken"));
  }
}

/**
 * Asks in a dialog, and remembers the answer.
 * @returns {Promise<Person | null>} `null` if the dialog is closed first.
 */
export function askPerson() {
  return new Promise((resolve) => {
    const form = personForm(t("shell_ok"), async (person) => {
      await request("name", undefined, { "escale-name": encodeURIComponent(person.name) });
      save("person", person);
      resolve(person);
      dialog.close();
    });
    const dialog = openDialog("person", t("shell_you"), form);
    dialog.addEventListener("close", () => resolve(null));
    form.querySelector("input")?.focus();
  });
}
