/** Draws scenes. */

import { die, disc, emptyBoard, mark, svg } from "./art.js";

/** @import { Circle, Piece, Printed, Scene } from "./messages.js" */

/** From the middle of the picture to its edge, in the scene's units. */
export const REACH = 1.11;
const SMALLEST_SPACE = 0.07; // On a longer ring, discs are drawn as if the spaces were this big.

/** The angle that brings a seat's entry to the bottom. @param {Printed} printed @param {number} seat */
export function angleFor({ spaces }, seat) {
  return (-2 * Math.PI * spaces.findIndex((space) => space.seat === seat)) / spaces.length;
}

/** @template {Circle} Thing @param {Thing[]} things @param {number} angle @returns {Thing[]} */
function turned(things, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return things.map((it) => ({ ...it, x: it.x * cos - it.y * sin, y: it.x * sin + it.y * cos }));
}

/** @param {Printed} printed @param {number} angle @returns {Printed} */
export function turnedBoard({ spaces, places }, angle) {
  return { spaces: turned(spaces, angle), places: turned(places, angle) };
}

/** A board that draws again only the layers that have changed. */
export class Board {
  #spaces;
  #angle;
  #layers = ["dice", "pieces", "marks", "flying"].map((name) => svg("g", { class: name }));
  #drawn = ["", "", "", ""];

  /** @param {Printed} printed Turned already. @param {number} angle By which to turn the discs. */
  constructor(printed, angle = 0) {
    this.#angle = angle;
    this.#spaces = printed.spaces;
    const viewBox = `${-REACH} ${-REACH} ${2 * REACH} ${2 * REACH}`;
    const attributes = { class: "art board", viewBox, "aria-hidden": "true" };
    this.element = svg("svg", attributes, emptyBoard(printed), ...this.#layers);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#draw(0, [scene.die], die);
    this.#draw(1, this.#shown(scene.pieces), disc);
    this.#draw(2, scene.marks, (each) => mark(each, this.#spaces[each.space]));
    this.#draw(3, this.#shown(scene.flying ? [scene.flying] : []), disc);
  }

  /** Turned, and never too small for a thumb. @param {Piece[]} pieces */
  #shown(pieces) {
    const scale = Math.max(SMALLEST_SPACE / this.#spaces[0].radius, 1);
    return turned(pieces, this.#angle).map((piece) => {
      const onRing = Math.hypot(piece.x, piece.y) > 0.7;
      return onRing
        ? { ...piece, radius: Math.min(piece.radius * scale, Math.max(piece.radius, 0.1)) }
        : piece;
    });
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
