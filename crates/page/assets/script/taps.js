/**
 * A tap means what the player saw. A control that has just appeared, moved or changed its meaning rests for a moment
 * and ignores the finger, and so does whatever lies under a tap that has just been made. No game need do anything for
 * this, except to mark with `data-repeats` a button that is meant to be tapped fast.
 */

import { all, isShown } from "./dom.js";

/** Longer than a double tap, and about as long as it takes to notice a change and hold back. */
export const REST_MS = 400;
/** How far the second tap of a double tap strays from the first. */
const STRAY_PX = 24;
/** A control that has shifted further than this has moved. */
const SHIFT_PX = 8;
/** One that had less of its place in sight than this has just appeared. */
const LEAST_OVERLAP = 0.75;
/** A player who has just tapped a control may be about to tap it again. */
const LINGER_MS = 1500;

/** Tapping a text box or a list only opens it, so they are left alone. `data-taps` is a surface, such as a map. */
const CONTROLS = "button, summary, a[href], label:has(> [type=checkbox], > [type=radio]), [type=range], [data-taps]";
const REPEATABLE = "[data-repeats], [data-manner=repeat] button, [type=range], [data-taps]";

/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 * @typedef {{x: number, y: number, at: number}} Touch
 * @typedef {{whole: Box, box: Box, meaning: string}} Sighting `box` is the part that is in sight.
 */

/** @type {Map<HTMLElement, Sighting>} The controls that are in sight. */
let seen = new Map();
/** @type {WeakMap<HTMLElement, {timer: number, hasChanged: boolean, endedAt?: number}>} */
const rests = new WeakMap();
/** @type {Touch & {control: Element | null} | undefined} The finger that is down. */
let press;
/** @type {Touch & {control: HTMLElement} | undefined} */
let lastTap;
/** Whether the page is changing as the direct answer to a tap or a key. */
let isAnswering = false;

/** @returns {HTMLElement | undefined} The control that has just been tapped, which an update should not move. */
export function underFinger() {
  return lastTap?.control.closest(".pane") && performance.now() - lastTap.at < LINGER_MS ? lastTap.control : undefined;
}

/**
 * Its words are left out: a count of votes can change every moment.
 * @param {HTMLElement} control
 * @returns {string}
 */
function meaningOf(control) {
  const [form, given] = [control.closest("form"), control.querySelector(":scope > input") ?? control];
  const isSent = control instanceof HTMLButtonElement && control.type === "submit";
  const own = ["name", "value", "href", "data-with"].map((name) => given.getAttribute(name));
  return [form?.getAttribute("id"), isSent && form?.dataset.post, isSent && form?.dataset.with, ...own].join(" ");
}

/**
 * @param {Box} one
 * @param {Box} other
 * @returns {Box}
 */
function common(one, other) {
  const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  return { left, top, right: Math.min(one.right, other.right), bottom: Math.min(one.bottom, other.bottom) };
}

/** @param {Box} box */
const areaOf = ({ left, top, right, bottom }) => Math.max(0, right - left) * Math.max(0, bottom - top);

/**
 * @param {Box} box
 * @param {Touch} touch
 * @param {number} [margin]
 */
const holds = (box, { x, y }, margin = 0) =>
  x >= box.left - margin && x <= box.right + margin && y >= box.top - margin && y <= box.bottom + margin;

/** @returns {typeof seen} */
function survey() {
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  /** @type {typeof seen} */
  const found = new Map();
  for (const control of all(CONTROLS, HTMLElement).filter(isShown)) {
    const frame = control.closest(".feed, .pane")?.getBoundingClientRect() ?? screen;
    const whole = control.getBoundingClientRect();
    const box = common(whole, frame);
    if (areaOf(box) > 0) found.set(control, { whole, box, meaning: meaningOf(control) });
  }
  return found;
}

/**
 * @param {HTMLElement} control
 * @param {boolean} [hasChanged] Whether it now does something else.
 */
function rest(control, hasChanged = false) {
  const earlier = rests.get(control);
  clearTimeout(earlier?.timer);
  const wake = () => {
    control.removeAttribute("data-resting");
    rests.set(control, { timer: 0, hasChanged: false, endedAt: performance.now() });
  };
  rests.set(control, {
    timer: window.setTimeout(wake, REST_MS),
    hasChanged: hasChanged || Boolean(earlier?.hasChanged),
  });
  control.setAttribute("data-resting", "");
}

