/** The shared screen: it follows the game, and asks nothing. */

import { setClock } from "./clock.js";
import { one } from "./dom.js";
import { follow } from "./live.js";
import { morphParts } from "./morph.js";
import { attend, startSenses } from "./senses.js";

/** @param {HTMLElement} screen */
export function startScreen(screen) {
  const { url, version, now } = screen.dataset;

  /** @param {import("./live.js").Update} update */
  function receive(update) {
    if (update.type === "hello" && update.version !== version) return location.reload();
    if ("now" in update) setClock(update.now);
    if ("parts" in update) morphParts(update.parts);
    attend();
  }

  startSenses();
  setClock(Number(now));
  attend();
  follow(`${url}/live`, receive, (connected) => {
    one("#offline", HTMLElement).hidden = connected;
    screen.dataset.connected = String(connected);
  });
}
