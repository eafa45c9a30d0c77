// Claims, substitutes, loans and further game masters, through the screens.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, connected, doubleTap, inspect, link, sees, stage, tab } from "./support.js";

const world = stage();
const SLOW = { first_phase: "day", day_seconds: 20 * 86_400 };
const LONG = "Wolfeschlegelsteinhausenbergerdorff Sr.";
const HALF_A_DAY = 12 * 3600;

const roleOf = (page) => page.locator("#role h2").textContent();
const person = (page, name) => page.locator(".person", { hasText: name });

/** Its host is Ann. */
async function hostedByAPlayer(names) {
  const table = await world.table([], { options: SLOW });
  table.players.Ann = await world.api(`${table.api}/seats`, { name: "Ann" }, table.host_token);
  for (const name of names) table.players[name] = await world.api(`${table.api}/seats`, { name });
  await table.control("start");
  return table;
}

async function claim(table, name) {
  const page = await world.person(table.path);
  await link(page, "This is my seat").click();
  await page.getByRole("radio", { name }).check();
  return page;
}

async function accept(issuer, name) {
  const guest = await world.person(await issuer.getByLabel("Link to send").inputValue());
  await guest.getByLabel("Your name").fill(name);
  return guest;
}

test("a player who has lost every device claims the same role and rooms, and the lost page hears no more", async () => {
  const table = await hostedByAPlayer(["Bob", "Cy", "Di", "Ed", "Flo", "Gus", LONG]);
  const views = await Promise.all(Object.values(table.players).map(({ token }) => table.view(token)));
  const at = views.findIndex((view, place) => place > 0 && view.game.me.role !== "pawn");
  const [name, { token }] = Object.entries(table.players)[at];
  const others = Object.values(table.players).filter((player, place) => place > 0 && player.token !== token);
  const [lost, host] = [await table.as(token), await table.as(table.host_token)];
  const role = await roleOf(lost);

  const found = await claim(table, name);
  await inspect(found, "claim-form");
  await doubleTap(found, button(found, "This is my seat"));
  const code = await found.locator(".claim-code").textContent();
  await sees(lost, `(claim ${code})`);
  await inspect(lost, "claim-against-you");
  await inspect(host, "claim-to-vouch");
  await button(host, "Vouch for it").first().click();
  await sees(found, "Vouched so far: Ann");
  await inspect(found, "claim-waiting");
  const { claims } = await table.view();
  assert.equal(claims.length, 1);
  for (const voucher of others.slice(0, 3)) await table.act(voucher.token, { type: "vouch", claim: claims[0].id });
  await tab(host, "about");
  await sees(host, /So far: Ann, \w+, \w+ and/);
  await inspect(host, "claims-card");

  await world.wait(HALF_A_DAY, table);
  await connected(found);
  assert.equal(await roleOf(found), role);
  const seen = await found.evaluate(async (api) => (await fetch(`/api/v1${api}/view`)).json(), table.api);
  assert.deepEqual(seen.rooms, views[at].rooms);
  await sees(lost, "You are watching");
  await sees(lost, "every older device and link has been shut out");
  assert.ok(!(await lost.content()).includes(role.replace("You are a ", "")));
  await lost.locator("#history .private").waitFor({ state: "detached" });
});

test("the holder denies a stranger's claim, and the stranger is told what to do", async () => {
  const table = await hostedByAPlayer(["Bob", "Cy", "Di"]);
  const [bob, stranger] = [await table.as(table.players.Bob.token), await claim(table, "Bob")];
  await button(stranger, "This is my seat").click();
  await button(bob, "Deny it").first().click();
  await sees(stranger, "Your claim was denied");
  await inspect(stranger, "claim-denied");
});

