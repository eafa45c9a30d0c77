/** Brings elements up to date in place, so that focus and scrolling survive. `drafts.js` looks after what fields hold. */

import { showTimes } from "./clock.js";
import { typingIn } from "./fields.js";
import { underFinger } from "./taps.js";

/** Attributes that the reader or the script has set, and the server knows nothing of. */
const OURS = new Set(["aria-busy", "aria-current", "aria-expanded", "aria-invalid", "data-resting", "data-shown"]);

/** What the script has put at the end of one of the server's elements. */
const ADDED = "[data-fault]";

/** What stands in a part's markup for a part inside it. */
const HOLE = "template[id]";

/**
 * @param {string[]} parts Outer ones first. Each takes the place of the element with its id.
 * @returns {Element[]} Those elements, as they now are.
 */
export function morphParts(parts) {
  const fresh = parts.flatMap(parsePart);
  // A part can move to another, so those that stay are found before anything changes.
  const holes = fresh.flatMap((part) => [...part.querySelectorAll(HOLE)]);
  const staying = new Map(holes.map(({ id }) => [id, document.getElementById(id)]));
  const putBack = holdPlace();
  const changed = fresh.map((part) => {
    const old = document.getElementById(part.id);
    const now = old?.nodeName === part.nodeName ? old : part;
    if (now === old) morph(old, part);
    else old?.replaceWith(part);
    for (const hole of now.querySelectorAll(HOLE)) hole.replaceWith(staying.get(hole.id) ?? hole);
    showTimes(now);
    return now;
  });
  putBack();
  return changed;
}

/**
 * A row that moves loses its focus, and one that is added pushes down what is being typed in or tapped.
 * @returns {() => void} Undoes both.
 */
function holdPlace() {
  const focused = document.activeElement;
  const anchor = underFinger() ?? typingIn();
  const before = anchor?.getBoundingClientRect().top ?? 0;
  const wasInSight = before > 0 && before < innerHeight;
  return () => {
    if (focused instanceof HTMLElement && document.activeElement === document.body)
      focused.focus({ preventScroll: true });
    if (wasInSight && anchor?.getClientRects().length)
      anchor.closest(".pane")?.scrollBy(0, anchor.getBoundingClientRect().top - before);
  };
}

/**
 * @param {string} html
 * @returns {Element[]}
 */
function parsePart(html) {
  // A layer of a picture is read as SVG only inside one.
  const isLayer = html.startsWith("<g ");
  const template = document.createElement("template");
  template.innerHTML = isLayer ? `<svg>${html}</svg>` : html;
  return [...((isLayer ? template.content.firstElementChild : template.content)?.children ?? [])];
}

/** @returns {string} The version of each part that the page has. */
export function versions() {
  return [...document.querySelectorAll("[data-v]")].map((part) => part.getAttribute("data-v")).join(" ");
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
export function morph(old, fresh) {
  if (old.hasAttribute("data-error")) return;
  copyAttributes(old, fresh);
  // The script fills it.
  if (!old.hasAttribute("data-own")) morphChildren(old, [...fresh.childNodes]);
}

/**
 * Children with an id are matched by it, and the rest in order.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function morphChildren(parent, wanted) {
  const spare = [...parent.childNodes].filter((node) => !(node instanceof Element && node.matches(ADDED)));
  const pairs = wanted.map((fresh) => {
    const index = spare.findIndex(
      (old) => (old.nodeName === fresh.nodeName || isHole(fresh)) && keyOf(old) === keyOf(fresh),
    );
    return { fresh, old: index < 0 ? undefined : spare.splice(index, 1)[0] };
  });
  // Removing first means that a node which stays is seldom moved, and moving one drops its focus.
  for (const gone of spare) gone.remove();
  pairs.forEach(({ fresh, old }, place) => {
    const node = old ?? fresh;
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
    if (isHole(fresh)) return;
    if (old instanceof Element && fresh instanceof Element) morph(old, fresh);
    else if (old && old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  });
}

/** @param {Node} node */
function isHole(node) {
  return node instanceof Element && node.matches(HOLE);
}

/**
 * @param {Node} node
 * @returns {string}
 */
function keyOf(node) {
  if (!(node instanceof Element)) return "";
  return node.hasAttribute("data-error") ? "error" : (node.getAttribute("id") ?? "");
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  /** @param {string} name */
  const isServers = (name) => !OURS.has(name) && !(name === "open" && old instanceof HTMLDetailsElement);
  for (const { name } of [...old.attributes]) {
    if (isServers(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (isServers(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}
