// The queue of what a page sends.

import assert from "node:assert/strict";
import { test } from "node:test";
import { allSent, button, DESKTOP, declined, inPhase, inspect, sees, stage, tab, tile, tray } from "./support.js";

const world = stage();

async function byDay() {
  const table = await world.table(["Ann", "Bob", "Cy", "Di"], { options: { first_phase: "day" } });
  await table.control("start");
  const page = await table.as(table.players.Ann.token);
  const line = await world.onBadLine(page);
  const moves = async () => (await table.log()).filter(({ actor }) => actor.seat === 1).map(({ action }) => action);
  const said = async () => (await world.api(`${table.api}/rooms/table/messages`)).messages.map(({ text }) => text);
  return { table, page, line, moves, said };
}

async function say(page, text) {
  await tab(page, "chat");
  await page.getByLabel("Your message").fill(text);
  await button(page, "Send").click();
}

const unsent = (page, text) => tray(page).locator("li", { hasText: text });

test("what is done offline shows as unsent, outlasts a reload, and arrives once and in order", async () => {
  const { page, line, moves, said } = await byDay();
  await line.fail();
  await tile(page, "Bob").click();
  await tile(page, "Cy").click();
  await say(page, "It is <b>Cy</b>.");
  await page.reload();
  await unsent(page, "It is <b>Cy</b>.").waitFor();
  assert.equal(await tray(page).getByText("Not sent yet").count(), 3);
  await inspect(page, "outbox-unsent");

  let answers = 0;
  line.spoil = ({ method }) => method === "POST" && { lost: answers++ % 3 < 2, again: 300 };
  line.isCut = false;
  await tray(page).locator("li").first().waitFor({ state: "detached" });
  await line.mend();
  assert.deepEqual(await moves(), [
    { type: "vote", target: 2 },
    { type: "vote", target: 3 },
  ]);
  assert.deepEqual(await said(), ["It is <b>Cy</b>."]);
});

test("a move is taken back, even while its request is on its way, and a message returns to its box", async () => {
  const { page, line, moves, said } = await byDay();
  line.spoil = ({ url }) => url.endsWith("/actions") && { before: 6000 };
  await tile(page, "Bob").click();
  await say(page, "Too hasty");
  await button(unsent(page, "Too hasty"), "Take back").click();
  assert.equal(await page.getByLabel("Your message").inputValue(), "Too hasty");
  await button(unsent(page, "Bob"), "Take back").click();
  await allSent(page);
  while (!line.writes.some(({ url }) => url.endsWith("/actions"))) await page.waitForTimeout(100);
  assert.deepEqual([await moves(), await said()], [[], []]);
});

test("taking back a move that has arrived says that it stands", async () => {
  const { page, line, moves } = await byDay();
  line.spoil = ({ url }) => url.endsWith("/actions") && { after: 20_000 };
  await tile(page, "Bob").click();
  await button(tray(page), "Take back").click();
  await sees(page, "It had already arrived, so it stands.");
  assert.deepEqual(await moves(), [{ type: "vote", target: 2 }]);
});

test("a move that arrives too late says so, until that is dismissed", async () => {
  const { table, page, line, moves } = await byDay();
  await line.fail();
  await tile(page, "Bob").click();
  for (const { token, seat } of Object.values(table.players).slice(1))
    await table.act(token, { type: "vote", target: seat === 2 ? 3 : 2 });
  await table.control("advance");
  await line.mend();
  await sees(page, /Too late: (that was for Day 1, and it is now Night \d|the game is over)\./);
  await inPhase(page, (await table.view()).phase);
  await page.reload();
  await unsent(page, "Bob").getByText("Too late").waitFor();
  await inspect(page, "outbox-late");
  await button(tray(page), "OK").click();
  assert.equal(await tray(page).locator("li").count(), 0);
  assert.deepEqual(await moves(), []);
});

test("notes say Saved only once they are, and two devices do not overwrite each other", async () => {
  const { table, page: phone, line } = await byDay();
  const laptop = await table.as(table.players.Ann.token, DESKTOP);
  const kept = async () => (await table.view(table.players.Ann.token)).notebook.notes;
  const [onPhone, onLaptop] = [phone, laptop].map((page) => page.locator("#free-notes"));
  for (const page of [phone, laptop]) await tab(page, "notebook");

  // The echo of the first save comes while the second is being typed.
  line.lag = 1200;
  await onPhone.fill("Bob");
  await phone.getByText("Saved.", { exact: true }).waitFor();
  await onPhone.pressSequentially(" lies.", { delay: 250 });
  await phone.getByText("Saved.", { exact: true }).waitFor();
  assert.equal(await kept(), "Bob lies.");
  await laptop.waitForFunction(() => document.getElementById("free-notes").value === "Bob lies.");

  await line.fail();
  await onPhone.fill("Bob lies.\nCy is quiet.");
  await sees(phone, "Not saved yet.");
  await onLaptop.fill("Bob lies.\nDi knows.");
  await laptop.getByText("Saved.", { exact: true }).waitFor();
  await phone.reload();
  await line.mend();
  await tab(phone, "notebook");
  await sees(phone, "Another of your devices has changed these notes.");
  assert.deepEqual([await kept(), await onPhone.inputValue()], ["Bob lies.\nDi knows.", "Bob lies.\nCy is quiet."]);
  await inspect(phone, "notes-contested");
  await button(phone, "Keep both").click();
  await laptop.waitForFunction(
    () => document.getElementById("free-notes").value === "Bob lies.\nDi knows.\nCy is quiet.",
  );
});

test("a browser that stores nothing still sends", async () => {
  const { page, line, said } = await byDay();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await line.fail();
  await say(page, "Anyone there?");
  await unsent(page, "Anyone there?").waitFor();
  await line.mend();
  await page.locator("#messages").getByText("Anyone there?").waitFor();
  assert.deepEqual(await said(), ["Anyone there?"]);
});

test("a note that waits is one row, and taking it back asks first", async () => {
  const { table, page, line } = await byDay();
  await line.fail();
  await tab(page, "notebook");
  for (const text of ["Bob", "Bob lies"]) {
    await page.locator("#free-notes").fill(text);
    await unsent(page, text).waitFor();
  }
  assert.equal(await tray(page).locator("li").count(), 1);
  assert.match(await declined(page, button(tray(page), "Take back")), /^Throw away what you have written/);
  await button(tray(page), "Take back").click();
  await line.mend();
  await allSent(page);
  assert.deepEqual((await table.view(table.players.Ann.token)).notebook, {});
  assert.deepEqual([await page.locator("#free-notes").inputValue(), await tray(page).textContent()], ["", ""]);
});

test("a form that waits cannot be edited into a second one", async () => {
  const { table, page, line } = await byDay();
  await line.fail();
  await tab(page, "about");
  const form = page.locator("form[data-with*=rename]");
  await page.locator("details", { has: form }).locator("summary").click();
  await form.locator("input").fill("Anna");
  await form.locator("button").click();
  await form.locator("input").fill("Annabel");
  await sees(page, "To change it, take it back.");
  await form.locator("button").click();
  await line.mend();
  await allSent(page);
  assert.equal((await table.log()).filter(({ action }) => action.type === "rename").length, 1);
  assert.equal((await table.view()).seats[0].name, "Anna");
});
