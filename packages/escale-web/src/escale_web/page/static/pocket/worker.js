/** Runs the game's Python, and answers the page only once the browser has stored what it did. */

import { Storage } from "./storage.js";

const ROOT = new URL("../../", import.meta.url);
const storage = new Storage();
/** @type {"saved" | "unsaved" | "elsewhere"} */
let kept = "saved";

/**
 * Downloads the big files, and tells the page how far that has got.
 * @param {Record<string, number>} sizes By path.
 */
function download(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let [done, told] = [0, 0];
  /** @param {string} path */
  async function get(path) {
    const response = await fetch(new URL(path, ROOT));
    if (!response.ok || !response.body) throw new Error(`${path}: ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      done += part.value.length;
      if (done - told < total / 50) continue;
      told = done;
      postMessage({ progress: done / total });
    }
    const whole = new Blob(chunks, { type: "application/wasm" }); // A host may not know that type.
    if (whole.size !== sizes[path]) throw new Error(`${path}: ${whole.size} bytes`);
    return whole;
  }
  return Object.fromEntries(Object.keys(sizes).map((path) => [path, get(path)]));
}

/** @param {Record<string, number>} sizes */
async function start(sizes) {
  const files = download(sizes);
  const all = Promise.all(Object.values(files));
  // Pyodide is given what has been downloaded. It would wait for ever for a download that fails.
  const ask = globalThis.fetch;
  globalThis.fetch = async (url, options) => {
    const file = files[String(url).slice(ROOT.href.length)];
    return file ? new Response(await file) : ask(url, options);
  };
  const script = (/** @type {string} */ name) => import(new URL(`python/${name}.js`, ROOT).href);
  const [{ loadPyodide }, module] = await Promise.all([
    script("pyodide"),
    script("pyodide.asm"),
    all,
  ]);
  postMessage({ progress: 1 });
  // Pyodide would only log that this browser cannot run it.
  const wasm = await (await files["python/pyodide.asm.wasm"]).arrayBuffer();
  if (!WebAssembly.validate(wasm)) throw new Error("too_old");
  const stored = storage.take();
  const pyodide = await loadPyodide({
    indexURL: new URL("python/", ROOT).href,
    createPyodideModule: module.default,
    lockFileContents: await (await files["python/pyodide-lock.json"]).text(),
  });
  const packages = await (await files["python/escale.zip"]).arrayBuffer();
  pyodide.FS.writeFile("/escale.zip", new Uint8Array(packages));
  pyodide.runPython("import sys; sys.path.insert(0, '/escale.zip')");
  return pyodide.pyimport("escale_core.play.pocket.pocket").Pocket(JSON.stringify(await stored));
}

/** @type {Promise<any>} */
let pocket;
let queue = Promise.resolve();

/** @param {{id: number, request: string, data?: ArrayBuffer}} asked */
async function answer({ id, request, data }) {
  try {
    const python = await pocket;
    const reply = python.answer(request, data);
    const changes = python.changes();
    if (changes && kept !== "elsewhere") kept = await storage.commit(JSON.parse(changes));
    postMessage({ id, kept, reply: kept === "elsewhere" ? "{}" : reply });
  } catch (error) {
    postMessage({ id, kept, failure: String(error) });
  }
}

self.onmessage = ({ data }) => {
  if (data.sizes) {
    pocket = start(data.sizes);
    pocket.then(
      () => postMessage({ ready: true }),
      (error) => postMessage({ failure: String(error) }),
    );
  } else queue = queue.then(() => answer(data));
};
