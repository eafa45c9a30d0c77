/** Finds a card as its name is typed, or lists one sort of them. */

import { all, onClick } from "../script/dom.js";
import { morphChildren } from "../script/morph.js";

let sort = "";

export function startFinder() {
  document.addEventListener("input", ({ target }) => {
    if (target !== box()) return;
    sort = "";
    showFound();
  });
  onClick("button[data-sort]", (button) => {
    sort = sort === button.dataset.sort ? "" : (button.dataset.sort ?? "");
    for (const input of all("#find", HTMLInputElement)) input.value = "";
    showFound();
  });
  // After a tap, the next name typed takes the last one's place.
  document.addEventListener("submit", ({ target }) => {
    if (target instanceof Element && target.closest("#found") && box()?.value) {
      box()?.focus({ preventScroll: true });
      box()?.select();
    }
  });
}

/** @returns {HTMLInputElement | undefined} */
const box = () => all("#find", HTMLInputElement)[0];

/** @param {string} text Without its case, accents or punctuation, and with a space before each word. */
function folded(text) {
  const bare = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return (bare.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => ` ${word}`);
}

/**
 * How many pairs of letters two names share. A like length breaks ties.
 * @param {string} one
 * @param {string} other
 */
function likeness(one, other) {
  const shared = [...one].filter((_, at) => at > 0 && other.includes(one.slice(at - 1, at + 1))).length;
  return shared + 1 / (2 + Math.abs(one.length - other.length));
}

export function showFound() {
  const typed = folded(box()?.value ?? "");
  const rows = all("#found > li", HTMLElement).map((row) => ({ row, name: folded(row.dataset.name ?? "").join("") }));
  let found = rows.filter(({ row, name }) =>
    typed.length > 0 ? typed.every((word) => name.includes(word)) : row.dataset.sort === sort,
  );
  const guessing = typed.length > 0 && found.length === 0;
  if (guessing)
    found = [...rows].sort((a, b) => likeness(typed.join(""), b.name) - likeness(typed.join(""), a.name)).slice(0, 1);
  for (const entry of rows) entry.row.toggleAttribute("data-shown", found.includes(entry));
  for (const picks of found.flatMap(({ row }) => all("[data-takers]", HTMLElement, row))) {
    const takers = document.getElementById(picks.dataset.takers ?? "")?.cloneNode(true);
    morphChildren(picks, [...(takers?.childNodes ?? [])]);
  }
  document.getElementById("nearest")?.toggleAttribute("data-shown", guessing);
  for (const button of all("button[data-sort]", HTMLElement))
    button.ariaExpanded = String(button.dataset.sort === sort);
}
