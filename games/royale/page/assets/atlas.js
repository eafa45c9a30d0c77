/** Pans and zooms a map. Panning is the browser's own scrolling, so it feels right on a phone. */

import { all, isShown, onClick } from "../script/dom.js";
import { REST_MS } from "../script/taps.js";

const MOST_WIDTH = 3000;
/** A map narrower than this has provinces too small to tap. */
const TAPPABLE_WIDTH = 800;
const DRAG_PIXELS = 6;
const WIDE = matchMedia("(min-width: 900px)");

/** @type {WeakSet<HTMLElement>} */
const placed = new WeakSet();

/**
 * @param {EventTarget | null} target
 * @returns {HTMLElement | null}
 */
function viewportOf(target) {
  const viewport = target instanceof Element ? target.closest(".viewport") : null;
  return viewport instanceof HTMLElement ? viewport : null;
}

/**
 * Keeps the point under the finger where it is.
 * @param {HTMLElement} viewport
 * @param {number} factor
 * @param {{clientX: number, clientY: number}} [focus] With none, the middle.
 */
function zoomBy(viewport, factor, focus) {
  const box = viewport.getBoundingClientRect();
  const x = focus ? focus.clientX - box.left : box.width / 2;
  const y = focus ? focus.clientY - box.top : box.height / 2;
  const { scrollLeft, scrollTop } = viewport;
  const map = all(".board", SVGElement, viewport).find(isShown)?.getBoundingClientRect();
  if (!map) return;
  // At its smallest the whole map is in sight.
  const least = Math.min(viewport.clientWidth, (viewport.clientHeight * map.width) / map.height);
  const width = Math.min(MOST_WIDTH, Math.max(least, map.width * factor));
  const grown = width / map.width;
  document.documentElement.style.setProperty("--map-width", `${width}px`);
  viewport.scrollTo((scrollLeft + x) * grown - x, (scrollTop + y) * grown - y);
}

/**
 * @param {HTMLElement} viewport
 * @param {string[]} provinces
 */
export function centreOn(viewport, provinces) {
  const units = provinces.flatMap((code) => all(`.unit[data-province="${code}"]`, SVGElement, viewport));
  const boxes = units.map((unit) => unit.getBoundingClientRect()).filter((box) => box.width > 0);
  if (boxes.length === 0) return;
  const frame = viewport.getBoundingClientRect();
  /** @param {number[]} edges */
  const middle = (edges) => (Math.min(...edges) + Math.max(...edges)) / 2;
  viewport.scrollBy(
    middle(boxes.flatMap((box) => [box.left, box.right])) - frame.left - frame.width / 2,
    middle(boxes.flatMap((box) => [box.top, box.bottom])) - frame.top - frame.height / 2,
  );
}

/** The first time that it is seen, a map opens whole for a mouse, and for a finger on its reader's own units. */
export function showAtlases() {
  for (const viewport of all(".viewport", HTMLElement).filter((one) => !placed.has(one) && isShown(one))) {
    const home = viewport.dataset.home?.split(" ").filter(Boolean) ?? [];
    const isTapped = home.length > 0 || viewport.closest("#sandbox, #fold-opening-map");
    if (!isTapped && !WIDE.matches) continue;
    placed.add(viewport);
    if (WIDE.matches) zoomBy(viewport, 0);
    else if (viewport.scrollWidth < TAPPABLE_WIDTH) zoomBy(viewport, TAPPABLE_WIDTH / viewport.scrollWidth);
    centreOn(viewport, home);
  }
}

function startPinching() {
  let spread = 0;
  /** @param {TouchEvent} event */
  const pinch = (event) => {
    const viewport = viewportOf(event.target);
    const [first, second] = event.touches;
    const before = spread;
    spread = first && second ? Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY) : 0;
    if (!viewport || !first || !second || !before || event.type !== "touchmove") return;
    const focus = { clientX: (first.clientX + second.clientX) / 2, clientY: (first.clientY + second.clientY) / 2 };
    zoomBy(viewport, spread / before, focus);
  };
  document.addEventListener("touchstart", pinch, { passive: true });
  document.addEventListener("touchmove", pinch, { passive: true });
  // A touchpad's pinch arrives as a wheel with Ctrl held.
  const wheel = (/** @type {WheelEvent} */ event) => {
    const viewport = viewportOf(event.target);
    if (!viewport || !event.ctrlKey) return;
    event.preventDefault();
    zoomBy(viewport, 2 ** (-event.deltaY / 200), event);
  };
  document.addEventListener("wheel", wheel, { passive: false });
}

function startDragging() {
  let dragged = 0;
  document.addEventListener("pointerdown", () => {
    dragged = 0;
  });
  document.addEventListener("pointermove", ({ target, pointerType, buttons, movementX = 0, movementY = 0 }) => {
    const viewport = pointerType === "mouse" && buttons === 1 ? viewportOf(target) : null;
    viewport?.scrollBy(-movementX, -movementY);
    if (viewport) dragged += Math.hypot(movementX, movementY);
  });
  // The end of a drag is not a tap.
  document.addEventListener(
    "click",
    (event) => dragged > DRAG_PIXELS && viewportOf(event.target) && event.stopPropagation(),
    true,
  );
}

/**
 * @param {string} id The viewport's.
 * @param {(province: string) => void} handle
 */
export function onTap(id, handle) {
  let last = { province: "", at: 0 };
  // After another choice, the same tap means something new.
  document.addEventListener("input", () => {
    last = { province: "", at: 0 };
  });
  document.addEventListener("click", ({ target }) => {
    const province =
      target instanceof Element && target.closest(`#${id} [data-province]`)?.getAttribute("data-province");
    if (!province) return;
    // The map takes a fast run of taps, but not the second half of a double tap.
    if (province === last.province && performance.now() - last.at < REST_MS) return;
    last = { province, at: performance.now() };
    handle(province);
  });
}

/**
 * @param {string} id The viewport's.
 * @param {(province: string) => string | undefined} mark
 */
export function markProvinces(id, mark) {
  for (const province of all(`#${id} .province`, SVGElement)) {
    const how = mark(province.dataset.province ?? "");
    if (how) province.dataset.shown = how;
    else delete province.dataset.shown;
  }
}

export function startAtlases() {
  onClick("[data-zoom]", (button) => {
    const viewport = button.closest(".atlas")?.querySelector(".viewport");
    if (viewport instanceof HTMLElement) zoomBy(viewport, Number(button.dataset.zoom));
  });
  startPinching();
  startDragging();
  // A tab, a section or a fold may have just brought a map into sight.
  for (const type of ["click", "change", "toggle"])
    document.addEventListener(type, () => setTimeout(showAtlases), true);
}
