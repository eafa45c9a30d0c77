/** The strip above the tabs: what is still unsent, and what went wrong. Each stays until it is dealt with. */

import { element, onClick } from "./dom.js";
import { morphChildren } from "./morph.js";
import { dismiss, onChange, onOutcome, takeBack, waiting, writes } from "./outbox.js";
import { forgetSeat, lostSeat } from "./seat.js";
import { ask } from "./taps.js";

/** Most writes arrive sooner, and are never shown. */
const GRACE_MS = 1000;

let warning = "";
let timer = 0;

/**
 * @param {string} id
 * @param {"unsent" | "refused"} className
 * @param {[string, string]} words A heading and the rest.
 * @param {string} label Its button's, if it has one.
 * @returns {HTMLElement}
 */
function row(id, className, [heading, rest], label) {
  const text = element("p", {}, element("b", {}, heading), " ", element("bdi", {}, rest));
  const button = label ? [element("button", { type: "button", className: "small" }, label)] : [];
  return element("li", { id: `outbox-${id}`, className }, text, ...button);
}

/**
 * @param {import("./outbox.js").Write} write
 * @returns {HTMLElement}
 */
function rowOf({ key, what, refusal, withdrawing }) {
  if (refusal) return row(key, "refused", [refusal.words, `(${what})`], "OK");
  return row(key, "unsent", [withdrawing ? "Taking back:" : "Not sent yet:", what], withdrawing ? "" : "Take back");
}

/**
 * @param {import("./outbox.js").Write} write One that waits.
 * @returns {import("./outbox.js").Write[]}
 */
function seriesOf(write) {
  return write.revises ? waiting().filter(({ from }) => from === write.from) : [write];
}

export function showTray() {
  const tray = document.getElementById("outbox");
  if (!tray) return;
  const named = writes().filter(({ what }) => what);
  const isSlow = named.some(({ at, refusal }) => !refusal && Date.now() - at >= GRACE_MS);
  const shown = named.filter(({ refusal }) => refusal || isSlow);
  const latest = shown.filter((write) => write.refusal || seriesOf(write).at(-1)?.key === write.key);
  clearTimeout(timer);
  if (shown.length < named.length) timer = window.setTimeout(showTray, GRACE_MS / 4);
  const lost = lostSeat();
  const rows = [
    ...latest.map(rowOf),
    ...(lost ? [row("seat", "refused", [lost, ""], "OK")] : []),
    ...(warning ? [row("warning", "refused", [warning, ""], "OK")] : []),
  ];
  const hasGrown = rows.some(({ id }) => !document.getElementById(id));
  morphChildren(tray, rows);
  if (hasGrown) tray.scrollTop = tray.scrollHeight;
}

/** @param {string} text Trouble that belongs to no form and no write. */
export function warn(text) {
  warning = text;
  showTray();
}

export function startTray() {
  onChange(showTray);
  onOutcome((write, outcome) => {
    if ("answer" in outcome && write.body.type === "leave") forgetSeat();
  });
  onClick("#outbox button", (button) => {
    const id = button.parentElement?.id.replace("outbox-", "");
    const write = writes().find(({ key }) => key === id);
    if (write?.refusal) dismiss(write);
    else if (write && (!write.cost || ask(write.cost))) for (const one of seriesOf(write).reverse()) takeBack(one);
    if (id === "seat") forgetSeat();
    if (id === "warning") warning = "";
    showTray();
  });
}
