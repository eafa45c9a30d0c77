/** What this device keeps for its player. Where the browser refuses to, it lasts as long as the page. */

import { kept } from "./dom.js";

const LONGEST_KEPT_MS = 30 * 24 * 3_600_000;

/** @type {Map<string, string>} */
const refused = new Map();

/**
 * @param {string} key
 * @returns {any} What was stored, if anything was.
 */
export function recall(key) {
  const text = refused.get(key) ?? kept("localStorage", key);
  return text ? JSON.parse(text) : undefined;
}

/**
 * @template {{at: number}} T
 * @param {string} key
 * @param {T} value `at` is when it was made.
 */
export function store(key, value) {
  const text = JSON.stringify(value);
  refused.delete(key);
  if (kept("localStorage", key, text) === text) return;
  discard(key);
  refused.set(key, text);
}

/** @param {string} key */
export function discard(key) {
  refused.delete(key);
  kept("localStorage", key, "");
}

/**
 * @param {string} key
 * @returns {boolean} Whether closing the page would lose it.
 */
export function isFleeting(key) {
  return refused.has(key);
}

/**
 * @param {string} prefix
 * @returns {string[]}
 */
export function keysFrom(prefix) {
  const keys = [...refused.keys()];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {}
  return keys.filter((key) => key.startsWith(prefix));
}

/** Clears out what was left at tables long ago. */
export function sweep() {
  for (const key of ["draft ", "outbox ", "seat "].flatMap(keysFrom)) {
    if (Date.now() - recall(key).at > LONGEST_KEPT_MS) discard(key);
  }
}
