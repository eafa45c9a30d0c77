/**
 * The one queue for what a player sends from a table's page. Writes leave in order, one at a time, each under its
 * own idempotency key. They are stored on the device until they have an answer, so a reload loses none.
 */

import { attempt, PAUSES, posting, randomHex } from "./api.js";
import { blobOf, isLarge } from "./files.js";
import { isolated } from "./hooks.js";
import { ownSeat } from "./seat.js";
import { discard, isFleeting, keysFrom, recall, store } from "./storage.js";

/** The server forgets a key after seven days, and could then apply a write twice. */
const LONGEST_WAIT_MS = 6 * 24 * 3_600_000;
/** How long a write that has arrived still counts as the cause of what happens on the page. */
const LATELY_MS = 4000;
/** Another tab sends its own writes. This one takes over if they are still there after this. */
const HANDOVER_MS = 5000;

/**
 * @typedef {import("./api.js").Refusal} Refusal
 * @typedef {object} Letter
 * @property {string} url
 * @property {Record<string, any>} body
 * @property {string} what Its name for the player. With none, it is never shown.
 * @property {string} from What made it, such as a form.
 * @property {Record<string, string>} [pictures] Data URLs by field. Each is uploaded first, and its id is sent.
 * @property {true} [revises] It holds all that earlier ones from the same place did, so they show and go as one.
 * @property {string} [cost] What to ask before it is taken back.
 * @property {Record<string, any>} [memo] For whatever made it.
 * @typedef {Letter & {key: string, at: number, seat: string, tried?: true, withdrawing?: true, refusal?: Refusal}} Write
 * @typedef {{answer: any} | {refusal: Refusal} | {withdrawn: true}} Outcome
 */

