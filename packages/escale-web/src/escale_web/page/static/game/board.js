/** Draws scenes. */

import { die, disc, emptyBoard, mark, svg } from "./art.js";

/** @import { Printed, Scene } from "./messages.js" */

/** From the middle of the picture to its edge, in the scene's units. */
export const REACH = 1.11;

/** A board that draws again only the layers that have changed. */
export class Board {
  #spaces;
  #layers = ["dice", "pieces", "marks", "flying"].map((name) => svg("g", { class: name }));
  #drawn = ["", "", "", ""];

  /** @param {Printed} printed */
  constructor(printed) {
    this.#spaces = printed.spaces;
    const viewBox = `${-REACH} ${-REACH} ${2 * REACH} ${2 * REACH}`;
    const attributes = { class: "art board", viewBox, "aria-hidden": "true" };
    this.element = svg("svg", attributes, emptyBoard(printed), ...this.#layers);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#draw(0, [scene.die], die);
    this.#draw(1, scene.pieces, disc);
    this.#draw(2, scene.marks, (each) => mark(each, this.#spaces[each.space]));
    this.#draw(3, scene.flying ? [scene.flying] : [], disc);
  }

  /**
   * A layer is always replaced whole, so that no element follows a disc.
   * @template Thing
   * @param {number} layer
   * @param {Thing[]} things
   * @param {(thing: Thing) => SVGElement} draw
   */
  #draw(layer, things, draw) {
    const key = JSON.stringify(things);
    if (key === this.#drawn[layer]) return;
    this.#drawn[layer] = key;
    this.#layers[layer].replaceChildren(...things.map(draw));
  }
}

/** A still picture, hidden from screen readers. @param {Printed & Scene} scene */
export function drawScene(scene) {
  const board = new Board(scene);
  board.show(scene);
  return board.element;
}
