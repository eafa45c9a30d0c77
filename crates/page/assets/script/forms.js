/** Sends every form that has `data-post` to the API. */

import { post } from "./api.js";
import { all, kept } from "./dom.js";
import { answersOf } from "./fields.js";
import { complain } from "./toast.js";

/** A second press of the same button within this is a double click. */
const DOUBLE_CLICK_MS = 500;
const TYPING_PAUSE_MS = 700;

/** Requests go one after another, so that the last tap is the one that stands. */
let queue = Promise.resolve();
let lastPress = { what: "", at: 0 };
/** @type {Map<HTMLFormElement, number>} Forms with typing that has not been sent, and their timers. */
const unsent = new Map();
/** @type {WeakSet<HTMLFormElement>} */
const sentAtOnce = new WeakSet();

export function startForms() {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.dataset.post) return;
    event.preventDefault();
    if (isRepeat(form, event.submitter)) return;
    if (!form.dataset.confirm || confirm(form.dataset.confirm)) send(form, event.submitter);
  });
  document.addEventListener("change", ({ target }) => {
    const form = savesItself(target);
    if (form?.reportValidity()) send(form, null);
  });
  document.addEventListener("input", ({ target }) => {
    lastPress = { what: "", at: 0 };
    const form = target instanceof HTMLTextAreaElement ? savesItself(target) : null;
    if (!form) return;
    clearTimeout(unsent.get(form));
    unsent.set(
      form,
      window.setTimeout(() => send(form, null), TYPING_PAUSE_MS),
    );
  });
  document.addEventListener("visibilitychange", () => {
    for (const form of [...unsent.keys()]) send(form, null);
  });
  for (const input of all("input[data-remember]", HTMLInputElement)) input.value ||= kept("localStorage", input.name);
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const option of all("#new-table [name$=time_zone] option", HTMLOptionElement))
    option.selected ||= option.value === zone;
}

/** Sends the forms that ask to be sent as soon as they appear. */
export function sendWaitingForms() {
  for (const form of all("form[data-manner=at-once]", HTMLFormElement)) {
    if (!sentAtOnce.has(form)) send(form, null);
    sentAtOnce.add(form);
  }
}

/**
 * @param {EventTarget | null} control
 * @returns {HTMLFormElement | null}
 */
function savesItself(control) {
  const form = control instanceof Element ? control.closest("form[data-manner=change]") : null;
  return form instanceof HTMLFormElement ? form : null;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} pressed
 * @returns {boolean}
 */
function isRepeat(form, pressed) {
  if (form.dataset.manner === "repeat") return false;
  const what = [form.id, form.dataset.post, pressed?.getAttribute("value") ?? pressed?.title].join(" ");
  const again = what === lastPress.what;
  if (again && (form.ariaBusy || performance.now() - lastPress.at < DOUBLE_CLICK_MS)) return true;
  lastPress = { what, at: performance.now() };
  return false;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} pressed
 */
function send(form, pressed) {
  clearTimeout(unsent.get(form));
  unsent.delete(form);
  // Read now: by its turn in the queue, the form may belong to the next scene.
  const answers = answersOf(form, pressed);
  answers.catch(() => {});
  const url = form.dataset.post ?? "";
  const remembered = all("input[data-remember]", HTMLInputElement, form).map(({ name, value }) => ({ name, value }));
  form.ariaBusy = "true";
  queue = queue.then(async () => {
    try {
      const answer = await post(url, await answers);
      for (const { name, value } of remembered) kept("localStorage", name, value);
      finish(form, answer);
    } catch (error) {
      complain(error, form);
    }
    form.ariaBusy = null;
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} answer
 */
function finish(form, answer) {
  form.querySelector("[data-error]")?.replaceChildren();
  if (form.dataset.then) {
    location.assign(form.dataset.then.replace(/\{(\w+)\}/g, (_, field) => encodeURIComponent(answer[field] ?? "")));
  } else if (form.dataset.manner !== "change") {
    form.reset();
    form.closest("details.menu, details.fold")?.removeAttribute("open");
  }
}
