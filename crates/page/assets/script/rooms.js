/** What the page knows of each room. The server keeps it true. */

import { all } from "./dom.js";

/**
 * @typedef {object} Room
 * @property {string} id
 * @property {HTMLElement} heading It shows while the room is open.
 * @property {string} title
 * @property {string} api
 * @property {number} seen The last message that the server knows to have been read.
 * @property {number} last
 * @property {number} pressing How many unread messages ask for attention.
 * @property {boolean} mentioned
 */

/** @returns {Room[]} */
export function rooms() {
  return all("button.room", HTMLElement).map((heading) => {
    const { room: id = "", api = "" } = heading.dataset;
    const { seen, last, pressing, mentioned } = document.getElementById(`unread-${id}`)?.dataset ?? {};
    const title = heading.querySelector(".room-title")?.textContent ?? "";
    const counts = { seen: Number(seen), last: Number(last), pressing: Number(pressing) };
    return { id, heading, title, api, ...counts, mentioned: mentioned !== undefined };
  });
}

/**
 * @param {string} id
 * @returns {Room | undefined}
 */
export function roomWith(id) {
  return rooms().find((room) => room.id === id);
}
