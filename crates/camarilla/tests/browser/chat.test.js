import assert from "node:assert/strict";
import { test } from "node:test";
import { button, DESKTOP, sees, stage, tab } from "./support.js";

const world = stage();
const draft = (page) => page.getByLabel("Your message");

test("mentions, unread marks, reactions, deleting and muting", async () => {
  const table = await world.table(["Ann Lee", "Bob"]);
  const [ann, bob] = [await table.as(table.players["Ann Lee"].token), await table.as(table.players.Bob.token, DESKTOP)];
  const host = await table.as(table.host_token, DESKTOP);

  await draft(bob).pressSequentially("@an");
  await button(bob, "Ann Lee").click();
  await draft(bob).pressSequentially("**look** <img src=x onerror=alert(1)>");
  await draft(bob).press("Enter");
  await ann.getByRole("button", { name: /Chat.*1 unread, and you are mentioned/ }).click();
  await ann.locator(".message.for-me strong", { hasText: "look" }).waitFor();
  await sees(ann, "<img src=x onerror=alert(1)>");
  await ann.locator("#tab-chat .badge").waitFor({ state: "detached" });

  await ann.getByLabel("React to Bob").click();
  await button(ann, "Laugh").click();
  await button(bob, "😂 1").click();
  await button(ann, "😂 2").click();
  await button(host, "😂 1").waitFor();

  await host.getByLabel("React to Bob").click();
  await button(host, "Delete").click();
  await sees(ann, "This message was deleted.");
  assert.doesNotMatch(await ann.content(), /onerror/);

  await draft(bob).fill("but I was saying");
  await host.locator(".person", { hasText: "Bob" }).click();
  await button(host, "Mute in Table talk").click();
  await sees(bob, "The host has muted you in this room.");
  assert.ok(await button(bob, "Send").isDisabled());
  await button(host, "Unmute in Table talk").click();
  await bob.reload();
  await button(bob, "Send").click();
  await sees(ann, "but I was saying");
});

test("a long talk pages back, and a reader who has scrolled up is not moved", async () => {
  const table = await world.table(["Ann", "Bob", "Cy"]);
  const players = Object.values(table.players);
  for (let n = 1; n <= 130; n++) await table.say(players[n % 3].token, `Line ${n}.`);
  const page = await world.person(table.path);
  await tab(page, "chat");
  await sees(page, "Line 130.");
  assert.equal(await page.locator(".message").count(), 100);
  await button(page, "Show earlier").click();
  await page.getByText("Line 1.", { exact: true }).waitFor();

  const place = async () => Math.round((await page.getByText("Line 31.").boundingBox()).y);
  const before = await place();
  await table.say(players[0].token, "Line 131.");
  await page.getByText("Line 131.").waitFor();
  assert.ok(Math.abs((await place()) - before) <= 1);
  const numbers = await page.locator(".message").evaluateAll((all) => all.map((one) => Number(one.dataset.number)));
  assert.deepEqual(
    numbers,
    Array.from({ length: 131 }, (_, n) => n + 1),
  );
});

test("a whisper is a room for two, with a draft of its own", async () => {
  const table = await world.table(["Ann", "Bob", "Cy", "Di"], { options: { whispers: "on", first_phase: "day" } });
  await table.control("start");
  const [ann, bob, cy] = await Promise.all(
    ["Ann", "Bob", "Cy"].map((name) => table.as(table.players[name].token, DESKTOP)),
  );
  await draft(ann).fill("for everyone");
  await ann.getByText("Whisper to someone").click();
  await ann.locator("#errands select").selectOption("Bob");
  await button(ann, "Whisper").click();
  await ann.getByRole("button", { name: /Ann and Bob/ }).click();
  assert.equal(await draft(ann).inputValue(), "");
  await draft(ann).fill("for you");
  await draft(ann).press("Enter");
  await bob.getByRole("button", { name: /Ann and Bob.*1 unread/ }).click();
  await sees(bob, "for you");
  await button(ann, "Table talk").click();
  assert.equal(await draft(ann).inputValue(), "for everyone");
  assert.equal(await cy.locator("button.room").count(), 1);
});
