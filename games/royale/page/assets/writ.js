/** The writ builder: works a form's answers into the draft, which the server keeps and reads back. */

import { post } from "../script/api.js";
import { all } from "../script/dom.js";
import { answersOf } from "../script/fields.js";
import { complain } from "../script/toast.js";
import { markProvinces, onTap } from "./atlas.js";

const boxes = () => all("#term [name=provinces]", HTMLInputElement);

/** Shows the fields that the chosen kind of term takes, and the provinces that are picked. */
export function showWrit() {
  const kind = all("#term [name=kind]", HTMLSelectElement)[0]?.value ?? "";
  for (const part of all("#term [data-for]", HTMLElement)) {
    part.toggleAttribute("data-shown", part.dataset.for?.split(" ").includes(kind) ?? false);
  }
  const picked = boxes().filter((box) => box.checked);
  markProvinces("picker", (code) => (picked.some((box) => box.value === code) ? "chosen" : undefined));
  const names = picked.map((box) => box.parentElement?.textContent).join(", ");
  document.getElementById("picked")?.replaceChildren(names ? `Picked: ${names}.` : "Tap provinces on the map.");
}

/** @param {HTMLFormElement} form */
async function amend(form) {
  const draft = JSON.parse(form.dataset.writ ?? "null") ?? { terms: [] };
  const answers = await answersOf(form, null);
  for (const control of form.querySelectorAll("[data-for]:not([data-shown]) [name]")) {
    delete answers[control.getAttribute("name") ?? ""];
  }
  const { keeper, ...term } = answers;
  if (form.dataset.amend === "term") draft.terms.push(keeper ? { ...term, binds: keeper } : term);
  else if (answers.groom && answers.bride) Object.assign(draft, answers);
  else throw new Error("Choose a groom and a bride.");
  await post(form.dataset.notes ?? "", { key: "writ", text: JSON.stringify(draft) });
  form.querySelector("[data-error]")?.replaceChildren();
  form.reset();
  form.closest("details")?.removeAttribute("open");
  showWrit();
}

export function startWrit() {
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.dataset.amend) return;
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await amend(form).catch((error) => complain(error, form));
    form.ariaBusy = null;
  });
  document.addEventListener("change", showWrit);
  onTap("picker", (province) => {
    for (const box of boxes().filter((box) => box.value === province)) box.checked = !box.checked;
    showWrit();
  });
}
