/** A form's fields. A field is the controls that together give one answer: a group of boxes, or a number and its unit. */

import { kept } from "./dom.js";
import { blobOf } from "./files.js";

/**
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control
 * @typedef {[Control, ...Control[]]} Field
 * @typedef {string[]} Values Those of its ticked boxes, a file's name and content, or else one for each control.
 */

const CONTROLS = "input:not([type=hidden], [type=password], [readonly]), select, textarea";

/**
 * @param {unknown} target
 * @returns {target is Control}
 */
export function isControl(target) {
  return target instanceof Element && target.matches(CONTROLS);
}

/** @returns {Element | undefined} */
export function typingIn() {
  const focused = document.activeElement;
  return focused?.matches(
    "textarea, input:not([type], [readonly]), [type=number], [type=search], [type=email], [type=url]",
  )
    ? focused
    : undefined;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Map<string, Field>} By name.
 */
export function fieldsOf(form) {
  /** @type {Map<string, Field>} */
  const fields = new Map();
  for (const control of [...form.querySelectorAll(CONTROLS)].filter(isControl)) {
    const name = control.name || control.closest(".length")?.querySelector("input")?.name;
    if (name && !fields.get(name)?.push(control)) fields.set(name, [control]);
  }
  return fields;
}

/**
 * @param {Field} field
 * @returns {HTMLInputElement[] | undefined} Its radio buttons or boxes, if it is made of them.
 */
export function boxesOf(field) {
  const isTicked = field[0].type === "radio" || field[0].type === "checkbox";
  return isTicked ? field.filter((control) => control instanceof HTMLInputElement) : undefined;
}

/**
 * @param {Field} field
 * @returns {HTMLInputElement | undefined}
 */
export function pickerOf([control]) {
  return control instanceof HTMLInputElement && control.type === "file" ? control : undefined;
}

/**
 * @param {Field} field
 * @returns {Values}
 */
export function shownIn(field) {
  if (pickerOf(field)) return [...(pickerOf(field)?.files ?? [])].map(({ name }) => name);
  return (boxesOf(field)?.filter((box) => box.checked) ?? field).map(({ value }) => value);
}

/**
 * @param {Field} field
 * @returns {Values} What the server last put in it.
 */
export function servedIn(field) {
  if (pickerOf(field)) return [];
  const boxes = boxesOf(field);
  if (boxes) return boxes.filter((box) => box.defaultChecked).map(({ value }) => value);
  return field.map((control) => {
    if (control instanceof HTMLSelectElement)
      return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value ?? "";
    return control.defaultValue || ("remember" in control.dataset ? kept("localStorage", control.name) : "");
  });
}

/**
 * @param {Field} field
 * @param {Values} one
 * @param {Values} other
 * @returns {boolean} Whether they give the same answer, as 24 hours and 1 day do.
 */
export function areAlike(field, one, other) {
  /** @param {Values} values */
  const answer = (values) => {
    if (pickerOf(field)) return values[0];
    if ("times" in field[0].dataset) return values[0] && Math.round(Number(values[0]) * Number(values[1]));
    return JSON.stringify([...values].sort());
  };
  return answer(one) === answer(other);
}

/**
 * A control that holds its value already is not touched, so its caret stays.
 * @param {Field} field
 * @param {Values} values
 */
export function put(field, values) {
  const [picker, boxes] = [pickerOf(field), boxesOf(field)];
  if (picker) return putFile(picker, values);
  for (const box of boxes ?? []) box.checked = values.includes(box.value);
  for (const [place, control] of boxes ? [] : field.entries()) {
    if (control.value !== (values[place] ?? "")) control.value = values[place] ?? "";
  }
}

/**
 * @param {HTMLInputElement} picker
 * @param {Values} values
 */
function putFile(picker, [name, content]) {
  if (name === undefined) picker.value = "";
  if (!name || !content || picker.files?.[0]?.name === name) return;
  const [carrier, blob] = [new DataTransfer(), blobOf(content)];
  carrier.items.add(new File([blob], name, { type: blob.type }));
  picker.files = carrier.files;
}
