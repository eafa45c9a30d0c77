// What the shared page does for every game: taps, forms, questions and news.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  allSent,
  atRest,
  button,
  connected,
  declined,
  doubleTap,
  inPhase,
  inSight,
  inspect,
  sees,
  stage,
  tab,
  tile,
  tray,
} from "./support.js";

const world = stage({ CAMARILLA_NO_RATE_LIMIT: "true" });
const FOUR = ["Ann", "Bob", "Cy", "Di"];
const BY_DAY = { options: { first_phase: "day" } };

test("a control that someone else's update puts under the finger ignores it", async () => {
  const table = await world.table([...FOUR, "Flo"], BY_DAY);
  await world.api(`${table.api}/seats`, { name: "Ed" }, table.host_token);
  await table.control("start");
  const page = await table.as(table.players.Ann.token, { width: 360, height: 900 });
  await atRest(page);
  // It looks in the very moment of the update, as a finger that is already coming down would.
  await page.evaluate(() => {
    const tiles = () => [...document.querySelectorAll("button.tile")];
    const before = tiles().map((tile) => tile.getBoundingClientRect().y);
    window.hits = new Promise((done) => {
      const look = () => {
        const boxes = tiles().map((tile) => tile.getBoundingClientRect());
        if (boxes.every(({ y }, place) => Math.abs(y - before[place]) < 20)) return;
        done(boxes.map(({ x, y }) => document.elementFromPoint(x + 20, y + 20)?.closest("button.tile")?.value ?? null));
      };
      new MutationObserver(() => queueMicrotask(look)).observe(document.body, { subtree: true, childList: true });
    });
  });
  await table.control("propose_advance");
  const hits = await page.evaluate(() => window.hits);
  assert.deepEqual(hits.filter(Boolean), []);
});

test("a double tap admits one person, and a button that is meant for fast tapping counts each", async () => {
  const table = await world.table(["Ann"]);
  const host = await table.as(table.host_token);
  await button(host, "Add a bot").click({ trial: true });
  const { x, y } = await button(host, "Add a bot").boundingBox();
  for (let taps = 0; taps < 4; taps++) {
    await host.mouse.click(x + 20, y + 20);
    await host.waitForTimeout(120);
  }
  await sees(host, "5 players");

  const house = await world.table(FOUR.concat("Ed"), { game: "parliament-of-knives" });
  await house.control("start");
  for (const name of ["Flo", "Gus", "Hal"]) await world.api(`${house.api}/seats`, { name });
  const door = await house.as(house.host_token);
  await doubleTap(door, door.locator("#door-admit button"), 250);
  await allSent(door);
  assert.equal((await house.log()).filter(({ action }) => action.type === "admit").length, 1);
});

test("a number and its unit stay as they were typed, and are refused in the units on the screen", async () => {
  const table = await world.table(["Ann"]);
  const host = await table.as(table.host_token);
  await host.getByText("More options").click();
  const [number, unit] = [
    host.getByLabel("Length of a day", { exact: true }),
    host.getByLabel("Length of a day: unit"),
  ];
  const saved = async () => {
    await allSent(host);
    await table.say(table.host_token, "Saved?");
    await host
      .locator("#messages li")
      .nth(saved.times++)
      .waitFor({ state: "attached" });
    return [(await table.view()).options.day_seconds, await number.inputValue(), await unit.inputValue()];
  };
  saved.times = 0;
  await unit.selectOption("minutes");
  await number.fill("60");
  await number.press("Enter");
  assert.deepEqual(await saved(), [3600, "60", "60"]);
  await number.fill("24");
  await number.press("Tab");
  await unit.selectOption("hours");
  assert.deepEqual(await saved(), [86_400, "24", "3600"]);
  await host.getByLabel("A tied vote executes").selectOption("All tied");
  assert.deepEqual(await saved(), [86_400, "24", "3600"]);

  await number.fill("900");
  await number.press("Tab");
  await host
    .locator(".field", { has: number })
    .getByText(/^Give from \d+ seconds to 30 days\.$/)
    .waitFor();
  assert.equal(await number.getAttribute("max"), "720");
  assert.deepEqual(await saved(), [86_400, "900", "3600"]);
  await inspect(host, "options-refused");
  await table.control("add_bot", { count: 3 });
  assert.match(await declined(host, button(host, "Start the game")), /not sent it/);
});

