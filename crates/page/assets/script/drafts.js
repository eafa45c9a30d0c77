/** Keeps what is typed into a long form, in case the page is reloaded or a phone puts it away. */

import { all, kept } from "./dom.js";

const CONTROLS = "textarea, select, input:not([type])";

/** @type {WeakSet<HTMLFormElement>} */
const restored = new WeakSet();

/**
 * @param {HTMLFormElement} form
 * @returns {string}
 */
function keyOf(form) {
  return `${location.pathname}#${form.id}`;
}

export function startDrafts() {
  document.addEventListener("input", ({ target }) => {
    const form = target instanceof Element && target.matches(CONTROLS) ? target.closest("form[data-draft]") : null;
    if (!(form instanceof HTMLFormElement) || !target || !("value" in target && "name" in target)) return;
    const draft = JSON.parse(kept("sessionStorage", keyOf(form)) || "{}");
    kept("sessionStorage", keyOf(form), JSON.stringify({ ...draft, [String(target.name)]: target.value }));
  });
  // A form is reset once it has been sent.
  document.addEventListener("reset", ({ target }) => {
    if (target instanceof HTMLFormElement) kept("sessionStorage", keyOf(target), "");
  });
}

/** Fills each form once, when it first appears. */
export function restoreDrafts() {
  for (const form of all("form[data-draft]", HTMLFormElement).filter((form) => !restored.has(form))) {
    restored.add(form);
    for (const [name, value] of Object.entries(JSON.parse(kept("sessionStorage", keyOf(form)) || "{}"))) {
      const control = form.elements.namedItem(name);
      if (control && "value" in control) control.value = String(value);
      form.closest("details")?.setAttribute("open", "");
    }
  }
}
