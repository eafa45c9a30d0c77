// Parliament's many forms keep what was typed, and its lists take one tap for one row.

import assert from "node:assert/strict";
import { test } from "node:test";
import { allSent, button, connected, declined, doubleTap, inPhase, inSight, inspect, sees, stage } from "#browser";
import { DOT, FIVE, parliament, section, sheet, unfold } from "./support.js";

const world = stage({ CAMARILLA_NO_RATE_LIMIT: "true" });
const news = (page, text) => inSight(page.locator("#own-news").getByText(text));

test("a double tap answers one applicant, who is told, and a Schism asks before it is called off", async () => {
  const table = await parliament(world, FIVE);
  await table.party("Lock and Key", "industry", [1]);
  for (const n of [2, 3, 4, 5]) await table.play(n, "apply", { party: 1 });
  const [ada, bruno] = [await table.as(table.token(1)), await table.as(table.token(2))];
  await section(ada, "chamber");
  for (const label of ["Turn away", "Admit"]) await doubleTap(ada, button(ada, label).first(), 280);
  await allSent(ada);
  const answers = (await table.log()).filter(({ actor, action }) => actor.seat === 1 && "character" in action);
  assert.deepEqual(
    answers.map(({ action }) => action.character),
    [2, 3],
  );
  await news(bruno, "Lock and Key turned you away");

  for (const character of [4, 5]) await table.play(1, "admit_member", { character });
  await table.control("advance");
  const chen = await table.as(table.token(3));
  await section(chen, "chamber");
  await unfold(chen, "Schism");
  const plan = chen.locator("#do-plan_schism");
  await plan.locator("[name=name]").fill("The Iron Front");
  await plan.locator("[name=objective]").selectOption("military");
  await plan.getByLabel("Kell").check();
  await plan.locator("button").click();
  await inSight(chen.locator("[data-reveal=own-schism]"));
  assert.match(await declined(chen, button(chen, "Call it off")), /^Call the Schism off\? It ends for everyone/);
});

test("a character's draft keeps every field, comes back with a send-back, and is gone once it has lived", async () => {
  const table = await parliament(world, [["Ada"], ...FIVE.slice(1).map(([player]) => [player])], {
    game_master: true,
    options: { approval: "on" },
  });
  const page = await table.as(table.token(1));
  const form = page.locator("#new-character");
  const held = () =>
    form.evaluate(({ elements }) => [
      elements.name.value,
      elements.archetype.value,
      elements.second.value,
      elements.portrait.files[0]?.name,
    ]);
  await form.getByLabel("Name", { exact: true }).fill("Obram");
  await form.locator("[value=dreamer]").check();
  await form.getByLabel("Portrait").setInputFiles({ name: "me.gif", mimeType: "image/gif", buffer: DOT });
  for (const name of ["first", "third"]) await form.locator(`[name=${name}]`).fill("Yes.");
  await form.locator("[name=second]").fill("  ");
  await button(page, "Enter Parliament").click();
  await inSight(form.locator(".field:has([name=second]) .error"));
  assert.doesNotMatch(await form.locator(".field .error").textContent(), /second|“/);
  await inspect(page, "pok-refused");
  await form.locator("[name=second]").fill("Low.");
  await page.reload();
  await connected(page);
  assert.deepEqual(await held(), ["Obram", "dreamer", "Low.", "me.gif"]);

  await button(page, "Enter Parliament").click();
  await sees(page, "Waiting for approval");
  await table.control("send_back", { petitioner: 1, reason: "Too short." });
  await news(page, "Too short.");
  assert.deepEqual((await held()).slice(0, 3), ["Obram", "dreamer", "Low."]);
  await form.locator("[name=second]").fill("Lower than most.");
  await button(page, "Enter Parliament").click();
  await sees(page, "Waiting for approval");
  await table.control("approve", { petitioner: 1 });
  await sees(page, "Find a party");
  await table.correct("remove_character", { character: 1 });
  await form.waitFor();
  assert.deepEqual(await held(), ["", "noble", "", undefined]);
  await table.play(1, "create_character", sheet("Stroud", "soldier"));
});

test("a pledge stays as it was sent, and Ready points out a proposal that was not", async () => {
  const table = await parliament(world, FIVE, { game_master: true });
  await table.control("advance");
  await table.correct("correct_prestige", { character: 1, prestige: 6 });
  await table.play(5, "conspire", { target: 1, method: "violent" });
  const page = await table.as(table.token(5));
  const line = await world.onBadLine(page);
  await section(page, "intrigue");
  line.lag = 800;
  const pledge = page.getByLabel("Your pledge");
  for (const amount of ["1", "2"]) {
    await pledge.fill(amount);
    await pledge.press("Enter");
    await allSent(page);
    assert.equal(await pledge.inputValue(), amount);
    await page.waitForFunction(([box, amount]) => box.defaultValue === amount, [await pledge.elementHandle(), amount]);
    assert.equal(await pledge.inputValue(), amount);
  }
  line.lag = 0;

  await section(page, "floor");
  await page.locator("#do-propose").getByLabel("Title").fill("Tax diamonds");
  await section(page, "nation");
  assert.match(await declined(page, button(page, "Ready")), /not sent it:\n\nPropose it: Tax diamonds/);
  await page.locator("#do-propose").getByLabel("Raise").selectOption("commerce");
  await page.locator("#do-propose").getByLabel("Lower").selectOption("art");
  await button(page, "Propose it").click();
  await allSent(page);
  await table.propose(2, "Roads", "art", "faith", [3, 4]);
  await table.propose(3, "Canals", "art", "faith", [2, 4]);
  await table.control("advance");
  await news(page, "“Tax diamonds” missed the ballot, with 0 of the 2 endorsements");

  await inPhase(page, "week-1-voting");
  for (const title of ["Roads", "Canals"]) await button(page, `One more on ${title}`).click();
  await table.correct("correct_prestige", { character: 5, prestige: 1 });
  await sees(page, "0 of 1 left");
  await button(page, "Cast your ballot").click();
  await sees(page, "Take 1 back.");
});