test("a majority replaces a silent player, and an invited substitute sees what they missed", async () => {
  const table = await hostedByAPlayer(["Bob", "Cy", LONG]);
  await table.say(table.players.Bob.token, "Where is everybody?");
  const [host, bob] = [await table.as(table.host_token), await table.as(table.players.Bob.token)];
  const { me } = (await table.view(table.players[LONG].token)).game;
  await tab(host, "about");
  await person(host, LONG).click();
  await button(host, "Ask to replace with a substitute").click();
  await sees(bob, "2 other players");
  await inspect(host, "request-to-replace");
  await button(bob, "Agree").click();
  await table.act(table.players.Cy.token, { type: "consent" });

  await button(host, "Invite a substitute").waitFor();
  await inspect(host, "open-seat");
  await tab(host, "game");
  await sees(host, `last played by ${LONG}`);
  await inspect(host, "empty-seat");
  await button(host, "Invite somebody").click();
  const guest = await accept(host, "Eve");
  await inspect(host, "invitation-issued");
  await inspect(guest, "invitation");
  await button(guest, "Accept").click();
  await sees(guest, "Table talk: 1 message");
  await inspect(guest, "missed");
  await link(guest, "Go to the table").click();
  assert.match(await roleOf(guest), new RegExp(me.role, "i"));
  await host.reload();
  await sees(host, "has been used");
});

test("a passer-by asks for an open seat, and has it only once the host admits them", async () => {
  const table = await hostedByAPlayer(["Bob", "Cy", "Di"]);
  const [host, bob] = [await table.as(table.host_token), await table.as(table.players.Bob.token)];
  await tab(bob, "about");
  await button(bob, "Leave the table").click();
  await table.act(table.players.Cy.token, { type: "leave" });
  const watcher = await world.person(table.path);
  await watcher.getByRole("radio", { name: "seat 3" }).check();
  assert.equal(await button(watcher, "Take a seat").count(), 0);
  await watcher.getByLabel("Your name").fill("<b>Eve</b>");
  await inspect(watcher, "seats-are-open");
  await button(watcher, "Ask for it").click();
  await sees(watcher, "You have asked for the seat");
  await sees(host, "<b>Eve</b>");
  await button(host, "Admit").first().click();
  await sees(watcher, "What you have missed");
  assert.equal((await table.view()).seats[2].name, "<b>Eve</b>");
});

test("a player lends a seat, takes it back, and takes over from a host who paused and vanished", async () => {
  const table = await hostedByAPlayer(["Bob", "Cy", "Di"]);
  const bob = await table.as(table.players.Bob.token);
  const role = await roleOf(bob);
  await tab(bob, "about");
  await bob.getByText("Lend your seat for a holiday").click();
  await bob.getByText("Take over from the host").click();
  await inspect(bob, "away");
  await button(bob, "Get a link to send them").click();
  const friend = await accept(bob, "Eve");
  await button(friend, "Accept").click();
  await link(friend, "Go to the table").click();
  assert.equal(await roleOf(friend), role);
  await link(bob, "Back to the table").click();
  await tab(bob, "game");
  await inspect(bob, "seat-on-loan");
  await button(bob, "Take my seat back").click();
  await link(bob, "Go to the table").click();
  assert.equal(await roleOf(bob), role);
  await sees(friend, "You are watching");

  await table.control("pause");
  const cy = await table.as(table.players.Cy.token);
  await tab(bob, "about");
  if (!(await button(bob, "Offer to be the host").isVisible())) await bob.getByText("Take over from the host").click();
  await button(bob, "Offer to be the host").click();
  await sees(cy, "offers to take over");
  await inspect(cy, "takeover");
  await button(cy, "Agree").first().click();
  await sees(bob, "So far: Bob and Cy");
  await world.wait(HALF_A_DAY, table);
  await button(bob, "Resume the game").first().click();
  await cy.getByText("has paused the game").waitFor({ state: "detached" });
});

test("a facilitator invites a colleague, who writes under her own name until she is removed", async () => {
  const table = await world.table(["Ann"], { game: "parliament-of-knives", game_master: true });
  const first = await table.as(table.host_token);
  await tab(first, "about");
  await button(first, "Invite another facilitator").click();
  const maya = await accept(first, "Maya");
  await button(maya, "Accept").click();
  await connected(maya);
  await tab(maya, "chat");
  await maya.getByRole("textbox", { name: /message/i }).fill("Order!");
  await button(maya, "Send").click();
  await sees(maya, "Maya (facilitator)");

  await link(first, "Back to the table").click();
  await tab(first, "about");
  await inspect(first, "facilitators");
  await first.locator("#game-masters").getByRole("button", { name: "Remove" }).click();
  await tab(maya, "game");
  await sees(maya, "Join this game");
});
