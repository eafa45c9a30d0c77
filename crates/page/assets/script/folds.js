/** Fetches what a page leaves out until it is in sight, and keeps it fresh while it is. */

import { request } from "./api.js";
import { showTimes } from "./clock.js";
import { all, parse } from "./dom.js";
import { morphChildren } from "./morph.js";

const RECHECK_EVERY_MS = 3000;

/** @type {WeakMap<HTMLElement, {wanted: string, changes: number}>} The last request of each that is in sight. */
const asked = new WeakMap();
let changes = 0;
let recheckedAt = -RECHECK_EVERY_MS;
let recheckIsDue = false;

export function startFolds() {
  // The event does not bubble.
  document.addEventListener("toggle", () => fillFolds(), true);
  document.addEventListener("click", () => fillFolds());
}

/** An edition tells only of a fold's own news. Any other change, such as a new name, may touch it too. */
export function recheckFolds() {
  changes++;
  if (recheckIsDue) return;
  recheckIsDue = true;
  const work = () => {
    [recheckIsDue, recheckedAt] = [false, performance.now()];
    fillFolds(changes);
  };
  setTimeout(work, recheckedAt + RECHECK_EVERY_MS - performance.now());
}

/** @param {number} [since] Those that were fetched before this many changes are fetched again. */
export function fillFolds(since = 0) {
  const edition = document.getElementById("folds")?.dataset.edition;
  for (const fold of all("[data-fetch]", HTMLElement)) {
    const [last, wanted] = [asked.get(fold), `${fold.dataset.fetch} ${fold.dataset.edition} ${edition}`];
    if (fold.closest("details:not([open])") || fold.offsetParent === null) asked.delete(fold);
    else if (last?.wanted !== wanted || last.changes < since) void fill(fold, wanted);
  }
}

/**
 * @param {HTMLElement} fold
 * @param {string} wanted
 */
async function fill(fold, wanted) {
  const own = { wanted, changes };
  asked.set(fold, own);
  if (!fold.firstChild) fold.ariaBusy = "true";
  const content = await request(fold.dataset.fetch ?? "").then(
    ({ html }) => parse(html),
    // What it holds may be a form that is being filled in.
    (error) =>
      fold.firstChild
        ? null
        : [Object.assign(document.createElement("p"), { className: "error", textContent: error.message })],
  );
  if (asked.get(fold) !== own) return;
  if (!content) return void asked.delete(fold);
  morphChildren(fold, content);
  fold.ariaBusy = null;
  showTimes(fold);
  fillFolds();
}
