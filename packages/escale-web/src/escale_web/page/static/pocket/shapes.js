/** The shapes of what the pocket game's Python answers. `escale_core/play/pocket` makes them. */

/** @import { Layout, Mark, Scene } from "../game/messages.js" */
/** @import { Podium } from "../screens/celebration.js" */

/**
 * @typedef {{id: string, name: string, face: string, aid: boolean, head_start: number}} Player
 * @typedef {Player & {games: number, wins: number, climbed: number, level: number}} Standing
 * @typedef {{record: string, names?: string[], faces?: string[], detail?: string,
 *   over?: boolean}} Saved One that is damaged has only its `record`.
 * @typedef {object} Home
 * @property {Player} player
 * @property {Saved | null} unfinished
 * @property {{steps: {name: string, faces: string[]}[], climbed: number}} ladder
 * @property {{state: string, faces: string[], over: boolean, line: string | null,
 *   news: string[]}} day
 * @property {boolean} newcomer
 * @typedef {Podium & {players: {name: string, face: string}[], discs: number, words: string[],
 *   climbs: boolean, line: string | null, news: string[],
 *   offers: {player: string, discs: number, before: number, words: string}[]}} Ending
 */

/**
 * @typedef {{name: string, label: string, look: "main" | "plain" | "stop" | "pass"}} Button
 * @typedef {{space: number, label: string, marks: Mark[], button: string | null}} Choice
 *   With no `button`, it is chosen at the first tap.
 * @typedef {{status: string, note: string, coach: string, buttons: Button[], picks: Choice[]}} Prompt
 * @typedef {{member: {name: string, face: string, aided: boolean}, head_start: number, here: boolean,
 *   home: number, discs: number,
 *   to_play: boolean, waits: boolean, mood: string, words: string}} Card
 * @typedef {Scene & {board: Layout, prompt: Prompt, cards: Card[], people: number[],
 *   heading: string, sentence: string, step: number, countdown: number | null, ready: boolean,
 *   moving: boolean, over: boolean, sounds: string[]}} Frame Each has only what has changed.
 */

export {};
