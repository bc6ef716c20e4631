/** The page's socket to one table. It connects again by itself, and misses no event. */

import { load, save } from "./storage.js";

/** @import { Status, Table, Update } from "./game/messages.js" */
/** @typedef {{code: string, message: string}} Refusal */

const SILENCE_MS = 40_000; // More than two of the server's heartbeats.
const ANSWER_MS = 5_000;
const RETRY_MS = [250, 500, 1000, 2000, 4000];
const REPLACED = 4001;
const FINAL = ["no_table", "bad_token", "bad_origin", "bad_host"];
const TABLES_REMEMBERED = 30;
/** @type {Refusal} */
const OFFLINE = { code: "offline", message: "" };

/** @returns {[string, number][]} The last step shown at each recent table. */
function memory() {
  const kept = load("shown", []);
  return Array.isArray(kept) ? kept.filter((entry) => entry?.length === 2) : [];
}

/**
 * Its events are `table`, `update`, `status`, `connection`, and `fatal`, whose detail is a refusal.
 */
export class Link extends EventTarget {
  /** @type {Table | null} The latest table message. */
  table = null;
  /** @type {Update[]} The updates that the game has yet to take. */
  updates = [];
  /** @type {Status & {at: number}} `at` is when it came. */
  status = { seconds_left: null, answered: [], at: 0 };
  connected = false;
  /** How long a message takes there and back, in milliseconds. */
  roundTrip = 0;
  /** How many events have come. */
  step = 0;

  #code;
  #tokens;
  #language;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: () => void, reject: (why: Refusal) => void, at: number}>} */
  #asked = new Map();
  /** @type {number | null} */
  #shown = null;
  #lastId = 0;
  #failures = 0;
  #timer = 0;
  #answerTimer = 0;
  #life = new AbortController();

  /**
   * @param {string} code
   * @param {string[]} tokens None for a spectator.
   * @param {string} language
   */
  constructor(code, tokens, language) {
    super();
    this.#code = code;
    this.#tokens = tokens;
    this.#language = language;
    this.#shown = this.remembered;
    this.step = this.#shown ?? 0;
    const options = { signal: this.#life.signal };
    const check = () => this.check();
    for (const type of ["online", "offline", "pageshow"]) addEventListener(type, check, options);
    document.addEventListener("visibilitychange", () => document.hidden || check(), options);
    /** @type {{connection?: EventTarget}} */ (navigator).connection?.addEventListener(
      "change",
      check,
      options,
    );
    this.#connect();
  }

  /** The last step that any tab of this browser has shown at this table. */
  get remembered() {
    const step = memory().find(([code]) => code === this.#code)?.[1];
    return step !== undefined && Number.isInteger(step) && step >= 0 ? step : null;
  }

  /** @param {number | null} step What has been shown, so that it is not shown again. */
  remember(step) {
    if (step === this.remembered) return;
    const others = memory().filter(([code]) => code !== this.#code);
    const own = step === null ? [] : [[this.#code, Math.max(step, this.remembered ?? 0)]];
    save("shown", [...own, ...others].slice(0, TABLES_REMEMBERED));
  }

  /** Whether the server waits for this screen. */
  get reporting() {
    return this.#shown !== null;
  }

  /** @param {number | null} step What the screen has shown; with `null` nobody waits for it. */
  report(step) {
    if (step === this.#shown) return;
    this.#shown = step;
    if (this.connected) this.#send({ type: "shown", step });
  }

  /**
   * Send a message. Rejects with a refusal, whose code is `offline` if no answer came.
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<void>}
   */
  ask(type, fields = {}) {
    return new Promise((resolve, reject) => {
      if (!this.connected) return reject(OFFLINE);
      this.#asked.set(++this.#lastId, { resolve, reject, at: performance.now() });
      this.#send({ ...fields, type, id: this.#lastId });
      this.#answerTimer ||= setTimeout(() => this.#lost(), ANSWER_MS + 2 * this.roundTrip);
    });
  }

  /** Find out now whether the link is alive, or mend it. */
  check() {
    if (this.connected) this.ask("ping").catch(() => {});
    else if (!this.#socket && !this.#life.signal.aborted) this.#connect();
  }

  close() {
    this.#life.abort();
    this.#hangUp();
  }

  #connect() {
    const url = new URL(`api/tables/${encodeURIComponent(this.#code)}/socket`, document.baseURI);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#expectWithin(2 * ANSWER_MS);
    socket.onopen = () => {
      const [token = null, ...tokens] = this.#tokens;
      const place = { since: this.step, shown: this.#shown };
      this.#send({ type: "hello", token, tokens, language: this.#language, page: true, ...place });
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      if (code === REPLACED) this.#fail({ code: "replaced", message: "" });
      else this.#lost();
    };
  }

  /** @param {any} message */
  #receive(message) {
    this.#expectWithin(SILENCE_MS);
    clearTimeout(this.#answerTimer);
    this.#answerTimer = 0;
    switch (message.type) {
      case "table":
        return this.#takeTable(message);
      case "update":
        this.step = message.step;
        this.status = { ...message.status, at: performance.now() };
        this.updates.push(message);
        return this.#tell("update");
      case "status":
        this.status = { ...message.status, at: performance.now() };
        return this.#tell("status");
      case "heartbeat":
        return this.connected && message.step > this.step ? this.#lost() : undefined;
      case "done":
      case "refused":
        return this.#takeAnswer(message);
    }
  }

  /** @param {Table} table */
  #takeTable(table) {
    this.table = table;
    if (!table.started) {
      this.remember(0);
      this.report(0);
    }
    if (!this.connected) {
      this.connected = true;
      this.#failures = 0;
      this.#send({ type: "shown", step: this.#shown });
      this.check(); // It measures the round trip.
      this.#tell("connection");
    }
    this.#tell("table");
  }

  /** @param {Refusal & {type: string, id?: number}} answer */
  #takeAnswer({ type, id = 0, code, message }) {
    const asked = this.#asked.get(id);
    this.#asked.delete(id);
    if (asked) {
      const took = performance.now() - asked.at;
      this.roundTrip = this.roundTrip ? (2 * this.roundTrip + took) / 3 : took;
      if (type === "done") asked.resolve();
      else asked.reject({ code, message });
    } else if (FINAL.includes(code)) {
      this.#fail({ code, message });
    } else if (!this.connected) {
      if (code === "bad_message") this.#forget();
      this.#expectWithin(RETRY_MS[0]);
    }
  }

  /** The server has fewer events than were shown here, as after a restored backup. */
  #forget() {
    this.step = 0;
    this.#shown = null;
    this.updates = [];
    this.remember(null);
  }

  /** @param {number} milliseconds */
  #expectWithin(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), milliseconds);
  }

  #lost() {
    const wasConnected = this.connected;
    this.#hangUp();
    if (this.#life.signal.aborted) return;
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // Spread out, so that a server that restarts is not met by every page at once.
    this.#timer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random()));
    if (wasConnected || this.#failures === 1) this.#tell("connection");
  }

  /** @param {Refusal} why */
  #fail(why) {
    this.close();
    this.dispatchEvent(new CustomEvent("fatal", { detail: why }));
  }

  #hangUp() {
    clearTimeout(this.#timer);
    clearTimeout(this.#answerTimer);
    this.#answerTimer = 0;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.connected = false;
    for (const { reject } of this.#asked.values()) reject(OFFLINE);
    this.#asked.clear();
  }

  /** @param {object} message */
  #send(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  /** @param {string} type */
  #tell(type) {
    this.dispatchEvent(new Event(type));
  }
}
