import assert from "node:assert/strict";
import { test } from "node:test";
import { allSent, sees, stage, tile } from "#browser";

const world = stage();

test("a King who taps his target again keeps the destination", async () => {
  const table = await world.table(["Ada", "Bruno", "Chen", "Dara", "Emil", "Farah"]);
  await table.control("start");
  const players = Object.values(table.players);
  const roles = await Promise.all(players.map(async ({ token }) => (await table.view(token)).game.me.role));
  const king = players[roles.indexOf("king")];
  const [target, destination] = players.filter((player) => player !== king);
  const page = await table.as(king.token);
  await tile(page, target.name).click();
  await tile(page, destination.name, "send_to").click();
  await sees(page, "to go to");
  await tile(page, target.name).click();
  await allSent(page);
  assert.deepEqual((await table.log()).at(-1).action, { type: "act", target: target.seat, send_to: destination.seat });
});
