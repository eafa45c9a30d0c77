import assert from "node:assert/strict";
import { test } from "node:test";
import { allSent, button, connected, DESKTOP, doubleTap, inSight, inspect, sees, stage, tab } from "./support.js";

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

  await ann.getByLabel("Reply or react to Bob").click();
  await button(ann, "Laugh").click();
  await button(bob, "😂 1").click();
  await button(ann, "😂 2").click();
  await button(host, "😂 1").waitFor();

  await host.getByLabel("Reply or react to Bob").click();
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
  await page.locator("#messages").evaluate((feed) => feed.scrollTo({ top: 0 }));
  await page.getByText("Line 1.", { exact: true }).waitFor();
  await inSight(page.getByText("Line 31."));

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
  await ann.locator("button.room[aria-current]", { hasText: "Ann and Bob" }).waitFor();
  assert.equal(await draft(ann).inputValue(), "");
  await draft(ann).fill("for you");
  await draft(ann).press("Enter");
  await bob.getByRole("button", { name: /Next unread: Ann and Bob ?1/ }).click();
  await sees(bob, "for you");
  await bob.reload();
  await sees(bob, "You, Ann");
  await sees(bob, "for you");
  await button(ann, "Rooms").click();
  await ann.getByRole("button", { name: /^Table talk/ }).click();
  assert.equal(await draft(ann).inputValue(), "for everyone");
  assert.equal(await cy.locator("button.room").count(), 1);
});

const message = (page, text) => page.locator(".message", { has: page.locator(".text", { hasText: text }) });
async function choose(page, text, deed) {
  await message(page, text).locator(".options").click();
  await button(page, deed).click();
}
async function write(page, text) {
  await draft(page).fill(text);
  await button(page, "Send").click();
}

test("replies, edits, pins, links, dice and pictures", async () => {
  const table = await world.table(["Ann", "Bob"], { options: { edits: "on" } });
  const [ann, bob] = [await table.as(table.players.Ann.token), await table.as(table.players.Bob.token)];
  const host = await table.as(table.host_token, DESKTOP);
  await Promise.all([tab(ann, "chat"), tab(bob, "chat")]);
  await write(ann, "[1]: mine, and 2*3*4 is 25");
  await choose(bob, "[1]: mine, and 2*3*4 is 25", "Reply");
  await draft(bob).fill("It is not.");
  await bob.reload();
  await sees(bob, "Reply to Ann");
  await doubleTap(bob, button(bob, "Send"));
  await ann.locator(".message.for-me .quote", { hasText: "is 25" }).waitFor();

  await draft(ann).fill("half a thought");
  await message(ann, "is 25").locator(".options").click();
  await inspect(ann, "chat-menu");
  await button(ann, "Edit").click();
  await write(ann, "2*3*4 is 24");
  assert.equal(await draft(ann).inputValue(), "half a thought");
  await bob.locator(".quote", { hasText: "is 24" }).waitFor();
  await bob.getByText("Edited").click();
  await sees(bob, "is 25");
  await choose(host, "is 24", "Pin");
  await write(bob, "/r 5d6>3 for honour");
  await ann.locator(".chat-roll", { hasText: /= \d hits?/ }).waitFor();
  await message(bob, "for honour").locator(".options").click();
  assert.deepEqual(await bob.locator(".deed:visible").allTextContents(), ["Reply", "Copy link", "Close"]);
  await button(bob, "Copy link").click();
  const link = await bob.locator("#message-link").inputValue();
  await inspect(bob, "chat-messages");

  const photo = { name: "map.png", mimeType: "image/png", buffer: await host.screenshot() };
  await ann.locator("#attachment").setInputFiles(photo);
  await sees(ann, "A picture goes with this message.");
  await inspect(ann, "chat-attaching");
  const line = await world.onBadLine(ann);
  await tab(ann, "chat");
  await line.fail();
  await ann.locator("#attachment").setInputFiles(photo);
  await sees(ann, "A picture goes with this message.");
  await write(ann, "Sent with no line");
  await line.mend();
  await bob.waitForFunction(() => document.querySelector(".snapshot img")?.naturalWidth === 1024);
  await ann.locator("button.room[aria-current]").click();
  await ann.locator(".found", { hasText: "is 24" }).waitFor();
  await inspect(ann, "chat-room-details");
  await ann.locator(".found a").click();
  await choose(ann, "is 24", "Delete");
  await bob.locator(".quote", { hasText: "This message was deleted." }).waitFor();
  assert.doesNotMatch(await bob.locator("#messages").innerHTML(), /2\*3/);
  assert.equal(await bob.locator(".message").count(), 4);

  const stranger = await world.person(link);
  await inSight(stranger.locator(".message.jumped-to", { hasText: "for honour" }));
});

test("a facilitator makes a character, and speaks as them", async () => {
  const table = await world.table(["Ann"], { game: "parliament-of-knives", game_master: true });
  const [master, ann] = [await table.as(table.host_token), await table.as(table.players.Ann.token)];
  await Promise.all([tab(master, "chat"), tab(ann, "chat")]);
  await button(master, "Characters").click();
  await master.getByLabel("Name", { exact: true }).fill("Ambassador Vey");
  const portrait = { name: "vey.png", mimeType: "image/png", buffer: await master.screenshot() };
  await master.locator("#panel-content").getByLabel("Portrait").setInputFiles(portrait);
  await button(master, "Add the character").click();
  await master.locator("#panel-content summary img").waitFor();
  await inspect(master, "chat-characters");
  await button(master, "Back to the room").click();
  await master.getByLabel("Speak as").selectOption("As Ambassador Vey");
  await write(master, "My queen is losing patience.");
  await allSent(master);
  await master.reload();
  await connected(master);
  await write(master, "She expects an answer.");
  await message(ann, "an answer").getByText("played by the facilitator").waitFor();
  await inspect(master, "chat-as-a-character");
});

test("nothing is marked as read unseen, through a tall message, an open menu or a lost line", async () => {
  const table = await world.table(["Ann", "Bob"]);
  const { Ann, Bob } = table.players;
  const unread = async () => (await table.view(Ann.token)).rooms[0].unread;
  const caughtUp = () => page.locator('#unread-table[data-pressing="0"]').waitFor({ state: "attached" });
  const page = await table.as(Ann.token);
  const line = await world.onBadLine(page);
  await tab(page, "chat");
  await table.say(Bob.token, "Hello.");
  await message(page, "Hello.").locator(".options").click();
  await caughtUp();
  await table.say(Bob.token, "Behind the menu.");
  await message(page, "Behind").waitFor();
  await page.waitForTimeout(1000);
  assert.equal(await unread(), 1);
  await button(page, "Close").click();
  await caughtUp();

  await table.say(Bob.token, `@Ann, first${"\nmore".repeat(30)}`);
  await inSight(page.locator(".mention"));
  await page.waitForTimeout(1000);
  assert.equal(await unread(), 1);
  await button(page, "Go to the newest message").click();
  await caughtUp();

  await line.fail();
  for (let n = 1; n <= 130; n++) await table.say(Bob.token, `Missed ${n}.`);
  await line.mend();
  await inSight(message(page, "Missed 1."));
  await button(page, "Go to the newest message").click();
  await inSight(message(page, "Missed 130."));
  await line.fail();
  await line.mend();
  await connected(page);
  await draft(page).fill("@Bo");
  await draft(page).press("Enter");
  await draft(page).press("Enter");
  await inSight(page.locator(".message.mine .mention", { hasText: "@Bob" }));
  assert.ok((await unread()) > 120);
});
