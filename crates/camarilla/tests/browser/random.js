// Random play at any game, and what must hold after it.

import assert from "node:assert/strict";
import { connected } from "./support.js";

export const NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"];
export const GAMES = {
  "chess-mafia": [6, {}],
  "comrade-stalin": [7, { pace: "slow" }],
  kingmaker: [3, { position: "random" }],
  "parliament-of-knives": [5, {}],
  royale: [3, {}],
};
/** These would take a seat from its page, or stop the game. */
export const AVOIDED = ["leave", "resign", "propose_replace", "claim_victory", "portrait"];

/** Runs in the page. A line for each node of its parts, without what the reader or the clock has set. */
function outline() {
  const readers = ["aria-busy", "aria-current", "aria-expanded", "data-caution", "data-resting", "data-shown", "open"];
  const lines = (node) => {
    if (!(node instanceof Element)) return [node.nodeValue];
    if (node.matches("time[data-show]")) return [node.dateTime];
    const attributes = [...node.attributes].filter(({ name }) => !readers.includes(name));
    const written = attributes.map(({ name, value }) => `${name}=${value}`).sort();
    const inner = node.matches("[data-own]") ? [] : [...node.childNodes].flatMap(lines);
    return [`<${node.namespaceURI} ${node.localName} ${written.join(" ")}>`, ...inner, "</>"];
  };
  return [...document.querySelectorAll("[data-v]:not([data-v] *)")].flatMap(lines);
}

/** Waits until the page has had every update so far. */
export async function catchUp(table, page) {
  table.marks = (table.marks ?? 0) + 1;
  await table.say(table.host_token, `Mark ${table.marks}.`);
  await page.locator("#pane-chat").getByText(`Mark ${table.marks}.`).waitFor({ state: "attached" });
}

export async function equalsAFreshOne(table, page, story) {
  const fresh = await page.context().newPage();
  await fresh.setViewportSize(page.viewportSize());
  await fresh.goto(page.url());
  await connected(fresh);
  await catchUp(table, page);
  await catchUp(table, fresh);
  await page.locator("#pane-chat").getByText(`Mark ${table.marks}.`).waitFor({ state: "attached" });
  const [patched, wanted] = [await page.evaluate(outline), await fresh.evaluate(outline)];
  assert.ok(wanted.length > 200, story);
  assert.deepEqual(patched, wanted, story);
  await fresh.close();
}

/** Returns a function that has somebody make a random move, and says whether the table took it. */
export function randomMoves(table, { below, any }, players = Object.values(table.players)) {
  const answer = ({ kind, choices = [], min }) =>
    ({
      pick_one: any(choices)?.value,
      pick_several: choices.slice(0, min).map(({ value }) => value),
      split: { [any(choices)?.value]: 1 },
      number: min,
    })[kind] ?? `Words ${below(1e6)}`;
  return async () => {
    const { token } = any(players);
    const prompt = any((await table.view(token)).prompts.filter(({ type }) => !AVOIDED.includes(type)));
    if (!prompt) return false;
    const fields = prompt.fields.filter(({ required }) => required).map((field) => [field.name, answer(field)]);
    return table.act(token, { ...Object.fromEntries(fields), type: prompt.type, prompt: prompt.id }).then(
      () => true,
      () => false,
    );
  };
}

export function seeded(seed) {
  let state = seed;
  const below = (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
  return { below, any: (list) => list[below(list.length || 1)] };
}
