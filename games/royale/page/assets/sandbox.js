/** The sandbox keeps its state in its address, and the server draws each change. */

import { UNREACHABLE } from "../script/api.js";
import { one, parse } from "../script/dom.js";
import { morph } from "../script/morph.js";

/** Each request holds all the orders so far, so only the last one's answer counts. */
let asked = 0;

/**
 * @param {string} order It replaces any other for the same province.
 * @returns {Promise<void>}
 */
export async function giveInSandbox(order) {
  const sandbox = one("#sandbox", HTMLElement);
  const typed = one("#sandbox-orders", HTMLTextAreaElement);
  // The server has spelled out what it could read. Anything else is kept as it was typed.
  const exact = typed.value === typed.defaultValue ? sandbox.dataset.exact : undefined;
  const others = (exact ?? typed.value)
    .split("\n")
    .filter((line) => line.trim() && line.slice(2, 5) !== order.slice(2, 5));
  typed.value = [...others, order].join("\n");

  const form = one("#sandbox-form", HTMLFormElement);
  const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  const [own, url] = [++asked, `${location.pathname}?${query}`];
  const page = await fetch(url)
    .then((response) => response.text())
    .catch(() => null);
  if (own !== asked) return;
  if (page === null) throw new Error(`${UNREACHABLE} Your orders are kept below.`);
  const fresh = parse(page).flatMap((part) => part.querySelector("#sandbox") ?? [])[0];
  if (!fresh) throw new Error("The server could not draw that. Try again.");
  history.replaceState(null, "", url);
  morph(sandbox, fresh);
}
