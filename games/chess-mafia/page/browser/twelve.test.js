import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { button, connected, inPhase, link, sees, stage, tab, tile } from "#browser";

const world = stage();
const NAMES = ["Ada", "Bruno", "Chen", "Dara", "Émile", "Farah", "Goran", "Hana", "Ivo", "Jun", "Kofi", "Ольга"];

async function ready(page) {
  await page.locator("button.ready[aria-pressed=false]").click();
}

async function pick(page, name, field) {
  await tile(page, name, field).click();
  await tile(page, name, field).and(page.locator("[aria-pressed=true]")).waitFor();
}

test("twelve people on phones play to a King's execution, through a restart", async () => {
  const host = await world.person();
  assert.equal(await host.evaluate(() => window.isSecureContext), false);
  await link(host, "Open a table").first().click();
  await host.getByLabel("Name of the table").fill("Friday night");
  await host.getByLabel("Forum").check();
  await button(host, "Open the table").click();
  const invitation = await host.getByLabel("Invitation link").inputValue();

  const players = [];
  for (const name of NAMES) {
    const page = players.length ? await world.person(invitation) : host;
    await page.getByLabel("Your name").fill(name);
    await button(page, "Take a seat").click();
    await page.locator(".person", { hasText: name }).getByText("you", { exact: true }).waitFor();
    players.push({ name, page });
  }
  await tab(host, "about");
  const commitment = await host.locator("#dice code").first().textContent();
  await tab(host, "game");
  await button(host, "Start the game").click();

  const cast = {};
  for (const player of players) {
    await inPhase(player.page, "night-1");
    cast[(await player.page.locator("#role h2").textContent()).replace("You are a ", "")] = player;
  }
  assert.equal(Object.keys(cast).length, 12);
  const name = (piece) => cast[piece].name;
  const page = (piece) => cast[piece].page;
  const living = (...dead) => Object.keys(cast).filter((piece) => !dead.includes(piece));

  // The White King turns his Queen from one victim to another.
  await pick(page("White Queen"), name("Black Rook"));
  await pick(page("White King"), name("White Queen"));
  await pick(page("White King"), name("Black Pawn"), "send_to");
  await pick(page("White Bishop"), name("Black Queen"));
  await pick(page("Black Knight"), name("Black Pawn"));
  for (const piece of living()) await ready(page(piece));

  await sees(page("White Rook"), `${name("Black Pawn")} was killed in the night. They were a Black Pawn.`);
  await sees(page("White Bishop"), `You examined ${name("Black Queen")}, who appears to be a Queen.`);
  await sees(page("Black Knight"), `and saw ${name("White Queen")} come.`);
  await sees(page("White Queen"), `you were sent to ${name("Black Pawn")}.`);
  await sees(page("Black Pawn"), "You are dead");
  assert.doesNotMatch(await page("White Rook").content(), /You examined|You watched|you were sent|Black Queen/);

  const [first, second, ...rest] = living("Black Pawn", "Black Queen");
  await pick(page(first), name("Black Queen"));
  await tab(page(first), "chat");
  await page(first).getByLabel("Your message").fill("half a thought");

  await world.kill();
  await sees(page(second), "Connection lost");
  await tile(page(second), name("Black Queen")).click();
  await world.start();
  for (const player of players) await connected(player.page);
  await sees(page("Black Queen"), "2 votes");
  assert.equal(await page(first).getByLabel("Your message").inputValue(), "half a thought");
  await tab(page(first), "game");

  for (const piece of rest) await pick(page(piece), name("Black Queen"));
  await pick(page("Black Queen"), name("White Bishop"));
  for (const piece of living("Black Pawn")) await ready(page(piece));

  const survivors = living("Black Pawn", "Black Queen");
  for (const [phase, voting] of [
    ["night-2", false],
    ["day-2", true],
  ]) {
    for (const piece of survivors) {
      await inPhase(page(piece), phase);
      if (voting) await pick(page(piece), name(piece === "Black King" ? "White King" : "Black King"));
      await ready(page(piece));
    }
  }
  for (const piece of living()) await sees(page(piece), piece.startsWith("White") ? "You won" : "You lost");

  const [download] = await Promise.all([host.waitForEvent("download"), link(host, "Transcript").click()]);
  const verdict = execFileSync(process.env.CAMARILLA_BIN, [
    "verify",
    await download.path(),
    "--commitment",
    commitment,
  ]);
  assert.match(String(verdict), /The Black King has been executed/);

  const reader = players[1].page;
  await link(reader, "Watch the replay").click();
  await link(reader, "Night 1 →").click();
  await sees(reader, `${name("White Queen")} (White Queen), sent by the King, kills ${name("Black Pawn")}`);

  await button(host, "Play again").click();
  await link(players[2].page, "Go to the new table").click();
  await sees(players[2].page, `You are in, ${players[2].name}`);
  await tab(players[2].page, "about");
  await sees(players[2].page, "What you mixed in");
  await sees(host, "12 players");
});
