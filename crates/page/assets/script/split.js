/** Points shared out over several sliders, which together never pass their limit. */

import { all, onClick, one } from "./dom.js";
import { noteEdit } from "./drafts.js";

export function startSplits() {
  document.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.closest(".split")) setShare(target, target.valueAsNumber);
  });
  onClick(".split [data-step]", (button) => {
    const slider = one("input", HTMLInputElement, button.parentElement ?? button);
    setShare(slider, slider.valueAsNumber + Number(button.dataset.step));
  });
  // It captures, so as to come before the listener that asks the form's question.
  document.addEventListener("submit", ({ target }) => warnOfPointsLeft(target), true);
}

/** @param {EventTarget | null} form */
function warnOfPointsLeft(form) {
  if (!(form instanceof HTMLFormElement)) return;
  const split = form.querySelector(".split");
  if (!(split instanceof HTMLElement)) return;
  const [left, points] = [pointsLeft(split), Number(split.dataset.points)];
  const placed = left === points ? "none" : `only ${points - left}`;
  form.dataset.caution = left > 0 ? `You have placed ${placed} of your points, and ${left} will go unused.` : "";
}

/**
 * @param {HTMLElement} split
 * @returns {number}
 */
function pointsLeft(split) {
  const sliders = all("input", HTMLInputElement, split);
  return sliders.reduce((left, slider) => left - slider.valueAsNumber, Number(split.dataset.points));
}

/**
 * @param {HTMLInputElement} slider
 * @param {number} wanted
 */
function setShare(slider, wanted) {
  const split = slider.closest(".split");
  slider.valueAsNumber = Math.max(0, wanted);
  if (split instanceof HTMLElement) slider.valueAsNumber += Math.min(0, pointsLeft(split));
  noteEdit(slider);
  showSplits();
}

export function showSplits() {
  for (const split of all(".split", HTMLElement)) {
    for (const share of all(".share", HTMLElement, split)) {
      const { value } = one("input", HTMLInputElement, share);
      one("[data-share]", HTMLElement, share).textContent = value;
      share.classList.toggle("backed", value !== "0");
    }
    // The limit can fall after the points were placed.
    const left = pointsLeft(split);
    one("[data-left]", HTMLElement, split).textContent = String(Math.max(0, left));
    const fault = left < 0 ? `You now have ${split.dataset.points} to place. Take ${-left} back.` : "";
    for (const [place, slider] of all("input", HTMLInputElement, split).entries())
      slider.setCustomValidity(place === 0 ? fault : "");
  }
}
