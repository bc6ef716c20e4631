import { mountGame } from "./game/game.js";
import { Link } from "./link.js";
import { load } from "./storage.js";
import { language, loadWords } from "./words.js";

await loadWords();
const code = location.pathname.split("/").pop() ?? "";
const { token, owner } = load("tables", {})[code] ?? {};
const link = new Link(code, [token, owner].filter(Boolean), language());
const root = document.getElementById("app");
let mounted = false;
link.addEventListener("table", () => {
  if (!root || mounted || !link.table.started) return;
  mounted = true;
  root.replaceChildren();
  mountGame(root, link, { onOver() {}, onLeave() {} });
});
