/** Serves one whole version of the folder. The build puts it beside `index.html`, with its files. */

const worker = /** @type {any} */ (self);
/** @type {{version: string, files: Record<string, string>}} Each path, with its SHA-256. */
const BUILD = JSON.parse("{}");
const PREFIX = `escale-pocket ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

/** If one file is missing or is of another version, nothing is installed. */
async function install() {
  const cache = await caches.open(CACHE);
  const files = Object.entries(BUILD.files).map(async ([path, integrity]) => {
    // Some hosts redirect `index.html`, and a browser will not open what was redirected.
    const url = path === "index.html" ? "./" : path;
    const get = (/** @type {RequestCache} */ cache) => fetch(url, { integrity, cache });
    const response = await get("default")
      .catch(() => get("reload"))
      .catch((error) =>
        url === path ? Promise.reject(error) : fetch(path, { integrity, cache: "reload" }),
      );
    await cache.put(
      path,
      new Response(await response.blob(), {
        headers: { "content-type": response.headers.get("content-type") ?? "" },
      }),
    );
  });
  await Promise.all(files).catch(async (error) => {
    await Promise.allSettled(files);
    await caches.delete(CACHE);
    throw error;
  });
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Another tab may be in the middle of a game. */
async function takeOver() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const ours = tabs.filter((/** @type {{url: string}} */ tab) =>
    tab.url.startsWith(worker.registration.scope),
  );
  if (ours.length <= 1) await worker.skipWaiting();
}

/** @param {Request} request */
async function serve(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  return (await caches.match(url, { cacheName: CACHE })) ?? fetch(request);
}

/** @type {(type: string, work: (event: any) => void) => void} */
const on = (type, work) => worker.addEventListener(type, work);
on("install", (event) => event.waitUntil(install()));
on("activate", (event) => event.waitUntil(activate()));
on("message", (event) => event.waitUntil(takeOver()));
on("fetch", (event) => event.request.method === "GET" && event.respondWith(serve(event.request)));
