/** The game at this screen: what has been shown, what is asked, and what has been sent. */

import { t } from "../words.js";
import { angleFor, turnedBoard } from "./board.js";
import { isCovered } from "./cloth.js";
import { Stage } from "./stage.js";

/** @import { Link, Refusal } from "../link.js" */
/** @import { Pick, Printed, Table, Update } from "./messages.js" */
/** @import { Audience } from "./stage.js" */

const LONG_BACKLOG = 12; // With more moments than this to show, nobody waits for this screen.
const FIRST_TURN = 2; // The step at which the discs of a quick start are learnt, and turned over.
const UNPACED_SPEED = 12;
const PEEK_MS = 1000; // A peek cannot end until it has been in sight for this long.
const DOUBLE_TAP_MS = 300;
const NOTE_MS = 4000;
const RETRY_MS = 2000;
const PROGRESS_MS = 2000; // Between two reports of a screen that is catching up.
// The game has moved on or the link is down, which the screen shows anyway.
const UNSAID = ["stale", "offline", "paused", "wrong_phase", "not_your_turn", "already_allowed"];

export class Match {
  /** @type {Printed | null} Turned by `angle`, so that the player's entry is at the bottom. */
  printed = null;
  angle = 0;
  /** @type {Update | null} */
  latest = null;
  /** @type {Pick | null} The disc whose way is shown. */
  pointed = null;
  /** @type {"missed" | "recap" | null} Why the stage is hurrying. */
  behind = null;
  /** Words on a refusal, for a few seconds. */
  note = "";
  /** Whether people who are not connected are still coming from the last game. */
  gathering = false;
  /** For a watcher who takes a seat that has been opened. */
  onTakeSeat = () => {};

  #link;
  #audience;
  #sentAt = -1;
  #peekSeenAt = -1;
  #stoppedTurn = -1;
  #lastStop = -1; // The last turn in which anyone called "Stop!".
  #recap = 0; // The number of the recap that is on show.
  #reportedAt = 0;
  #retryAt = 0;
  /** What is being asked, and since when it has been in sight. */
  #asking = { key: "", since: 0 };
  /** @type {Set<number>} */
  #timers = new Set();

  /** @param {Link} link @param {Audience} audience */
  constructor(link, audience) {
    this.#link = link;
    this.#audience = audience;
    this.stage = new Stage(audience);
  }

  get table() {
    return /** @type {Table} */ (this.#link.table);
  }

  /** @returns {number | undefined} */
  get seat() {
    return this.table.yours[0];
  }

  /** What to say of the moment on show. */
  get commentary() {
    const { moment, busy } = this.stage;
    if (busy && moment?.step === FIRST_TURN && moment.track.length) return t("game.learn");
    return moment?.mover === this.seat ? moment?.to_mover : moment?.status;
  }

  get botHasSeat() {
    return this.seat !== undefined && this.table.seats[this.seat].stand_in !== null;
  }

  /** The question, once the screen has caught up with it. */
  get question() {
    return this.stage.busy || !this.#mayAct || this.#sent ? null : this.latest?.question;
  }

  /** What this player has looked under, until they say that they have seen it. */
  get peek() {
    return this.#peekSeenAt === this.#step ? null : this.question?.peek;
  }

  /** Whether an answer counts. A new question waits, so that a double tap cannot answer two. */
  get ready() {
    return performance.now() - this.#asking.since >= this.#wait;
  }

  /** Whether "Stop!" counts, and is about the move that the screen is showing. */
  get mayStop() {
    const { moment } = this.stage;
    if (!this.latest?.stop || !this.#mayAct || this.behind === "recap") return false;
    const turn = this.latest.turn;
    return moment?.turn === turn && moment.set_off && this.#stoppedTurn !== turn && !this.stopHeard;
  }

  /** Whether the server is holding this player's "Stop!". */
  get stopHeard() {
    return this.#link.status.answered.length > 0;
  }

  get counting() {
    return this.#link.status.seconds_left !== null;
  }

  /** The milliseconds left to call "Stop!". */
  get timeLeft() {
    const { status } = this.#link;
    if (status.seconds_left === null || !this.mayStop) return null;
    return Math.max(1000 * status.seconds_left - (performance.now() - status.at), 0);
  }

  get #step() {
    return this.latest?.step ?? 0;
  }

  get #sent() {
    return this.#sentAt === this.#step;
  }

