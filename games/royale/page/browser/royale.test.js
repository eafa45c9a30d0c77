import assert from "node:assert/strict";
import { test } from "node:test";
import { atRest, button, DESKTOP, declined, inPhase, inspect, link, sees, stage } from "#browser";
import { europe, give, section, tap } from "./support.js";

const world = stage();

/** The first of a dynasty on one of the public lists. */
async function eligible(table, list, dynasty) {
  const { lists, realm } = (await table.view()).game;
  return String(lists[list].find((id) => realm.people[id].dynasty === dynasty));
}

async function addTerm(page, kind, fill, words) {
  await page.locator("#fold-term").waitFor();
  if (!(await page.getByLabel("Kind of term").isVisible())) await page.getByText("Add a term").click();
  await page.getByLabel("Kind of term").selectOption({ label: kind });
  await fill();
  await button(page, "Add this term").click();
  await page.locator("#builder .terms").getByText(words).waitFor();
}

test("a marriage is offered and accepted, and its writ refuses an order", async () => {
  const table = await europe(world, { game_master: true, options: { last_cycle: 1 } });
  const [france, germany, italy] = [await table.open("FRA"), await table.open("GER"), await table.open("ITA", DESKTOP)];
  await inspect(france, "royale-court");

  await france.getByLabel("Groom", { exact: true }).selectOption(await eligible(table, "grooms", "FRA"));
  await france.getByLabel("Bride", { exact: true }).selectOption(await eligible(table, "brides", "GER"));
  await button(france, "Start a writ").click();
  const pickZone = async () => {
    for (const code of ["BUR", "RUH", "BEL", "RUH"]) await tap(france, code, "picker");
    await sees(france, "Picked: Belgium, Burgundy.");
    await inspect(france, "royale-builder");
  };
  await addTerm(france, "Demilitarised zone", pickZone, "Neither side may enter or build in Belgium or Burgundy");
  const require = (order) => async () => {
    await france.getByLabel("Required order").fill(order);
    await france.getByLabel("Season").selectOption("spring");
    await france.getByLabel("Binds", { exact: true }).selectOption("GER");
  };
  await addTerm(france, "Required order", require("Munich to Burgundy"), "it contradicts an earlier term");
  await button(france, "Make the offer").click();
  await sees(france, "Term 2 will not do");
  await france.reload();
  await button(france, "Remove term 2").click();
  await france.locator("#builder").getByText("it contradicts").waitFor({ state: "detached" });
  await addTerm(france, "Required order", require("Kiel to Denmark"), "Germany's unit in Kiel moves to Denmark");
  await addTerm(
    france,
    "Free text",
    () => france.getByLabel("Free text").fill("No <b>Italian</b> adventures"),
    "No <b>Italian</b> adventures",
  );
  assert.doesNotMatch(await germany.content(), /adventures/);
  await button(france, "Send as a draft").click();

  await sees(germany, "A draft from France, which binds nobody");
  await sees(germany, "You could lose it to France");
  await button(germany, "Edit as my draft").click();
  const renounce = () => germany.getByLabel("Binds", { exact: true }).selectOption("GER");
  await addTerm(germany, "Renunciation", renounce, "renounces every claim");
  await button(germany, "Send as a draft").click();
  await sees(france, "A draft from Germany");
  await button(france, "Edit as my draft").click();
  await france.locator("#builder").getByText("renounces every claim").waitFor();
  await button(france, "Make the offer").click();

  await sees(germany, "An offer from France");
  await sees(germany, "Their children would have no claim");
  await inspect(germany, "royale-offer");
  await button(germany, "Accept now").click();
  await sees(italy, " marries ");
  await section(italy, "writs");
  await sees(italy, "renounces every claim");
  assert.doesNotMatch(await italy.content(), /adventures|Belgium or Burgundy|unit in Kiel/);
  await section(france, "writs");
  await inspect(france, "royale-writs");

  await germany.locator("#leaders select").last().selectOption("MUN");
  await germany.locator("#leaders button").last().click();
  await section(germany, "families");
  await sees(germany, "Leads in Munich");
  await inspect(germany, "royale-families");
  await table.finishTurn("spring-1901", france, germany);

  await tap(france, "PAR");
  await tap(france, "BUR");
  await sees(france, /A PAR - BUR breaks the writ of .*“Neither side may enter or build in Belgium or Burgundy/);
  await inspect(france, "royale-refusal");
  await give(france, "Army Paris to Picardy", "PAR", "PIC");
  await give(france, "Army Marseilles to Piedmont", "MAR", "PIE");
  await sees(germany, "Fleet Kiel to Denmark");
  await sees(germany, "Required by the writ");

  const master = await table.as(table.host_token, DESKTOP);
  await master.getByText("Set an order yourself").click();
  await master.getByLabel("Order", { exact: true }).fill("Marseilles holds");
  await master.getByLabel("Reason").fill("Piedmont is an adventure");
  await button(master, "Set this order").click();
  await sees(france, "Set by the game master: Piedmont is an adventure");
  await table.finishTurn("fall-1901", france);
  await table.control("advance");
  await inPhase(italy, "over");
  await link(italy, "Watch the replay").click();
  await link(italy, "The writs").click();
  await sees(italy, "No <b>Italian</b> adventures");
});

