/**
 * Writes `dom.d.ts`: TypeScript's DOM typings, cut down to what every supported browser has. A member that one
 * lacks becomes optional and read-only. A global is left only on `window`, since its bare name would throw.
 * The typings are generated with one member to a line, and `fixture.js` fails if that changes.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { isLacking } from "./support.js";

const DECLARATION = /^(interface|declare var|declare namespace) (\w+)(.*\{\n)((?:.*\n)*?)\};?$/gm;
const GLOBAL = /^declare (?:var|function) (\w+).*;$/gm;
/** A member, after the end of the comment that may link to its page. */
const MEMBER =
  /(?:\/docs\/Web\/API\/([\w/]+)\S*\)\s+\*\/\n)?^ {4}(?:(readonly|get|set|var|function) )?(\w+)([(<:].*;)$/gm;

/**
 * @param {string} owner
 * @param {boolean} isStatic
 * @param {string} members
 * @returns {string}
 */
function narrowMembers(owner, isStatic, members) {
  return members.replace(MEMBER, (whole, link, keyword, name, rest) => {
    const comment = whole.slice(0, whole.lastIndexOf("\n") + 1);
    const listed = name === "new" ? owner : isStatic ? `${name}_static` : name;
    const path = link?.includes("/") ? link : `${owner}/${listed}`;
    if (!isLacking(path)) return whole.slice(0, -rest.length) + narrowParameters(path, rest);
    if (name === "new" || ["set", "var", "function"].includes(keyword)) return comment;
    const type = keyword === "get" ? rest.slice("()".length) : rest;
    return `${comment}    ${type.startsWith(":") ? "readonly " : ""}${name}?${type}`;
  });
}

/**
 * @param {string} path
 * @param {string} signature
 * @returns {string} The signature, in which an optional parameter that a browser would ignore takes nothing.
 */
function narrowParameters(path, signature) {
  return signature.replace(/(?<=\(|, )(\w+)\?: [\w |]+(?=[,)])/g, (whole, name) =>
    isLacking(`${path}/${name}`) || isLacking(`${path}/${name}_parameter`) ? `${name}?: never` : whole,
  );
}

const compiler = `@typescript/typescript-${process.platform}-${process.arch}/package.json`;
const typings = readFileSync(
  join(dirname(createRequire(import.meta.url).resolve(compiler)), "lib/lib.dom.d.ts"),
  "utf8",
)
  .replaceAll("\r\n", "\n")
  .replace(DECLARATION, (_, kind, name, opening, members) => {
    const body = `${opening}${narrowMembers(name, kind !== "interface", members)}}`;
    return kind === "declare var" && isLacking(name)
      ? `interface Window { ${name}?${body} }`
      : `${kind} ${name}${body}`;
  })
  .replace(GLOBAL, (whole, name) => (isLacking(`Window/${name}`) || isLacking(name) ? "" : whole));
writeFileSync(new URL("dom.d.ts", import.meta.url), typings);
