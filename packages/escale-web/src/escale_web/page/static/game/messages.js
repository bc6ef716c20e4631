/** The shapes of what the server sends to a page. `play/session/presenter.py` makes them. */

/**
 * @typedef {{x: number, y: number, radius: number}} Circle
 * @typedef {Circle & {seat: number | null}} Spot
 * @typedef {Circle & {owner: number | null, width?: number, colour?: number}} Piece
 * @typedef {{seat: number, value: number | null, angle?: number, x?: number, y?: number}} Die
 * @typedef {{space: number, kind: string, label: string}} Mark
 * @typedef {{title: string, caption: string, alarm: boolean}} Banner
 * @typedef {{spaces: Spot[], places: Spot[]}} Printed
 * @typedef {Printed & {reserves: Spot[], disc_radius: number}} Layout
 * @typedef {{pieces: Piece[], die: Die, marks: Mark[], flying?: Piece | null,
 *   banner?: Banner | null}} Scene
 */

/**
 * @typedef {[number | null, number]} Face The seat whose colour shows, and how much of it.
 * @typedef {{seconds: number} & ({kind: "Lift", at: [number, number]}
 *   | {kind: "Glide", radius: number, to: [number, number] | null}
 *   | {kind: "Travel", spaces: number, swerve: number} | {kind: "Flip", face: Face}
 *   | {kind: "FlipAll", faces: Face[]} | {kind: "Tumble", seat: number, value: number}
 *   | {kind: "Marks", marks: Mark[]} | {kind: "Announce", banner: Banner}
 *   | {kind: "Sound", name: string} | {kind: "Hold" | "Outcome"})} Clip
 */

/**
 * One event, and the table after it. A still has no clips, and nothing that is listed after them.
 * @typedef {object} Moment
 * @property {number} step
 * @property {number} turn
 * @property {number} mover
 * @property {number | null} die
 * @property {[number, number | null][]} track Each disc's space, and the colour that shows.
 * @property {[number, Face][]} tints By space, for a player who has the beginner's aid.
 * @property {Mark[]} marks
 * @property {number[]} reserve
 * @property {number[]} home How many discs each seat has in the centre.
 * @property {number[]} skips The seats that will miss a turn.
 * @property {boolean} set_off Whether a face-down disc has moved in this turn.
 * @property {boolean} stopped Whether someone has called "Stop!".
 * @property {boolean} won
 * @property {string} status
 * @property {string} to_mover The status for the mover's own page.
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
 *   peek: {status: string, clips: Clip[]} | null}} Question
 * @typedef {{seconds_left: number | null, turn_seconds_left?: number, answered: number[]}} Status
 * @typedef {{step: number, turn: number, waiting_for: number[], board?: Layout, moments: Moment[],
 *   question: Question | null, stop: object | null}} Update
 * @typedef {{kind: string, name: string | null, face: string, online: boolean, idle: boolean,
 *   stand_in: string | null, awaited: boolean, away: boolean, may_open: boolean, open: boolean,
 *   made: boolean, owner: boolean, aid: boolean, head_start: number, agreed: boolean,
 *   named: boolean, resigned: boolean, takes_stand_in: boolean}} Seat
 * @typedef {{table: string, seats: Seat[], options: Record<string, any>, countdown: number,
 *   pace: number, started: boolean, over: boolean, paused: boolean, recaps: number,
 *   recapping: boolean,
 *   advised: number[] | null, conceded: boolean, stand_ins: boolean, turn_seconds: number,
 *   next: string | null, yours: number[], owner: boolean, stalled: boolean,
 *   recap?: Moment[]}} Table
 */

export {};
