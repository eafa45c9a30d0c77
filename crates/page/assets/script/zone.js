/** Offers this device's time zone to a form that asks for one. */

import { all } from "./dom.js";

export function startZones() {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const zone of all("#new-table [data-zone]", HTMLInputElement)) {
    // A zone that the server lacks would have the whole form refused.
    if ([...(zone.list?.options ?? [])].some(({ value }) => value === own)) zone.defaultValue = own;
  }
  document.addEventListener("click", ({ target }) => {
    const zone = target instanceof Element && target.closest("[data-own-zone]")?.previousElementSibling;
    if (!(zone instanceof HTMLInputElement)) return;
    zone.value = own;
    for (const type of ["input", "change"]) zone.dispatchEvent(new Event(type, { bubbles: true }));
  });
}
