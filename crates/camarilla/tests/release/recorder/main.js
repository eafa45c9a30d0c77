// Records what a released binary stores and answers. See docs/testing.md.
//
//   .ci/postgres node crates/camarilla/tests/release/recorder/main.js BINARY FOLDER

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { askSettled, pack } from "./answers.js";
import { Mailbox } from "./mailbox.js";
import { playAll } from "./scenes.js";
import { Binary } from "./server.js";
import { Table } from "./table.js";

const [program, folder] = process.argv.slice(2).map((path) => resolve(path));
const postgres = process.env.CAMARILLA_TEST_POSTGRES;
if (!program || !folder || !postgres) throw new Error("usage: .ci/postgres node main.js BINARY FOLDER");
const binary = new Binary(program);
const scratch = mkdtempSync(join(tmpdir(), "camarilla-release-"));

/** @param {string} name @param {string | Buffer} content */
const save = (name, content) => {
  const path = join(folder, name);
  mkdirSync(join(path, ".."), { recursive: true });
  // A release's record is never overwritten.
  writeFileSync(path, name.endsWith(".gz") ? gzipSync(content, { level: 9 }) : content, { flag: "wx" });
};

/**
 * The stand-in for Discord is written in Rust, so one of its tests plays that table.
 * @param {string} database
 */
function playOnDiscord(database) {
  const guild = join(scratch, "guild.json");
  const env = { ...process.env, RECORD_BINARY: program, RECORD_DATABASE: database, RECORD_GUILD: guild };
  const test = "test -p camarilla --test discord -- --ignored release::record";
  execFileSync("cargo", test.split(" "), { env, stdio: "inherit" });
  return readFileSync(guild, "utf8");
}

/** @param {string} kind @param {string} database */
async function record(kind, database) {
  const guild = playOnDiscord(database);
  const mailbox = await Mailbox.open();
  const server = await binary.serve(database, mailbox.flags());
  const { table: id, tokens } = JSON.parse(guild);
  const tables = [
    ...(await playAll(server.url, mailbox)),
    Table.adopt(server.url, "parliament-of-knives", "discord", id, tokens),
  ];
  const answers = await askSettled(tables);
  /** @type {Map<string, string>} */
  const transcripts = new Map();
  for (const table of tables.filter(({ stage }) => stage === "finished")) {
    transcripts.set(`transcripts/${table.game}.json.gz`, await (await table.fetch("spectator", "transcript")).text());
  }
  if (kind === "sqlite") {
    for (const name of ["openapi.json", "games"]) {
      const answer = await (await fetch(`${server.url}/api/v1/${name}`)).text();
      save(`${name.replace(".json", "")}.json.gz`, answer);
    }
  }
  const moment = Date.now();
  await server.stop();
  mailbox.close();

  const listed = tables.map((table) => {
    const file = join(scratch, `${kind}-${table.name}`);
    binary.run(["export", table.id, file, "--database", database]);
    save(`${kind}/exports/${table.name}.sqlite.gz`, readFileSync(file));
    const transcript = table.stage === "finished" && transcripts.get(`transcripts/${table.game}.json.gz`);
    const { name, game, stage, id, tokens, retries } = table;
    const verified = transcript ? binary.run(["verify", "-"], transcript) : null;
    return { name, game, stage, id, tokens, retries, verified };
  });
  for (const [name, text] of transcripts) save(`${kind}/${name}`, text);
  save(`${kind}/tables.json`, `${JSON.stringify({ moment, tables: listed }, null, 1)}\n`);
  save(`${kind}/answers.jsonl.gz`, pack(answers, transcripts));
  save(`${kind}/guild.json.gz`, guild);
}

try {
  const commands = [...binary.run(["--help"]).matchAll(/^ {2}([a-z]+) /gm)].map((match) => match[1] ?? "");
  save("help/camarilla.txt", binary.run(["--help"]));
  for (const command of commands.filter((name) => name !== "help")) {
    save(`help/${command}.txt`, binary.run([command, "--help"]));
  }

  const file = join(scratch, "camarilla.db");
  await record("sqlite", `sqlite://${file}`);
  save("sqlite/database.sqlite.gz", readFileSync(file));

  execFileSync("psql", ["-Xqc", "CREATE DATABASE release", `${postgres}/postgres`]);
  await record("postgres", `${postgres}/release`);
  const dump = execFileSync("pg_dump", ["--no-owner", "--no-privileges", `${postgres}/release`], { maxBuffer: 1e9 });
  // An older psql does not know these lines.
  save("postgres/database.sql.gz", dump.toString().replace(/^\\(un)?restrict .*\n/gm, ""));
} finally {
  rmSync(scratch, { recursive: true });
}
