/** The open room's messages: a stretch of them, which can grow at both ends. */

import { request } from "./api.js";
import { showTimes } from "./clock.js";
import { all, one, parse } from "./dom.js";
import { complain } from "./faults.js";
import { morph, morphChildren } from "./morph.js";
import { brief } from "./questions.js";

/** A reader further than this from the bottom is reading back, and must not be moved. */
const NEAR_END_PX = 40;
/** The next page is fetched when a scrolling reader comes this near to it. */
const NEAR_EDGE_PX = 400;
/** What is left above a message that is brought into view, for its divider and the line before. */
const HEADROOM_PX = 64;
/** So much of a message is blank. */
const MARGIN_PX = 8;
const DAY = new Intl.DateTimeFormat(undefined, { weekday: "short", day: "numeric", month: "short" });

/** @typedef {{number: number, top: number} | "end"} Place A message and how far down it is, or the newest. */

/** @param {Element | null | undefined} message */
export const numberOf = (message) => Number(message?.getAttribute("data-number") ?? 0);

/**
 * @param {HTMLElement} message
 * @returns {string} Who said it, and how it begins.
 */
export function gistOf(message) {
  const text = all(":scope > div > :is(.chat-roll, .text) > *, .deleted", HTMLElement, message).map(
    (part) => part.textContent,
  );
  return `${message.querySelector(".name")?.textContent}: ${brief(text.join(" ")) || "A picture"}`;
}

export class Timeline {
  #url = "";
  /** @type {Place} */
  #place = "end";
  /** @type {{earlier: number | null, later: number | null}} */
  #cursors = { earlier: null, later: null };
  /** @type {string[] | null} What has been pushed while a page is on its way. */
  #held = null;
  /** Where it was last put, and how tall it was, which tells the reader's scrolling from all other. */
  #rested = { top: 0, height: 0 };
  /** The messages whose first line has been in sight, and those whose last has. */
  #met = { tops: new Set(), bottoms: new Set() };
  /** The message that has the "New" line above it, and the one that was jumped to. */
  firstNew = 0;
  #target = 0;

