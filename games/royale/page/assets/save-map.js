/** Saves the map that the page shows as a file that stands alone. */

import { UNREACHABLE } from "../script/api.js";
import { all, element, onClick, one } from "../script/dom.js";
import { complain } from "../script/faults.js";

/** Some browsers read a download's address only once the person has chosen a folder. */
const KEPT_MS = 60_000;

/**
 * @param {string} name
 * @returns {Promise<void>}
 */
async function save(name) {
  const shown = one("#map svg.board", SVGSVGElement);
  const picture = document.importNode(shown, true);
  const [outlines = ""] = one("use", SVGUseElement, picture).href.baseVal.split("#");
  const response = await fetch(outlines).catch(() => null);
  if (!response?.ok) throw new Error(UNREACHABLE);
  const file = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
  for (const use of all("use", SVGUseElement, picture)) use.href.baseVal = use.href.baseVal.replace(outlines, "");
  picture.prepend(...file.documentElement.children);
  picture.removeAttribute("style");
  const href = URL.createObjectURL(
    new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" }),
  );
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

onClick("[data-save-map]", (button) => {
  save(button.dataset.saveMap ?? "map.svg").catch((error) => complain(error, button.closest(".card")));
});
