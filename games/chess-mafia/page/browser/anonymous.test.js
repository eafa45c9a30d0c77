import assert from "node:assert/strict";
import { test } from "node:test";
import { button, connected, inPhase, inspect, link, sees, stage, tab } from "#browser";

const world = stage();
const NAMES = ["Ada", "Bruno", "Chen", "Wolfeschlegelsteinhausenbergerdorff Jr.", "Emil"];

test("an anonymous game says so, shows a player their alias, and ends with who was who", async () => {
  const table = await world.table(NAMES, { options: { anonymous: "on", first_phase: "day" } });
  const page = await world.person(table.path);
  await connected(page);
  await sees(page, "This game is anonymous.");
  await inspect(page, "anonymous-join");
  await page.getByLabel("Your name").fill("Farah");
  await button(page, "Take a seat").click();
  await sees(page, "You are in, Farah.");
  await table.say(table.players.Ada.token, "Good luck, @Farah");

  await table.control("start");
  await inPhase(page, "day-1");
  const alias = await page.locator(".own-alias .name").innerText();
  assert.doesNotMatch(await page.locator("#pane-game").innerText(), /Farah|Ada|Bruno/);
  await inspect(page, "anonymous-day");
  await tab(page, "chat");
  await page.getByLabel("Your message").fill("Guess who");
  await button(page, "Send").click();
  await sees(page, "Guess who");
  await page.reload();
  await tab(page, "chat");
  await page.locator(".message.mine").waitFor();
  assert.deepEqual(await page.locator(".message .byline .name").allInnerTexts(), ["Ada", alias]);
  await inspect(page, "anonymous-chat");
  await tab(page, "about");
  await sees(page, "At the start there were Ada, Bruno, Chen, Emil, Farah and Wolfe");
  await inspect(page, "anonymous-table");

  await table.act(table.players.Chen.token, { type: "leave", hold: true });
  const stranger = await world.person(table.path);
  await sees(stranger, "You would play under the seat's alias.");
  await inspect(stranger, "anonymous-open-seat");
  await link(stranger, "This is my seat").click();
  await sees(stranger, "learns your alias");
  await inspect(stranger, "anonymous-claim");

  await table.control("advance");
  await inPhase(page, "over");
  assert.match(await page.locator("#who-was-who").innerText(), new RegExp(`${alias}\\s+Farah`));
  await inspect(page, "anonymous-end");
});
