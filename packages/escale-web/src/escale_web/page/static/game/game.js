/** The game's screen. */

import { keepHeadStart } from "../screens/person.js";
import { play } from "../sound.js";
import { Cards } from "./cards.js";
import { Cloth, isCovered } from "./cloth.js";
import { Controls } from "./controls.js";
import { Guide } from "./guide.js";
import { Match } from "./match.js";
import { openMenu } from "./menu.js";
import { Picker } from "./picker.js";
import { prompt } from "./prompt.js";

/** @import { Link } from "../link.js" */
/** @import { Moment, Scene } from "./messages.js" */
/** @typedef {{onOver: () => void, onLeave: () => void, onTakeSeat: () => void,
 *   gatherMs: number}} Handlers */

const LAST_LOOK_MS = 900; // At the winning move, before the celebration.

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

class GameScreen {
  #link;
  #handlers;
  #match;
  #picker;
  #controls;
  #life = new AbortController();
  #cards = new Cards(() => this.#refresh());
  #guide = new Guide((words) => this.#cloth.speak(words));
  #cloth;
  #laid = false;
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
    this.#cloth = new Cloth(
      {
        company: this.#cards.element,
        hint: this.#guide.element,
        controls: [this.#controls.answers, this.#controls.stop],
        picker: this.#picker,
        answer: (main) => this.#controls.press(main),
        stop: (letter) => {
          if (letter === "s") this.#match.callStop();
          return letter === "s";
        },
        menu: () => openMenu(this.#match, this.#guide, handlers.onLeave),
      },
      this.#life.signal,
    );
    this.element = this.#cloth.element;
    this.#listen();
    keepHeadStart(this.#match.table);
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
    on(window, "dialogs");
    if (match.table.turn_seconds) {
      const timer = setInterval(() => this.#showClock(), 250);
      options.signal.addEventListener("abort", () => clearInterval(timer));
    }
  }

  #refresh() {
    if (this.#life.signal.aborted) return;
    const match = this.#match;
    match.settle();
    const { stage, question, peek, table, printed } = match;
    const { status, buttons, trouble = false } = prompt(match, this.#link);
    if (status !== this.#cloth.status.textContent) {
      this.#cloth.status.textContent = status;
      if (status !== match.commentary) this.#cloth.speak(status);
    }
    this.#cloth.status.classList.toggle("trouble", trouble);
    this.#cloth.status.classList.toggle("asking", !!question);
    this.element.classList.toggle("trouble", trouble || table.paused);
    const awaiting = table.seats.some((seat, at) => seat.awaited && at !== match.seat);
    this.element.classList.toggle("awaiting", awaiting && !question);
    this.element.classList.toggle("paused", table.paused && !match.behind);
    const recapped = match.behind === "recap" ? stage.shown / stage.briskUntil : 0;
    this.#cloth.status.style.setProperty("--recapped", `${100 * recapped}%`);
    this.element.dataset.shown = `${stage.shown}`;
    this.#controls.show(buttons);
    this.#picker.show(peek ? [] : (question?.picks ?? []));
    if (!stage.moment || !printed) return;
    if (!stage.busy) this.#drawAtRest(stage.moment);
    const discs = printed.places.length / table.seats.length;
    this.#cards.show(table, (stage.busy && this.#outcome) || stage.moment, discs, match.gathering);
    this.#offerHint();
    if ((stage.moment.won || table.conceded) && !stage.busy) {
      const wait = stage.moment.clips ? LAST_LOOK_MS / stage.speed : 0;
      this.#overTimer ||= setTimeout(this.#handlers.onOver, wait);
    }
  }

  #showClock() {
    const { turn_seconds_left: left, at } = this.#link.status;
    const seconds = Math.max(Math.ceil((left ?? 0) - (performance.now() - at) / 1000), 0);
    this.#cards.element.style.setProperty(
      "--clock",
      left === undefined ? "none" : `"${seconds} s"`,
    );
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
    if (!this.#laid && this.#match.printed) this.#cloth.lay(this.#match.printed, this.#match.angle);
    this.#laid = this.#match.printed !== null;
    this.#cloth.draw(scene);
  }

  /** @param {Moment} moment */
  #showOutcome(moment) {
    this.#outcome = moment;
    this.#cloth.speak(moment.sentence ?? "");
    if (this.#match.behind) return;
    this.#cards.react(moment);
    queueMicrotask(() => this.#refresh());
  }

  #offerHint() {
    const { question, pointed, mayStop, stage, seat, behind } = this.#match;
    if (seat === undefined || behind || isCovered()) return;
    const entering = stage.moment?.entered && stage.moment.mover === seat && "entered";
    const twoWays = pointed && pointed.buttons.length > 1 && "home";
    this.#guide.offer((mayStop && "stop") || twoWays || question?.kind || entering || "", seat);
  }
}
