/** The shared screen: it follows the game, and asks nothing. */

import { setClock } from "./clock.js";
import { one } from "./dom.js";
import { isolated } from "./hooks.js";
import { follow } from "./live.js";
import { morphParts } from "./morph.js";
import { attend, startSenses } from "./senses.js";

/** Long enough to read that another game is gathering. */
const SEQUEL_MS = 10_000;
const LEAST_SCALE = 0.4;

/** Nobody scrolls a television, so everything shrinks until it fits. */
function fit() {
  const root = document.documentElement;
  for (let scale = 1; scale >= LEAST_SCALE; scale -= 0.04) {
    root.style.setProperty("--fit", String(scale));
    if (root.scrollHeight <= root.clientHeight) return;
  }
}

/** @param {HTMLElement} screen */
export function startScreen(screen) {
  const { url, version, now } = screen.dataset;

  /** @param {import("./live.js").Update} update */
  function receive(update) {
    if (update.type === "hello" && update.version !== version) return location.reload();
    if ("now" in update) setClock(update.now);
    if (!("parts" in update)) return;
    const hadSequel = document.getElementById("sequel-screen");
    morphParts(update.parts);
    if (!hadSequel && document.getElementById("sequel-screen"))
      setTimeout(() => document.getElementById("sequel-screen")?.click(), SEQUEL_MS);
    for (const show of [attend, fit]) isolated(show);
  }

  setClock(Number(now));
  window.addEventListener("resize", fit);
  for (const start of [startSenses, attend, fit]) isolated(start);
  follow(`${url}/live`, receive, (connected) => {
    one("#offline", HTMLElement).hidden = connected;
    screen.dataset.connected = String(connected);
  });
}
