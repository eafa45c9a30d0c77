/** Turns taps on the map into one of the legal orders that the server has listed. */

import { post } from "../script/api.js";
import { all, onClick, one } from "../script/dom.js";
import { centreOn, markProvinces, onTap } from "./atlas.js";
import { giveInSandbox } from "./sandbox.js";

/** @typedef {{title: string, orders: string[], locked: string | null}} Unit */
/** @typedef {{text: string, verb: string, taps: string[]}} Order `taps` are the provinces that pick it. */
/** @typedef {{province: string, verb: string, taps: string[]}} Choice */

/** @type {Record<string, string>} */
const VERBS = { "-": "Move", R: "Retreat", H: "Hold", S: "Support", C: "Convoy", D: "Disband", B: "Build" };
/** @type {Record<string, string[]>} What to ask before each tap. */
const QUESTIONS = {
  "-": ["Where to?"],
  R: ["Where to?"],
  S: ["Support which unit?", "Into where? Tap it again for it to hold."],
  C: ["Convoy which army?", "Where to?"],
};
/** @type {Record<string, string>} */
const COASTS = { NC: "north", EC: "east", SC: "south", WC: "west" };

/** @type {Choice | null} */
let choice = null;
let note = { text: "", failed: false };
let phase = "";
let view = "now";
let drawn = "";

/** @returns {DOMStringMap} */
const legal = () => document.getElementById("legal-orders")?.dataset ?? {};
/** @returns {Record<string, Unit>} */
const units = () => JSON.parse(legal().orders ?? "{}");
/** @param {string} code */
const nameOf = (code) => document.querySelector(`#map .province[data-province="${code}"] title`)?.textContent ?? code;

/**
 * @param {string} text Such as "A MAR S A PAR - BUR".
 * @returns {Order}
 */
function parseOrder(text) {
  const [, , verb = "", ...rest] = text.split(" ");
  const places = rest.filter((word) => word.length >= 3 && word !== "VIA").map((place) => place.slice(0, 3));
  return { text, verb, taps: verb === "S" && places.length === 1 ? [...places, ...places] : places };
}

/**
 * Tells apart orders that the same taps pick.
 * @param {string} text
 * @returns {string}
 */
function describe(text) {
  const coast = COASTS[text.match(/\/(\w\w)( B)?$/)?.[1] ?? ""];
  if (text.endsWith(" B"))
    return `Build ${text.startsWith("A") ? "an army" : "a fleet"}${coast ? `, ${coast} coast` : ""}`;
  if (coast) return `The ${coast} coast`;
  return text.endsWith(" VIA") ? "By convoy" : "Over land";
}

/**
 * The orders that the taps so far still leave open.
 * @param {Choice} chosen
 * @returns {Order[]}
 */
function open({ province, verb, taps }) {
  const orders = (units()[province]?.orders ?? []).map(parseOrder);
  return orders.filter((order) => order.verb === verb && taps.every((tap, index) => order.taps[index] === tap));
}

/**
 * @param {Choice} chosen
 * @returns {string[]}
 */
function targets(chosen) {
  return [...new Set(open(chosen).flatMap((order) => order.taps[chosen.taps.length] ?? []))];
}

/** @param {string} order */
async function give(order) {
  const { url } = legal();
  choice = null;
  note = { text: "", failed: false };
  showOrders();
  try {
    await (url ? post(url, { type: "order", phase, order }) : giveInSandbox(order));
    if (url) note = { text: "Saved.", failed: false };
  } catch (error) {
    note = { text: error instanceof Error ? error.message : String(error), failed: true };
  }
  showOrders();
}

/** @param {Choice | null} next */
function choose(next) {
  choice = next;
  note = { text: "", failed: false };
  view = "now";
  const [only, ...others] = next ? open(next) : [];
  const isWhole = next && only && others.length === 0 && only.taps.length === next.taps.length;
  if (isWhole && (next.taps.length > 0 || next.verb !== "B")) void give(only.text);
  else showOrders();
}

