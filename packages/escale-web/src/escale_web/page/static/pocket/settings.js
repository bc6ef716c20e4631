/** The settings, and the file that holds everything. */

import { h } from "../dom.js";
import { about } from "../screens/api.js";
import { attempt, button, problemLine, show } from "../screens/parts.js";
import { optionRow } from "../screens/seating.js";
import { t } from "../words.js";
import { download, prepare } from "./parts.js";
import { openButton } from "./past.js";
import { python } from "./python.js";

/** @param {AbortSignal} signal */
export async function settingsScreen(signal) {
  const settings = await prepare(signal, "settings");
  const problem = problemLine();
  /** @type {[string, string][]} */
  const speeds = ["slow", "normal", "fast"].map((speed) => [speed, t(`pocket_${speed}`)]);
  const countdown = about.options.filter(({ name }) => name === "countdown");
  const rows = [{ name: "speed", choices: speeds, usual: "normal" }, ...countdown].map((option) =>
    optionRow(option, settings),
  );
  const onchange = () => python.ask("settings", settings);
  show(
    "settings",
    { title: t("pocket_settings") },
    h(
      "div",
      { class: "shell-columns" },
      h("section", { class: "card shell-stack", onchange }, rows),
      h(
        "section",
        { class: "card shell-stack" },
        h("h2", null, t("pocket_your_games")),
        h("p", { class: "shell-note" }, t("pocket_only_here")),
        button(
          t("pocket_export"),
          attempt(problem, () => download("export")),
        ),
        openButton(t("pocket_restore"), problem),
        problem,
        h("p", { class: "shell-note" }, t("pocket_install")),
        h("a", { href: "licences.txt" }, t("pocket_licences")),
      ),
    ),
  );
}
