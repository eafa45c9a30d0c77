/** The sandbox keeps its state in its address, and the server draws each change. */

import { one, parse } from "../script/dom.js";
import { morph } from "../script/morph.js";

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
  const response = await fetch(`${location.pathname}?${query}`);
  const fresh = parse(await response.text()).flatMap((part) => part.querySelector("#sandbox") ?? [])[0];
  if (!fresh) throw new Error("The server could not draw that. Try again.");
  history.replaceState(null, "", response.url);
  morph(sandbox, fresh);
}
