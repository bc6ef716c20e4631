/** The shapes of what the server sends to a page. `presenter.py` makes them. */

/**
 * @typedef {{x: number, y: number, radius: number}} Circle
 * @typedef {Circle & {seat: number | null}} Spot
 * @typedef {Circle & {owner: number | null, width?: number}} Piece
 * @typedef {{seat: number, value: number | null, angle?: number, x?: number, y?: number}} Die
 * @typedef {{space: number, kind: string, label: string}} Mark
 * @typedef {{title: string, caption: string, alarm: boolean}} Banner
 * @typedef {{spaces: Spot[], places: Spot[]}} Printed
 * @typedef {{pieces: Piece[], die: Die, marks: Mark[], flying?: Piece | null,
 *   banner?: Banner | null}} Scene
 */

/**
 * @typedef {{seconds: number} & ({kind: "set", scene: Partial<Scene>}
 *   | {kind: "glide", to: Partial<Circle>} | {kind: "travel", spaces: number, swerve: number}
 *   | {kind: "flip", owner: number | null} | {kind: "tumble", die: Die}
 *   | {kind: "sound", name: string} | {kind: "hold" | "outcome"})} Clip
 */

/**
 * One event, and the table after it. A still has no clips, and nothing that is listed after them.
 * @typedef {object} Moment
 * @property {number} step
 * @property {number} turn
 * @property {number} mover
 * @property {number[]} home How many discs each seat has in the centre.
 * @property {number[]} skips The seats that will miss a turn.
 * @property {boolean} set_off Whether a face-down disc has moved in this turn.
 * @property {boolean} won
 * @property {string} status
 * @property {Scene} scene
 * @property {boolean} passing Whether it can be left out in a hurry.
 * @property {Clip[]} [clips]
 * @property {number} [speed]
 * @property {boolean} [entered]
 * @property {string} [sentence]
 * @property {({mood: string, words: string} | null)[]} [reactions]
 */

/**
 * @typedef {{name: string, label: string, main: boolean, action: object}} Answer
 * @typedef {{space: number, label: string, status: string | null, buttons: Answer[],
 *   marks: Mark[]}} Pick
 * @typedef {{kind: string, status: string, buttons: Answer[], picks: Pick[], marks: Mark[],
 *   forced: object | null, sound: string | null,
 *   peek: {status: string, scene: Scene} | null}} Question
 * @typedef {{seconds_left: number | null, answered: number[]}} Status
 * @typedef {{view: {step: number, turn: number, waiting_for: number[]}, page: {board?: Printed,
 *   moments: Moment[], question: Question | null, stop: object | null}}} Update
 * @typedef {{kind: string, name: string | null, face: string, online: boolean, idle: boolean,
 *   stand_in: string | null}} Seat
 * @typedef {{table: string, seats: Seat[], options: Record<string, any>, countdown: number,
 *   pace: number, started: boolean, over: boolean, paused: boolean, recaps: number,
 *   next: string | null, yours: number[], owner: boolean, stalled: boolean,
 *   recap?: Moment[]}} Table
 */

export {};