test("a leader is captured and judged, and a title is granted", async () => {
  const options = {
    capture_roll: 6,
    children: 8,
    child_gap: 0,
    survival_roll: 0,
    prime_until: 80,
    hale_until: 80,
    good_roll: 13,
    great_roll: 13,
    poor_roll: 2,
    middling_roll: 2,
  };
  const table = await europe(world, { options });
  const king = (await table.view()).game.realm.dignities.find(({ estate }) => estate === "crown-GER").holder;
  await table.act(table.of.GER.token, { type: "appoint", man: king, unit: "MUN" });
  for (const orders of [[], [["GER", "Mun - Bur"]], [["FRA", "Par - Bur; Mar S Par - Bur"]], [], []]) {
    for (const [power, text] of orders) await table.order(power, text);
    await table.control("advance");
  }
  const france = await table.open("FRA");
  await inPhase(france, "court-1906");
  await button(france, "Execute").click();
  await france.locator("button[value=execute][aria-pressed=true]").waitFor();
  await inspect(france, "royale-prisoner");

  // Seven families of eight children: some dynasty has a spare son.
  const { lists, realm } = (await table.view()).game;
  const page = await table.open(realm.people[lists.can_be_titled[0]].dynasty);
  await page.locator("#titles").getByLabel("Man").selectOption({ index: 1 });
  await page.locator("#titles").getByLabel("Province").selectOption({ index: 1 });
  await button(page, "Grant the title").click();
  await page.locator("#map .title").waitFor({ state: "attached" });
  await table.control("advance");
  // The end of Court takes the page back to its first section.
  await inPhase(france, (await table.view()).phase);
  await section(france, "families");
  await sees(france, "is executed by France");
  await sees(france, "inherits the crown of Germany");
});

test("an offer to a side that is ready is not missed, and a draft after a decline can be read", async () => {
  const table = await europe(world, { game_master: true });
  const [france, germany] = [await table.open("FRA"), await table.open("GER")];
  const couple = { groom: await eligible(table, "grooms", "FRA"), bride: await eligible(table, "brides", "GER") };
  await table.act(table.of.GER.token, { type: "ready" });
  await table.act(table.of.FRA.token, { type: "offer", ...couple });
  await sees(germany, "Answer before Court closes, even if you are ready");
  await sees(france, "Germany is ready already");
  assert.match(await declined(france, button(france, "Ready")), /Your offer has no answer yet/);
  await table.act(table.of.GER.token, { type: "decline", ...couple });
  await table.act(table.of.GER.token, { type: "draft", ...couple, terms: [{ kind: "prisoners" }] });
  await france.locator("#suits").getByText("captives at the next Court").waitFor();
  await inspect(france, "royale-late-draft");
  for (const power of ["AUS", "ENG", "FRA", "GER", "ITA", "TUR"])
    await table.act(table.of[power].token, { type: "vote", vote: "concede-RUS" });
  await france.goto(`${world.url}${table.path}/replay`);
  await sees(france, "Court 1901");
  await inspect(france, "royale-replay-court");
});

test("the claims to renounce are fetched when their fold is opened, and one that is given up leaves the list", async () => {
  const table = await europe(world);
  const page = await table.open("FRA");
  const claims = page.locator("#fold-renounce li");
  await page.locator("#fold-renounce").waitFor();
  assert.equal(await claims.count(), 0);
  await atRest(page);
  await page.locator("#fold-renounce > summary").click();
  const id = await claims.first().locator("form").getAttribute("id");
  await atRest(page);
  await claims.first().getByRole("button").click();
  await page.locator(`[id="${id}"]`).waitFor({ state: "detached" });
});
