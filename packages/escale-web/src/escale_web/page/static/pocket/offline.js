/** Keeps the game for good, and takes an update when no game is on show. */

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let [atRest, replaced] = [false, false];
let timer = 0;
// A browser keeps the old service worker for a long time if it is asked to go while it is busy.
const QUIET_MS = 700;

/** Call it once the downloads are done, so that the service worker need not repeat them. */
export async function keepForGood() {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  let controlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    [replaced, controlled] = [controlled, true];
    update();
  });
  registration = await workers.register("service-worker.js").catch(() => undefined);
  registration?.addEventListener("updatefound", () => {
    registration?.installing?.addEventListener("statechange", update);
  });
  registration?.installing?.addEventListener("statechange", update);
  update();
}

/** @param {boolean} resting Whether the screen on show has nothing that a reload would disturb. */
export function setAtRest(resting) {
  atRest = resting;
  update();
}

/** The new worker may take over late, when a game has begun. The reload then waits for its end. */
function update() {
  clearTimeout(timer);
  if (!atRest || !(replaced || registration?.waiting)) return;
  timer = setTimeout(
    () => {
      if (document.querySelector("dialog[open]")) update();
      else if (replaced) location.reload();
      else registration?.waiting?.postMessage("update");
    },
    replaced && !document.querySelector("dialog[open]") ? 0 : QUIET_MS,
  );
}
