/** The buttons under the thumbs. Each person has a "Stop!" of their own, which never moves. */

import { fill, h } from "../dom.js";
import { badge } from "../game/art.js";
import { t } from "../words.js";

/** @import { Button } from "./shapes.js" */

export class Buttons {
  answers = h("div", { class: "game-answers" });
  stops = h("div", { class: "pocket-stops" });
  /** @type {{name: string, label: string, main: boolean, press: () => void}[]} */
  #offered = [];
  /** @type {Map<number, HTMLElement>} */
  #stops = new Map();
  #holding = false;
  #passing = "";
  #send;

  /** @param {(kind: string, what?: unknown) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {Button[]} buttons
   * @param {{name: string, label: string, main: boolean, press: () => void} | undefined} pick
   * @param {boolean} ready Whether an answer would count.
   * @param {{seat: number, name: string, face: string}[]} people
   */
  show(buttons, pick, ready, people) {
    const others = buttons
      .filter(({ look }) => look === "main" || look === "plain")
      .map(({ name, label, look }) => ({
        name,
        label,
        main: look === "main",
        press: () => this.#press(name),
      }));
    const [before, offered] = [this.#offered, pick ? [pick, ...others] : others];
    this.#offered = offered;
    const key = (/** @type {typeof offered} */ all) =>
      all.map(({ name, label }) => name + label).join();
    const passes = buttons.filter(({ look }) => look === "pass");
    const [passing, passed] = [passes.map(({ name }) => name).join(), this.#passing];
    this.#passing = passing;
    if (passing && passing !== passed)
      fill(
        this.answers,
        people.map(({ seat }) => this.#pass(seat, passes)),
      );
    else if (!passing && (passed || key(before) !== key(offered)))
      fill(
        this.answers,
        offered.map((each, at) => this.#answer(each, at)),
      );
    for (const each of this.answers.children) each.setAttribute("aria-disabled", `${!ready}`);
    for (const person of people) {
      if (person.name && !this.#stops.has(person.seat)) this.#addStop(person, people.length > 1);
      const may = buttons.some(({ name }) => name === `stop${person.seat}`);
      this.#stops.get(person.seat)?.setAttribute("aria-disabled", `${!may}`);
    }
  }

  /** @param {number | null} share Of the countdown that is left. */
  showTime(share) {
    this.stops.style.setProperty("--left", `${share ?? 0}`);
  }

  /** Press the main button, or the other one. @param {boolean} main */
  press(main) {
    this.#offered.find((button) => button.main === main)?.press();
  }

  /** A peek shows only while its button is held. */
  release() {
    if (this.#holding) this.#send("release");
    this.#holding = false;
  }

  /** S is for a person alone, and several have their seats' numbers. @param {string} letter */
  stopBy(letter) {
    const [first, ...others] = this.#stops.keys();
    const seat = letter === "s" && !others.length ? first : Number.parseInt(letter, 10) - 1;
    if (this.#stops.has(seat)) this.#press(`stop${seat}`);
    return this.#stops.has(seat);
  }

  /** @param {string} name */
  #press(name) {
    this.#holding ||= name === "hold";
    this.#send("press", name);
  }

  /** @param {{name: string, label: string, main: boolean}} button @param {number} at */
  #answer({ name, label, main }, at) {
    const press = () => this.#offered[at].press();
    const onkeydown = (/** @type {KeyboardEvent} */ { key, repeat }) =>
      !repeat && [" ", "Enter"].includes(key) && press();
    const oncontextmenu = (/** @type {Event} */ event) => event.preventDefault();
    const how =
      name === "hold" ? { onpointerdown: press, onkeydown, oncontextmenu } : { onclick: press };
    return h("button", { class: main ? "button main" : "button", name, ...how }, label);
  }

  /** It stands over that seat's "Stop!". @param {number} seat @param {Button[]} passes */
  #pass(seat, passes) {
    const own = passes.find(({ name }) => name === `pass${seat}`);
    const props = { class: `button pocket-pass seat-${seat}`, name: `pass${seat}` };
    const press = () => this.#press(props.name);
    // A second finger makes no click.
    const button = h(
      "button",
      { ...props, onclick: press, onpointerdown: press },
      "✓ ",
      own?.label,
    );
    button.style.visibility = own ? "" : "hidden";
    return button;
  }

  /** @param {{seat: number, name: string, face: string}} person @param {boolean} shared */
  #addStop({ seat, name, face }, shared) {
    const call = () => this.#press(`stop${seat}`);
    const onpointerdown = (/** @type {PointerEvent} */ event) => event.button === 0 && call();
    const who = [
      h("img", { src: `faces/${face}-calm.svg`, alt: "" }),
      badge(seat),
      h("bdi", null, name),
    ];
    const stop = h(
      "button",
      { class: `game-stop seat-${seat}`, name: `stop${seat}`, onclick: call, onpointerdown },
      h("b", null, t("game.stop")),
      " ",
      h("span", { class: shared && "pocket-who" }, shared ? who : t("game.not_yours")),
      h("span", { class: "game-time" }),
    );
    this.stops.classList.toggle("shared", shared);
    this.#stops.set(seat, this.stops.appendChild(stop));
  }
}
