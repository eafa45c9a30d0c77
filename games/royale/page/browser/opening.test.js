import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { atRest, button, inPhase, inspect, link, sees, stage } from "#browser";
import { europe, tap } from "./support.js";

const world = stage();

const MIDGAME = `Fall 1907 retreats
England: F NTH, F LON
England owns: EDI LON LVP
France: A MAR, F SPA/SC, A BUR > GAS PIC
France owns: BRE MAR PAR SPA
Germany: A BUR, A MUN, F KIE, A BER
Germany owns: BER KIE MUN`;

const open = async (page, id) => {
  await atRest(page);
  await page.locator(`#fold-${id} > summary`).click();
};

test("the host pastes a position and gives out the powers, and everyone sees both before the start", async () => {
  const table = await world.table(["Ada", "Ben"], { game: "royale", options: { families: "off" } });
  const [host, ada] = [await table.as(table.host_token), await table.as(table.players.Ada.token)];
  await open(host, "opening-text");
  await host.getByLabel("The position", { exact: true }).fill(`${MIDGAME}\nItaly: F BOH`);
  await button(host, "Use this position").click();
  await sees(host, "line 8: no fleet can stand in Bohemia");
  await host.getByLabel("The position", { exact: true }).fill(MIDGAME.toLowerCase());
  await button(host, "Use this position").click();
  await sees(ada, "Germany has 4 units, but 3 centres.");
  assert.equal(await ada.locator("#opening-shown .unit").count(), 9);
  assert.equal(await ada.locator("#fold-opening-text").count(), 0);

  await open(host, "seating");
  await host.locator("#fold-seating").getByLabel("Ada").selectOption("France");
  await host.locator("#fold-seating").getByLabel("Ben").selectOption("Germany");
  await button(host, "Save the powers").click();
  await ada.locator("#powers-given").getByText("France").waitFor();
  await host.getByRole("radio", { name: /^Live/ }).check();
  await sees(ada, "Live: 15 minutes");
  assert.equal((await table.view()).options.position, MIDGAME);
  await host.locator("#opening").scrollIntoViewIfNeeded();
  await inspect(host, "opening-host");
  await ada.locator("#opening").scrollIntoViewIfNeeded();
  await inspect(ada, "opening-player");

  await table.control("start");
  await inPhase(ada, "fall-1907-retreats");
  await sees(ada, "This game began from a given position, in Fall 1907 retreats.");
  assert.equal((await table.view(table.players.Ada.token)).game.me, "FRA");
});

test("the host edits the position on the map, and a fast run of taps loses none", async () => {
  const table = await world.table(["Ada"], { game: "royale" });
  const host = await table.as(table.host_token);
  await open(host, "opening-map");
  await host.locator("#brush-power").selectOption("Italy");
  await host.getByLabel("A tap sets").selectOption("fleet");
  await tap(host, "SPA", "opening-map");
  await sees(host, "a fleet in Spain needs its coast: north or south");
  await host.getByLabel("A tap sets").selectOption("fleet SC");
  await tap(host, "SPA", "opening-map");
  await sees(host, "Italy has 4 units, but 3 centres.");
  await host.getByLabel("A tap sets").selectOption("owner");
  await host.evaluate(() => {
    for (const code of ["SPA", "POR", "TUN"])
      document
        .querySelector(`#opening-map .province[data-province=${code}]`)
        .dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
  await sees(host, "6 centres, 4 units");
  await host.getByLabel("Or choose the province").selectOption("Greece");
  await atRest(host);
  await button(host, "Set it").click();
  await sees(host, "7 centres, 4 units");
  await host.getByLabel("Turn", { exact: true }).selectOption("Winter");
  await host.getByLabel("Year", { exact: true }).fill("1921");
  await button(host, "Set the turn").click();
  await sees(host, "so Spring 1921 follows it");
  await host.locator("#opening-map").scrollIntoViewIfNeeded();
  await inspect(host, "opening-map");
  assert.match((await table.view()).options.position, /^Winter 1921\n.*Italy: A ROM, A VEN, F NAP, F SPA\/SC\n/s);

  await table.control("add_bot");
  await table.control("start");
  // Italy has no free home centre, so nobody has a build.
  await inPhase(host, "court-1921");
});

test("a running game is saved as a file, and a past turn opens another table", async () => {
  const table = await europe(world, { options: { families: "off" } });
  await table.order("FRA", "A PAR - BUR");
  for (let turns = 0; turns < 2; turns++) await table.control("advance");
  const page = await table.open("FRA");
  const [file] = await Promise.all([page.waitForEvent("download"), link(page, "the game for research tools").click()]);
  assert.deepEqual(JSON.parse(readFileSync(await file.path(), "utf8")).phases[0].orders.FRANCE, ["A PAR - BUR"]);
  await inspect(page, "opening-links");

  await link(page, "Every past turn").click();
  await link(page, "Start a table from here").click();
  assert.match(await page.getByLabel("Starting position").inputValue(), /^Fall 1901\n.*A BUR/s);
  await inspect(page, "opening-new-table");
  await button(page, "Open the table").click();
  await sees(page, "This table starts from a given position, in Fall 1901.");
});

test("a position's file loads once it is chosen, and the lobby names whoever has no part", async () => {
  const table = await world.table([], { game: "royale", options: { families: "off" } });
  const host = await table.as(table.host_token);
  await open(host, "opening-text");
  const file = { name: "position.txt", mimeType: "text/plain", buffer: Buffer.from(MIDGAME) };
  await host.locator("#opening-file").setInputFiles(file);
  await sees(host, "Germany has 4 units, but 3 centres.");

  await table.control("configure", { families: "off", position: MIDGAME, powers: "invited" });
  await table.control("add_bot");
  await sees(host, "has no part: give them one, or remove them.");
  await host.getByRole("heading", { name: "Who plays whom" }).scrollIntoViewIfNeeded();
  await inspect(host, "opening-invited");
});
