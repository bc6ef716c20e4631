/** The first screen, and the ladder. */

import { fill, h } from "../dom.js";
import { openDialog } from "../screens/dialogs.js";
import { botsCard } from "../screens/opponents.js";
import { attempt, button, face, go, problemLine, show } from "../screens/parts.js";
import { showRules } from "../screens/rules.js";
import { load, save } from "../storage.js";
import { language, t } from "../words.js";
import { prepare, resultToShare, startBar, startGame, tile } from "./parts.js";
import { python } from "./python.js";
import { unsavedWarning } from "./trouble.js";

/** @import { Home } from "./shapes.js" */

/** It works at once, as it stood last time, and is brought up to date. @param {AbortSignal} signal */
export function homeScreen(signal) {
  const [top, alone, me] = [h("div"), h("div", { class: "shell-stack" }), h("span")];
  const problem = problemLine();
  const asking = python.ask("home");

  const day = attempt(problem, async () => {
    const { over, line, news } = /** @type {Home} */ (await asking).day;
    if (!over) return startGame("day");
    const again = button(
      t("pocket_day_again"),
      attempt(problem, () => startGame("day")),
      "main",
    );
    const words = h("p", null, t(line ? "pocket_first_try" : "pocket_used_up"));
    openDialog("day", t("pocket_day"), line && resultToShare(line, news), words, again);
  });

  /** @param {Partial<Home>} home */
  function draw({ player, unfinished, ladder, day: today, newcomer = true }) {
    const label = player && t("shell_change_name", player);
    const props = { class: "button shell-quiet shell-me", "aria-label": label, title: label };
    fill(me, player && h("button", { ...props, onclick: () => go("#players") }, face(player.face)));
    const learn = { title: t("pocket_learn"), detail: t("pocket_learn_detail"), faces: ["owl"] };
    // The first tile is always there, so that nothing moves under a finger when Python answers.
    fill(
      top,
      unfinished
        ? tile({ ...unfinished, title: t("pocket_continue"), main: true }, () =>
            go(`#game=${unfinished.record}`),
          )
        : tile({ ...learn, main: newcomer }, () => go("#tutorial")),
    );
    const step = Math.min(ladder?.climbed ?? 0, (ladder?.steps.length ?? 1) - 1);
    const place = ladder?.steps[step];
    const detail = place && t("pocket_step", { step: step + 1, place: place.name });
    fill(
      alone,
      tile({ title: t("pocket_ladder"), detail, faces: place?.faces }, () => go("#ladder")),
      tile({ title: t("pocket_day"), detail: today?.state, faces: today?.faces }, day),
    );
  }

  const last = load("pocket-home", {});
  draw(last.language === language() ? last : {});
  asking.then(
    (/** @type {Home} */ home) => {
      save("pocket-home", { ...home, language: language() });
      const same = JSON.stringify({ ...home, language: language() }) === JSON.stringify(last);
      if (!signal.aborted && !same) draw(home);
    },
    (refusal) => fill(problem, refusal.message),
  );
  const together = { title: t("pocket_together"), detail: t("pocket_together_detail") };
  const drill = { title: t("pocket_drill"), detail: t("pocket_drill_detail") };
  const links = ["players", "past", "tutorial", "settings"].map((name) =>
    button(t(`pocket_${name === "tutorial" ? "learn" : name}`), () => go(`#${name}`)),
  );
  const corner = h(
    "div",
    { class: "shell-row" },
    button(t("shell_rules"), showRules, "shell-quiet"),
    me,
  );
  show(
    "home",
    { title: "Escale", corner },
    startBar(signal),
    unsavedWarning(signal),
    h(
      "div",
      { class: "shell-columns" },
      h(
        "div",
        { class: "shell-stack" },
        top,
        botsCard((bots) => startGame("bots", { bots })),
      ),
      h(
        "section",
        { class: "card shell-stack" },
        [alone, problem],
        tile({ ...together, faces: ["fox", "rabbit", "bear"] }, () => go("#together")),
        tile({ ...drill, faces: ["owl"] }, () => go("#drill")),
        h("div", { class: "pocket-links" }, links),
      ),
    ),
  );
}

/** @param {AbortSignal} signal */
export async function ladderScreen(signal) {
  const { steps, climbed } = /** @type {Home} */ (await prepare(signal, "home")).ladder;
  const problem = problemLine();
  const tiles = steps.map(({ name, faces }, at) => {
    const title = t("pocket_step", { step: at + 1, place: name });
    const detail = t(`pocket_step_${at < climbed ? "won" : at === climbed ? "next" : "locked"}`);
    const start = attempt(problem, () => startGame("ladder", { step: at + 1 }));
    const step = tile({ title, detail, faces, main: at === climbed }, start);
    step.disabled = at > climbed;
    return step;
  });
  show(
    "ladder",
    { title: t("pocket_ladder") },
    h("div", { class: "card shell-stack" }, problem, tiles),
  );
}
