/** Which seat this page is for, and whether the device has lost one. */

import { all } from "./dom.js";
import { discard, recall, store } from "./storage.js";

const KEY = `seat ${location.pathname}`;

/** @returns {string} Its number, or nothing. */
export function ownSeat() {
  return all(".phase-bar", HTMLElement)[0]?.dataset.seat ?? "";
}

export function noteSeat() {
  if (ownSeat() && recall(KEY)?.seat !== ownSeat()) store(KEY, { at: Date.now(), seat: ownSeat() });
}

export function forgetSeat() {
  discard(KEY);
}

/**
 * The server can tell nothing personal to someone without a seat, so the device remembers, and finds the public line.
 * @returns {string} What became of the seat that this device had, if it has none now.
 */
export function lostSeat() {
  const seat = recall(KEY)?.seat;
  // Whoever has lent their seat has a card that says so.
  if (!seat || ownSeat() || document.getElementById("reclaim")) return "";
  const why = all(`#history [data-unseats="${seat}"] .said`, HTMLElement).at(-1)?.textContent ?? "";
  return `You no longer have a seat at this table. ${why}`;
}
