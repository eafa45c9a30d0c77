/** A form in words: what it is called while it waits, and what is asked before it is sent. */

import { all } from "./dom.js";
import { draftOf, forms, keyOf } from "./drafts.js";
import { boxesOf, fieldsOf, shownIn } from "./fields.js";
import { waiting } from "./outbox.js";
import { bringIntoView } from "./reveal.js";
import { ask } from "./taps.js";

const LONGEST_QUOTE = 80;

/**
 * @param {string | null | undefined} text
 * @returns {string}
 */
export function brief(text) {
  const letters = [...(text ?? "").replace(/\s+/g, " ").trim()];
  return letters.slice(0, LONGEST_QUOTE).join("") + (letters.length > LONGEST_QUOTE ? "…" : "");
}

/**
 * @param {Element | null | undefined} label
 * @returns {string} Its name, without the small print.
 */
function nameIn(label) {
  return brief((label?.querySelector(".name:not(.unseen *), b") ?? label)?.textContent);
}

/**
 * @param {HTMLFormElement} form
 * @returns {{label: string, answer: string}[]}
 */
function answersIn(form) {
  const fields = [...fieldsOf(form).values()].filter(([control]) => !control.disabled && control.type !== "range");
  const spoken = fields.map((field) => {
    const ticked = boxesOf(field)?.flatMap((box) => (box.checked ? nameIn(box.closest("label")) : []));
    const values = shownIn(field);
    const words = field.map((one, place) =>
      one instanceof HTMLSelectElement ? one.selectedOptions[0]?.text : values[place],
    );
    const label = ticked ? field[0].closest("fieldset")?.querySelector("legend") : field[0].labels?.[0];
    return {
      label: brief(label?.textContent),
      answer: values[0] ? (ticked?.join(", ") ?? brief(words.join(" "))) : "",
    };
  });
  return spoken.filter(({ answer }) => answer);
}

/**
 * @param {HTMLFormElement} form
 * @returns {string} The name that heads its row, if it is in a list.
 */
function subjectOf(form) {
  const heading = form.closest("li")?.querySelector("h3, b, .name");
  return heading && !form.contains(heading) ? brief(heading.textContent) : "";
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [pressed]
 * @returns {string}
 */
export function nameOf(form, pressed) {
  const name = form.dataset.what ?? nameIn(form.querySelector("button"));
  if (form.dataset.manner === "change" || form.dataset.manner === "discreet") return name;
  const which = [subjectOf(form), pressed?.getAttribute("name") ? nameIn(pressed) : answersIn(form)[0]?.answer];
  return [name, which.filter(Boolean).join(", ")].filter(Boolean).join(": ");
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [pressed]
 * @returns {boolean} Whether the player goes ahead, if there was anything to ask.
 */
export function isAgreed(form, pressed) {
  if (form.dataset.manner === "closing" && !leavesUnfinished(form)) return false;
  const chosen = all("option:checked[data-confirm]", HTMLElement, form).map(({ dataset }) => dataset.confirm);
  const question = [form.dataset.caution, form.dataset.confirm, ...chosen].filter(Boolean).join(" ");
  const answers = answersIn(form).map(({ label, answer }) => (label ? `${label}: ${answer}` : answer));
  if (pressed?.getAttribute("name")) answers.push(brief(pressed.textContent));
  return !question || ask([question, answers.join("\n")].filter(Boolean).join("\n\n"));
}

/**
 * A game's script marks what it has not finished with `data-unfinished`, which names it.
 * @param {HTMLFormElement} closing
 * @returns {boolean}
 */
function leavesUnfinished(closing) {
  const sent = waiting().map(({ memo }) => memo?.edition);
  const isUnsent = (/** @type {HTMLFormElement} */ form) => draftOf(form) && !sent.includes(draftOf(form)?.edition);
  const unsent = forms().filter(
    (form) => keyOf(form) !== keyOf(closing) && form.closest("#pane-game") && isUnsent(form),
  );
  const left = [...unsent, ...all("[data-unfinished]", HTMLElement)];
  const names = left.map((one) => (one instanceof HTMLFormElement ? nameOf(one) : one.dataset.unfinished));
  if (!left[0] || ask(`You have begun this, and not sent it:\n\n${names.join("\n")}\n\n${nameOf(closing)} anyway?`))
    return true;
  bringIntoView(left[0], { anywhere: true });
  return false;
}
