// A page that has been patched by its updates is the page that a reload would give.

import assert from "node:assert/strict";
import { test } from "node:test";
import { equalsAFreshOne, GAMES, NAMES, randomMoves, seeded } from "./random.js";
import { connected, DESKTOP, inPhase, sees, stage, tab } from "./support.js";

const world = stage({ CAMARILLA_NO_RATE_LIMIT: "true" });

/** The server starts again while the page is cut off, so the page misses all that `meanwhile` does. */
async function cutOff(page, meanwhile) {
  await page.context().setOffline(true);
  await world.kill();
  await world.start();
  await page.locator("#table[data-connected=false]").waitFor();
  await meanwhile();
  await page.context().setOffline(false);
  await connected(page);
}

for (const [game, [players, options]] of Object.entries(GAMES)) {
  test(`${game}: a patched page equals a fresh one, also after a gap`, async () => {
    const table = await world.table(NAMES.slice(0, players), { game, options });
    const [page, move] = [await table.as(table.players.Ann.token), randomMoves(table, seeded(1))];
    await table.control("start");
    let taken = 0;
    const play = async () => {
      for (let tries = 0; tries < 15; tries++) taken += await move();
    };
    for (let round = 0; round < 4; round++) {
      await (round === 2 ? cutOff(page, play) : play());
      await equalsAFreshOne(table, page, `round ${round}`);
      await table.control("advance").catch(() => {});
    }
    assert.ok(taken > 10, `${taken} moves`);
  });
}

test("focus, scroll and half-typed text outlast others' moves and a gap", async () => {
  const table = await world.table(NAMES, { game: "parliament-of-knives" });
  await table.control("start");
  const act = (name, action) => table.act(table.players[name].token, action);
  for (const name of NAMES) {
    const answers = { first: "One.", second: "Two.", third: "Three." };
    await act(name, { type: "create_character", name: `Lord ${name}`, archetype: "noble", ...answers });
  }
  await table.control("advance");
  const [raise, lower] = Object.keys((await table.view()).game.stats);
  const propose = (name) => act(name, { type: "propose", title: `${name}’s Act`, speech: "Hear me.", raise, lower });
  await propose("Bob");

  const page = await table.as(table.players.Ann.token, DESKTOP);
  await inPhase(page, (await table.view()).phase);
  await tab(page, "chat");
  await page.locator("#pane-chat textarea").fill("Half a thought");
  const speech = page.locator("#pane-game textarea[name=speech]").first();
  await speech.evaluate((field) => field.closest("details")?.setAttribute("open", ""));
  await speech.pressSequentially("Members, roads");
  for (const _ of "roads") await page.keyboard.press("ArrowLeft");
  await page.locator("#pane-game").evaluate((pane) => pane.scrollBy(0, 60));
  const standing = () =>
    speech.evaluate((field) => ({
      focused: field === document.activeElement,
      caret: field.selectionStart,
      top: Math.round(field.getBoundingClientRect().top),
      scrolled: document.getElementById("pane-game").scrollTop > 0,
    }));
  const before = await standing();
  assert.deepEqual([before.focused, before.caret, before.scrolled], [true, 9, true]);
  const isAsBefore = async () => {
    const now = await standing();
    assert.deepEqual({ ...now, top: before.top }, before);
    // A pane scrolls by whole pixels, and what is added above need not be a whole number of them.
    assert.ok(Math.abs(now.top - before.top) <= 1, `it moved from ${before.top} to ${now.top}`);
  };

  await propose("Cy");
  await act("Di", { type: "endorse", proposal: 1 });
  await sees(page, "Cy’s Act");
  await isAsBefore();
  await cutOff(page, () => propose("Ed"));
  await sees(page, "Ed’s Act");
  await isAsBefore();

  await page.keyboard.type("the ");
  assert.equal(await speech.inputValue(), "Members, the roads");
  assert.equal(await page.locator("#pane-chat textarea").inputValue(), "Half a thought");
});

test("an open fold follows a change that its edition does not tell of", async () => {
  const table = await world.table(NAMES, { game: "parliament-of-knives" });
  await table.control("start");
  const answers = { first: "One.", second: "Two.", third: "Three." };
  const { token } = table.players.Bob;
  await table.act(token, { type: "create_character", name: "Lord Orrery", archetype: "noble", ...answers });
  await table.control("advance");
  const page = await table.as(table.players.Ann.token, DESKTOP);
  await page.locator("[data-section=chamber]").click();
  const member = page.locator("details", { has: page.locator("summary.member", { hasText: "Lord Orrery" }) }).last();
  await member.locator("summary.member").click();
  await member.locator("[data-fetch]").getByText("Bob").waitFor();
  await table.act(token, { type: "rename", name: "Roberta" });
  await member.locator("[data-fetch]").getByText("Roberta").waitFor();
});

test("a reader who has gone back keeps their place through a gap, but not what was deleted in it", async () => {
  const table = await world.table(NAMES);
  for (let n = 1; n <= 130; n++) await table.say(table.players.Bob.token, `Line ${n}.`);
  const page = await table.as(table.players.Ann.token);
  await tab(page, "chat");
  const line = (n) => page.getByText(`Line ${n}.`, { exact: true });
  await line(20).waitFor();
  await line(20).evaluate((text) => text.scrollIntoView({ block: "center" }));
  const before = (await line(20).boundingBox()).y;
  await cutOff(page, async () => {
    await world.api(`${table.api}/rooms/table/messages/13/delete`, {}, table.host_token);
    await table.say(table.host_token, "Line 131.");
  });
  await page.locator("#messages").getByText("This message was deleted.").waitFor();
  assert.equal(await line(13).count(), 0);
  const after = (await line(20).boundingBox()).y;
  assert.ok(Math.abs(after - before) <= 1, `from ${before} to ${after}`);
});
