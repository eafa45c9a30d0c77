/** Says what is wrong with a form, beside the field at fault, in the units on the screen. */

import { all, element, isShown } from "./dom.js";
import { boxesOf, fieldsOf, isControl } from "./fields.js";
import { bringIntoView } from "./reveal.js";
import { warn } from "./tray.js";

/**
 * @param {import("./fields.js").Field} field
 * @returns {string}
 */
function faultOf(field) {
  const [control] = field;
  const several = control.closest("fieldset[data-limits]");
  if (several instanceof HTMLElement) {
    const { min, max, limits } = several.dataset;
    const ticked = boxesOf(field)?.filter((box) => box.checked).length ?? 0;
    if (ticked < Number(min) || ticked > Number(max)) return `Pick ${limits}.`;
  }
  if (control instanceof HTMLSelectElement && control.selectedIndex < 0 && control.options.length > 0)
    return "What you chose is no longer offered. Choose again.";
  const { valid, valueMissing, badInput, customError } = control.validity;
  if (valueMissing && !badInput) return control.matches("select, [type=radio]") ? "Choose one." : "This is needed.";
  if (valid) return "";
  if (customError || !control.dataset.limits) return control.validationMessage;
  return `Give ${control.dataset.times ? "" : "a whole number "}${control.dataset.limits}.`;
}

/**
 * @param {HTMLFormElement} form
 * @returns {boolean} Whether it can be sent. If not, each fault is shown.
 */
export function isFit(form) {
  clearFaults(form);
  const fields = [...fieldsOf(form).values()].filter(([control]) => !control.disabled);
  const secrets = all("[type=password]", HTMLInputElement, form).map(
    (box) => /** @type {[HTMLInputElement]} */ ([box]),
  );
  const faulty = [...fields, ...secrets].filter(faultOf);
  const places = faulty.map((field) => mark(field[0], faultOf(field)));
  if (places[0]) bringIntoView(places[0].closest(".field, fieldset") ?? places[0]);
  // A form that saves itself is checked as the player leaves a field, and must not pull them back.
  if (!form.dataset.manner) faulty[0]?.[0].focus({ preventScroll: true });
  return faulty.length === 0;
}

/**
 * @param {Element} control
 * @param {string} words
 * @returns {Element}
 */
function mark(control, words) {
  control.ariaInvalid = "true";
  const beside = control.closest(".field") ?? control.closest("fieldset")?.querySelector("legend:not(.unseen)");
  return beside ? append(beside, words) : say(control.closest("form") ?? control, words);
}

/**
 * @param {Element} place
 * @param {string} words
 * @returns {Element}
 */
function append(place, words) {
  const fault = element("span", { className: "error" }, words);
  fault.setAttribute("role", "alert");
  fault.dataset.fault = "";
  place.querySelector(":scope > [data-fault]")?.remove();
  place.append(fault);
  return fault;
}

/**
 * @param {Element} within
 * @param {string} words
 * @returns {Element}
 */
function say(within, words) {
  const place = within.querySelector("[data-error]");
  place?.replaceChildren(words);
  return place ?? append(within, words);
}

/** @param {Element} within */
export function clearFaults(within) {
  for (const fault of within.querySelectorAll("[data-fault]")) fault.remove();
  for (const place of within.querySelectorAll("[data-error]")) place.replaceChildren();
  for (const control of within.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
}

/**
 * @param {Element} within A form, or a card with a place for errors.
 * @param {{words: string, field?: string}} refusal
 * @returns {boolean} `false` if the player would not see it there.
 */
export function showRefusal(within, { words, field }) {
  const fields = within instanceof HTMLFormElement ? [...fieldsOf(within)] : [];
  const hasRoom = fields.length > 0 || within.querySelector("[data-error]") || !document.getElementById("outbox");
  if (!hasRoom || !isShown(within)) return false;
  const [, [control] = []] = fields.find(([name]) => name.split(".").at(-1) === field) ?? [];
  clearFaults(within);
  bringIntoView(control ? mark(control, words) : say(within, words));
  return true;
}

/**
 * @param {unknown} error
 * @param {Element | null} [within] Where it happened.
 */
export function complain(error, within) {
  const words = error instanceof Error ? error.message : String(error);
  const { field } = Object(error instanceof Error && error.cause);
  if (!within || !showRefusal(within, { words, field })) warn(words);
}

export function startFaults() {
  /** The input that follows a paste must not clear what the paste has said. */
  let pasted = false;
  document.addEventListener("input", ({ target }) => {
    const place = isControl(target) && !pasted ? target.closest(".field, fieldset, form") : null;
    if (place) clearFaults(place);
    pasted = false;
  });
  document.addEventListener("reset", ({ target }) => target instanceof Element && clearFaults(target));
  // A browser cuts what does not fit without a word.
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (!(target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement) || target.maxLength < 0) return;
    const replaced = (target.selectionEnd ?? 0) - (target.selectionStart ?? 0);
    const text = clipboardData?.getData("text").replaceAll("\r\n", "\n") ?? "";
    const over = target.value.length - replaced + text.length - target.maxLength;
    pasted = over > 0;
    const words = `This holds ${target.maxLength} characters, so the last ${over} of what you pasted did not fit.`;
    if (pasted && target.closest(".field")) mark(target, words);
    else if (pasted) warn(words);
  });
}
