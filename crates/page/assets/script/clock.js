/** Times in the viewer's own zone, and countdowns by the server's clock. */

import { all } from "./dom.js";

const URGENT_SECONDS = 30;
const HOUR_MS = 3_600_000;
const TIME = new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });
const DAY_AND_TIME = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

/** How far the server's clock is ahead of this device's. */
let lead = 0;

/** @param {number} now The server's time, in milliseconds. */
export function setClock(now) {
  lead = now - Date.now();
}

export function startClock() {
  showTimes();
  setInterval(() => showTimes(document, "time[data-show=left]"), 250);
}

/**
 * @param {ParentNode} [within]
 * @param {string} [selector]
 */
export function showTimes(within = document, selector = "time[data-show]") {
  const now = Date.now() + lead;
  for (const time of all(selector, HTMLTimeElement, within)) {
    const at = Date.parse(time.dateTime);
    const seconds = Math.max(0, Math.ceil((at - now) / 1000));
    const counts = time.dataset.show === "left";
    const text = counts ? timeLeft(seconds) : moment(at, now);
    if (time.textContent !== text) time.textContent = text;
    time.classList.toggle("urgent", counts && seconds <= URGENT_SECONDS);
  }
}

/**
 * @param {number} seconds
 * @returns {string}
 */
function timeLeft(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours >= 1) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {number} at
 * @param {number} now
 * @returns {string}
 */
function moment(at, now) {
  if (new Date(at).toDateString() === new Date(now).toDateString()) return TIME.format(at);
  return (Math.abs(at - now) < 6 * 24 * HOUR_MS ? DAY_AND_TIME : DATE_AND_TIME).format(at);
}
