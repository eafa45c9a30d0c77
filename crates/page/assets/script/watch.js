/** A claim's page has no socket, so it asks how the claim stands, and is drawn again when that changes. */

import { attempt } from "./api.js";
import { all } from "./dom.js";

const EVERY_MS = 3000;

export function startWatching() {
  for (const card of all("[data-watch]", HTMLElement)) void watch(card);
}

/** @param {HTMLElement} card */
async function watch({ dataset }) {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, EVERY_MS));
    if (document.hidden) continue;
    const reply = await attempt(dataset.watch ?? "");
    if ("trouble" in reply) continue;
    if ("refusal" in reply || `${reply.answer.status} ${reply.answer.vouched.length}` !== dataset.standing)
      return location.reload();
  }
}
