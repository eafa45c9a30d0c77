import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, inspect, link, sees, stage } from "#browser";
import { give } from "./support.js";

const world = stage();
const FALL = "Autumn 1901\nFrance\nArmy Burgundy\nCentres: Paris, Brest\nGermany: A Kie\nGermany owns: Kie";

async function saved(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path(), "utf8");
}

test("the sandbox runs a turn by hand, and offers its report, its map and a table", async () => {
  const page = await world.person(`/sandbox/diplomacy?${new URLSearchParams({ position: FALL })}`);
  const table = new URL(await link(page, "Start a table from here").getAttribute("href"), world.url);
  assert.deepEqual(
    [table.pathname, table.searchParams.get("position")],
    ["/new/diplomacy", "Fall 1901\nFrance: A BUR\nFrance owns: BRE PAR\nGermany: A KIE\nGermany owns: KIE"],
  );
  await give(page, "Army Burgundy to Belgium", "BUR", "BEL");
  await sees(page, "France takes Belgium. France may build 2 units.");
  await page.getByText("A report to post").click();
  assert.match(
    await page.getByLabel("The report").inputValue(),
    /Without orders\n {2}Germany: A KIE.*Next: Winter 1901/s,
  );
  await inspect(page, "sandbox-report");
  assert.match(await saved(page, link(page, "Save the next position")), /^Winter 1901\nFrance: A BEL\n/);
  const picture = await saved(page, button(page, "Save the map"));
  assert.ok(picture.includes('href="#shape-BEL"') && picture.includes('id="shape-BEL"'));
  assert.doesNotMatch(picture, /href="[^#]/);

  await page.getByLabel("Orders", { exact: true }).fill("Spring 1901\nFrance: Bur - Bel");
  await button(page, "Update the map").click();
  await sees(page, "these orders are headed Spring 1901, but it is Fall 1901");
  assert.equal(await page.getByRole("link", { name: /Go on to/ }).count(), 0);
});
