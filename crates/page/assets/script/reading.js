/** How far each room has been read. A mark passes only over messages that have been in sight. */

import { post } from "./api.js";

/** Gathers a burst of messages into one read mark. */
const READING_MS = 400;

/** @typedef {import("./rooms.js").Room} Room */

/** @type {Map<string, {upTo: number, beyond: Set<number>, timer: number}>} */
const progress = new Map();

/** @param {Room} room */
function progressIn(room) {
  const own = progress.get(room.id) ?? { upTo: 0, beyond: new Set(), timer: 0 };
  progress.set(room.id, own);
  own.upTo = Math.max(own.upTo, room.seen);
  return own;
}

/** For when somebody else has come to read this page. */
export function forgetReading() {
  for (const { timer } of progress.values()) clearTimeout(timer);
  progress.clear();
}

/**
 * @param {Room} room
 * @returns {number} The last message that has been read, with all before it.
 */
export function readUpTo(room) {
  return progressIn(room).upTo;
}

/**
 * @param {Room} room
 * @param {number[]} numbers Those that are in sight.
 * @param {number} [allUpTo] What the reader has chosen to pass over.
 */
export function noteRead(room, numbers, allUpTo = 0) {
  const own = progressIn(room);
  own.upTo = Math.max(own.upTo, allUpTo);
  for (const number of numbers) if (number > own.upTo) own.beyond.add(number);
  while (own.beyond.delete(own.upTo + 1)) own.upTo++;
  if (own.upTo <= room.seen || own.timer || room.heading.dataset.voice === undefined) return;
  own.timer = window.setTimeout(async () => {
    const sent = own.upTo;
    // A mark that is lost is sent again with the next.
    await post(`${room.api}/read`, { up_to: sent }).catch(() => {});
    own.timer = 0;
    if (own.upTo > sent) noteRead(room, []);
  }, READING_MS);
}
