/** The names that an "@" in a message could go on to. */

import { all, element, one } from "./dom.js";
import { ownSeat } from "./seat.js";

const MOST_SUGGESTIONS = 12;

/**
 * @param {HTMLTextAreaElement} box
 * @param {() => void} onPick
 */
export function suggestNames(box, onPick) {
  const caret = box.selectionStart;
  const typed = /(?:^|\s)@([^@\n]*)$/.exec(box.value.slice(0, caret))?.[1];
  const others = all("#mentionable option", HTMLOptionElement).filter((option) => option.dataset.seat !== ownSeat());
  const names = others.map((option) => option.value);
  const fits = typed === undefined ? [] : names.filter((name) => name.toLowerCase().startsWith(typed.toLowerCase()));
  const buttons = fits.slice(0, MOST_SUGGESTIONS).map((name) => {
    const button = element("button", { type: "button", className: "small" }, name);
    button.addEventListener("click", () => {
      box.setRangeText(`${name} `, caret - (typed?.length ?? 0), caret, "end");
      box.focus();
      onPick();
    });
    button.toggleAttribute("data-completes", Boolean(typed) && fits.every((fit) => fit.length > (typed?.length ?? 0)));
    return button;
  });
  one("#mention-choices", HTMLElement).replaceChildren(...buttons);
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether it was Enter or Tab after half a name, which is now whole.
 */
export function completesName({ key, shiftKey, isComposing }) {
  const [first] = all("#mention-choices [data-completes]", HTMLElement);
  if (!first || !["Enter", "Tab"].includes(key) || shiftKey || isComposing) return false;
  first.click();
  return true;
}