const PREFIX = `outbox ${location.pathname} `;
const TABLE_API = location.pathname.replace(/^\/t\//, "/api/v1/tables/");

/** @type {((write: Write, outcome: Outcome) => boolean | void)[]} */
const recipients = [];
/** @type {(() => void)[]} */
const watchers = [];
/** @type {{write: Write, at: number}[]} */
let arrived = [];
let isSending = false;
/** Cuts short the present try, or the pause after it. */
let stop = new AbortController();

/** @returns {Write[]} Those that wait, and those whose refusal has not been dismissed. */
export function writes() {
  return keysFrom(PREFIX)
    .flatMap((key) => recall(key) ?? [])
    .sort((one, other) => one.at - other.at);
}

/** @returns {Write[]} */
export function waiting() {
  return writes().filter((write) => !write.refusal);
}

/** @returns {Write[]} Those that wait, or have only just arrived. */
export function lately() {
  arrived = arrived.filter(({ at }) => performance.now() - at < LATELY_MS);
  return [...arrived.map(({ write }) => write), ...waiting()];
}

/** @param {(typeof recipients)[number]} recipient It returns `true` if it has shown a refusal, which is then not kept. */
export function onOutcome(recipient) {
  recipients.push(recipient);
}

/** @param {() => void} watcher */
export function onChange(watcher) {
  watchers.push(watcher);
}

function changed() {
  for (const watcher of watchers) isolated(watcher);
}

/** @param {Letter} letter */
export function send(letter) {
  const at = Math.max(Date.now(), (writes().at(-1)?.at ?? 0) + 1);
  save({ ...letter, key: randomHex(), at, seat: ownSeat() });
  void sendAll();
  changed();
}

/** @param {Write} write */
function save(write) {
  store(PREFIX + write.key, write);
}

/**
 * @param {Write} write
 * @returns {Write | undefined} As it now stands. Another tab, or the player, may have got to it.
 */
function current(write) {
  return recall(PREFIX + write.key);
}

/** @param {Write} write One that was refused, or that has not been tried and is about to be replaced. */
export function dismiss(write) {
  discard(PREFIX + write.key);
  changed();
}

/** @param {Write} shown */
export function takeBack(shown) {
  const write = current(shown);
  if (!write || write.refusal) return;
  if (!write.tried) return settle(write, { withdrawn: true });
  // It may have arrived, or may yet. Only the server can tell, and stop it.
  save({ ...write, withdrawing: true });
  hurry();
  changed();
}

/** Tries again now, since the line may be back. */
export function hurry() {
  stop.abort();
  void sendAll();
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  try {
    let failures = 0;
    for (let [write] = waiting(); write; [write] = waiting()) {
      stop = new AbortController();
      const reply = await deliver(write);
      failures = "trouble" in reply ? failures + 1 : 0;
      if (!("trouble" in reply)) settle(write, reply);
      else if (!stop.signal.aborted) await pause(reply.seconds ?? PAUSES[Math.min(failures, PAUSES.length) - 1] ?? 1);
    }
  } finally {
    isSending = false;
  }
}

/**
 * @param {number} seconds
 * @returns {Promise<unknown>}
 */
function pause(seconds) {
  return new Promise((resume) => {
    setTimeout(resume, seconds * 1000);
    stop.signal.addEventListener("abort", resume);
  });
}

/**
 * @param {Write} write
 * @returns {Promise<Outcome | import("./api.js").Reply>}
 */
async function deliver(write) {
  if (write.seat && write.seat !== ownSeat() && !write.tried)
    return { refusal: { code: "seat_gone", words: "This device no longer has that seat." } };
  if (Date.now() - write.at > LONGEST_WAIT_MS)
    return { refusal: { code: "expired", words: "It waited six days for a connection, and was given up." } };
  if (write.withdrawing) {
    const reply = await attempt(`${TABLE_API}/withdraw`, posting({}, write.key), stop);
    if ("trouble" in reply) return reply;
    return "answer" in reply && !reply.answer.withdrawn ? { answer: {} } : { withdrawn: true };
  }
  const [[field, picture] = [], ...others] = Object.entries(write.pictures ?? {});
  if (field && picture) {
    const size = write.url.endsWith("/messages") ? "?medium=true" : isLarge(picture) ? "?large=true" : "";
    const url = `${TABLE_API}/pictures${size}`;
    const reply = await attempt(url, posting(blobOf(picture), `${write.key} ${field}`), stop);
    if ("refusal" in reply) return { refusal: { ...reply.refusal, field } };
    if ("trouble" in reply) return reply;
    if (!current(write)) return { withdrawn: true };
    const ready = { ...write, body: { ...write.body, [field]: reply.answer.id }, pictures: Object.fromEntries(others) };
    save(ready);
    return deliver(ready);
  }
  save({ ...write, tried: true });
  return attempt(write.url, posting(write.body, write.key), stop);
}

/**
 * @param {Write} sent
 * @param {Outcome} outcome
 */
function settle(sent, outcome) {
  const write = current(sent);
  if (!write || write.refusal) return changed();
  discard(PREFIX + write.key);
  if ("answer" in outcome) arrived.push({ write, at: performance.now() });
  const isShown = recipients.map((recipient) => isolated(() => recipient(write, outcome))).includes(true);
  const stands = "answer" in outcome && write.withdrawing;
  const refusal = stands ? { code: "arrived", words: "It had already arrived, so it stands." } : undefined;
  const kept = "refusal" in outcome && !isShown ? outcome.refusal : refusal;
  if (kept && write.what) save({ ...write, body: {}, pictures: {}, refusal: kept });
  changed();
}

export function startOutbox() {
  window.addEventListener("online", hurry);
  window.addEventListener("storage", ({ key }) => {
    if (!key?.startsWith(PREFIX)) return;
    changed();
    setTimeout(sendAll, HANDOVER_MS);
  });
  window.addEventListener("beforeunload", (event) => {
    if (waiting().some(({ key }) => isFleeting(PREFIX + key))) event.preventDefault();
  });
  void sendAll();
}
