/** Brief news, one at a time, over the table's title: there it covers no control. The history has it all. */

import { element, one } from "./dom.js";

const MOST_WAITING = 2;

/** @type {HTMLElement[]} */
const queue = [];

/**
 * @param {string} text
 * @param {"news" | "warning"} tone
 */
export function toast(text, tone) {
  const shelf = one("#toasts", HTMLElement);
  if ([...shelf.children, ...queue].some((note) => note.textContent === text)) return;
  const note = element("p", { className: `toast ${tone}` }, text);
  queue.push(note);
  // A warning does not wait, and is not pushed out by news.
  if (tone === "warning") queue.splice(0, queue.length, ...queue.filter((one) => one.matches(".warning")));
  if (queue.length > MOST_WAITING)
    queue.splice(
      Math.max(
        0,
        queue.findIndex((one) => !one.matches(".warning")),
      ),
      1,
    );
  if (!shelf.firstChild || (tone === "warning" && !shelf.querySelector(".warning"))) showNext(shelf);
}

/** @param {HTMLElement} shelf */
function showNext(shelf) {
  const note = queue.shift();
  shelf.replaceChildren(...(note ? [note] : []));
  if (!note) return;
  const ms = (note.matches(".warning") ? 5000 : 1500) + 40 * (note.textContent ?? "").length;
  setTimeout(() => note.isConnected && showNext(shelf), ms);
}

/** Drops the news that is showing or waiting, once it is out of date. */
export function clearNews() {
  queue.splice(0, queue.length, ...queue.filter((one) => one.matches(".warning")));
  const shelf = one("#toasts", HTMLElement);
  if (!shelf.querySelector(".warning")) showNext(shelf);
}
