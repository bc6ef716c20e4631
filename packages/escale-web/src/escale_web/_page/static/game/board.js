/** Draws scenes. */

/** @param {object} _scene */
export function drawScene(_scene) {
  return document.createElementNS("http://www.w3.org/2000/svg", "svg");
}
