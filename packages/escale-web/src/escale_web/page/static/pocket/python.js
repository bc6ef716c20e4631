/** The page's side of the worker. */

import { language, t } from "../words.js";

/** Its event `change` says that one of its properties has changed. */
class Python extends EventTarget {
  /** How much has been downloaded, from 0 to 1. */
  progress = 0;
  ready = false;
  /** @type {"" | "too_old" | "newer" | "not_loaded" | "elsewhere"} Why it cannot be used. */
  trouble = "";
  /** Whether the browser has refused the last thing that was to be stored. */
  unsaved = false;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (why: unknown) => void}>} */
  #asked = new Map();
  #lastId = 0;

  start() {
    if (typeof WebAssembly !== "object") return this.#fail("too_old");
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => this.ready || this.#fail("not_loaded");
    this.#worker.postMessage({ sizes: JSON.parse(document.documentElement.dataset.sizes ?? "") });
    // The storage itself keeps two tabs apart. This only tells the older one sooner.
    const tabs = new BroadcastChannel("escale-pocket");
    tabs.onmessage = () => this.#fail("elsewhere");
    tabs.postMessage("opened");
  }

  /**
   * Calls a method `do_NAME` of `Pocket`, once Python has started. It rejects with a refusal.
   * @param {string} name
   * @param {object} [fields]
   * @param {ArrayBuffer} [data]
   * @returns {Promise<any>}
   */
  ask(name, fields = {}, data = undefined) {
    return new Promise((resolve, reject) => {
      this.#asked.set(++this.#lastId, { resolve, reject });
      const request = JSON.stringify([language(), name, fields]);
      this.#worker?.postMessage({ id: this.#lastId, request, data });
    });
  }

  /** @param {any} message */
  #receive({ id, progress, ready, failure, kept, reply }) {
    if (this.trouble) return;
    if (kept === "elsewhere") return this.#fail("elsewhere");
    if (failure && !this.ready) {
      const known = /** @type {const} */ (["too_old", "newer"]).find((it) => failure.includes(it));
      return this.#fail(known ?? "not_loaded");
    }
    const changed = !id || this.unsaved !== (kept === "unsaved");
    this.progress = progress ?? this.progress;
    this.ready ||= Boolean(ready);
    this.unsaved = kept === "unsaved";
    if (changed) this.dispatchEvent(new Event("change"));
    const asked = this.#asked.get(id);
    this.#asked.delete(id);
    if (failure) console.error(failure);
    const { result, refusal } = failure
      ? { result: null, refusal: t("shell_page_failed") }
      : JSON.parse(reply ?? "{}");
    if (refusal) asked?.reject({ code: "refused", message: refusal });
    else asked?.resolve(result);
  }

  /** @param {Python["trouble"]} why */
  #fail(why) {
    this.trouble = why;
    this.#worker?.terminate();
    this.dispatchEvent(new Event("change"));
  }
}

export const python = new Python();
