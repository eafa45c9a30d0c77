/** Fetches what a page leaves out until it is in sight, and keeps it fresh while it is. */

import { request } from "./api.js";
import { showTimes } from "./clock.js";
import { all, parse } from "./dom.js";
import { morphChildren } from "./morph.js";

/** @type {WeakMap<HTMLElement, string>} What each that is in sight holds, or is waiting for. */
const asked = new WeakMap();

const RECHECK_EVERY_MS = 3000;
let recheckedAt = -RECHECK_EVERY_MS;
let recheckIsDue = false;

export function startFolds() {
  // The event does not bubble.
  document.addEventListener("toggle", () => fillFolds(), true);
  document.addEventListener("click", () => fillFolds());
}

/** An edition tells only of a fold's own news. Any other change, such as a new name, may touch it too. */
export function recheckFolds() {
  if (recheckIsDue) return;
  recheckIsDue = true;
  const work = () => {
    [recheckIsDue, recheckedAt] = [false, performance.now()];
    fillFolds(true);
  };
  setTimeout(work, recheckedAt + RECHECK_EVERY_MS - performance.now());
}

/** @param {boolean} [afresh] Whether changes may have been missed. */
export function fillFolds(afresh = false) {
  const edition = document.getElementById("folds")?.dataset.edition;
  for (const fold of all("[data-fetch]", HTMLElement)) {
    const wanted = `${fold.dataset.fetch} ${fold.dataset.edition} ${edition}`;
    if (fold.closest("details:not([open])") || fold.offsetParent === null) asked.delete(fold);
    else if (afresh || asked.get(fold) !== wanted) void fill(fold, wanted);
  }
}

/**
 * @param {HTMLElement} fold
 * @param {string} wanted
 */
async function fill(fold, wanted) {
  asked.set(fold, wanted);
  if (!fold.firstChild) fold.ariaBusy = "true";
  const content = await request(fold.dataset.fetch ?? "").then(
    ({ html }) => parse(html),
    (error) => [Object.assign(document.createElement("p"), { className: "error", textContent: error.message })],
  );
  if (asked.get(fold) !== wanted) return;
  morphChildren(fold, content);
  fold.ariaBusy = null;
  showTimes(fold);
  fillFolds();
}
