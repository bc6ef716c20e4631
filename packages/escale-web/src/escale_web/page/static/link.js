/** The page's socket to one table. It connects again by itself, and misses no event. */

import { OFFLINE } from "./screens/api.js";
import { load, save } from "./storage.js";

/** @import { Status, Table, Update } from "./game/messages.js" */
/** @typedef {{code: string, message: string}} Refusal */

const BEAT_MS = 2500; // The server takes a page that is silent for 5 s for gone.
const WEAK_MS = 2000; // Without an answer for this long, the player is told.
const ANSWER_MS = 5000; // Without one for this long, it connects again.
const RESEND_MS = 20_000; // For as long as the server waits for a screen.
const RETRY_MS = [250, 500, 1000, 2000];
const REPLACED = 4001;
const FINAL = ["no_table", "bad_token", "bad_origin", "bad_host", "closed"];
const TABLES_REMEMBERED = 30;

/** @returns {[string, number, number?][]} At each recent table: the last step, and recap, shown. */
function memory() {
  const kept = load("shown", []);
  return Array.isArray(kept) ? kept.filter((entry) => entry?.length >= 2) : [];
}

/**
 * Its events are `table`, `update`, `status`, `connection`, `rewound`, and `fatal`,
 * whose detail is a refusal.
 */
export class Link extends EventTarget {
  /** @type {Table | null} The latest table message. */
  table = null;
  /** @type {Update[]} The updates that the game has yet to take. */
  updates = [];
  /** @type {Status & {at: number}} `at` is when it came. */
  status = { seconds_left: null, answered: [], at: 0 };
  connected = false;
  /** Whether it is connected, but an answer is overdue. */
  weak = false;
  /** @type {Refusal} Why it is not connected. */
  trouble = OFFLINE;
  /** How many events have come. */
  step = 0;

