/**
 * Keeps the screen on until the signal is aborted, where the browser can.
 * @param {AbortSignal} signal
 */
export function keepAwake(signal) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  // A browser lets go of the lock whenever the tab is hidden.
  const hold = async () => {
    if (document.hidden || lock?.released === false) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (signal.aborted) lock?.release();
  };
  for (const type of ["visibilitychange", "click"])
    document.addEventListener(type, hold, { signal });
  signal.addEventListener("abort", () => lock?.release());
  hold();
}
