/** A game, the tutorial or the drill. Python makes each frame, and this draws it. */

import { calm, fill, h } from "../dom.js";
import { angleFor, turnedBoard } from "../game/board.js";
import { CardRow } from "../game/card.js";
import { Cloth, isCovered } from "../game/cloth.js";
import { Picker } from "../game/picker.js";
import { menuItem as item, showMenu } from "../screens/dialogs.js";
import { button, face, go, languageButton, root, show } from "../screens/parts.js";
import { showRules } from "../screens/rules.js";
import { play } from "../sound.js";
import { t, unbroken } from "../words.js";
import { Buttons } from "./buttons.js";
import { download, prepare, showRefusal, startGame } from "./parts.js";
import { celebrate } from "./past.js";
import { python } from "./python.js";

/** @import { Pick, Printed } from "../game/messages.js" */
/** @import { Frame } from "./shapes.js" */

const LONGEST_FRAME_SECONDS = 0.25; // After a longer gap, as in a sleep, nothing is skipped.
const REST_MS = 80; // Between two frames while nothing moves.
const LAST_LOOK_MS = 900;

/**
 * @param {"play" | "tutorial" | "drill"} kind
 * @param {string} record
 * @param {AbortSignal} signal
 */
export async function gameScreen(kind, record, signal) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const open = await prepare(signal, kind, kind === "play" ? { record, still } : { still });
  if (open === false) return go(`#end=${record}`, true);
  const screen = new GameScreen(kind, record, signal);
  document.title = "Escale";
  root.replaceChildren(screen.element);
  calm(root);
  try {
    await screen.run();
  } catch (refusal) {
    if (!signal.aborted) showRefusal(refusal);
    return;
  }
  await new Promise((resolve) => setTimeout(resolve, LAST_LOOK_MS));
  if (signal.aborted) return;
  if (kind === "play") celebrate(record);
  else taughtScreen(await python.ask("taught"));
}

/** @param {string[]} lastWords */
function taughtScreen([title, words]) {
  play("win");
  const next = button(t("pocket_real_game"), () => startGame("ladder", { step: 1 }), "main");
  const parts = [face("owl", { mood: "happy" }), h("p", null, words), next];
  show("taught", { title }, h("div", { class: "card shell-stack shell-trouble" }, parts));
}

class GameScreen {
  /** @type {Pick | null} The disc whose way is shown. */
  pointed = null;
  /** @type {Printed | null} */
  printed = null;

  #frame = /** @type {Frame} */ ({});
  /** @type {[string, unknown][]} */
  #inputs = [];
  /** @type {Pick[]} */
  #picks = [];
  #wake = () => {};
  #cards = new CardRow();
  #heading = h("p", { class: "pocket-heading" });
  #coach = h("p", { class: "pocket-coach" });
  #picker = new Picker(this, () => this.#choose());
  #buttons = new Buttons((kind, what) => this.#send(kind, what));
  #cloth;
  #signal;