  #code;
  #tokens;
  #language;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: () => void, reject: (why: Refusal) => void}>} */
  #asked = new Map();
  /** @type {number | null} */
  #shown = null;
  #hidden = document.hidden;
  #recaps = 0;
  #probing = false;
  #lastId = 0;
  #failures = 0;
  #timer = 0;
  #beatTimer = 0;
  #dueTimer = 0;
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
    this.#recaps = Number(memory().find(([known]) => known === code)?.[2]) || 0;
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
    if (step !== this.remembered) this.#save(step);
  }

  /** @param {number | null} step */
  #save(step) {
    const others = memory().filter(([code]) => code !== this.#code);
    const furthest = Math.max(step ?? 0, this.remembered ?? 0);
    const own = step === null ? [] : [[this.#code, furthest, this.#recaps]];
    save("shown", [...own, ...others].slice(0, TABLES_REMEMBERED));
  }

  /** The step that the server last heard this screen had shown. */
  get reported() {
    return this.#shown;
  }

  /**
   * Say how the screen stands, if that has changed.
   * @param {number | null} step What it has shown; with `null` nobody waits for it.
   * @param {boolean} [hidden] Whether the board is out of sight.
   * @param {number} [recaps] How many it has seen to their end.
   */
  report(step, hidden = false, recaps = this.#recaps) {
    const recapped = recaps !== this.#recaps;
    if (step === this.#shown && hidden === this.#hidden && !recapped) return;
    [this.#shown, this.#hidden, this.#recaps] = [step, hidden, recaps];
    if (recapped) this.#save(this.remembered);
    if (this.connected) this.#sendShown();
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
      this.#asked.set(++this.#lastId, { resolve, reject });
      this.#send({ ...fields, type, id: this.#lastId });
      this.#expectAnswer();
    });
  }

  /**
   * As `ask`, but if the link fails it is sent again on the next. It must do no harm twice.
   * @param {string} type
   * @param {object} [fields]
   */
  async insist(type, fields) {
    const end = performance.now() + RESEND_MS;
    for (;;) {
      try {
        return await this.ask(type, fields);
      } catch (why) {
        if (why !== OFFLINE || performance.now() > end || this.#life.signal.aborted) throw why;
      }
      await new Promise((resolve) => {
        this.addEventListener("connection", resolve, { once: true });
        setTimeout(resolve, end - performance.now());
      });
    }
  }

  /** Find out now whether the link is alive, or mend it. */
  check() {
    if (this.connected) {
      this.#send({ type: "ping" });
      this.#expectAnswer();
    } else if (!this.#socket) this.#probe();
  }

  close() {
    this.#life.abort();
    this.#hangUp();
  }

  /** Firefox holds back a socket to a server that has refused some, so ask over HTTP first. */
  async #probe() {
    if (this.#probing || this.#life.signal.aborted) return;
    this.#probing = true;
    clearTimeout(this.#timer);
    const patience = new AbortController();
    setTimeout(() => patience.abort(), ANSWER_MS);
    const answer = await fetch("healthz", { signal: patience.signal }).catch(() => null);
    this.#probing = false;
    if (this.#life.signal.aborted) return;
    if (answer?.ok) return this.#connect();
    this.trouble = OFFLINE;
    this.#lost();
  }

  #connect() {
    const url = new URL(`api/tables/${encodeURIComponent(this.#code)}/socket`, document.baseURI);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#expectWithin(2 * ANSWER_MS);
    socket.onopen = () => {
      const [token = null, ...tokens] = this.#tokens;
      const screen = { shown: this.#shown, hidden: this.#hidden, recaps: this.#recaps };
      const who = { token, tokens, language: this.#language, page: true, beats: true };
      this.#send({ type: "hello", since: this.step, ...who, ...screen });
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      if (code === REPLACED) this.#fail({ code: "replaced", message: "" });
      else this.#lost();
    };
  }

  /** @param {any} message */
  #receive(message) {
    clearTimeout(this.#answerTimer);
    this.#answerTimer = 0;
    if (this.connected) this.#checkLater();
    if (this.weak) {
      this.weak = false;
      this.#tell("connection");
    }
    switch (message.type) {
      case "table":
        return this.#takeTable(message);
      case "update":
        this.step = message.step;
        this.#takeStatus(message.status);
        this.updates.push(message);
        return this.#tell("update");
      case "status":
        this.#takeStatus(message.status);
        return this.#tell("status");
      case "rewound":
        return this.#forget();
      case "heartbeat":
        return this.connected && message.step > this.step ? this.#lost() : undefined;
      case "done":
      case "refused":
        return this.#takeAnswer(message);
    }
  }

  /** The server ends a countdown only when it hears from this page. @param {Status} status */
  #takeStatus(status) {
    this.status = { ...status, at: performance.now() };
    clearTimeout(this.#dueTimer);
    if (status.seconds_left === null || !this.#tokens.length) return;
    this.#dueTimer = setTimeout(() => this.check(), 1000 * status.seconds_left + 5);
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
      this.trouble = OFFLINE;
      this.#checkLater();
      this.#sendShown();
      this.#tell("connection");
    }
    this.#tell("table");
  }

  /** @param {Refusal & {type: string, id?: number}} answer */
  #takeAnswer({ type, id = 0, code, message }) {
    const asked = this.#asked.get(id);
    this.#asked.delete(id);
    if (asked) {
      if (type === "done") asked.resolve();
      else asked.reject({ code, message });
    } else if (FINAL.includes(code)) {
      this.#fail({ code, message });
    } else if (!this.connected) {
      if (code === "bad_message") this.#forget();
      else this.trouble = { code, message };
      this.#expectWithin(RETRY_MS[0]);
    }
  }

  /** The server has fewer events than were shown here, as after a restored backup. */
  #forget() {
    this.step = 0;
    this.#shown = null;
    this.updates = [];
    this.remember(null);
    this.#tell("rewound");
  }

  /** @param {number} milliseconds */
  #expectWithin(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), milliseconds);
  }

  /** A link that has been quiet is checked, so that a dead one is soon noticed. */
  #checkLater() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), BEAT_MS);
  }

  #expectAnswer() {
    this.#answerTimer ||= setTimeout(() => {
      this.#answerTimer = setTimeout(() => this.#lost(), ANSWER_MS - WEAK_MS);
      this.weak = true;
      this.#tell("connection");
    }, WEAK_MS);
  }

  #lost() {
    this.#hangUp();
    if (this.#life.signal.aborted) return;
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // Spread out, so that a server that restarts is not met by every page at once.
    this.#timer = setTimeout(() => this.#probe(), wait * (0.5 + Math.random()));
    this.#tell("connection");
  }

  /** @param {Refusal} why */
  #fail(why) {
    this.close();
    this.dispatchEvent(new CustomEvent("fatal", { detail: why }));
  }

  #hangUp() {
    const timers = [this.#timer, this.#answerTimer, this.#beatTimer, this.#dueTimer];
    for (const timer of timers) clearTimeout(timer);
    this.#answerTimer = 0;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.connected = this.weak = false;
    for (const { reject } of this.#asked.values()) reject(OFFLINE);
    this.#asked.clear();
  }

  #sendShown() {
    this.#send({ type: "shown", step: this.#shown, hidden: this.#hidden, recaps: this.#recaps });
  }

  /** @param {object} message */
  #send(message) {
    this.#socket?.send(JSON.stringify(message));
    clearTimeout(this.#beatTimer);
    this.#beatTimer = setTimeout(() => this.connected && this.check(), 1.5 * BEAT_MS);
  }

  /** @param {string} type */
  #tell(type) {
    this.dispatchEvent(new Event(type));
  }
}
