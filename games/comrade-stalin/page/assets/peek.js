/** A player's own secrets show only while they are held, so that a neighbour cannot read them. */

import { all } from "../script/dom.js";

const VEILED = ".peek, .line.private";
/** A touch that turns into a scroll is cancelled before this. */
const TOUCH_DELAY_MS = 180;

export function startPeeking() {
  let timer = 0;

  /** @param {Element | null} held */
  function show(held) {
    clearTimeout(timer);
    for (const veiled of all(VEILED, HTMLElement)) veiled.toggleAttribute("data-shown", veiled === held);
    for (const button of all("button.hold", HTMLElement)) button.ariaExpanded = String(button.parentElement === held);
  }

  /** @param {Event} event */
  const under = ({ target }) => (target instanceof Element ? target.closest(VEILED) : null);
  /** @param {Event} event */
  const onButton = ({ target }) => target instanceof Element && target.closest("button.hold") !== null;

  document.addEventListener("pointerdown", (event) => {
    const held = under(event);
    clearTimeout(timer);
    if (event.pointerType !== "touch" || onButton(event)) show(held);
    else timer = window.setTimeout(() => show(held), TOUCH_DELAY_MS);
  });
  for (const type of ["pointerup", "pointercancel", "visibilitychange"])
    document.addEventListener(type, () => show(null));
  window.addEventListener("blur", () => show(null));
  document.addEventListener("contextmenu", (event) => under(event)?.matches(".peek") && event.preventDefault());

  // A keyboard or a screen reader cannot hold, so there the button is a switch.
  document.addEventListener("click", (event) => {
    const held = under(event);
    if (event.detail === 0 && onButton(event)) show(held?.hasAttribute("data-shown") ? null : held);
  });
}
