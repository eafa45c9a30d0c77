// Orders and writs under a shaky finger, on a bad line and a small screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  allSent,
  atRest,
  button,
  connected,
  DESKTOP,
  declined,
  inPhase,
  inSight,
  inspect,
  sees,
  stage,
  tray,
} from "#browser";
import { europe, give, section, spotOf, tap } from "./support.js";

const world = stage({ CAMARILLA_NO_RATE_LIMIT: "true" });
const PLAIN = { options: { families: "off" } };
const bar = (page) => page.locator("#order-bar");
const ordersOf = async (table, power) =>
  (await table.view(table.of[power].token)).game.orders.flatMap(({ order }) => order ?? []);

test("an old order never overtakes a new one, nor Ready an order, and Saved means the latest", async () => {
  const table = await europe(world, PLAIN);
  const page = await table.open("FRA");
  const line = await world.onBadLine(page);
  await line.fail();
  for (const code of ["PAR", "BUR"]) await tap(page, code);
  await tray(page).getByText("Army Paris: Move to Burgundy").waitFor();
  line.spoil = ({ method }) => method === "POST" && { before: 700, again: 1500 };
  line.isCut = false;
  for (const code of ["PAR", "PIC"]) await tap(page, code);
  assert.doesNotMatch(await bar(page).textContent(), /Saved/);
  await button(page, "Ready").click();
  await bar(page).getByText("Saved.").waitFor();
  assert.deepEqual(await ordersOf(table, "FRA"), ["A PAR - PIC"]);
  await allSent(page);
  await line.mend();
  const moves = (await table.log()).filter(({ actor }) => actor.seat === table.of.FRA.seat);
  assert.deepEqual(
    moves.map(({ action }) => action.order ?? action.type),
    ["A PAR - BUR", "A PAR - PIC", "ready"],
  );
});

test("a fast run of orders counts, and a double tap on a province is one tap", async () => {
  const table = await europe(world, PLAIN);
  const page = await table.open("FRA", DESKTOP);
  await atRest(page);
  const spots = {};
  for (const code of ["PAR", "PIC", "MAR", "BUR", "BRE", "ENG"]) spots[code] = await spotOf(page, code);
  for (const code of ["PAR", "PAR", "PIC", "MAR", "BUR", "BUR", "BRE", "ENG"])
    await page.mouse.click(spots[code].x, spots[code].y);
  await allSent(page);
  assert.deepEqual((await ordersOf(table, "FRA")).sort(), ["A MAR - BUR", "A PAR - PIC", "F BRE - ENG"]);
  const isWhole = (map) => map.scrollHeight <= map.clientHeight + 1 && map.scrollWidth <= map.clientWidth + 1;
  assert.ok(await page.locator("#map").evaluate(isWhole));
});

test("a move that could go by convoy is saved over land, and one that needs a coast says so", async () => {
  const table = await europe(world, PLAIN);
  await table.order("ENG", "Lvp - Yor; Lon - Nth");
  await table.order("FRA", "Bre - Mao");
  await table.control("advance");
  await table.order("FRA", "Mar H");
  const [england, france] = [await table.open("ENG"), await table.open("FRA")];
  await give(england, "Army Yorkshire to London", "YOR", "LON");
  assert.deepEqual(await ordersOf(table, "ENG"), ["A YOR - LON"]);
  await button(england, "By convoy instead").click();
  await allSent(england);
  assert.deepEqual(await ordersOf(table, "ENG"), ["A YOR - LON VIA"]);

  for (const code of ["MAO", "SPA"]) await tap(france, code);
  await sees(france, "Which coast?");
  await france.locator("#pane-game").evaluate((pane) => pane.scrollTo(0, 0));
  await inSight(button(france, "The north coast"));
  await inspect(france, "royale-coast");
  assert.match(await declined(france, button(france, "Ready")), /The order for Fleet Mid-Atlantic/);
  await tap(france, "PAR");
  await sees(france, "that order was not finished, and is not saved");
});

