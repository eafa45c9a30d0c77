/** Forms that save themselves: options, and notes. A note names the text that it replaces, so no device loses another's. */

import { element, onClick } from "./dom.js";
import { amendDraft, draftOf, dropDraft, forms, keyOf, noteEdit, savesItself } from "./drafts.js";
import { isFit } from "./faults.js";
import { fieldsOf, isControl, put, servedIn } from "./fields.js";
import { sendForm } from "./forms.js";
import { morphChildren } from "./morph.js";
import { dismiss, onOutcome, waiting, writes } from "./outbox.js";
import { isAgreed } from "./questions.js";

const TYPING_PAUSE_MS = 700;

/** @type {Map<string, string>} By form, the edition of its draft that was last sent or found unfit. */
const handled = new Map();
let timer = 0;

/** @param {HTMLFormElement} form */
function save(form) {
  const [key, draft] = [keyOf(form), draftOf(form)];
  if (!draft || draft.contested || handled.get(key) === draft.edition) return;
  handled.set(key, draft.edition);
  if (waiting().some(({ memo }) => memo?.edition === draft.edition) || !isFit(form) || !isAgreed(form)) return;
  sendForm(form, null, (letter) => {
    // Without a connection, a paragraph is one write and not one for each pause.
    const last = waiting().at(-1);
    if (last?.from === key && !last.tried) dismiss(last);
    if (form.dataset.manner !== "note") return { ...letter, revises: true };
    const before = waiting()
      .filter(({ from }) => from === key)
      .at(-1);
    const replaces = before ? (before.body.text ?? "") : draftOf(form)?.base;
    const cost = form.querySelector("textarea")
      ? "Throw away what you have written since it was last saved?"
      : undefined;
    return { ...letter, revises: true, cost, body: { ...letter.body, replaces } };
  });
}

function saveAll() {
  for (const form of forms().filter(savesItself)) save(form);
}

/**
 * @param {import("./outbox.js").Write} write
 * @param {import("./outbox.js").Outcome} outcome
 * @returns {boolean}
 */
function follow({ from, body, memo }, outcome) {
  const form = forms().find((form) => keyOf(form) === from && savesItself(form));
  if (!form) return false;
  if ("answer" in outcome && form.dataset.manner === "note") amendDraft(from, () => ({ base: body.text ?? "" }));
  if ("withdrawn" in outcome && draftOf(form)?.edition === memo?.edition) dropDraft(from);
  if (!("refusal" in outcome) || outcome.refusal.code !== "note_changed") return false;
  // A mark is one tap to make again, and only writing is worth merging.
  if (!form.querySelector("[data-standing]")) dropDraft(from);
  amendDraft(from, () => ({ contested: true }));
  return writes().some((write) => write.from === from && write.refusal);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} choice
 */
function resolve(form, choice) {
  const [key, field] = [keyOf(form), fieldsOf(form).get("text")];
  if (!field) return;
  const [theirs = ""] = servedIn(field);
  const mine = field[0].value;
  dropDraft(key);
  if (choice !== "theirs") {
    put(field, [choice === "both" ? merged(theirs, mine) : mine]);
    noteEdit(field[0]);
    // The player has read the other text, and chosen.
    if (choice === "mine") amendDraft(key, () => ({ base: undefined }));
    save(form);
  }
  put(field, draftOf(form)?.fields.text ?? [theirs]);
  for (const refused of writes().filter(({ from, refusal }) => from === key && refusal)) dismiss(refused);
  showStandings();
}

/**
 * @param {string} theirs
 * @param {string} mine
 * @returns {string} Their text, and then the lines of mine that it lacks.
 */
function merged(theirs, mine) {
  const known = new Set(theirs.split("\n"));
  return [theirs, ...mine.split("\n").filter((line) => !known.has(line))].join("\n");
}

/**
 * @param {HTMLFormElement} form
 * @returns {HTMLElement[]}
 */
function standingOf(form) {
  const [draft, field] = [draftOf(form), fieldsOf(form).get("text")];
  if (!field) return [];
  if (!draft?.contested)
    return [element("p", { className: "help" }, draft ? "Not saved yet." : field[0].value ? "Saved." : "\u00a0")];
  const choices = Object.entries({ both: "Keep both", mine: "Keep only this one", theirs: "Keep only that one" });
  return [
    element("p", { className: "error" }, "Another of your devices has changed these notes. There they say:"),
    element("p", { className: "report as-typed", dir: "auto" }, servedIn(field)[0] || "(nothing)"),
    element(
      "div",
      { className: "row" },
      ...choices.map(([value, label]) => element("button", { type: "button", className: "small", value }, label)),
    ),
  ];
}

export function showStandings() {
  for (const place of document.querySelectorAll("[data-standing]")) {
    const form = place.closest("form");
    if (form) morphChildren(place, standingOf(form));
  }
}

export function startSaving() {
  onOutcome(follow);
  onClick("[data-standing] button", (button) => {
    const form = button.closest("form");
    if (form) resolve(form, button.getAttribute("value") ?? "");
  });
  /** @param {Event} event */
  const finished = ({ target }) => {
    const form = isControl(target) ? target.form : target;
    if (form instanceof HTMLFormElement && savesItself(form)) save(form);
  };
  document.addEventListener("change", finished);
  document.addEventListener("submit", finished);
  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement && target.form && savesItself(target.form))) return;
    clearTimeout(timer);
    timer = window.setTimeout(saveAll, TYPING_PAUSE_MS);
    showStandings();
  });
  document.addEventListener("visibilitychange", saveAll);
  // A phone's browser may leave the focus in a field while a button is tapped.
  document.addEventListener("submit", saveAll, true);
  saveAll();
}
