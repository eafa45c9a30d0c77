// Plays each game to its lobby, to its middle and to its end.

import { createECDH, randomBytes } from "node:crypto";
import { chessMafia, comradeStalin, kingmaker, royale } from "./games.js";
import { SLOW_ADDRESS } from "./mailbox.js";
import { parliament } from "./parliament.js";
import { Table } from "./table.js";

/** @typedef {import("./mailbox.js").Mailbox} Mailbox */

/**
 * @typedef {object} Script
 * @property {(table: Table) => Promise<void>} open Seats the players, with options that suit the table's stage.
 * @property {(table: Table) => Promise<void>} play Leaves as much as it can under way.
 * @property {(table: Table) => Promise<void>} finish
 */

/** @type {Record<string, Script>} */
const SCRIPTS = {
  "chess-mafia": chessMafia,
  "comrade-stalin": comradeStalin,
  kingmaker,
  "parliament-of-knives": parliament,
  royale,
};

/** All that a table keeps beside its log. @param {Table} table @param {Mailbox} mailbox */
async function furnish(table, mailbox) {
  await table.does(1, "portrait", { picture: await table.upload(1) });
  await table.upload(2);
  await table.does(2, "rename", { name: "Bjørn the Elder" });
  await table.may(3, "stir");
  await table.talk("Good evening");
  await table.post(2, "rooms/table/messages", { text: "Said once, however often it is sent" }, true);
  await table.post(2, "rooms/table/messages/1/reactions", { emoji: "👀" });
  await table.post("host", "rooms/table/messages/2/delete", {});
  await table.post(3, "rooms/table/read", { up_to: 2 });
  for (const who of [1, 2, "host"]) await table.post(who, "notes", { key: "notes", text: `Trust nobody.\n— ${who}` });
  table.tokens.link = (await table.post(2, "links", {})).token;

  const address = `${table.name}@example.org`;
  await table.post(1, "reminders", { type: "email", address });
  await table.post(1, `mail/${await mailbox.keyFor(address)}/confirm`, {});
  const [p256dh, auth] = [createECDH("prime256v1").generateKeys("base64url"), randomBytes(16).toString("base64url")];
  await table.post(2, "reminders", { type: "push", endpoint: `${mailbox.url}/push`, p256dh, auth });
  await table.post("host", "reminders", { type: "webhook", url: `${mailbox.url}/hook` });
}

/** @param {string} url @param {Mailbox} mailbox */
export async function playAll(url, mailbox) {
  const stages = ["lobby", "playing", "finished"];
  const tables = Object.keys(SCRIPTS).flatMap((game) => stages.map((stage) => new Table(url, game, stage)));
  const play = async (/** @type {Table} */ table) => {
    const script = /** @type {Script} */ (SCRIPTS[table.game]);
    await script.open(table);
    await furnish(table, mailbox);
    if (table.stage === "lobby") return table.does("host", "add_bot");
    await table.does("host", "start");
    await script.play(table);
    await table.talk("Well played so far");
    if (table.stage === "finished") await script.finish(table);
    if ((await table.view()).status !== table.stage) throw new Error(`${table.name} is not ${table.stage}`);
  };
  const failures = (await Promise.allSettled(tables.map(play))).flatMap((one) => ("reason" in one ? [one.reason] : []));
  if (failures.length > 0) throw new Error(failures.join("\n"));
  await tables[0]?.post(3, "reminders", { type: "email", address: SLOW_ADDRESS });
  return tables;
}
