// Coming back to a table that has talked on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, connected, inSight, inspect, sees, stage, tab } from "./support.js";

const world = stage();
const NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Wolfeschlegelsteinhausenbergerdorff Sr."];
const TALK = [
  "The granaries stand empty while we talk.",
  "I will not vote for another bridge, whatever the Whigs have promised your cousin in the north.",
  "Hear, hear!",
];

/** A Parliament in which Ann has 60 rooms. */
async function crowdedParliament() {
  const table = await world.table(NAMES, { game: "parliament-of-knives", options: { recess_days: 1 } });
  const [ann, ...others] = Object.values(table.players);
  await table.control("start");
  for (const { name, token } of [ann, ...others]) {
    const sheet = { name: `Lord ${name.slice(0, 35)}`, archetype: "noble", first: "A", second: "B", third: "C" };
    await table.act(token, { type: "create_character", ...sheet });
  }
  for (let n = 0; n < 43; n++) {
    const guests = [ann, others[(n + 1) % 5], ...(n % 4 ? [] : others)].map(({ seat }) => seat);
    const title = n % 3 ? `Supper no. ${n}` : `Committee on the northern roads, no. ${n}`;
    const opener = others[n % 5];
    const action = { type: "open_meeting", title, guests: [...new Set(guests)].filter((seat) => seat !== opener.seat) };
    await table.act(opener.token, action);
  }
  table.write = (who, room, body) => world.api(`${table.api}/rooms/${room.id}/messages`, body, who.token);
  table.unread = async () => (await table.view(ann.token)).rooms.filter(({ unread }) => unread > 0);
  return { table, ann, bob: others[0] };
}

/** Reads on as a thumb would, and returns the mentions that came into sight. */
async function readToTheEnd(page) {
  await page.locator("#messages:not([aria-busy]) .first-unread").waitFor();
  return page.locator("#messages").evaluate(async (feed) => {
    const frames = async () => {
      for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame);
    };
    const met = new Set();
    for (;;) {
      await frames();
      const { top, bottom } = feed.getBoundingClientRect();
      for (const text of feed.querySelectorAll(".for-me .text")) {
        const box = text.getBoundingClientRect();
        if (box.top >= top && box.bottom <= bottom) met.add(text.textContent);
      }
      const isAtEnd = feed.scrollHeight - feed.clientHeight - feed.scrollTop < 2;
      if (isAtEnd && feed.querySelector(".later").hidden) return [...met];
      feed.scrollBy(0, feed.clientHeight * 0.7);
    }
  });
}

test("a player comes back on a phone to 300 unread messages in a dozen rooms, and misses no mention", async () => {
  const { table, ann, bob } = await crowdedParliament();
  const shared = (await table.view(bob.token)).rooms.filter(({ writable }) => writable);
  const rooms = [shared[0], ...shared.filter((room) => room.private).slice(0, 5), ...shared.slice(-6)];
  const own = await table.write(ann, rooms[0], { text: "I am off for two days. Décide nothing." });
  const before = await table.as(ann.token);
  await Promise.all([before.waitForResponse(/presence$/), before.reload()]);
  await before.close();

  const calls = [];
  for (const [place, room] of rooms.entries()) {
    const count = place === 0 ? 172 : place < 8 ? 12 : 11;
    for (let n = 1; n <= count; n++) {
      const isCall = place === 0 ? n === 60 || n === 150 : place % 3 === 0 && n === 2;
      const isReply = place === 0 && n === 90;
      const text = isCall ? `@Ann, question ${place}.${n}?` : isReply ? "Too late for that." : TALK[n % 3];
      if (isCall || isReply) calls.push(text);
      await table.write(bob, room, { text, reply_to: isReply ? own.id : undefined });
      if (place === 0 && n === 5) await world.wait(86_400, table);
      if (place === 0 && n === 8) await table.control("advance");
    }
  }
  const counted = async () => (await table.unread()).reduce((sum, { unread }) => sum + unread, 0);
  assert.deepEqual([await counted(), (await table.unread()).length, calls.length], [300, 12, 6]);

  const page = await table.as(ann.token);
  await sees(page, "300 unread messages in 12 rooms.");
  await inspect(page, "away-since");
  await button(page, "See mentions").click();
  await page.locator(".found").nth(5).waitFor();
  assert.deepEqual(await page.locator(".found .excerpt").allTextContents(), calls.toReversed());
  await inspect(page, "away-mentions");

  // A jump reads nothing that it passes over.
  await page.locator(".found a", { hasText: "question 0.150" }).click();
  await inSight(page.locator(".jumped-to", { hasText: "question 0.150" }));
  await inspect(page, "away-jump");
  await button(page, "↑ Unread above").waitFor();
  const [talk] = await table.unread();
  assert.ok(talk.id === "table" && talk.unread > 120 && talk.mentioned, JSON.stringify(talk));

  await page.getByRole("button", { name: "Rooms, 11 with unread messages" }).click();
  await page.locator(".door").nth(59).waitFor({ state: "attached" });
  await inspect(page, "away-rooms");
  await page.getByLabel("Find a room").fill("table");
  await page.locator(".door:visible").click();
  await inSight(page.locator(".first-unread"));
  await inspect(page, "away-first-unread");
  await page.reload();
  await connected(page);

  const met = [];
  for (let room = 0; room < rooms.length; room++) {
    if (room > 0) await page.locator("#next-unread").click();
    met.push(...(await readToTheEnd(page)));
    const id = await page.locator("button.room[aria-current]").getAttribute("data-room");
    await page.locator(`#unread-${id}[data-pressing="0"]`).waitFor({ state: "attached" });
    if (room === 1) await inspect(page, "away-private-room");
  }
  assert.deepEqual(met.toSorted(), calls.toSorted());
  assert.equal(await counted(), 0);

  await button(page, "Search").click();
  await page.getByLabel("Words to find").fill("granaries");
  await page.getByLabel("Words to find").press("Enter");
  await button(page, "Show older").click();
  await page.locator(".found").nth(59).waitFor();
  await page.locator("#panel-content").evaluate((panel) => panel.scrollTo({ top: 0 }));
  await inspect(page, "away-search");
  await page.getByLabel("Words to find").fill("decide");
  await page.getByLabel("Written by").selectOption("1");
  await page.locator(".found a", { hasText: "Décide" }).click();
  await inSight(page.locator(".jumped-to", { hasText: "I am off" }));
  await tab(page, "game");
  assert.equal(await page.locator("#since .card").count(), 0);
});
