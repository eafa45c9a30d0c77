/** The rooms: which is open, and how far it has been read. */

import { post } from "./api.js";
import { Composer } from "./composer.js";
import { all, onClick, one } from "./dom.js";
import { Feed } from "./feed.js";

/** Gathers a burst of messages into one read mark. */
const READING_MS = 400;

export class Chat {
  #room = "table";
  /** @type {(string | undefined)[] | undefined} */
  #rooms;
  #timer = 0;
  #visible = false;

  /** @param {string} table The table's address. */
  constructor(table) {
    this.table = table;
    this.feed = new Feed(one("#messages", HTMLElement));
    this.composer = new Composer(() => this.feed.scroller.scrollTo({ top: 0 }));
    onClick("button.room", (button) => this.open(button.dataset.room ?? "table"));
    onClick("#all-rooms", (button) => this.#showAll(button.ariaExpanded !== "true"));
    document.addEventListener("visibilitychange", () => this.refresh());
    window.addEventListener("resize", () => this.refresh());
  }

  /** Loads the open room afresh. */
  async reload() {
    const seen = Number(this.#reading().seen);
    await this.feed.load(`${this.table}/rooms/${this.#room}`);
    this.#markFirstUnread(seen);
  }

  /**
   * @param {string} room
   * @param {string} html
   */
  receive(room, html) {
    if (room === this.#room) this.feed.push(html);
  }

  /** Follows the list of rooms, and what is on screen. */
  refresh() {
    const button = this.#button();
    if (!button) return this.open("table");
    for (const other of all("button.room", HTMLElement)) other.ariaCurrent = other === button ? "true" : null;
    const { api = "", silence, voice } = button.dataset;
    const { seen, last } = this.#reading();
    this.composer.aimAt(api, silence, voice);

    const visible = !document.hidden && button.offsetParent !== null;
    if (visible && !this.#visible) this.#markFirstUnread(Number(seen));
    this.#visible = visible;
    if (!visible || Number(last) <= Number(seen) || this.#timer) return;
    this.#timer = window.setTimeout(async () => {
      // A mark that is lost is sent again with the next.
      await post(`${api}/read`, { up_to: Number(last) }).catch(() => {});
      this.#timer = 0;
      if (this.#reading().last !== last) this.refresh();
    }, READING_MS);
  }

  /** @returns {string | undefined} A room that has appeared since this was last asked. */
  newRoom() {
    const known = this.#rooms;
    this.#rooms = all("button.room", HTMLElement).map(({ dataset }) => dataset.room);
    return known && this.#rooms.find((room) => !known.includes(room));
  }

  /** @param {string} room */
  open(room) {
    this.#room = room;
    this.#showAll(false);
    void this.reload();
    this.refresh();
  }

  /** @param {boolean} unfolded Whether a long list of rooms is shown whole. */
  #showAll(unfolded) {
    document.getElementById("all-rooms")?.setAttribute("aria-expanded", String(unfolded));
  }

  /** @returns {HTMLElement | null} */
  #button() {
    return document.getElementById(`room-${this.#room}`);
  }

  /** @returns {DOMStringMap} The last message that has been `seen`, and the `last` of all. */
  #reading() {
    return document.getElementById(`unread-${this.#room}`)?.dataset ?? {};
  }

  /** @param {number} seen */
  #markFirstUnread(seen) {
    this.feed.holdingPlace(() => {
      for (const message of all(".message", HTMLElement, this.feed.list)) {
        message.classList.toggle("first-unread", seen > 0 && Number(message.dataset.number) === seen + 1);
      }
    });
  }
}
