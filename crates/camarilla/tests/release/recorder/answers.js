// Asks for all that each viewer can read, and packs the answers.

import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {import("./table.js").Table} Table */

/** @type {Record<string, string[]>} */
const FILES = {
  kingmaker: ["position.json", "minutes.txt"],
  royale: ["turns.json", "position.txt"],
  "parliament-of-knives": [
    ...["characters", "proposals", "ballots", "prestige", "stats", "admin-log"].map((name) => `${name}.csv`),
    "nation.json",
  ],
};

/** The suite's `release/answers.rs` reads an answer in the same way. @param {Response} response */
async function read(response) {
  const [status, type] = [response.status, response.headers.get("content-type") ?? ""];
  const bytes = Buffer.from(await response.arrayBuffer());
  if (type.includes("json")) return { status, type, body: JSON.parse(bytes.toString()) };
  if (type.startsWith("image/")) return { status, type, body: createHash("sha256").update(bytes).digest("hex") };
  const lines = bytes.toString().replaceAll("\r\n ", "").split(/\r?\n/);
  // A calendar also holds the time of asking and the server's own address.
  const varies = (/** @type {string} */ line) => type.includes("calendar") && /^DTSTAMP|http:/.test(line);
  return { status, type, body: lines.filter((line) => !varies(line)) };
}

/** @param {Table} table */
async function ask(table) {
  const viewers = Object.keys(table.tokens);
  // Everyone asks for everyone's rooms, so that refusals are recorded too.
  const rooms = new Set();
  for (const who of viewers) for (const room of (await table.view(who)).rooms) if (room.last > 0) rooms.add(room.id);
  const routes = [
    ...["view", "history", "drawings", "export", "transcript", "calendar.ics"],
    ...(FILES[table.game] ?? []).map((file) => `exports/${file}`),
    ...[...rooms].map((room) => `rooms/${room}/messages`),
    ...table.pictures.map((picture) => `pictures/${picture}`),
  ];
  /** @type {Record<string, Record<string, unknown>>} */
  const answers = {};
  for (const who of viewers) {
    /** @type {Record<string, any>} */
    const theirs = {};
    for (const route of routes) theirs[route] = await read(await table.fetch(who, route));
    const { earlier } = theirs.history.body;
    const before = `history?before=${earlier}`;
    if (earlier) theirs[before] = await read(await table.fetch(who, before));
    answers[who] = theirs;
  }
  return answers;
}

/** Bots move in their own time, so this asks until the answers hold still. @param {Table[]} tables */
export async function askSettled(tables) {
  let last = "";
  for (let tries = 0; tries < 10; tries++) {
    /** @type {Record<string, unknown>} */
    const answers = {};
    for (const table of tables) answers[table.name] = await ask(table);
    if (JSON.stringify(answers) === last) return answers;
    last = JSON.stringify(answers);
    await sleep(7000);
  }
  throw new Error("the tables never held still");
}

/**
 * Viewers share most of what they see, so each large value is written once, on a line of its own.
 * `{"@": 3}` stands for line 3, counting from 0, and `{"@": "NAME"}` for that file. The last line is the whole.
 * @param {unknown} answers @param {Map<string, string>} files
 */
export function pack(answers, files) {
  /** @type {Map<string, number>} */
  const lines = new Map();
  const filed = new Map([...files].map(([name, text]) => [JSON.parse(text).commitment, name]));
  /** @type {(value: any) => unknown} */
  const share = (value) => {
    if (value?.entries && filed.has(value.commitment)) return { "@": filed.get(value.commitment) };
    let packed = value;
    if (Array.isArray(value)) packed = value.map(share);
    else if (value && typeof value === "object") {
      packed = Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, share(inner)]));
    }
    const line = JSON.stringify(packed);
    if (line.length < 80) return packed;
    if (!lines.has(line)) lines.set(line, lines.size);
    return { "@": lines.get(line) };
  };
  const whole = JSON.stringify(share(answers));
  return `${[...lines.keys(), whole].join("\n")}\n`;
}