  /** @param {string} kind @param {string} record @param {AbortSignal} signal */
  constructor(kind, record, signal) {
    this.#signal = signal;
    const menu = () =>
      showMenu(
        record && item(t("pocket_recap"), () => this.#send("recap")),
        item(t("game.rules"), showRules),
        record && item(t("shell_record"), () => download("record", record)),
        record && languageButton(),
        item(t("shell_home"), () => go("")),
        record && !python.unsaved && h("p", null, t("pocket_saved")),
        h("p", { class: "game-keys" }, t("game.keys")),
      );
    this.#cloth = new Cloth(
      {
        company: kind === "drill" ? this.#heading : this.#cards.element,
        hint: kind !== "play" && this.#coach,
        controls: [this.#buttons.answers, kind !== "drill" && this.#buttons.stops],
        picker: this.#picker,
        answer: (main) => this.#buttons.press(main),
        stop: (letter) => this.#buttons.stopBy(letter),
        menu,
      },
      signal,
    );
    this.element = this.#cloth.element;
    this.element.classList.toggle("pocket-coached", kind !== "play");
    for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) {
      addEventListener(type, () => this.#buttons.release(), { signal });
    }
  }

  /** For the picker: a tap on the die rolls it. */
  get question() {
    const roll = this.#frame.prompt?.buttons.find(({ name }) => name === "roll");
    return roll && { kind: "roll", buttons: [{ ...roll, main: true, action: ["press", "roll"] }] };
  }

  /** @param {object} action */
  answer(action) {
    this.#send(.../** @type {[string, unknown]} */ (action));
  }

  /** Ends when the game is won, or the screen is left. */
  async run() {
    let clock = performance.now();
    while (!this.#signal.aborted && !this.#frame.over) {
      const [before, paused] = [clock, isCovered()];
      clock = performance.now();
      const seconds = Math.min((clock - before) / 1000, LONGEST_FRAME_SECONDS);
      const news = await python.ask("frame", { seconds, paused, inputs: this.#inputs.splice(0) });
      if (this.#signal.aborted) return;
      Object.assign(this.#frame, news);
      this.#show(news);
      await new Promise((resolve) => {
        this.#wake = () => requestAnimationFrame(resolve); // A hidden tab gets none, and so rests.
        if ((this.#frame.moving && !paused) || this.#inputs.length) this.#wake();
        else setTimeout(this.#wake, REST_MS);
      });
    }
  }

  /** @param {string} kind @param {unknown} [what] */
  #send(kind, what = null) {
    this.#inputs.push([kind, what]);
    this.#wake();
  }

  /** @param {Partial<Frame>} news */
  #show(news) {
    const [frame, cloth] = [this.#frame, this.#cloth];
    for (const sound of news.sounds ?? []) play(sound);
    if (news.board) {
      const angle = angleFor(news.board, frame.people?.[0] ?? 0);
      this.printed = turnedBoard(news.board, angle);
      cloth.lay(this.printed, angle);
    }
    if (news.step) this.element.dataset.shown = `${news.step}`;
    if (news.heading) fill(this.#heading, news.heading);
    if (news.sentence) cloth.speak(news.sentence);
    if (news.cards) this.#showCards();
    if (news.prompt) this.#showPrompt();
    if (news.prompt || "ready" in news || news.cards) this.#showButtons();
    if ("countdown" in news) this.#buttons.showTime(frame.countdown);
    if (["pieces", "flying", "die", "marks", "banner", "prompt"].some((part) => part in news))
      this.#draw();
  }

  #showCards() {
    const cards = this.#frame.cards.map(({ member, here, to_play: playing, waits, ...card }) => {
      const alone = here && this.#frame.people.length === 1;
      return {
        ...card,
        ...member,
        aid: member.aided,
        playing,
        state: waits ? "waits" : playing ? "playing" : alone && "you",
      };
    });
    this.#cards.show(cards);
  }

  #showPrompt() {
    const { status, note, coach, buttons, picks } = this.#frame.prompt;
    const [line, words] = [this.#cloth.status, unbroken(note || status)];
    const asking = picks.length > 0 || buttons.some(({ look }) => look !== "stop");
    if (line.textContent !== words && (asking || note)) this.#cloth.speak(words);
    if (this.#coach.textContent !== unbroken(coach)) this.#cloth.speak(coach);
    line.textContent = words;
    line.classList.toggle("asking", asking);
    line.classList.toggle("trouble", Boolean(note));
    this.#coach.textContent = unbroken(coach);
    this.pointed = null;
    this.#picks = picks.map(({ button, ...pick }) => {
      const answer = {
        name: "pick",
        label: button ?? "",
        main: true,
        action: ["pick", pick.space],
      };
      return { ...pick, status: null, buttons: [answer] };
    });
    this.#picker.show(this.#picks);
  }

  #showButtons() {
    const { prompt, ready, people = [], cards = [] } = this.#frame;
    const chosen = this.pointed?.buttons[0];
    const pick = chosen && {
      ...chosen,
      label: chosen.label || t("pocket_this_one"),
      press: () => this.answer(chosen.action),
    };
    this.#buttons.show(
      prompt.buttons,
      pick,
      ready,
      people.map((seat) => ({ seat, ...cards[seat]?.member })),
    );
  }

  /** The picker has moved. With a keyboard, even a disc with no button is only pointed at first. */
  #choose() {
    const [answer, byKeys] = [
      this.pointed?.buttons[0],
      document.querySelector(".game-pick:focus-visible"),
    ];
    if (answer && !answer.label && !byKeys) {
      this.pointed = null;
      this.answer(answer.action);
    }
    this.#picker.show(this.#picks);
    this.#showButtons();
    this.#draw();
  }

  #draw() {
    const way = (this.pointed ?? this.#picker.hovered)?.marks;
    if (this.#frame.pieces)
      this.#cloth.draw({ ...this.#frame, marks: way?.length ? way : this.#frame.marks });
  }
}
