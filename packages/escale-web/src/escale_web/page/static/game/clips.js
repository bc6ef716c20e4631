/** The scene at each fraction of a clip's time. `play/frames.py` gives the same scenes. */

/** @import { Clip, Face, Layout, Moment, Piece, Scene, Spot } from "./messages.js" */

const LIFT = 0.3; // How much bigger a disc looks at the top of a hop.

/** @param {number} t */
const ease = (t) => t * t * (3 - 2 * t);

/** @param {Piece} disc @param {Face} face @param {number} t @returns {Piece} */
function turning(disc, [owner, colour], t) {
  return { ...disc, ...(t < 0.5 ? {} : { owner, colour }), width: Math.abs(Math.cos(Math.PI * t)) };
}

/** The table once a moment has been shown. @param {Moment} moment @param {Layout} layout */
export function atRest({ reserve, home, track, tints, mover, die, marks }, layout) {
  /** @type {(spots: Spot[], seat: number, count: number) => Piece[]} */
  const discs = (spots, seat, count) =>
    spots
      .filter((spot) => spot.seat === seat)
      .slice(0, count)
      .map(({ x, y, radius }) => ({ x, y, radius, owner: seat }));
  const inner = reserve.flatMap((count, seat) => [
    ...discs(layout.reserves, seat, count),
    ...discs(layout.places, seat, home[seat]),
  ]);
  const ring = track.map(([space, owner]) => {
    const { x, y } = layout.spaces[space];
    const tint = owner === null && tints.find(([at]) => at === space)?.[1];
    const face = tint ? { owner: tint[0], colour: tint[1] } : { owner };
    return { x, y, radius: layout.disc_radius, ...face };
  });
  return { pieces: [...inner, ...ring], die: { seat: mover, value: die }, marks };
}

/**
 * @param {Clip} clip
 * @param {Scene} scene As the clip begins.
 * @param {number} t From 0 to 1.
 * @param {number} size How many spaces the ring has.
 * @returns {Scene}
 */
export function frame(clip, scene, t, size) {
  const disc = /** @type {Piece} */ (scene.flying);
  /** @param {Partial<Piece>} change */
  const flying = (change) => ({ ...scene, flying: { ...disc, ...change } });
  switch (clip.kind) {
    case "Lift": {
      /** @param {Piece} piece */
      const distance = ({ x, y }) => Math.hypot(x - clip.at[0], y - clip.at[1]);
      const lifted = scene.pieces.reduce((a, b) => (distance(b) < distance(a) ? b : a));
      return { ...scene, pieces: scene.pieces.filter((piece) => piece !== lifted), flying: lifted };
    }
    case "Glide": {
      const [x, y] = clip.to ?? [disc.x, disc.y];
      /** @param {number} from @param {number} to */
      const part = (from, to) => from + (to - from) * ease(t);
      const radius = part(disc.radius, clip.radius);
      return flying({ x: part(disc.x, x), y: part(disc.y, y), radius });
    }
    case "Travel": {
      const height = Math.max(Math.sin(Math.PI * t), 0) ** 0.8;
      const angle = Math.atan2(disc.y, disc.x) + (2 * Math.PI * clip.spaces * ease(t)) / size;
      const distance = Math.hypot(disc.x, disc.y) - clip.swerve * height;
      const radius = disc.radius * (1 + LIFT * height);
      return flying({ x: distance * Math.cos(angle), y: distance * Math.sin(angle), radius });
    }
    case "Flip":
      return flying(turning(disc, clip.face, t));
    case "FlipAll": {
      const inner = scene.pieces.slice(0, -clip.faces.length);
      const ring = clip.faces.map((face, at) => turning(scene.pieces[inner.length + at], face, t));
      return { ...scene, pieces: [...inner, ...ring] };
    }
    case "Tumble": {
      const left = (1 - t) ** 2;
      const value = ((clip.value - 1 + 5 * Math.round(7 * left)) % 6) + 1;
      const x = -0.05 * Math.sin(Math.PI * left);
      const y = -0.08 * (1 - t) * Math.abs(Math.sin(3 * Math.PI * t));
      return { ...scene, die: { seat: clip.seat, value, angle: 540 * left, x, y } };
    }
    case "Marks":
      return { ...scene, marks: clip.marks };
    case "Announce":
      return { ...scene, banner: clip.banner };
    default:
      return scene;
  }
}