/**
 * @param {string} question
 * @returns {boolean}
 */
export function ask(question) {
  const yes = confirm(question);
  // The second half of a double tap on the answer would land on the page.
  restAll();
  return yes;
}

function restAll() {
  seen = survey();
  for (const control of seen.keys()) rest(control);
}

/**
 * One that grows or shrinks keeps an edge where it was.
 * @param {Sighting} was
 * @param {Sighting} now
 * @returns {boolean}
 */
function hasMoved(was, now) {
  /** @param {(keyof Box)[]} edges */
  const haveShifted = (...edges) => edges.every((edge) => Math.abs(now.whole[edge] - was.whole[edge]) > SHIFT_PX);
  const isUncovered = areaOf(common(was.box, now.box)) < LEAST_OVERLAP * areaOf(now.box);
  return haveShifted("top", "bottom") || haveShifted("left", "right") || isUncovered;
}

/** @param {boolean} isOwnDoing The player expects what they cause, so only the second half of a double tap is a danger. */
function restDisturbed(isOwnDoing) {
  const before = seen;
  seen = survey();
  const tap = lastTap && performance.now() - lastTap.at < REST_MS ? lastTap : undefined;
  for (const [control, now] of seen) {
    const was = before.get(control);
    const isDisturbed = !was || hasMoved(was, now);
    const hasComeUnder = tap && holds(now.box, tap, STRAY_PX) && (isDisturbed || !holds(was.box, tap, STRAY_PX));
    if (was && was.meaning !== now.meaning) rest(control, true);
    // A finger that is down already came down on what it meant.
    else if (control !== press?.control && (hasComeUnder || (isDisturbed && !isOwnDoing))) rest(control);
  }
}

/**
 * @param {HTMLElement} control
 * @param {MouseEvent} click
 * @returns {boolean}
 */
function isUnmeant(control, click) {
  const { endedAt = 0, hasChanged = false } = rests.get(control) ?? {};
  // A key or a screen reader presses the control itself, wherever it is.
  if (click.detail === 0 || !press) return hasChanged;
  if (control.hasAttribute("data-resting") || endedAt > press.at) return true;
  // A phone gives a tap that hits nothing to the nearest control, and a resting one counts as nothing.
  const touch = press;
  const isMissed = !holds(control.getBoundingClientRect(), touch);
  return isMissed && [...seen].some(([other, { box }]) => other.hasAttribute("data-resting") && holds(box, touch));
}

function answer() {
  isAnswering = true;
  setTimeout(() => (isAnswering = false));
}

/**
 * @param {Event} event
 * @returns {HTMLElement | null}
 */
function controlAt({ target }) {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  return control instanceof HTMLElement ? control : null;
}

/** @param {MouseEvent} click */
function judge(click) {
  const control = controlAt(click);
  // A label passes its click on to its box.
  const isPassedOn = control === lastTap?.control && click.target instanceof HTMLInputElement && !press;
  const isRefused = control && !isPassedOn && isUnmeant(control, click);
  const touch = click.detail > 0 ? press : undefined;
  press = undefined;
  if (!control || isPassedOn) return;
  if (isRefused) {
    click.preventDefault();
    return click.stopImmediatePropagation();
  }
  // A scroll is only reported with the next frame, which a busy device may not have drawn.
  seen = survey();
  lastTap = touch && { ...touch, at: performance.now(), control };
  if (touch && !control.matches(REPEATABLE)) rest(control);
  answer();
}

export function startTaps() {
  /** @param {PointerEvent} event */
  const comeDown = (event) => {
    press = { x: event.clientX, y: event.clientY, at: performance.now(), control: controlAt(event) };
  };
  window.addEventListener("pointerdown", comeDown, true);
  window.addEventListener("pointercancel", () => (press = undefined), true);
  window.addEventListener("click", judge, true);
  window.addEventListener("input", () => answer(), true);
  for (const type of ["scroll", "resize"]) window.addEventListener(type, () => restDisturbed(true), true);
  new MutationObserver((changes) => {
    const isTick = (/** @type {Node} */ node) => (node instanceof Element ? node : node.parentElement)?.matches("time");
    if (changes.some(({ attributeName, target }) => attributeName !== "data-resting" && !isTick(target)))
      restDisturbed(isAnswering);
  }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  // The tap that led here may have a second.
  restAll();
}
