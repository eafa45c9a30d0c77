import assert from "node:assert/strict";
import { test } from "node:test";
import { allSent, button, sees, stage, tile, tray } from "#browser";

const world = stage();

async function kingsNight() {
  const table = await world.table(["Ada", "Bruno", "Chen", "Dara", "Emil", "Farah"]);
  await table.control("start");
  const players = Object.values(table.players);
  const roles = await Promise.all(players.map(async ({ token }) => (await table.view(token)).game.me.role));
  const king = players[roles.indexOf("king")];
  const [target, destination] = players.filter((player) => player !== king);
  return { table, page: await table.as(king.token), target, destination };
}

test("a King who taps his target again keeps the destination", async () => {
  const { table, page, target, destination } = await kingsNight();
  await tile(page, target.name).click();
  await tile(page, destination.name, "send_to").click();
  await sees(page, "to go to");
  await tile(page, target.name).click();
  await allSent(page);
  assert.deepEqual((await table.log()).at(-1).action, { type: "act", target: target.seat, send_to: destination.seat });
});

test("offline, the last tap stands, no old target overwrites it, and the tray names no role", async () => {
  const { table, page, target, destination } = await kingsNight();
  await tile(page, target.name).click();
  await sees(page, "Saved:");
  const line = await world.onBadLine(page);
  await line.fail();
  await tile(page, destination.name).click();
  await button(page, "Do nothing tonight").click();
  await tile(page, destination.name).click();
  await page.getByText("Saved:").waitFor({ state: "hidden" });
  await tile(page, destination.name, "send_to").click();
  await tray(page).getByText("Your last choice is still on its way.").waitFor();
  assert.doesNotMatch(await tray(page).textContent(), /Command/);
  await line.mend();
  await allSent(page);
  const moves = (await table.log()).slice(-4).map(({ action }) => action.target ?? action.type);
  assert.deepEqual(moves, [target.seat, destination.seat, "rest", destination.seat]);
});
