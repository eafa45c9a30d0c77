/** Shows an option only while the one that it depends on has a value that makes it matter. */

import { all } from "./dom.js";
import { fieldsOf, shownIn } from "./fields.js";
import { afterUpdate } from "./hooks.js";

export function startConditions() {
  document.addEventListener("change", showWhatMatters);
  afterUpdate(showWhatMatters);
  showWhatMatters();
}

function showWhatMatters() {
  for (const option of all("form [data-when]", HTMLElement)) {
    const [form, { when = "", is = "" }] = [option.closest("form"), option.dataset];
    const other = form && fieldsOf(form).get(when);
    if (!other) continue;
    const matters = shownIn(other).some((value) => is.split(" ").includes(value));
    option.hidden = !matters || other[0].closest("[data-when][hidden]") !== null;
  }
}
