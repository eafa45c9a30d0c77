import assert from "node:assert/strict";
import { test } from "node:test";
import { button, inspect, sees, stage } from "#browser";

const world = stage();

test("a game that only the list of games names has a cover, rules, a page, styles and a script", async () => {
  const visitor = await world.person("/");
  assert.equal(await visitor.locator(".mask svg").evaluate((mask) => mask.clientWidth), 96);
  await visitor.goto(`${world.url}/rules/masquerade`);
  await sees(visitor, "secretly the Poisoner");

  const table = await world.table(["Ann", "Bo", "Cy"], { game: "masquerade" });
  await table.control("start");
  const guests = Object.values(table.players);
  const views = await Promise.all(guests.map((guest) => table.view(guest.token)));
  const poisoner = guests[views.findIndex((view) => view.game.poisoner)];
  const guest = guests.find((other) => other !== poisoner);
  const [plotting, dancing] = [await table.as(poisoner.token), await table.as(guest.token)];

  await plotting.locator("#do-call").getByLabel("Guest").selectOption({ label: guest.name });
  await button(plotting, "Call for a toast").click();
  await dancing.getByLabel("Your toast").fill("To <absent> friends");
  await button(dancing, "Raise a glass").click();
  const toast = plotting.locator(".last-toast", { hasText: "To <absent> friends" });
  assert.equal(await toast.evaluate((quote) => getComputedStyle(quote).fontStyle), "italic");
  assert.doesNotMatch(await dancing.content(), /is the Poisoner/);

  await plotting.getByText("Behind the mask").click();
  await sees(plotting, `${poisoner.name} is the Poisoner`);
  await inspect(plotting, "masquerade");
  await plotting.evaluate(() => window.dispatchEvent(new Event("blur")));
  assert.equal(await plotting.locator("#plot[open]").count(), 0);

  const loaded = await plotting.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const folders = loaded.flatMap((url) => /\/assets\/\w+\/([\w-]+)\//.exec(url)?.[1] ?? []);
  assert.deepEqual([...new Set(folders)].sort(), ["masquerade", "script"], "no other game's assets are loaded");
});
