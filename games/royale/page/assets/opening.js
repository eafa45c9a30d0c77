/** The host sets the starting position in the lobby: by taps on the map, or from text. */

import { onClick, one } from "../script/dom.js";
import { keyOf } from "../script/drafts.js";
import { isFit } from "../script/faults.js";
import { isRepeat, sendForm } from "../script/forms.js";
import { lately } from "../script/outbox.js";
import { onTap } from "./atlas.js";

/** More than can be tapped before the page shows the first of them. */
const MOST_EDITS = 30;
/** A saved game's position is in its last phases. */
const PHASES_KEPT = 3;

/** @param {string} id */
const chosen = (id) => one(`#brush-${id}`, HTMLSelectElement).value;

/** @param {string} province */
function paint(province) {
  const form = one("#opening-edit", HTMLFormElement);
  const [set, coast] = chosen("set").split(" ");
  const edit = { set, coast, province, power: chosen("power") };
  sendForm(form, null, (letter) => {
    // The form's position may not show the last few taps yet. Making an edit twice does no harm.
    const last = lately().at(-1);
    const earlier = last?.from === keyOf(form) ? last.body.edit_position : [];
    return { ...letter, body: { ...letter.body, edit_position: [...earlier, edit].slice(-MOST_EDITS) } };
  });
}

/**
 * A long game is more than a request can hold, and its press is none of the server's business.
 * @param {string} text
 * @returns {string} Anything but a saved game is left for the server to read.
 */
function shortened(text) {
  try {
    const game = JSON.parse(text);
    const phases = game.phases.slice(-PHASES_KEPT).map((/** @type {object} */ phase) => ({ ...phase, messages: [] }));
    return JSON.stringify({ ...game, phases });
  } catch {
    return text;
  }
}

export function startOpening() {
  onTap("opening-map", paint);
  onClick("#brush-apply", () => paint(chosen("province")));
  // It captures, so as to come before the listener that sends the form.
  document.addEventListener(
    "submit",
    (event) => {
      const form = event.target;
      if (!(form instanceof HTMLFormElement && form.querySelector("[data-position]"))) return;
      event.preventDefault();
      if (isRepeat(form, event.submitter) || !isFit(form)) return;
      sendForm(form, event.submitter, (letter) => ({
        ...letter,
        body: { ...letter.body, position: shortened(letter.body.position) },
      }));
    },
    true,
  );
}
