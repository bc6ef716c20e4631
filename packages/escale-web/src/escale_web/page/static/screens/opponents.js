/** Picking the bots to play. */

import { h } from "../dom.js";
import { load, save } from "../storage.js";
import { t } from "../words.js";
import { about } from "./api.js";
import { attempt, button, face, problemLine } from "./parts.js";

/** @param {(kinds: string[]) => Promise<unknown>} start A refusal is shown in the card. */
export function botsCard(start) {
  const kinds = about.bots.map((bot) => bot.kind);
  const saved = load("opponents", kinds.slice(0, 2));
  let chosen = kinds.filter((kind) => Array.isArray(saved) && saved.includes(kind));
  const motto = h("p", { class: "shell-note shell-bot-motto", "aria-live": "polite" });
  motto.textContent = (about.bots.find((bot) => bot.kind === chosen[0]) ?? about.bots[0]).motto;
  const choices = about.bots.map((bot, level) => {
    const box = h("input", { type: "checkbox", checked: chosen.includes(bot.kind) });
    box.onchange = () => {
      const others = chosen.filter((kind) => kind !== bot.kind);
      chosen = (box.checked ? [...others, bot.kind] : others).slice(1 - about.seats);
      for (const choice of choices) choice.box.checked = chosen.includes(choice.bot.kind);
      motto.textContent = bot.motto;
      save("opponents", chosen);
    };
    const strength = t("shell_level", { level: level + 1, levels: kinds.length });
    const stars = h("small", { role: "img", "aria-label": strength }, "★".repeat(level + 1));
    const label = h("label", { class: "shell-choice" }, box, face(bot.face), bot.name, stars);
    return { bot, box, label };
  });
  const problem = problemLine();
  const play = attempt(problem, async () => {
    if (!chosen.length) throw { message: t("shell_no_opponent") };
    await start(chosen);
  });
  const labels = choices.map((choice) => choice.label);
  return h(
    "section",
    { class: "card shell-stack" },
    h(
      "fieldset",
      null,
      h("legend", null, h("h2", null, t("shell_opponents"))),
      h("div", { class: "shell-four shell-bots" }, labels),
    ),
    motto,
    problem,
    button(t("shell_play_bots"), play, "main"),
  );
}
