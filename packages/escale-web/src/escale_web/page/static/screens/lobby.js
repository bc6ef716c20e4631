/** A table that is waiting for its players. */

import { calm, h } from "../dom.js";
import { save } from "../storage.js";
import { t } from "../words.js";
import { about } from "./api.js";
import {
  attempt,
  button,
  face,
  go,
  problemLine,
  redraw,
  refresh,
  show,
  storageWarning,
  toast,
} from "./parts.js";
import { markTaken, personForm } from "./person.js";
import { showRules } from "./rules.js";
import { describeOptions } from "./seating.js";
import { shareCard, showSeatLink } from "./share.js";
import { remember, takeSeat, visitTo } from "./tables.js";

/** @import { Link } from "../link.js" */
/** @import { Table } from "../game/messages.js" */

/**
 * @param {string} code
 * @param {Link} link
 * @param {AbortSignal} signal
 * @param {(busy: boolean) => void} onBusy Told while this person takes or leaves a seat.
 */
export function lobbyScreen(code, link, signal, onBusy) {
  const table = () => /** @type {Table} */ (link.table);
  const seated = table().yours.length > 0;
  const invited = !seated && !visitTo(code)?.watching;
  const problem = problemLine();
  const seats = h("ul", { class: "shell-seats", "aria-live": "polite" });
  const status = h("p", { role: "status" });
  const options = h(
    "p",
    { class: "shell-note" },
    describeOptions({ ...table(), ...table().options }),
  );
  const freed =
    !seated && visitTo(code)?.freed && h("p", { class: "card shell-warning" }, t("shell_freed"));
  const starter = startForm(link, problem);

  /** @param {() => Promise<unknown>} work */
  async function changeSeat(work) {
    onBusy(true);
    await work().finally(() => onBusy(false));
  }

  /** @param {boolean} watching */
  function choose(watching) {
    remember(code, { watching });
    refresh();
  }

  /** @param {import("./tables.js").Person} person */
  const sit = (person) =>
    changeSeat(() =>
      takeSeat(code, person).then(
        () => save("person", person),
        (refusal) => {
          if (refusal.code !== "table_full") throw refusal;
          remember(code, { watching: true });
          toast(t("shell_full"));
        },
      ),
    );

  /** @param {number} seat */
  const leave = (seat) =>
    changeSeat(async () => {
      await link.ask("leave", { seat });
      remember(code, { token: null, watching: true, freed: false });
      if (!visitTo(code)?.owner) go("");
    });

  /**
   * @param {Table["seats"][number]} player
   * @param {number} seat
   */
  function seatRow({ kind, name, face: look, online, owner, made, aid, head_start }, seat) {
    const own = table().yours.includes(seat);
    const state = kind !== "human" ? "bot" : own ? "yourself" : online ? "here" : "away";
    let control = null;
    if (
      name &&
      kind === "human" &&
      !table().seats[seat].named &&
      (own || (table().owner && (!made || visitTo(code)?.owner)))
    ) {
      const free = attempt(problem, () => (own ? leave(seat) : link.ask("leave", { seat })));
      control = button(t(own ? "shell_leave" : "shell_free"), free);
      control.dataset.key = String(seat);
      if (!own) control.setAttribute("aria-label", t("shell_free_name", { name }));
    }
    const words = name
      ? [
          h("bdi", null, name),
          h(
            "small",
            null,
            t(`shell_${state}`),
            owner && ` · ★ ${t("game.owner")}`,
            aid && ` · ◐ ${t("game.aid")}`,
            head_start > 0 &&
              ` · ${t("shell_option_is", { option: t("shell_head_start"), value: head_start })}`,
          ),
        ]
      : h("span", { class: "shell-note" }, t("shell_free_seat"));
    const mood = state === "away" || state === "bot" ? "calm" : "happy";
    return h("li", null, face(name && look, { seat, mood }), h("div", null, words), control);
  }

  let drawn = "";
  function draw() {
    const now = JSON.stringify([table().seats, table().owner]);
    if (now !== drawn) {
      redraw(seats, table().seats.map(seatRow));
      markTaken(
        cards[0],
        table().seats.map((seat) => seat.face),
      );
      calm(seats);
    }
    drawn = now;
    starter.hidden = !table().owner;
    status.className = link.connected ? "shell-note" : "shell-warning";
    status.textContent = link.connected
      ? t("shell_waiting")
      : link.trouble.message || t("shell_retrying");
  }

  function seatCard() {
    const taken = table().seats.map((seat) => seat.face);
    const watch = button(t("shell_watch"), () => choose(true));
    const form = personForm(t("shell_take_seat"), sit, taken);
    return h("section", { class: "card shell-stack" }, form, watch);
  }

  const company = h(
    "section",
    { class: "card shell-stack" },
    [h("h2", null, t("shell_at_table")), seats, options, status, problem, starter],
    seated && storageWarning(),
    h(
      "div",
      { class: "shell-row shell-even" },
      !seated && !invited && button(t("shell_take_seat"), () => choose(false)),
      button(t("shell_how_to_play"), showRules),
    ),
    seated && button(t("shell_other_device"), () => showSeatLink(code)),
  );
  // The owner invites first. A guest wants to see who has come.
  const cards = invited ? [seatCard(), company] : [shareCard(code), company];
  if (!invited && !table().owner) cards.reverse();
  draw();
  for (const type of ["table", "connection"]) link.addEventListener(type, draw, { signal });
  const title = t(invited ? "shell_invited" : "shell_lobby");
  show(
    invited ? "invited" : "lobby",
    { title },
    freed,
    h("div", { class: "shell-columns" }, cards),
  );
}

/**
 * @param {Link} link
 * @param {HTMLElement} problem
 */
function startForm(link, problem) {
  const fresh = about.bots.find((bot) => !link.table?.seats.some(({ kind }) => kind === bot.kind));
  const bots = about.bots.map(({ kind, name }, level) =>
    h(
      "option",
      { value: kind, selected: kind === fresh?.kind },
      `${name} ${"★".repeat(level + 1)}`,
    ),
  );
  const list = h("select", { class: "shell-field" }, bots);
  const onsubmit = attempt(problem, () => link.ask("start", { bot: list.value }));
  return h(
    "form",
    { class: "shell-stack", onsubmit },
    h("label", { class: "shell-option" }, t("shell_fill_with"), list),
    h("button", { class: "button main" }, t("shell_start_now")),
  );
}
