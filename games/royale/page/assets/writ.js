/** The writ builder: works a form's answers into the draft, which the server keeps and reads back. */

import { all } from "../script/dom.js";
import { draftOf, keyOf, noteEdit } from "../script/drafts.js";
import { complain, isFit } from "../script/faults.js";
import { isControl } from "../script/fields.js";
import { isRepeat, sendForm } from "../script/forms.js";
import { lately, waiting } from "../script/outbox.js";
import { markProvinces, onTap } from "./atlas.js";

const boxes = () => all("#term [name=provinces]", HTMLInputElement);
const kind = () => all("#term [name=kind]", HTMLSelectElement)[0]?.value ?? "";

/** Shows the fields that the chosen kind of term takes, and the provinces that are picked. */
export function showWrit() {
  for (const part of all("#term [data-for]", HTMLElement)) {
    const isTaken = part.dataset.for?.split(" ").includes(kind()) ?? false;
    part.toggleAttribute("data-shown", isTaken);
    for (const control of all("[name]", HTMLElement, part).filter(isControl)) control.disabled = !isTaken;
  }
  const picked = boxes().filter((box) => box.checked);
  boxes()[0]?.setCustomValidity(kind() === "zone" && picked.length === 0 ? "Pick the zone's provinces." : "");
  markProvinces("picker", (code) => (picked.some((box) => box.value === code) ? "chosen" : undefined));
  const names = picked.map((box) => box.parentElement?.textContent).join(", ");
  const words = names ? `Picked: ${names}.` : "Tap provinces on the map.";
  for (const line of all("#picked", HTMLElement)) if (line.textContent !== words) line.replaceChildren(words);
}

/** @returns {boolean} Whether a change to the draft has been made, and the page does not show it yet. */
function isBehind() {
  const kept = all("[data-amend]", HTMLElement)[0]?.dataset.kept;
  const last = lately()
    .filter(({ body }) => body.key === "writ")
    .at(-1);
  return last !== undefined && last.body.replaces === kept && last.body.text !== kept;
}

/** @param {HTMLFormElement} form */
function amend(form) {
  if (isRepeat(form, null) || !isFit(form)) return;
  if (isBehind()) return complain("Your last change is still on its way. Try again when it shows.", form);
  const { amend: how, notes: url = "", kept = "" } = form.dataset;
  const draft = "afresh" in form.dataset ? { terms: [] } : { terms: [], ...JSON.parse(kept) };
  sendForm(form, null, (letter) => {
    const { keeper, ...term } = letter.body;
    if (how === "term") draft.terms.push(keeper ? { ...term, binds: keeper } : term);
    else Object.assign(draft, letter.body);
    return { ...letter, url, body: { key: "writ", text: JSON.stringify(draft), replaces: kept } };
  });
}

/** @returns {boolean} Whether the writ lacks something that its author has begun. If so, they are told. */
function pointOutUnfinished() {
  const isSent = (/** @type {HTMLFormElement} */ form) => waiting().some(({ from }) => from === keyOf(form));
  const [term] = all("#term", HTMLFormElement);
  if (!term || !(draftOf(term) || isBehind())) return false;
  term.closest("details")?.setAttribute("open", "");
  const words =
    isSent(term) || !draftOf(term)
      ? "Your last change is still on its way. Send the writ when it shows."
      : "This term is not in the writ yet. Add it or clear it, then send the writ.";
  complain(words, term);
  return true;
}

export function startWrit() {
  // It captures, so as to come before the listener that sends the writ.
  document.addEventListener(
    "submit",
    (event) => {
      const form = event.target;
      if (!(form instanceof HTMLFormElement)) return;
      if (form.dataset.amend || (form.matches("#builder [id^=send-]") && pointOutUnfinished())) event.preventDefault();
      if (form.dataset.amend) amend(form);
    },
    true,
  );
  document.addEventListener("change", showWrit);
  document.addEventListener("reset", () => setTimeout(showWrit));
  onTap("picker", (province) => {
    for (const box of boxes().filter((box) => box.value === province)) {
      box.checked = !box.checked;
      noteEdit(box);
    }
    showWrit();
  });
}
