/** Brings a result into view as it appears. The server marks it with `data-reveal`, whose value says which it is. */

import { all, isShown } from "./dom.js";
import { typingIn } from "./fields.js";
import { lately } from "./outbox.js";
import { openSection } from "./sections.js";

/** @type {Set<string | undefined> | undefined} */
let revealed;

/**
 * @param {Element} element
 * @param {{anywhere?: boolean}} [reach] Whether to change tab or section to get to it.
 */
export function bringIntoView(element, { anywhere = false } = {}) {
  if (anywhere && !isShown(element)) {
    if (!isShown(element.closest(".pane") ?? element)) document.getElementById("tab-game")?.click();
    const section = element.closest("[data-in]:not([data-shown])")?.getAttribute("data-in");
    if (section) openSection(section);
  }
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  element.scrollIntoView({ block: "nearest" });
}

export function showResults() {
  const marked = all("[data-reveal]", HTMLElement);
  // What is there when the page opens is no news.
  const known = revealed ?? new Set(marked.map(({ dataset }) => dataset.reveal));
  const fresh = marked.filter(({ dataset }) => !known.has(dataset.reveal));
  const isOwnDoing = fresh.length > 0 && lately().some(({ from }) => from.startsWith("draft "));
  // What someone else has caused waits for the player to come to its section, and to stop typing.
  const isNear = (/** @type {Element} */ one) => isShown(one.closest(isOwnDoing ? ".pane" : "[data-in], .pane") ?? one);
  const due = isOwnDoing || !typingIn()?.closest("#pane-game") ? fresh.filter(isNear) : [];
  revealed = new Set(
    marked.filter((one) => !fresh.includes(one) || due.includes(one)).map(({ dataset }) => dataset.reveal),
  );
  if (due[0]) bringIntoView(due[0].closest("li, article, .card") ?? due[0], { anywhere: isOwnDoing });
}
