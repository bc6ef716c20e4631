/** The pictures of the table's things. Each has a radius of 1; `board.css` colours them. */

/** @import { Circle, Die, Mark, Piece, Printed, Spot } from "./messages.js" */

const SYMBOLS = [[0.62, 0.62, 0.62], Array(4).fill(0.56), [0.64, 0.44, 0.64, 0.44]];
SYMBOLS.push(Array(5).fill([0.66, 0.28]).flat());
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const DIE = 0.115;
const HOUSE = "M0-.56 .54-.02H.36V.42H.12V.1H-.12V.42H-.36V-.02H-.54Z";

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @type {(kind: string, r: number, cy?: number, cx?: number) => SVGElement} */
const circle = (kind, r, cy = 0, cx = 0) => svg("circle", { class: kind, r, cx, cy });

/** @type {(kind: string, half: number, down: number) => SVGElement} */
const square = (kind, half, down) =>
  svg("rect", {
    class: kind,
    x: -half,
    y: down - half,
    width: 2 * half,
    height: 2 * half,
    rx: 0.36,
  });

/** @param {Circle & {width?: number}} at */
export function placing({ x, y, radius, width = 1 }) {
  return `translate(${x} ${y}) scale(${radius * Math.max(width, 0.04)} ${radius})`;
}

/** @type {(kind: string, seat: number, down?: number) => SVGElement} */
function symbol(kind, seat, down = 0) {
  const radii = SYMBOLS[seat];
  const points = radii.map((radius, corner) => {
    const angle = 2 * Math.PI * (corner / radii.length + (seat === 1 ? 1 / 8 : 0));
    return [radius * Math.sin(angle), down - radius * Math.cos(angle)].map((n) => n.toFixed(3));
  });
  return svg("polygon", { class: kind, points: points.join(" ") });
}

/**
 * A disc. Those that are face down differ only in their place.
 * @param {Piece} piece
 * @returns {SVGElement}
 */
export function disc(piece) {
  const { owner, colour = 1 } = piece;
  if (owner !== null && colour < 1) {
    const tint = svg("g", { opacity: colour }, disc({ ...piece, colour: 1 }));
    return svg("g", {}, disc({ ...piece, owner: null }), tint);
  }
  const face =
    owner === null
      ? [circle("groove", 0.62, -0.09), circle("groove", 0.27, -0.09)]
      : [symbol("shade", owner, -0.03), symbol("symbol", owner, -0.09)];
  return svg(
    "g",
    { class: owner === null ? "disc down" : `disc seat-${owner}`, transform: placing(piece) },
    circle("shadow", 1.02, 0.2, 0.04),
    circle("body", 0.98, 0.1),
    circle("side", 0.98, 0.1),
    circle("body top", 0.95, -0.09),
    ...face,
  );
}

/** A seat's disc, to stand beside words. @param {number} seat */
export function badge(seat) {
  const picture = disc({ x: 0, y: 0, radius: 1, owner: seat });
  return svg("svg", { class: "art", viewBox: "-1.2 -1.2 2.4 2.5", "aria-hidden": "true" }, picture);
}

/** @param {Die} die */
export function die({ seat, value, angle = 0, x = 0, y = 0 }) {
  const pips = [...PIPS[value ?? 0]].map(Number);
  return svg(
    "g",
    { class: `die seat-${seat}`, transform: `${placing({ x, y, radius: DIE })} rotate(${angle})` },
    square("shadow", 1.03, 0.2),
    square("body", 1, 0.1),
    square("side", 1, 0.1),
    square("body", 1, -0.04),
    square("ivory", 0.85, -0.06),
    ...pips.map((n) =>
      circle("ink", 0.165, Math.floor(n / 3) * 0.47 - 0.53, (n % 3) * 0.47 - 0.47),
    ),
    ...(value ? [] : [symbol("line", seat, -0.04)]),
  );
}

/** @param {Mark} mark @param {Spot} spot */
export function mark({ kind, label }, spot) {
  /** @type {Record<string, () => SVGElement[]>} */
  const looks = {
    step: () => [label ? circle("ivory", 0.52) : circle("gold", 0.22)],
    origin: () => [circle("dotted", 0.68), circle("gold", 0.3)],
    landing: () => [circle("gold", 0.82)],
    home: () => [circle("gold", 0.82), svg("path", { class: "ink", d: HOUSE })],
    ring: () => [circle("halo", 1.06), circle("ring", 1.06)],
    wrong: () => [svg("path", { class: "cross", d: "M-.6-.6 .6.6M.6-.6-.6.6" })],
  };
  // Browsers space out tiny letters badly, so these are drawn large and scaled down.
  const size = kind === "landing" ? 0.065 : 0.045;
  const words = label ? [svg("text", { y: 5.6, transform: `scale(${size})` }, label)] : [];
  return svg(
    "g",
    { class: `mark ${kind}-mark`, transform: placing(spot) },
    ...looks[kind](),
    ...words,
  );
}

/** The wooden board, with nothing on it. @param {Printed} printed */
export function emptyBoard({ spaces, places }) {
  const grain = [1.008, 1.021, 1.034, 1.047, 1.058].map((r, n) =>
    svg("circle", {
      class: n % 2 ? "grain pale" : "grain",
      r,
      "stroke-dasharray": `${0.5 + 0.23 * n} 0.09 0.17 ${0.3 - 0.04 * n}`,
      transform: `rotate(${67 * n})`,
    }),
  );
  const rays = Array.from({ length: 16 }, (_, n) =>
    svg("path", {
      class: "ray",
      d: n % 2 ? "M-.04-.39 0-.47 .04-.39Z" : "M-.06-.39 0-.54 .06-.39Z",
      transform: `rotate(${22.5 * n})`,
    }),
  );
  const entries = spaces.filter((spot) => spot.seat !== null);
  const arrows = entries.map(({ x, y }) => {
    const angle = (Math.atan2(x, -y) * 180) / Math.PI + 180 / entries.length;
    const d = "M-.04-.7-.012-.67-.04-.64M.002-.7 .03-.67 .002-.64";
    return svg("path", { class: "arrow", d, transform: `rotate(${angle})` });
  });
  return svg(
    "g",
    {},
    circle("shadow", 1.075, 0.03),
    circle("rim-side", 1.07, 0.015),
    circle("rim", 1.07),
    ...grain,
    circle("field", 0.995),
    ...[0.93, 0.76, 0.68, 0.6].map((r) => circle("glow", r, -0.02)),
    ...rays,
    ...arrows,
    circle("centre", 0.4),
    ...places.map((spot) => circle(`place seat-${spot.seat}`, spot.radius * 0.92, spot.y, spot.x)),
    ...spaces.map(space),
  );
}

/** @param {Spot} spot */
function space(spot) {
  const parts =
    spot.seat === null
      ? [circle("ink", 1)]
      : [circle("body", 1), circle("ivory", 0.74), symbol("line", spot.seat)];
  const attributes = { class: `seat-${spot.seat ?? "none"}`, transform: placing(spot) };
  return svg("g", attributes, circle("ivory", 1.02, 0.06), ...parts);
}
