/** Which web features every supported browser has, by MDN's data. */

import { createRequire } from "node:module";

/** @type {import("@mdn/browser-compat-data").CompatData} */
const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST_IOS = 16.0;
const BROWSERS = /** @type {const} */ (["safari_ios", "chrome", "chrome_android", "firefox", "firefox_android"]);
const SUPPORTED = BROWSERS.flatMap((browser) =>
  Object.entries(data.browsers[browser].releases)
    .map(([version, { status }]) => ({ browser, version: Number(version), status }))
    .filter(
      ({ version, status }) =>
        status === "current" || (browser === "safari_ios" && status === "retired" && version >= OLDEST_IOS),
    ),
);

/** @param {string | false | undefined} release Such as "16.4" or "≤37". Any other comes after every number. */
const numbered = (release) => Number(String(release).replace("≤", "")) || Infinity;

/**
 * Whether a supported browser has a feature's owner and lacks the feature. What MDN does not list is everywhere.
 * @param {string} path Under MDN's `api`, such as "Element/checkVisibility"
 * @returns {boolean}
 */
export function isLacking(path) {
  const names = path.split("/");
  return SUPPORTED.some((release) => has(release, names.slice(0, -1)) && !has(release, names));
}

/**
 * @param {(typeof SUPPORTED)[number]} release
 * @param {string[]} names
 * @returns {boolean}
 */
function has({ browser, version }, names) {
  /** @type {import("@mdn/browser-compat-data").Identifier | undefined} */
  let feature = data.api;
  for (const name of names) feature = feature?.[name];
  if (!feature?.__compat) return true;
  return [feature.__compat.support[browser] ?? []]
    .flat()
    .filter(({ flags, prefix, alternative_name }) => !flags && !prefix && !alternative_name)
    .some((span) => numbered(span.version_added) <= version && version < numbered(span.version_removed));
}