test("cutting a day short and removing a player say what will happen, and ask first", async () => {
  const table = await world.table([...FOUR, "Ed"], { ...BY_DAY, game_master: true });
  const [host, ed] = [await table.as(table.host_token), await table.as(table.players.Ed.token)];
  await host.locator("#stage .person", { hasText: "Ed" }).click();
  assert.match(await declined(host, button(host, "Remove")), /^Remove Ed from the table\?/);
  assert.equal((await table.view()).seats.length, 5);
  await button(host, "Remove").click();
  await tray(ed)
    .getByText(/no longer have a seat.*Ed/)
    .waitFor();
  await ed.reload();
  await tray(ed)
    .getByText(/no longer have a seat.*Ed/)
    .waitFor();
  await inspect(ed, "seat-lost");

  await table.control("start");
  await table.act(table.players.Ann.token, { type: "vote", target: 2 });
  await inPhase(host, "day-1");
  await sees(host, "1 vote");
  await tab(host, "about");
  await host.getByText("Give less time").click();
  const asked = await declined(host, host.locator("#shorten button"));
  assert.match(asked, /has not voted by then is executed\. Still to move: Bob, Cy and Di\.\n\n.*6 hours/);
  assert.ok((await table.log()).every(({ action }) => action.type !== "shorten_deadline"));

  await host.reload();
  await tab(host, "about");
  await host.locator("#shorten button").waitFor();
});

test("news stays on the game's page until it has been seen, on every device", async () => {
  const table = await world.table([...FOUR, "Ed", "Flo", "Gus", "Hal"], { ...BY_DAY, game_master: true });
  await table.control("start");
  const views = await Promise.all(Object.values(table.players).map(({ token }) => table.view(token)));
  const [struck, other] = Object.values(table.players).filter((_, place) => views[place].game.me.role !== "king");
  await table.act(other.token, { type: "vote", target: struck.seat });
  const page = await table.as(struck.token);
  await page.locator("#pane-game").evaluate((pane) => pane.scrollTo(0, 9999));
  await table.control("strike", { target: struck.seat, reason: "Asked to leave" });
  await inSight(page.locator("#own-news").getByText("Asked to leave"));
  await inspect(page, "news");
  const laptop = await table.as(struck.token);
  await button(laptop, "Got it").click();
  await page.locator("#own-news h2").waitFor({ state: "detached" });
  await sees(await table.as(other.token), "Your choice is void");
});

test("a toast covers no control", async () => {
  const table = await world.table(FOUR, BY_DAY);
  await table.control("start");
  const page = await table.as(table.players.Ann.token);
  await table.control("extend_deadline", { minutes: 90 });
  const covered = await page.locator(".toast").evaluate((toast) => {
    const { left, right, top, bottom } = toast.getBoundingClientRect();
    const isUnder = (box) => box.left < right && box.right > left && box.top < bottom && box.bottom > top;
    return [...document.querySelectorAll("a, button, input, summary")].filter((one) =>
      isUnder(one.getBoundingClientRect()),
    ).length;
  });
  assert.equal(covered, 0);
});

test("a paste that does not fit is pointed out", async () => {
  const page = await world.person("/new/chess-mafia");
  const title = page.locator("#new-table [name=title]");
  await title.fill("");
  await title.evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "x".repeat(box.maxLength + 7));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await sees(page, "the last 7 of what you pasted did not fit");
});

test("a module that fails stops no live update", async () => {
  const table = await world.table(FOUR, BY_DAY);
  await table.control("start");
  const page = await table.as(table.players.Ann.token);
  await page.addInitScript(() => {
    const title = {
      get: () => "",
      set() {
        throw new Error("Broken on purpose");
      },
    };
    Object.defineProperty(document, "title", title);
  });
  await page.reload();
  await connected(page);
  await tile(page, "Bob").click();
  await sees(page, "You are voting for Bob");
  const faults = world.faults.splice(0);
  assert.ok(faults.length > 0 && faults.every((fault) => fault.includes("Broken on purpose")));
});

test("the site can be put on a Home Screen", async () => {
  const page = await world.person();
  const sizes = await page.evaluate(async () => {
    const manifest = await (await fetch(document.querySelector("[rel=manifest]").href)).json();
    const sizeOf = async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width;
    const icons = [document.querySelector("[rel=apple-touch-icon]").href, ...manifest.icons.map(({ src }) => src)];
    return [manifest.display, manifest.start_url, ...(await Promise.all(icons.map(sizeOf)))];
  });
  assert.deepEqual(sizes, ["standalone", "/", 180, 192, 512, 512]);
});
