/** Brief messages over the page. */

import { one } from "./dom.js";

const MOST_SHOWN = 3;

/**
 * @param {string} text
 * @param {"news" | "warning"} tone
 */
export function toast(text, tone) {
  const shelf = one("#toasts", HTMLElement);
  if ([...shelf.children].some((shown) => shown.textContent === text)) return;
  const note = document.createElement("p");
  note.className = `toast ${tone}`;
  note.textContent = text;
  shelf.append(note);
  if (shelf.children.length > MOST_SHOWN) shelf.firstElementChild?.remove();
  setTimeout(() => note.remove(), (tone === "warning" ? 5000 : 2500) + 40 * text.length);
}

/**
 * Says why something failed: inside its form if that has a place for it.
 * @param {unknown} error
 * @param {Element} [form]
 */
export function complain(error, form) {
  const text = error instanceof Error ? error.message : String(error);
  const place = form?.isConnected ? form.querySelector("[data-error]") : null;
  if (place) place.textContent = text;
  else toast(text, "warning");
}
