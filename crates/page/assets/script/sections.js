/** A large game's page is in sections, of which one is open. It stays open through a reload. */

import { all, kept, onClick, one } from "./dom.js";

const KEY = `${location.pathname}#section`;
let open = kept("sessionStorage", KEY);

export function startSections() {
  onClick("button[data-section]", (button) => openSection(button.dataset.section ?? ""));
}

/** @param {string} section With none, the first. */
export function openSection(section) {
  open = section;
  kept("sessionStorage", KEY, section);
  showSection();
  one("#pane-game", HTMLElement).scrollTo({ top: 0 });
}

export function showSection() {
  const tabs = all(".sections button", HTMLElement);
  const current = tabs.find((tab) => tab.dataset.section === open) ?? tabs[0];
  for (const tab of tabs) tab.ariaCurrent = tab === current ? "true" : null;
  for (const part of all("[data-in]", HTMLElement)) {
    part.toggleAttribute("data-shown", part.dataset.in === current?.dataset.section);
  }
}
