// A bot in JavaScript. It remembers every disc, and plays just as `rear` does.
//
//   escale tournament "exec:node rear_bot.js" easy --games 100

/** @typedef {{type: string, origin?: number, home?: boolean}} Action */

/** @type {Map<number, number>} The owner of the disc on each space. */
const owners = new Map();
let seat = 0;
let moved = 0; // Where the disc that moved last is now.

/**
 * @param {number} from
 * @param {number} to
 */
function carry(from, to) {
  const owner = /** @type {number} */ (owners.get(from));
  owners.delete(from);
  owners.set(to, owner);
  moved = to;
}

/** @param {any} event */
function observe(event) {
  switch (event.type) {
    case "game_started":
      owners.clear();
      for (const disc of event.position?.track ?? []) owners.set(disc.space, disc.owner);
      break;
    case "disc_entered":
      owners.set(event.to, event.seat);
      moved = event.to;
      break;
    case "disc_moved":
      carry(event.origin, event.to);
      break;
    case "disc_returned":
      carry(moved, event.to);
      break;
    case "disc_arrived":
      owners.delete(moved);
      break;
  }
}

/**
 * @param {any} view
 * @returns {Action}
 */
function choose(view) {
  if (view.phase === "peek") return { type: "skip_peek" };
  if (view.phase === "challenge") {
    return { type: owners.get(moved) === view.mover ? "allow" : "challenge" };
  }
  const { size, entries } = view.board;
  /** @param {any} move */
  const rank = (move) =>
    (owners.get(move.origin) === seat ? 0 : size) +
    ((move.origin - entries[seat] + size) % size) -
    (move.home ? 0.5 : 0);
  return [...view.actions].sort((one, other) => rank(one) - rank(other))[0];
}

const { stdin } = /** @type {any} */ (globalThis).process;
let unread = "";
stdin.setEncoding("utf8").on("data", (/** @type {string} */ text) => {
  const lines = (unread + text).split("\n");
  unread = lines.pop() ?? "";
  for (const message of lines.map((line) => JSON.parse(line))) {
    if (message.type === "start") seat = message.seat;
    if (message.type === "event") observe(message.event);
    // Standard output is for answers alone: print notes with console.error.
    if (message.type === "choose") console.log(JSON.stringify(choose(message.view)));
  }
});
