/** The history: a list that grows at the bottom, and pages back from the top. */

import { request } from "./api.js";
import { showTimes } from "./clock.js";
import { one, parse } from "./dom.js";
import { complain } from "./faults.js";
import { morph, morphChildren } from "./morph.js";

/** A reader further than this from the bottom is reading back, and must not be moved. */
const NEAR_END_PX = 60;
const MOST_PAGES_RELOADED = 10;

/**
 * A reader who has gone back keeps their place, and what they see is read again, since it may have been amended.
 * @param {string} url
 * @param {Element | undefined} oldest
 * @returns {Promise<{items: HTMLElement[], earlier: string | number | null}>}
 */
async function pagesBackTo(url, oldest) {
  let page = await request(url);
  const items = parse(page.html);
  const fallsShort = () => oldest && page.earlier !== null && !items.some(({ id }) => id === oldest.id);
  for (let pages = 1; pages < MOST_PAGES_RELOADED && fallsShort(); pages++) {
    page = await request(`${url}?before=${page.earlier}`);
    items.unshift(...parse(page.html));
  }
  return { items, earlier: page.earlier };
}

export class Feed {
  #url = "";
  /** @type {string | number | null} */
  #earlier = null;
  /** @type {string[] | null} What has been pushed while a page is on its way. */
  #held = null;

  /** @param {HTMLElement} scroller It is laid out from the bottom, so `scrollTop` counts up to 0. */
  constructor(scroller) {
    this.scroller = scroller;
    this.list = one("ol", HTMLOListElement, scroller);
    this.button = one(".earlier", HTMLButtonElement, scroller);
    this.button.addEventListener("click", () => this.#showEarlier().catch((error) => complain(error)));
  }

  /**
   * Shows the latest page.
   * @param {string} url
   */
  async load(url) {
    if (url !== this.#url) this.list.replaceChildren();
    this.#url = url;
    /** @type {string[]} */
    const held = [];
    this.#held = held;
    // A failure here is a lost line, which is shown already, and reconnecting loads it again.
    const page = await pagesBackTo(url, this.#readBackTo()).catch(() => null);
    if (this.#held !== held) return;
    this.#held = null;
    if (page) {
      // A screen reader should read out what arrives, not a whole page.
      this.scroller.ariaLive = "off";
      const isInPlace = this.#holdingPlace(() => {
        morphChildren(this.list, page.items);
        this.#setEarlier(page.earlier);
      });
      if (!isInPlace) this.scroller.scrollTop = 0;
    }
    for (const html of held) this.push(html);
  }

  /**
   * @param {() => void} change
   * @returns {boolean} Whether the reader had gone back to something that is still there, and has not been moved.
   */
  #holdingPlace(change) {
    const anchor = this.#readBackTo();
    const top = anchor?.getBoundingClientRect().top ?? 0;
    change();
    if (anchor?.isConnected) this.scroller.scrollTop += anchor.getBoundingClientRect().top - top;
    return Boolean(anchor?.isConnected);
  }

  /** @returns {Element | undefined} The first item in sight, unless the reader is at the end. */
  #readBackTo() {
    if (this.scroller.scrollTop >= -NEAR_END_PX) return undefined;
    const { top } = this.scroller.getBoundingClientRect();
    return [...this.list.children].find((item) => item.getBoundingClientRect().bottom > top);
  }

  /** @param {string} html A new item, or a new version of one. */
  push(html) {
    const [item] = parse(html);
    if (this.#held || !item) return void this.#held?.push(html);
    const old = document.getElementById(item.id);
    const { scrollTop, scrollHeight } = this.scroller;
    this.scroller.ariaLive = "polite";
    if (old) morph(old, item);
    else this.list.append(item);
    showTimes(old ?? item);
    this.#keepPlace(scrollTop, scrollHeight);
  }

  /**
   * @param {number} scrollTop Where the reader was before the list grew.
   * @param {number} scrollHeight
   */
  #keepPlace(scrollTop, scrollHeight) {
    this.scroller.scrollTop = scrollTop < -NEAR_END_PX ? scrollTop - (this.scroller.scrollHeight - scrollHeight) : 0;
  }

  async #showEarlier() {
    const [url, before] = [this.#url, this.#earlier];
    const page = await request(`${url}?before=${before}`);
    if (url !== this.#url || before !== this.#earlier) return;
    this.scroller.ariaLive = "off";
    this.list.prepend(...parse(page.html));
    this.#setEarlier(page.earlier);
  }

  /** @param {string | number | null} cursor */
  #setEarlier(cursor) {
    this.#earlier = cursor;
    this.button.hidden = cursor === null;
    showTimes(this.list);
  }
}