/** @param {string} province */
function select(province) {
  const verbs = (units()[province]?.orders ?? []).map((order) => parseOrder(order).verb);
  const verb = ["-", "R", "B"].find((usual) => verbs.includes(usual)) ?? "";
  choose(units()[province] ? { province, verb, taps: [] } : null);
}

/** @param {string} province */
function tap(province) {
  if (choice && targets(choice).includes(province)) choose({ ...choice, taps: [...choice.taps, province] });
  else if (choice?.province === province) choose(null);
  else select(province);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} act
 * @param {string} [className]
 * @returns {HTMLElement}
 */
function button(label, act, className = "") {
  return Object.assign(element("button", `small ${className}`, label), { type: "button", onclick: act });
}

/**
 * @param {Choice} chosen
 * @param {Unit} unit
 * @returns {HTMLElement[]}
 */
function controls(chosen, unit) {
  const offered = new Set(unit.orders.map((order) => parseOrder(order).verb));
  const verbs = Object.entries(VERBS)
    .filter(([verb]) => offered.has(verb) && verb !== "B")
    .map(([verb, label]) => {
      const pressed = button(label, () => choose({ ...chosen, verb, taps: [] }));
      return Object.assign(pressed, { ariaPressed: String(verb === chosen.verb) });
    });
  const next = targets(chosen).map((code) =>
    button(code === chosen.taps[0] ? "Hold there" : nameOf(code), () => tap(code), "target"),
  );
  const whole = open(chosen).filter((order) => order.taps.length === chosen.taps.length);
  const question = unit.locked ?? QUESTIONS[chosen.verb]?.[chosen.taps.length] ?? "";
  return [
    element(
      "div",
      "row spread",
      element("p", "", element("b", "", unit.title), " ", question),
      button("Cancel", () => choose(null), "quiet"),
    ),
    element("div", "toggle", ...verbs),
    element(
      "div",
      "targets",
      ...next,
      ...whole.map(({ text }) => button(describe(text), () => void give(text), "primary")),
    ),
  ];
}

export function showOrders() {
  const bar = document.getElementById("order-bar");
  if (!bar) return;
  if (phase !== legal().phase)
    [phase, choice, view, note] = [legal().phase ?? "", null, "now", { text: "", failed: false }];
  const own = units();
  const unit = choice && own[choice.province];
  const next = choice && unit ? targets(choice) : [];
  markProvinces("map", (code) => {
    if (view !== "now") return undefined;
    if (next.includes(code)) return "target";
    if (unit) return choice?.province === code || choice?.taps.includes(code) ? "chosen" : undefined;
    return own[code]?.orders.some((order) => /^\w \S+ [BDR]/.test(order)) ? "target" : undefined;
  });
  one("#map", HTMLElement).dataset.shown = view;
  for (const toggle of all("[data-show-view]", HTMLElement))
    toggle.ariaCurrent = toggle.dataset.showView === view ? "true" : null;

  // Drawing it again for nothing would take the focus from its buttons.
  const state = JSON.stringify([choice, unit, note, bar.dataset.hint, phase]);
  if (state === drawn) return;
  drawn = state;
  const focused = bar.contains(document.activeElement);
  const idle = [
    note.text && element("p", note.failed ? "error" : "", note.text),
    !note.failed && element("p", "help", bar.dataset.hint ?? ""),
  ];
  bar.replaceChildren(...(choice && unit ? controls(choice, unit) : idle.flatMap((line) => line || [])));
  if (focused) (all(".targets button", HTMLElement, bar)[0] ?? one("#map", HTMLElement)).focus({ preventScroll: true });
}

export function startOrders() {
  onTap("map", tap);
  onClick("[data-show-view]", (toggle) => {
    [view, choice] = [toggle.dataset.showView ?? "now", null];
    showOrders();
  });
  onClick("[data-order-for]", (pressed) => {
    const province = pressed.dataset.orderFor ?? "";
    select(province);
    centreOn(one("#map", HTMLElement), [province]);
    one("#map", HTMLElement).scrollIntoView({ block: "center" });
    all("#order-bar .toggle button, #order-bar .targets button", HTMLElement)[0]?.focus({ preventScroll: true });
  });
  showOrders();
}
