/** The ways to invite someone: a QR code, a link and a short code. */

import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { api, explain } from "./api.js";
import { button, toast } from "./parts.js";
import { grouped } from "./tables.js";

/** @param {string} code */
export function shareCard(code) {
  const props = { class: "shell-field shell-link", readonly: true, "aria-label": t("shell_link") };
  const field = h("input", { ...props, onfocus: () => field.select() });
  field.value = new URL(`t/${code}`, document.baseURI).href;
  const picture = h("div", { class: "shell-qr" });
  const hint = h("p", { class: "shell-note" }, t("shell_scan"));
  const warning = h("p", { class: "shell-warning", hidden: true });

  /** @param {string} problem */
  function warn(problem) {
    fill(warning, problem);
    warning.hidden = false;
    picture.hidden = hint.hidden = true;
  }

  api(`t/${code}/invitation`).then(
    ({ link, problem }) => {
      field.value = link;
      if (problem) warn(problem);
      else fill(picture, h("img", { src: `t/${code}/qr.svg`, alt: t("shell_qr") }));
    },
    (refusal) => warn(explain(refusal)),
  );

  const share = () => navigator.share({ title: "Escale", url: field.value }).catch(() => {});
  return h(
    "section",
    { class: "card shell-stack" },
    h("h2", null, t("shell_invite")),
    h(
      "div",
      { class: "shell-invitation" },
      picture,
      h(
        "div",
        null,
        h("p", { class: "shell-note" }, t("shell_code")),
        h("p", { class: "shell-code", translate: "no" }, grouped(code)),
        hint,
      ),
    ),
    warning,
    field,
    h(
      "div",
      { class: "shell-row shell-even" },
      button(t("shell_copy"), () => copy(field)),
      "share" in navigator && button(t("shell_share"), share),
    ),
  );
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
