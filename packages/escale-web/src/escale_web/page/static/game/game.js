/** The game's screen. */

import { fill, h } from "../dom.js";
import { muted, play, setMuted } from "../sound.js";
import { t } from "../words.js";
import { svg } from "./art.js";
import { keepAwake } from "./awake.js";
import { Board } from "./board.js";
import { Cards } from "./cards.js";
import { Controls } from "./controls.js";
import { Guide } from "./guide.js";
import { Match } from "./match.js";
import { openMenu } from "./menu.js";
import { Picker } from "./picker.js";
import { prompt } from "./prompt.js";

/** @import { Link } from "../link.js" */
/** @import { Banner, Moment, Scene } from "./messages.js" */
/** @typedef {{onOver: () => void, onLeave: () => void, onTakeSeat: () => void,
 *   gatherMs: number}} Handlers */

const LAST_LOOK_MS = 900; // At the winning move, before the celebration.
const SPOKEN_MS = 2500; // Then a sentence goes: a history would spoil the game.
/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const MENU = "M4 6h16M4 12h16M4 18h16";
const SPEAKER = "M3 9v6h4l5 4V5L7 9Z";

/**
 * Fills `root` with the game. `onOver` is called once the winning move has been shown.
 * For `gatherMs`, nobody is called offline.
 * @param {HTMLElement} root
 * @param {Link} link
 * @param {Handlers} handlers
 */
export function mountGame(root, link, handlers) {
  const screen = new GameScreen(link, handlers);
  root.replaceChildren(screen.element);
  return { unmount: () => screen.close() };
}

/** @param {string[]} paths */
function icon(...paths) {
  const attributes = { viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, ...paths.map((d) => svg("path", { d })));
}

class GameScreen {
  #link;
  #handlers;
  #match;
  #picker;
  #controls;
  #life = new AbortController();
  #cards = new Cards(() => this.#refresh());
  #guide = new Guide((words) => this.#speak(words));
  #status = h("p", { class: "game-status" });
  #spoken = h("div", { class: "unseen", "aria-live": "polite" });
  #banner = h("div", { class: "game-banner", hidden: true });
  #table = h("div", { class: "game-board", role: "group", "aria-label": t("game.board") });
  #sound = h("button", { class: "game-tool sound", "aria-label": t("game.sound") });
  /** @type {Board | null} */
  #board = null;
  /** @type {Banner | null | undefined} */
  #bannerDrawn;
  /** @type {Moment | null} The last moment whose outcome is in sight. */
  #outcome = null;
  #overTimer = 0;

