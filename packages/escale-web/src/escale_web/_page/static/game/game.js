/** The game's screen. */

/**
 * @param {HTMLElement} root
 * @param {import("../link.js").Link} link
 * @param {{onOver: () => void, onLeave: () => void}} handlers
 */
export function mountGame(root, link, { onOver }) {
  const check = () => link.table?.over && onOver();
  link.addEventListener("table", check);
  root.replaceChildren();
  return { unmount: () => link.removeEventListener("table", check) };
}
