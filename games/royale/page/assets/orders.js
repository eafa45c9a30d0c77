/** Turns taps on the map into one of the legal orders that the server has listed. */

import { all, element, isShown, onClick, one } from "../script/dom.js";
import { onOutcome, send, waiting } from "../script/outbox.js";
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
const PROMPT_MS = 5000;

/** @type {Choice | null} */
let choice = null;
/** @type {{text?: string, failed?: boolean, saved?: boolean, convoy?: Choice}} What the bar says of the last order. */
let note = {};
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

/**
 * @param {Choice} chosen
 * @param {Order} order
 * @returns {string} Such as "Army Paris: Move to Burgundy".
 */
function inWords({ province }, { text, verb, taps }) {
  const places = [...new Set(taps)].map(nameOf).join(" to ");
  const what =
    verb === "B" ? describe(text) : [VERBS[verb], "-R".includes(verb) && "to", places].filter(Boolean).join(" ");
  return `${units()[province]?.title ?? nameOf(province)}: ${what}${text.endsWith(" VIA") ? " by convoy" : ""}`;
}

/**
 * @param {Choice} chosen
 * @param {Order} order
 */
function give(chosen, order) {
  const { url } = legal();
  const hasConvoy = open(chosen).some(({ text }) => text === `${order.text} VIA`);
  [choice, note] = [null, { convoy: hasConvoy ? chosen : undefined }];
  if (url) send({ url, body: { type: "order", phase, order: order.text }, what: inWords(chosen, order), from: "map" });
  else {
    giveInSandbox(order.text).catch((error) => {
      note = { text: error.message, failed: true };
      showOrders();
    });
  }
  showOrders();
}

/**
 * @param {import("../script/outbox.js").Write} write
 * @param {import("../script/outbox.js").Outcome} outcome
 * @returns {boolean} Whether the bar shows the refusal. One that a later tap could wipe away is left to the tray.
 */
function hear({ from, key, at }, outcome) {
  if (from !== "map" || waiting().some((write) => write.from === "map" && write.key !== key)) return false;
  const isWatched = !choice && Date.now() - at < PROMPT_MS && isShown(one("#order-bar", HTMLElement));
  const refusal = "refusal" in outcome && isWatched && outcome.refusal.code !== "phase_closed" && outcome.refusal;
  if (refusal) note = { text: refusal.words, failed: true };
  else if (!note.failed) note = "answer" in outcome ? { ...note, saved: true } : {};
  return Boolean(refusal);
}

/** @param {Choice | null} next */
function choose(next) {
  const left = next && choice && choice.taps.length > 0 && next.province !== choice.province ? choice : null;
  note = left
    ? { text: `${units()[left.province]?.title}: that order was not finished, and is not saved.`, failed: true }
    : {};
  choice = next;
  view = "now";
  // A move goes over land unless a convoy is asked for.
  const orders = next ? open(next) : [];
  const [only, ...others] = orders.filter(({ text }) => !orders.some((land) => text === `${land.text} VIA`));
  const isWhole = next && only && others.length === 0 && only.taps.length === next.taps.length;
  if (isWhole && (next.taps.length > 0 || next.verb !== "B")) give(next, only);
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
 * @param {string} label
 * @param {() => void} act
 * @param {string} [className]
 * @returns {HTMLElement}
 */
function button(label, act, className = "") {
  return element("button", { type: "button", className: `small ${className}`, onclick: act }, label);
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
  const which = chosen.taps.length > 0 && whole.length > 1 ? "Which coast?" : "";
  const question = unit.locked ?? QUESTIONS[chosen.verb]?.[chosen.taps.length] ?? which;
  const heading = element("p", {}, element("b", {}, unit.title), " ", question);
  const finishes = whole.map((order) => button(describe(order.text), () => give(chosen, order), "primary"));
  return [
    element(
      "div",
      { className: "row spread" },
      heading,
      button("Cancel", () => choose(null), "quiet"),
    ),
    element("div", { className: "toggle" }, ...verbs),
    element("div", { className: "targets" }, ...next, ...finishes),
  ];
}

/**
 * @param {string} standing
 * @param {string} hint
 * @returns {HTMLElement[]}
 */
function idle(standing, hint) {
  const { convoy } = note;
  const bySea = convoy && open(convoy).find(({ text }) => text.endsWith(" VIA"));
  const words = element(
    "p",
    {},
    element("b", {}, standing),
    " ",
    element("span", { className: "help" }, bySea ? "It goes over land." : hint),
  );
  const instead = bySea ? [button("By convoy instead", () => give(convoy, bySea))] : [];
  return [element("div", { className: "row spread" }, words, ...instead)];
}

export function showOrders() {
  const bar = document.getElementById("order-bar");
  if (!bar) return;
  if (phase !== legal().phase) [phase, choice, view, note] = [legal().phase ?? "", null, "now", {}];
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

  if (unit && choice?.taps.length) bar.dataset.unfinished = `The order for ${unit.title}`;
  else delete bar.dataset.unfinished;
  const isUnsent = waiting().some(({ from, body }) => from === "map" || ["orders", "cancel"].includes(body.type));
  const standing = isUnsent ? "Sending…" : note.saved ? "Saved." : "";

  // Drawing it again for nothing would take the focus from its buttons.
  const state = JSON.stringify([choice, unit, note.text, unit ? "" : [standing, note.convoy], bar.dataset.hint, phase]);
  if (state === drawn && bar.firstChild) return;
  drawn = state;
  const focused = bar.contains(document.activeElement);
  const fault = note.text ? [element("p", { className: "error" }, note.text)] : [];
  const rest = choice && unit ? controls(choice, unit) : note.text ? [] : idle(standing, bar.dataset.hint ?? "");
  bar.replaceChildren(...fault, ...rest);
  if (focused) (all(".targets button", HTMLElement, bar)[0] ?? one("#map", HTMLElement)).focus({ preventScroll: true });
}

export function startOrders() {
  onTap("map", tap);
  onOutcome(hear);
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
