/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Makes an element. Strings among the children are always text.
 *
 * In `props`, `onclick` and the like are listeners, `style` is an object of CSS properties, and
 * the rest are attributes. False and null leave an attribute out, except for false in `aria-*`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any> | null} [props]
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, props, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") {
      element.addEventListener(name.slice(2).toLowerCase(), value);
    } else if (name === "style") {
      for (const [key, setting] of Object.entries(value)) element.style.setProperty(key, setting);
    } else if (name.startsWith("aria-") || typeof value !== "boolean") {
      element.setAttribute(name, String(value));
    } else {
      element.toggleAttribute(name, value);
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, passing over false and null.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const kept = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

const CALM_MS = 450; // Longer than a double tap.
/** @type {WeakMap<HTMLElement, number>} */
const calming = new WeakMap();

/**
 * Lets taps pass over what has just appeared, since they were meant for what was there before.
 * @param {HTMLElement} element
 */
export function calm(element) {
  clearTimeout(calming.get(element));
  element.classList.add("calm");
  calming.set(
    element,
    setTimeout(() => element.classList.remove("calm"), CALM_MS),
  );
}
