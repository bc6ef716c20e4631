/** The shelf, in IndexedDB: texts by key. It belongs to the tab that opened it last. */

const [DATABASE, SHELF, KEEPER] = ["escale-pocket", "shelf", "keeper"];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction @returns {Promise<unknown>} */
function committed(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

export class Storage {
  #id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {Record<string, string | null>} What a failed commit has left for the next. */
  #unsaved = {};
  /** Without having read it, this tab must write nothing. */
  #read = false;

  /** Takes the shelf from any other tab, and returns all that is on it. It is empty if blocked. */
  async take() {
    try {
      const transaction = await this.#begin();
      const shelf = transaction.objectStore(SHELF);
      const [keys, values] = [shelf.getAllKeys(), shelf.getAll()];
      // A full disk may refuse this write. What is there must be read all the same.
      const taken = committed(transaction).catch(() => {});
      shelf.put(this.#id, KEEPER);
      const texts = await answer(values);
      this.#read = true;
      this.#keeper = texts[keys.result.indexOf(KEEPER)];
      await taken;
      const entries = keys.result.map((key, at) => [key, texts[at]]);
      return Object.fromEntries(entries.filter(([key]) => key !== KEEPER));
    } catch {
      return {};
    }
  }

  /** @type {unknown} The tab that had the shelf before this one. */
  #keeper;

  /**
   * Stores all of these or none. A null deletes its key.
   * @param {Record<string, string | null>} changes
   * @returns {Promise<"saved" | "unsaved" | "elsewhere">}
   */
  async commit(changes) {
    Object.assign(this.#unsaved, changes);
    if (!this.#read) return "unsaved";
    try {
      const transaction = await this.#begin();
      const [shelf, done] = [transaction.objectStore(SHELF), committed(transaction)];
      done.catch(() => {});
      if (![this.#id, this.#keeper].includes(await answer(shelf.get(KEEPER)))) return "elsewhere";
      for (const [key, text] of Object.entries({ ...this.#unsaved, [KEEPER]: this.#id })) {
        if (text === null) shelf.delete(key);
        else shelf.put(text, key);
      }
      await done;
      this.#unsaved = {};
      return "saved";
    } catch {
      this.#database?.close();
      this.#database = null; // A phone that has slept may have closed it.
      return "unsaved";
    }
  }

  async #begin() {
    if (!this.#database) {
      const opening = indexedDB.open(DATABASE, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
      this.#database = await answer(opening);
    }
    return this.#database.transaction(SHELF, "readwrite", { durability: "strict" });
  }
}
