/** The ways to invite someone: a QR code, a link and a short code. */

import { fill, h } from "../dom.js";
import { svg } from "../game/art.js";
import { t } from "../words.js";
import { api, explain, serverIsBack } from "./api.js";
import { openDialog } from "./dialogs.js";
import { button, toast } from "./parts.js";
import { grouped, visitTo } from "./tables.js";

/** @param {string} code */
export function shareCard(code) {
  const { picture, hint, rest } = invitation(code, t("shell_scan"));
  const words = [
    h("p", { class: "shell-note" }, t("shell_code")),
    h("p", { class: "shell-code", translate: "no" }, grouped(code)),
  ];
  return h(
    "section",
    { class: "card shell-stack" },
    h("h2", null, t("shell_invite")),
    h("div", { class: "shell-invitation" }, picture, h("div", null, words, hint)),
    rest,
  );
}

/** The same during a game, for a seat that is on offer. @param {string} code */
export function showInvitation(code) {
  const [, ...parts] = shareCard(code).children;
  openDialog("invitation", t("shell_invite"), /** @type {HTMLElement[]} */ (parts));
}

/** A link that holds this person's seat. @param {string} code */
export function showSeatLink(code) {
  const { picture, hint, rest } = invitation(code, t("shell_scan_seat"), visitTo(code)?.token);
  const secret = h("p", { class: "shell-warning" }, t("shell_seat_is_secret"));
  const top = h("div", { class: "shell-invitation" }, picture, hint);
  openDialog("seat", t("shell_other_device"), top, secret, rest);
}

/**
 * A link, its QR code, and the buttons that pass it on.
 * @param {string} code
 * @param {string} howTo
 * @param {string | null} [token] The link holds that seat.
 */
function invitation(code, howTo, token) {
  const props = { class: "shell-field shell-link", readonly: true, "aria-label": t("shell_link") };
  const field = h("input", { ...props, onfocus: () => field.select() });
  field.value = new URL(`t/${code}${token ? `#seat=${token}` : ""}`, document.baseURI).href;
  const picture = h("div", { class: "shell-qr" });
  const hint = h("p", { class: "shell-note" }, howTo);
  const warning = h("p", { class: "shell-warning", hidden: true });

  /** @param {string | null} problem */
  function warn(problem) {
    fill(warning, problem);
    warning.hidden = !problem;
    picture.hidden = hint.hidden = !!problem;
  }

  async function ask() {
    try {
      const { link, problem, qr } = await api(`t/${code}/invitation`, { token });
      field.value = link;
      warn(problem);
      if (!problem) fill(picture, qrCode(qr));
    } catch (refusal) {
      warn(explain(refusal));
      if (await serverIsBack(() => field.isConnected)) ask();
    }
  }

  ask();
  const share = () => navigator.share({ title: "Escale", url: field.value }).catch(() => {});
  const buttons = h(
    "div",
    { class: "shell-row shell-even" },
    button(t("shell_copy"), () => copy(field)),
    "share" in navigator && button(t("shell_share"), share),
  );
  return { picture, hint, rest: [warning, field, buttons] };
}

/** @param {string[]} rows A dark square is "1". */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}Z`),
  );
  const props = {
    viewBox: `0 0 ${rows.length} ${rows.length}`,
    role: "img",
    "aria-label": t("shell_qr"),
  };
  return svg("svg", props, svg("path", { d: squares.join("") }));
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // A page that came over plain http has no clipboard.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    copied = document.execCommand("copy");
  }
  toast(t(copied ? "shell_copied" : "shell_copy_by_hand"));
}
