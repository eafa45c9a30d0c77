/** Buttons that copy a link, or other text. */

import { onClick, one } from "./dom.js";
import { complain } from "./faults.js";

const COPIED_MS = 2000;

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @returns {Promise<boolean>} Whether it worked.
 */
export function copy(box) {
  box.select();
  // The clipboard API needs HTTPS. The older command works on a home network.
  return (navigator.clipboard?.writeText(box.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
}

export function startCopying() {
  onClick("[data-copy]", async (button) => {
    const box = one(`#${button.dataset.copy}`, HTMLElement);
    if (!(box instanceof HTMLInputElement || box instanceof HTMLTextAreaElement)) return;
    if (!(await copy(box)))
      return complain("It is selected. Copy it with your browser's menu.", button.closest(".card"));
    const label = button.textContent;
    if (label === "Copied") return;
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren(label ?? ""), COPIED_MS);
  });
}
