import assert from "node:assert/strict";
import { test } from "node:test";
import { button, connected, inPhase, inspect, link, sees, stage } from "#browser";
import { PARLIAMENT, unfold } from "./support.js";

const world = stage();
const SHEET = `The winter session, after week 4;;;;;
Player;Character;Faction;Class;Prestige;Notes
Ada;Tilekai;Lock and Key;Noble;9;
Bruno;<b>Rattle</b>;Lock and Key;Rascal;4;Owes Zin
Chen;Bones;Les Étoiles;Soldier;2;
Dara;Kell;Les Étoiles;Dreamer;6,5;
Emil;Zin;;Noble;3;
`;

test("P41: a facilitator moves a game in, and an invited player holds their character", async () => {
  const table = await world.table(["Emil"], { ...PARLIAMENT, game_master: true });
  const [host, emil] = [await table.as(table.host_token), await table.as(table.players.Emil.token)];
  await unfold(host, "Set the week and stats");
  await host.getByLabel("Next week to play").fill("5");
  await host.getByLabel("Art", { exact: true }).fill("7");
  await button(host, "Save the week and stats").click();
  await sees(emil, "Play resumes in week 5");

  await unfold(host, "Import the characters");
  const pasted = host.getByLabel("Or paste its cells");
  await pasted.fill(SHEET.replaceAll(";", "\t").replace("Dreamer", "Poet"));
  await host.getByLabel("Parties and their objectives").fill("Lock and Key: Industry\nLes Étoiles: Art");
  await button(host, "Read the characters").click();
  await sees(host, "row 6: “Poet” is not an archetype");
  await pasted.fill("");
  const file = { name: "cast.csv", mimeType: "text/csv", buffer: Buffer.from(SHEET, "latin1") };
  await host.getByLabel("A spreadsheet, saved as CSV").setInputFiles(file);
  await button(host, "Read the characters").click();
  await sees(host, "Columns that were not read: Notes.");
  await sees(emil, "<b>Rattle</b>");

  await unfold(host, "Give a part to somebody who is here");
  await host.getByLabel("Part", { exact: true }).selectOption({ label: "Zin" });
  await host.getByLabel("Player", { exact: true }).selectOption({ label: "Emil" });
  await button(host, "Give the part").click();
  await sees(emil, "You will play Zin.");
  await inspect(host, "pok-position-host");

  await button(host, "Invite for Kell").click();
  const dara = await world.person(await host.locator("#invitation-link").inputValue());
  await sees(dara, "You would play Kell.");
  await dara.getByLabel("Your name").fill("Dara");
  await button(dara, "Accept").click();
  await connected(dara);
  await sees(dara, "You will play Kell.");
  await inspect(dara, "pok-position-guest");

  await link(host, "Back to the table").click();
  await sees(host, "Kell, played by Dara");
  await button(host, "Start the game").click();
  await sees(dara, "This game began from a given position: week 5, with Art 7");
  assert.match(await dara.locator("#own-character summary.member").innerText(), /Kell.*Dreamer.*Les Étoiles.*6½/s);
  await inspect(dara, "pok-position-recess");
  await sees(host, "Nobody is playing Tilekai.");
  await table.control("advance");
  await inPhase(dara, "week-5-proposals");
});