test("the map works without what Safari 16 lacks", async () => {
  const table = await europe(world, PLAIN);
  const page = await table.open("FRA");
  await page.addInitScript(() => [delete Element.prototype.checkVisibility, delete AbortSignal.timeout]);
  await page.reload();
  await connected(page);
  await give(page, "Army Paris to Burgundy", "PAR", "BUR");
});

test("the sandbox keeps every order when an answer is slow, and has units that a finger can hit", async () => {
  const page = await world.person("/sandbox/royale");
  const line = await world.onBadLine(page);
  assert.ok((await page.locator("#map .unit").first().boundingBox()).width >= 18);
  line.spoil = ({ url }) => url.includes("BUR") && !url.includes("SPA") && { after: 2500 };
  for (const code of ["PAR", "BUR"]) await tap(page, code);
  await give(page, "Army Marseilles to Spain", "MAR", "SPA");
  await page.waitForTimeout(2500);
  assert.equal(
    await page
      .locator("#sandbox .results")
      .getByText(/Paris to Burgundy|Marseilles to Spain/)
      .count(),
    2,
  );
  line.spoil = () => ({ lost: true });
  for (const code of ["BRE", "PIC"]) await tap(page, code);
  await sees(page, "The server cannot be reached");
});

test("a writ's picked provinces outlast a reload, and are not left out of the offer", async () => {
  const table = await europe(world, { game_master: true });
  const france = await table.open("FRA");
  const { lists, realm } = (await table.view()).game;
  const of = (list, dynasty) => String(lists[list].find((id) => realm.people[id].dynasty === dynasty));
  await button(france, "Start a writ").click();
  await france.locator(".field", { hasText: "Groom" }).getByText("Choose one.").waitFor();
  await france.getByLabel("Groom", { exact: true }).selectOption(of("grooms", "FRA"));
  await france.getByLabel("Bride", { exact: true }).selectOption(of("brides", "GER"));
  await button(france, "Start a writ").click();
  await france.getByText("Add a term").click();
  await button(france, "Add this term").click();
  await sees(france, "Pick the zone's provinces.");
  for (const code of ["BUR", "BEL"]) await tap(france, code, "picker");
  await france.reload();
  await sees(france, "Picked: Belgium, Burgundy.");
  await button(france, "Make the offer").click();
  await inSight(france.getByText("This term is not in the writ yet."));
  assert.deepEqual((await table.view(table.of.FRA.token)).game.suits, []);
  await button(france, "Add this term").click();
  await inSight(france.locator("#builder .terms li"));
  await sees(france, "Tap provinces on the map.");
  assert.match(await declined(france, button(france, "Ready")), /not sent it:\n\nThe writ of /);
  await button(france, "Make the offer").click();

  await france.locator("#leaders select").last().selectOption({ index: 1 });
  assert.match(await declined(france, france.locator("#leaders button").last()), /^Appoint .* for good\.\n\n.+/);
  await allSent(france);
  await table.act(table.of.GER.token, {
    type: "decline",
    groom: Number(of("grooms", "FRA")),
    bride: Number(of("brides", "GER")),
  });
  await inSight(france.locator("#own-news").getByText("was declined by Germany"));
  await inspect(france, "royale-news");
});

test("a new group room opens, and the vote that would end the game says so", async () => {
  const table = await europe(world, PLAIN);
  for (const power of ["AUS", "ENG", "ITA", "RUS", "TUR"])
    await table.act(table.of[power].token, { type: "vote", vote: "concede-GER" });
  const page = await table.open("FRA");
  await inPhase(page, "spring-1901");
  await section(page, "powers");
  await page
    .locator("details", { has: page.locator("#own-vote") })
    .locator("summary")
    .click();
  await page.getByLabel("Your vote").selectOption("concede-GER");
  assert.match(await declined(page, page.locator("form:has(#own-vote) button")), /this ends the game now/);

  await page.locator("#fold-convene summary").click();
  const form = page.locator("#fold-convene");
  for (const power of ["England", "Italy"]) await form.getByLabel(power).check();
  await form.locator("button").click();
  await page.locator("button.room[aria-current]:visible", { hasText: /England.*Italy/ }).waitFor();
});