  /** @param {Link} link @param {Handlers} handlers */
  constructor(link, handlers) {
    const refresh = () => this.#refresh();
    this.#link = link;
    this.#handlers = handlers;
    this.#match = new Match(link, {
      draw: (scene) => this.#draw(scene),
      sound: play,
      outcome: (moment) => this.#showOutcome(moment),
      changed: refresh,
    });
    this.#match.onTakeSeat = handlers.onTakeSeat;
    if (handlers.gatherMs > 0) this.#match.gather(handlers.gatherMs);
    this.#picker = new Picker(this.#match, refresh);
    this.#controls = new Controls(this.#match);
    this.#sound.onclick = () => this.#setMuted(!muted());
    const menu = { class: "game-tool menu", "aria-label": t("game.menu") };
    const cloth = h("div", { class: "game-cloth" }, this.#table);
    new ResizeObserver(([{ contentRect }]) => {
      const side = Math.min(contentRect.width, contentRect.height);
      this.#table.style.setProperty("--side", `${side}px`);
    }).observe(cloth);
    this.element = h(
      "main",
      { class: "game", tabindex: -1 },
      h("h1", { class: "unseen" }, t("game.title")),
      h("div", { class: "game-company" }, this.#cards.element),
      this.#status,
      this.#guide.element,
      cloth,
      h("div", { class: "game-controls" }, this.#controls.answers, this.#controls.stop),
      h("button", { ...menu, onclick: () => this.#openMenu() }, icon(MENU)),
      this.#sound,
      this.#spoken,
    );
    this.#setMuted(muted());
    this.#listen();
    this.#match.takeUpdates();
    this.#refresh();
  }

  close() {
    this.#life.abort();
    this.#match.stop();
    clearTimeout(this.#overTimer);
    this.element.remove();
  }

  #listen() {
    const [link, match, options] = [this.#link, this.#match, { signal: this.#life.signal }];
    /** @type {(target: EventTarget, type: string, work?: () => void) => void} */
    const on = (target, type, work) => {
      const listener = () => {
        work?.();
        this.#refresh();
      };
      target.addEventListener(type, listener, options);
    };
    on(link, "update", () => match.takeUpdates());
    on(link, "table");
    on(link, "status");
    on(link, "connection");
    on(document, "visibilitychange", () => document.hidden || match.wake());
    // Space must play again, and not press the button that opened the dialog.
    on(window, "dialogs", () => match.covered || this.element.focus());
    keepAwake(this.#life.signal);
    // A click must not leave the focus on "Stop!", where the next Space would call it again.
    this.#controls.stop.addEventListener("mousedown", (event) => event.preventDefault());
    this.#sound.addEventListener("mousedown", (event) => event.preventDefault());
    document.addEventListener("keydown", (event) => this.#takeKey(event), options);
  }

  #refresh() {
    if (this.#life.signal.aborted) return;
    const match = this.#match;
    match.settle();
    const { stage, question, peek, table, printed } = match;
    const { status, buttons, trouble = false } = prompt(match, this.#link);
    if (status !== this.#status.textContent) {
      this.#status.textContent = status;
      if (status !== match.commentary) this.#speak(status);
    }
    this.#status.classList.toggle("trouble", trouble);
    this.#status.classList.toggle("asking", !!question);
    this.element.classList.toggle("trouble", trouble || table.paused);
    this.element.classList.toggle("paused", table.paused && !match.behind);
    const recapped = match.behind === "recap" ? stage.shown / stage.briskUntil : 0;
    this.#status.style.setProperty("--recapped", `${100 * recapped}%`);
    this.element.dataset.shown = `${stage.shown}`;
    this.#controls.show(buttons);
    this.#picker.show(peek ? [] : (question?.picks ?? []));
    if (!stage.moment || !printed) return;
    if (!stage.busy) this.#drawAtRest(stage.moment);
    const discs = printed.places.length / table.seats.length;
    this.#cards.show(table, (stage.busy && this.#outcome) || stage.moment, discs, match.gathering);
    this.#offerHint();
    if (stage.moment.won && !stage.busy) {
      const wait = stage.moment.clips ? LAST_LOOK_MS / stage.speed : 0;
      this.#overTimer ||= setTimeout(this.#handlers.onOver, wait);
    }
  }

  /** @param {Moment} moment */
  #drawAtRest(moment) {
    const { peek, pointed, question, stage } = this.#match;
    const scene = stage.still(moment, peek?.clips);
    const marks = (pointed ?? this.#picker.hovered)?.marks ?? [
      ...scene.marks,
      ...(question?.marks ?? []),
    ];
    this.#outcome = moment;
    this.#draw(peek ? scene : { ...scene, marks });
  }

  /** @param {Scene} scene */
  #draw(scene) {
    if (!this.#board && this.#match.printed) {
      this.#board = new Board(this.#match.printed, this.#match.angle);
      this.#table.append(this.#board.element, this.#picker.element, this.#banner);
    }
    this.#board?.show(scene);
    const { banner } = scene;
    if (banner === this.#bannerDrawn) return;
    this.#bannerDrawn = banner;
    this.#banner.hidden = !banner;
    this.#banner.classList.toggle("alarm", !!banner?.alarm);
    const title = banner?.alarm ? banner.title.replace("! ", "!\n") : banner?.title;
    fill(this.#banner, banner && [h("b", null, title), h("span", null, banner.caption)]);
  }

  /** @param {Moment} moment */
  #showOutcome(moment) {
    this.#outcome = moment;
    this.#speak(moment.sentence ?? "");
    if (this.#match.behind) return;
    this.#cards.react(moment);
    queueMicrotask(() => this.#refresh());
  }

  #offerHint() {
    const { question, pointed, mayStop, stage, seat, behind } = this.#match;
    if (seat === undefined || behind || this.#match.covered) return;
    const entering = stage.moment?.entered && stage.moment.mover === seat && "entered";
    const twoWays = pointed && pointed.buttons.length > 1 && "home";
    this.#guide.offer((mayStop && "stop") || twoWays || question?.kind || entering || "", seat);
  }

  /** @param {string} words */
  #speak(words) {
    if (!words) return;
    const line = this.#spoken.appendChild(h("p", null, words));
    setTimeout(() => line.remove(), SPOKEN_MS);
    if (this.#spoken.children.length > 3) this.#spoken.firstChild?.remove();
  }

  /** @param {boolean} on */
  #setMuted(on) {
    setMuted(on);
    this.#sound.setAttribute("aria-pressed", `${!on}`);
    const waves = on ? "m16 9 6 6m0-6-6 6" : "M16 9a4 4 0 0 1 0 6m2.5-9a8 8 0 0 1 0 12";
    this.#sound.replaceChildren(icon(SPEAKER, waves));
  }

  #openMenu() {
    openMenu(this.#match, this.#guide, this.#handlers.onLeave);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    const { key, code, target } = event;
    // Under another alphabet, a letter goes by its place.
    const letter = (/^[^\0-\u024f]$/.test(key) ? code.replace("Key", "") : key).toLowerCase();
    if (key in ARROWS) {
      this.#picker.next(ARROWS[key]);
    } else if (event.repeat) {
      // A key that is held down must not answer the next question too.
      if (key === "Tab") return;
    } else if (key === " " || key === "Enter") {
      if (target instanceof Element && target.matches("button:not(.game-pick)")) return;
      this.#controls.press(true);
    } else if (letter === "s") this.#match.callStop();
    else if (letter === "n") this.#controls.press(false);
    else if (letter === "m") this.#setMuted(!muted());
    else if (key === "Escape") this.#openMenu();
    else return;
    event.preventDefault();
  }
}
