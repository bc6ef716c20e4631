/** The scene at each fraction of a clip's time. */

/** @import { Clip, Piece, Scene } from "./messages.js" */

const LIFT = 0.3; // How much bigger a disc looks at the top of a hop.

/** @param {number} t */
const ease = (t) => t * t * (3 - 2 * t);

/**
 * @param {Clip} clip
 * @param {Scene} scene As the clip begins.
 * @param {number} t From 0 to 1.
 * @param {number} size How many spaces the ring has.
 * @returns {Scene}
 */
export function frame(clip, scene, t, size) {
  const start = /** @type {Piece} */ (scene.flying);
  /** @param {Partial<Piece>} change */
  const flying = (change) => ({ ...scene, flying: { ...start, ...change } });
  switch (clip.kind) {
    case "set":
      return { ...scene, ...clip.scene };
    case "glide": {
      /** @param {"x" | "y" | "radius"} key */
      const part = (key) => start[key] + ((clip.to[key] ?? start[key]) - start[key]) * ease(t);
      return flying({ x: part("x"), y: part("y"), radius: part("radius") });
    }
    case "travel": {
      const height = Math.max(Math.sin(Math.PI * t), 0) ** 0.8;
      const angle = Math.atan2(start.y, start.x) + (2 * Math.PI * clip.spaces * ease(t)) / size;
      const distance = Math.hypot(start.x, start.y) - clip.swerve * height;
      const radius = start.radius * (1 + LIFT * height);
      return flying({ x: distance * Math.cos(angle), y: distance * Math.sin(angle), radius });
    }
    case "flip": {
      const width = Math.abs(Math.cos(Math.PI * t));
      return flying({ owner: t < 0.5 ? start.owner : clip.owner, width });
    }
    case "tumble": {
      const left = (1 - t) ** 2;
      const value = (((clip.die.value ?? 1) - 1 + 5 * Math.round(7 * left)) % 6) + 1;
      const x = -0.05 * Math.sin(Math.PI * left);
      const y = -0.08 * (1 - t) * Math.abs(Math.sin(3 * Math.PI * t));
      return { ...scene, die: { seat: clip.die.seat, value, angle: 540 * left, x, y } };
    }
    default:
      return scene;
  }
}