  get #mayAct() {
    return this.#link.connected && !this.table.paused && !this.botHasSeat;
  }

  get #wait() {
    return (this.peek ? PEEK_MS : DOUBLE_TAP_MS) / this.stage.speed;
  }

  /** Take in the updates that the link has kept. */
  takeUpdates() {
    const { pace } = this.table;
    this.stage.speed = pace ? Math.min(Math.max(1 / pace, 0.5), UNPACED_SPEED) : UNPACED_SPEED;
    for (const update of this.#link.updates.splice(0)) {
      const { board, moments } = update;
      this.latest = update;
      if (board) {
        this.stage.layout = board;
        this.angle = angleFor(board, this.seat ?? 0);
        this.printed ??= turnedBoard(board, this.angle);
      }
      this.#lastStop = moments.filter((moment) => moment.stopped).at(-1)?.turn ?? this.#lastStop;
      this.stage.add(moments);
      // Only the first update on a socket has the board.
      const moves = moments.filter((moment) => moment.step > FIRST_TURN);
      if (board && moves.some((moment) => moment.clips?.some((clip) => clip.seconds)))
        this.#hurry();
    }
  }

  /** Show the recap that has come with the table, if one has. */
  takeRecap() {
    const { recap, recaps } = this.table;
    if (!recap || !this.printed || recaps === this.#recap) return;
    this.#recap = recaps;
    this.stage.replay(recap);
    this.behind = "recap";
  }

  /** The tab is in sight again. Leave out what another tab has shown meanwhile. */
  wake() {
    if (this.behind !== "recap") this.stage.skipTo(this.#link.remembered ?? 0);
    if (this.stage.backlog > 1) this.#hurry();
  }

  /** Give the others time to follow to a rematch. @param {number} milliseconds */
  gather(milliseconds) {
    this.gathering = true;
    this.#later(milliseconds, () => {
      this.gathering = false;
    });
  }

  skip() {
    this.stage.skipTo(this.stage.briskUntil);
    this.#audience.changed();
  }

  /** Do what follows from any change. Call it before drawing. */
  settle() {
    const { stage } = this;
    if (!this.latest) return;
    this.takeRecap();
    if (!stage.brisk) this.behind = null;
    if (stage.backlog > LONG_BACKLOG) this.#hurry();
    stage.frozen = isCovered();
    if (!stage.frozen) this.#link.remember(stage.shown);
    this.#report();
    this.#sendForced();
    this.#noticeQuestion();
  }

  /** @param {object} action */
  answer(action) {
    if (this.question && !this.peek && this.ready) this.#send(action);
    this.#audience.changed();
  }

  endPeek() {
    if (!this.peek || !this.ready) return;
    this.#peekSeenAt = this.#step;
    this.#audience.sound("look_again");
    this.#audience.changed();
  }

  callStop() {
    if (!this.mayStop || !this.latest) return;
    this.#stoppedTurn = this.latest.turn;
    const turn = this.#stoppedTurn;
    this.#link.insist("act", { action: this.latest.stop, at: this.#step }).catch((why) => {
      this.#stoppedTurn = -1;
      // After a new link, the moves that were missed come just after the refusal.
      this.#later(100, () => this.#lastStop === turn || this.#tell(stopRefused(why)));
    });
    this.#audience.changed();
  }

  /** @param {string} type @param {object} [fields] */
  command(type, fields) {
    const sent = type === "recap" ? this.#link.ask(type) : this.#link.insist(type, fields);
    sent.catch((why) =>
      why.code === "offline" ? this.#tell(t("game.unsent")) : this.#refused(why),
    );
  }

  stop() {
    this.stage.stop();
    for (const timer of this.#timers) clearTimeout(timer);
    this.#link.report(null);
  }

  /** The server needs to know that it is behind, that it is getting on, and that it has caught up. */
  #report() {
    const { stage, table, behind } = this;
    const recaps = table.recaps - Number(behind === "recap");
    // A shared board that is far behind holds nobody up.
    const awaited = this.seat !== undefined || behind === "recap" || stage.backlog <= LONG_BACKLOG;
    const due = !stage.busy || (behind && performance.now() - this.#reportedAt > PROGRESS_MS);
    const step = due ? stage.shown : Math.min(this.#link.reported ?? stage.shown, stage.shown);
    if (step !== this.#link.reported) this.#reportedAt = performance.now();
    this.#link.report(awaited ? step : null, stage.frozen, recaps);
  }

  #hurry() {
    this.stage.briskUntil = this.#step;
    this.behind ??= "missed";
  }

  #sendForced() {
    const question = this.latest?.question;
    if (!question?.forced || this.#sent || !this.#mayAct) return;
    const unseen = question.peek && this.#peekSeenAt !== this.#step;
    if (!unseen && performance.now() >= this.#retryAt) this.#send(question.forced);
  }

  #noticeQuestion() {
    const { question, peek } = this;
    const turn = this.latest?.turn;
    // Another opponent's answer changes the step, but not this question.
    const about = question?.kind === "answer" ? `turn ${turn}` : this.#step;
    const key = question ? `${about} ${!!peek} ${isCovered()}` : "";
    if (key === this.#asking.key) return;
    this.#asking = { key, since: performance.now() };
    this.pointed = null;
    if (!question) return;
    const sound = peek ? "flip" : question.sound;
    if (sound) this.#audience.sound(sound);
    this.#later(this.#wait + 5);
  }

  /** @param {object} action */
  #send(action) {
    const at = this.#step;
    this.#sentAt = at;
    this.#link.ask("act", { action, at }).catch((why) => {
      if (this.#sentAt === at) this.#sentAt = -1;
      this.#retryAt = performance.now() + RETRY_MS;
      this.#later(RETRY_MS + 5);
      this.#refused(why);
    });
  }

  /** @param {Refusal} why */
  #refused({ code, message }) {
    if (!UNSAID.includes(code)) this.#tell(code === "storage" ? t("game.stalled") : message);
    this.#audience.changed();
  }

  /** @param {string} note */
  #tell(note) {
    this.note = note;
    this.#later(NOTE_MS, () => {
      if (this.note === note) this.note = "";
    });
    this.#audience.changed();
  }

  /** @param {number} milliseconds @param {() => void} [work] */
  #later(milliseconds, work) {
    const timer = setTimeout(() => {
      this.#timers.delete(timer);
      work?.();
      this.#audience.changed();
    }, milliseconds);
    this.#timers.add(timer);
  }
}

/** Why a "Stop!" did not count. @param {Refusal} why */
function stopRefused({ code, message }) {
  if (code === "offline") return t("game.stop_unsent");
  return code !== "paused" && UNSAID.includes(code) ? t("game.stop_late") : message;
}
