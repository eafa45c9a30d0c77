import assert from "node:assert/strict";
import { test } from "node:test";
import { inPhase, inspect, link, sees, stage } from "#browser";

const world = stage();

test("in anonymous play a power's player is named only at the end", async () => {
  const options = { anonymous: "on", families: "off", last_cycle: 1 };
  const table = await world.table(["Ada", "Ben", "Cleo"], { game: "royale", options });
  await table.control("add_bot");
  await table.control("start");
  const page = await table.as(table.players.Ada.token);
  const power = await page.locator(".own-alias .name").innerText();
  assert.match(await page.locator(".standings .leading").textContent(), new RegExp(`${power}.*you`));
  assert.doesNotMatch(await page.locator("#pane-game").textContent(), /Ada|Ben|Cleo/);
  await inspect(page, "anonymous-royale");

  while ((await table.view()).status !== "finished") await table.control("advance");
  await inPhase(page, "over");
  assert.match(await page.locator("#who-was-who").innerText(), new RegExp(`${power}\\s+Ada`));
  await link(page, "Watch the replay").click();
  await sees(page, "Who was who");
  await inspect(page, "anonymous-replay");
});