  /** @param {() => void} onMove It is told whenever other messages may be in sight. */
  constructor(onMove) {
    this.onMove = onMove;
    this.scroller = one("#messages", HTMLElement);
    this.list = one("ol", HTMLOListElement, this.scroller);
    this.buttons = {
      earlier: one(".earlier", HTMLElement, this.scroller),
      later: one(".later", HTMLElement, this.scroller),
    };
    this.buttons.earlier.addEventListener("click", () => this.#extend("earlier").catch((error) => complain(error)));
    this.buttons.later.addEventListener("click", () => this.#extend("later").catch((error) => complain(error)));
    this.scroller.addEventListener("scroll", () => this.#scrolled());
    // Opening an edit's earlier text must not push its title from under the finger.
    this.list.addEventListener("click", ({ target }) => {
      const message = target instanceof Element ? target.closest("summary")?.closest(".message") : null;
      if (message) this.#place = this.#placeOf(message);
    });
    const resizing = new ResizeObserver(() => this.#keepPlace());
    for (const box of [this.scroller, this.list]) resizing.observe(box);
  }

  get isShown() {
    return this.scroller.offsetParent !== null;
  }

  get isAtEnd() {
    return this.#place === "end";
  }

  /** @returns {HTMLElement[]} */
  #messages() {
    return all(":scope > li", HTMLElement, this.list);
  }

  /** @returns {number[]} The messages in sight that have by now been seen from top to bottom, oldest first. */
  inSight() {
    if (!this.isShown) return [];
    const [frame, { tops, bottoms }] = [this.scroller.getBoundingClientRect(), this.#met];
    /** @param {number} edge */
    const shows = (edge) => edge >= frame.top - MARGIN_PX && edge <= frame.bottom + MARGIN_PX;
    const seen = [];
    for (const message of this.#messages()) {
      const [{ top, bottom }, number] = [message.getBoundingClientRect(), numberOf(message)];
      if (shows(top)) tops.add(number);
      if (shows(bottom)) bottoms.add(number);
      if ((shows(top) || shows(bottom)) && tops.has(number) && bottoms.has(number)) seen.push(number);
    }
    return seen;
  }

  /** @returns {number} The last that has been loaded, or 0. */
  get last() {
    return numberOf(this.list.lastElementChild);
  }

  /** @returns {number} The first message that is in sight at all, or 0. */
  topmost() {
    return this.isShown ? numberOf(this.#firstInSight()) : 0;
  }

  /** @returns {Element | undefined} */
  #firstInSight() {
    const { top } = this.scroller.getBoundingClientRect();
    return this.#messages().find((message) => message.getBoundingClientRect().bottom > top);
  }

  /**
   * @param {string} url The room's.
   * @param {number} [number] The message to bring to the top. With none, the newest.
   * @param {boolean} [marked] Whether to light it up.
   */
  async show(url, number, marked = false) {
    if (url !== this.#url) {
      this.list.replaceChildren();
      this.#met = { tops: new Set(), bottoms: new Set() };
      this.#setCursors({ earlier: null, later: null });
    }
    const isHere = number ? this.#message(number) : this.#cursors.later === null && this.list.firstChild;
    this.#url = url;
    this.#place = number ? { number, top: HEADROOM_PX } : "end";
    this.#target = marked && number ? number : 0;
    if (isHere && !this.#held) this.#settle();
    else await this.reload();
  }

  /**
   * Stops following the newest, so that a reader who is elsewhere comes back to this message.
   * @param {number} number
   */
  waitAt(number) {
    if (this.isAtEnd) this.#place = { number, top: HEADROOM_PX };
  }

  /** Reads what is around the reader again, since any of it may have changed. */
  async reload() {
    const place = this.#place;
    const page = await this.#fetch(place === "end" ? "" : `?around=${place.number}`);
    if (!page) return;
    morphChildren(this.list, parse(page.html));
    this.#setCursors(page);
    this.#release();
  }

  /**
   * @param {string} query
   * @returns {Promise<any>} Nothing, if a later request has taken its place.
   */
  async #fetch(query) {
    /** @type {string[]} */
    const held = [];
    this.#held = held;
    this.scroller.ariaBusy = "true";
    // A failure here is a lost line, which is shown already, and reconnecting loads it again.
    const page = await request(this.#url + query).catch(() => null);
    if (this.#held !== held) return null;
    // A screen reader should read out what arrives, not a whole page.
    this.scroller.ariaLive = "off";
    this.#notePlace();
    if (!page) this.#release();
    return page;
  }

  #release() {
    const held = this.#held ?? [];
    this.#held = null;
    this.scroller.ariaBusy = null;
    showTimes(this.list);
    this.#settle();
    for (const html of held) this.push(html);
  }

  /** @param {"earlier" | "later"} end */
  async #extend(end) {
    const cursor = this.#cursors[end];
    if (cursor === null || this.#held) return;
    const page = await this.#fetch(`?${end === "earlier" ? "before" : "after"}=${cursor}`);
    if (!page) return;
    if (end === "earlier") this.list.prepend(...parse(page.html));
    else this.list.append(...parse(page.html));
    this.#setCursors({ ...this.#cursors, [end]: page[end] });
    this.#release();
  }

  /** @param {string} html A new message, or a new version of one. */
  push(html) {
    const [message] = parse(html);
    if (this.#held || !message) return void this.#held?.push(html);
    const [old, last] = [document.getElementById(message.id), numberOf(this.list.lastElementChild)];
    this.#notePlace();
    this.scroller.ariaLive = "polite";
    this.#requote(message);
    if (old) morph(old, message);
    else if (this.#cursors.later === null && numberOf(message) > last) {
      if (last && numberOf(message) > last + 1) this.#setCursors({ ...this.#cursors, later: last });
      else this.list.append(message);
      // Following it to its end would skip its start.
      if (!message.matches(".mine") && message.offsetHeight > this.scroller.clientHeight)
        this.waitAt(numberOf(message));
    }
    showTimes(old ?? message);
    this.#settle();
  }

  /** @param {HTMLElement} message Replies to it show it as it was. */
  #requote(message) {
    const isQuoted = this.list.querySelector(`a.quote[href$=".${numberOf(message)}"]`);
    if (isQuoted && message.querySelector(".earlier-texts, .deleted")) setTimeout(() => this.reload());
  }

  /** @param {{earlier: number | null, later: number | null}} cursors */
  #setCursors({ earlier, later }) {
    this.#cursors = { earlier, later };
    this.buttons.earlier.hidden = earlier === null;
    this.buttons.later.hidden = later === null;
  }

  /** @param {number} number */
  #message(number) {
    return this.list.querySelector(`:scope > [data-number="${number}"]`);
  }

  /** Draws the dividers, which go by the reader's own days. */
  #settle() {
    let before = { day: "", phase: "" };
    for (const message of this.#messages()) {
      const at = Date.parse(message.querySelector("time")?.dateTime ?? "");
      const own = { day: DAY.format(at), phase: message.dataset.phase ?? "" };
      const news = [own.phase !== before.phase && own.phase, own.day !== before.day && own.day];
      const isNew = numberOf(message) === this.firstNew;
      const divider = [isNew && "New", ...news].filter(Boolean).join(" · ");
      if (!divider) delete message.dataset.divider;
      else if (message.dataset.divider !== divider) message.dataset.divider = divider;
      message.classList.toggle("first-unread", isNew);
      message.classList.toggle("jumped-to", numberOf(message) === this.#target);
      before = own;
    }
    this.#keepPlace();
  }

  #keepPlace() {
    if (!this.isShown) return;
    const [place, { scrollTop, scrollHeight, clientHeight }] = [this.#place, this.scroller];
    const anchor = place === "end" ? null : this.#message(place.number);
    const wanted =
      place !== "end" && anchor ? scrollTop + this.#placeOf(anchor).top - place.top : scrollHeight - clientHeight;
    // Setting it stops a flick.
    if (Math.abs(wanted - scrollTop) >= 1 && !this.#isOnItsWay()) this.scroller.scrollTop = wanted;
    this.#rested = { top: this.scroller.scrollTop, height: clientHeight };
    if (!this.#held && !document.hidden && this.#reachesEnd(1)) this.#place = "end";
    this.onMove();
  }

  /** @returns {boolean} Whether the reader's place is in a page that has yet to come. */
  #isOnItsWay() {
    return this.#held !== null && this.#place !== "end" && !this.#message(this.#place.number);
  }

  /** @param {number} slack */
  #reachesEnd(slack) {
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    return this.#cursors.later === null && scrollHeight - clientHeight - scrollTop <= slack;
  }

  /**
   * @param {Element} message
   * @returns {{number: number, top: number}}
   */
  #placeOf(message) {
    const top = message.getBoundingClientRect().top - this.scroller.getBoundingClientRect().top;
    return { number: numberOf(message), top };
  }

  /** @returns {boolean} Whether the reader has scrolled. */
  #notePlace() {
    const { scrollTop: top, clientHeight: height } = this.scroller;
    const hasScrolled = height === this.#rested.height && Math.abs(top - this.#rested.top) >= 1;
    const first = this.isShown && hasScrolled && !this.#isOnItsWay() && this.#firstInSight();
    if (!first) return false;
    this.#rested = { top, height };
    this.#place = this.#reachesEnd(NEAR_END_PX) ? "end" : this.#placeOf(first);
    return true;
  }

  #scrolled() {
    if (!this.#notePlace()) return;
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    if (scrollHeight - clientHeight - scrollTop < NEAR_EDGE_PX) void this.#extend("later");
    if (scrollTop < NEAR_EDGE_PX) void this.#extend("earlier");
    this.onMove();
  }
}
