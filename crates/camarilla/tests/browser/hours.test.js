import assert from "node:assert/strict";
import { test } from "node:test";
import { allSent, button, connected, doubleTap, inspect, sees, stage, tab } from "./support.js";

const world = stage();
const SENTENCE = "Deadlines fall at 20:00, London time, and the clock stands still on Saturdays and Sundays.";

/** @param {number} days */
const inDays = (days) =>
  new Date(Date.now() + days * 86_400_000).toLocaleDateString("sv", { timeZone: "Europe/London" });

test("the hours are offered for a slow pace alone, and the lobby says them in a sentence", async () => {
  const page = await world.person("/new/royale");
  const [fold, zone] = [page.getByText("Hours and days off"), page.getByLabel("Time zone")];
  for (const [pace, isOffered] of Object.entries({ live: false, slow: true, daily: true })) {
    await page.locator(`[name="options.pace"][value=${pace}]`).check();
    assert.equal(await fold.isVisible(), isOffered, pace);
  }
  await fold.click();
  assert.equal(await zone.inputValue(), "Europe/London");
  await page.getByLabel("Deadlines fall at").selectOption("20:00");
  for (const day of ["Saturday", "Sunday"]) await page.getByLabel(day).check();
  await zone.fill("Lundon");
  await button(page, "Open the table").click();
  await sees(page, "Did you mean Europe/London?");
  await inspect(page, "hours-form");
  await button(page, "Use mine").click();
  await button(page, "Open the table").click();
  await connected(page);
  await sees(page, SENTENCE);

  await fold.click();
  await zone.fill("new york");
  await zone.blur();
  await sees(page, "20:00, New York time");
  assert.equal(await zone.inputValue(), "America/New_York");
  await inspect(page, "hours-lobby");
  await page.locator("[name=pace][value=live]").check();
  await sees(page, "This game is played in one sitting");
});

test("a holiday is announced once on a bad line, shown to everyone, and cancelled", async () => {
  const options = {
    time_zone: "Europe/London",
    deadline_time: "20:00",
    days_off: ["saturday", "sunday"],
    extensions: 2,
  };
  const table = await world.table(["Ann", "Bob", "Cy", "Di"], { options });
  await table.control("start");
  for (const days of [40, 80])
    await table.control("add_holiday", { first_day: inDays(days), last_day: inDays(days + 9) });
  const [host, ann] = [await table.as(table.host_token), await table.as(table.players.Ann.token)];
  const line = await world.onBadLine(host);
  await tab(host, "about");
  await host.getByText("Announce a holiday").click();
  await host.getByLabel("First day").fill(inDays(0));
  await host.getByLabel("Last day").fill(inDays(35));
  await button(host, "Announce it").click();
  await sees(host, "A holiday lasts at most 31 days.");
  await inspect(host, "holiday-form");
  await host.getByLabel("Last day").fill(inDays(6));
  await line.fail();
  await doubleTap(host, button(host, "Announce it"));
  line.mend();
  await host.reload();
  await allSent(host);
  assert.equal((await table.view()).schedule.holidays.length, 3);

  await sees(ann, "Holiday: ");
  await sees(ann, "you can still play");
  await tab(ann, "about");
  await sees(ann, "You have 2 left, and 2 more for secret moves.");
  await inspect(ann, "holiday-player");
  await tab(host, "about");
  await host.locator(".holidays button").first().click();
  await ann.getByText("Holiday: ").waitFor({ state: "detached" });
  assert.equal(await ann.locator(".holidays li").count(), 2);
});
