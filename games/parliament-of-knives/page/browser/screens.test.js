import { test } from "node:test";
import { button, inPhase, inspect, sees, stage, tab } from "#browser";
import { PARLIAMENT, parliament, section, sheet, unfold } from "./support.js";

const world = stage();
const CAST = [
  ["Ada", "Tilekai", "noble"],
  ["Bruno", "Rattle", "rascal"],
  ["Chen", "Marshal Bones", "soldier"],
  ["Dara", "Kell", "dreamer"],
  ["Émile", "Zin", "noble"],
  ["Farah", "Obram the Younger", "rascal"],
  ["Goran", "Barnabus", "noble"],
  ["Hana", "Mother Ilse", "dreamer"],
  ["Ivo", "Captain Roke", "soldier"],
  ["Jun", "Lady Orlo", "noble"],
  ["Kofi", "Penn", "rascal"],
  ["Ольга", "Дарья Вольская", "noble"],
  ["Lena", "Old Wick", "soldier"],
  ["Mo", "Quilla", "dreamer"],
  ["Nia", "Haldane", "rascal"],
  ["Otto"],
];
const SPEECH =
  "Honourable members! Our foundries stand idle while our graveyards are *full*. I ask only that we introduce the one to the other.";

/** Stats are put back in range, so that the game neither ends early nor looks flat. */
async function playWeek(table, week) {
  const stats = ["industry", "art", "faith", "commerce", "military", "diplomacy"];
  const first = await table.propose(
    1 + (week % 2) * 6,
    `The Act of Week ${week}`,
    stats[week % 2],
    stats[3 + (week % 3)],
    [4, 5],
  );
  const second = await table.propose(11, `Penn's Remedy no. ${week}`, stats[2], stats[5 - (week % 2)], [12, 13]);
  await table.control("advance");
  for (const n of [1, 2, 3, 5, 7, 8, 9 + week])
    await table.play(n, "vote", { votes: n % 2 ? { [first]: 2 } : { [second]: 1 } });
  await table.control("advance");
  await table.control("release");
  const levels = Object.entries((await table.view()).game.stats);
  for (const [stat] of levels.filter(([, level]) => level === 1 || level > 6))
    await table.correct("correct_stat", { stat, level: 3 });
  await table.control("advance");
}

test("the pages before the game", async () => {
  const page = await world.person("/new/parliament-of-knives");
  await page.getByText("More options").click();
  await inspect(page, "pok-new-table");
  await page.goto(`${world.url}/rules/parliament-of-knives`);
  await inspect(page, "pok-rules");
  const table = await world.table(["Ada", "Bruno"], PARLIAMENT);
  await inspect(await table.as(table.players.Ada.token), "pok-lobby");
});

test("a Parliament, from the recess to the replay", async () => {
  const table = await parliament(world, CAST, { game_master: true, options: { hold_results: "on", last_week: 5 } });
  await table.party("Lock and Key", "industry", [1, 2, 3, 4, 5]);
  await table.party("The Laurel Circle", "art", [7, 8, 9, 10]);
  await table.party("Candle League", "faith", [11, 12, 13]);
  const [me, otto, desk] = [
    await table.as(table.token(2)),
    await table.as(table.token(16)),
    await table.as(table.host_token),
  ];
  await inspect(otto, "pok-create");
  await table.play(16, "create_character", sheet("Stroud", "soldier"));
  await unfold(otto, "Found a party");
  await inspect(otto, "pok-recess");
  await table.control("advance");
  for (const week of [1, 2, 3]) await playWeek(table, week);

  await table.correct("correct_stat", { stat: "commerce", level: 1 });
  const bills = [
    await table.propose(1, "Make Necromancy Legal", "industry", "faith", [3, 4], SPEECH),
    await table.propose(7, "Appoint a national writer", "art", "military", [8, 2], SPEECH.repeat(3)),
    await table.propose(6, "Tax diamonds", "commerce", "diplomacy", [14]),
  ];
  await table.play(9, "propose_jointly", {
    partner: 2,
    title: "Iron for altars",
    raise: "art",
    also_raise: "industry",
    lower: "faith",
    also_lower: "diplomacy",
  });
  await sees(me, "Will you co-sign this?");
  await inspect(me, "pok-proposals");
  await table.play(15, "endorse", { proposal: bills[2] });

  await table.play(6, "apply", { party: 1 });
  await table.play(8, "back_merger", { party: 1 });
  await table.play(3, "plan_schism", { name: "The Iron Front", objective: "military", invite: [2, 5] });
  await section(me, "chamber");
  await me.locator("#character-1 summary").click();
  await inspect(me, "pok-chamber");

  await table.play(2, "conspire", { target: 7, method: "violent" });
  const plot = (await table.view(table.token(2))).game.plots[0].id;
  for (const character of [1, 3, 5, 11]) await table.play(2, "invite_to_plot", { plot, character });
  for (const n of [1, 3]) await table.play(n, "join_plot", { plot });
  await table.play(1, "pledge", { plot, prestige: 5 });
  await table.play(2, "ask", { character: 7 });
  await table.play(2, "open_meeting", { title: "The wine cellar", guests: [8, 11] });
  await table.play(2, "send_rumour", { text: "Barnabus has never read a book, not even his own." });
  await table.play(9, "complain", { text: "The jokes in Off-topic are getting personal." });
  await section(me, "intrigue");
  await me
    .locator("#meetings")
    .getByText(/^.+ \(.+\), .+ \(.+\), .+ \(.+\)$/)
    .waitFor();
  await unfold(me, "Open a meeting room");
  await inspect(me, "pok-intrigue");
  await section(me, "nation");
  await unfold(me, "Admin log");
  await inspect(me, "pok-nation");

  const podium = (await table.view()).rooms.find((room) => room.title === "Main Podium").id;
  for (const [n, text] of [
    [1, SPEECH],
    [7, "*rises slowly* The member for Karsgrad would employ my grandmother, @Rattle."],
    [7, "((back in ten minutes))"],
  ]) {
    await world.api(`${table.api}/rooms/${podium}/messages`, { text }, table.token(n));
  }
  await tab(me, "chat");
  await me.locator("#show-rooms").click();
  await inspect(me, "pok-rooms");
  await me.locator(`#door-${podium}`).click();
  await sees(me, "back in ten minutes");
  await inspect(me, "pok-chat");
  await tab(me, "game");

  await table.control("advance");
  await section(me, "floor");
  for (let taps = 0; taps < 3; taps++) await button(me, "One more on Make Necromancy Legal").click();
  await button(me, "One more on Tax diamonds").click();
  await inspect(me, "pok-ballot");
  for (const n of [1, 3, 7, 8, 10]) await table.play(n, "vote", { votes: { [bills[n % 2]]: 1, [bills[2]]: 1 } });
  await section(desk, "desk");
  await unfold(desk, "The ballots");
  await unfold(desk, "Correct Prestige");
  await inspect(desk, "pok-desk");

  await table.play(15, "challenge", { target: 5, second: 14 });
  await table.play(14, "stand_second", { duel: 1 });
  await table.play(5, "name_second", { second: 4 });
  await table.play(4, "stand_second", { duel: 1 });
  const loser = (await table.view()).game.duels[0].bout.losing === "challenger" ? 15 : 5;
  await inspect(await table.as(table.token(loser)), "pok-duel");
  await table.play(loser, "yield");

  await table.correct("correct_stat", { stat: "commerce", level: 3 });
  await table.control("advance");
  await sees(desk, "The draft of the news");
  await unfold(desk, "Write your own nation");
  await inspect(desk, "pok-desk-held");
  await table.control("release");
  await me.locator("#own-character > summary").click();
  await sees(me, "The results of week 4");
  await inspect(me, "pok-results");
  await section(me, "news");
  await inspect(me, "pok-news");

  await table.play(11, "join_plot", { plot });
  await table.correct("correct_prestige", { character: 7, prestige: 8 });
  await table.play(2, "strike", { plot });
  await inspect(await table.as(table.token(7)), "pok-struck");
  await table.play(7, "close_scene");
  await otto.goto(`${world.url}${table.path}/archive/week-2`);
  await inspect(otto, "pok-archive");

  for (let stages = 0; stages < 3; stages++) await table.control("advance");
  await table.control("release");
  await inPhase(me, "over");
  await me.reload();
  await inspect(me, "pok-over");
  for (const chapter of ["week-4", "end"]) {
    await me.goto(`${world.url}${table.path}/replay/${chapter}`);
    await inspect(me, `pok-replay-${chapter}`);
  }
});

test("a hundred members among the stars, with the longest names", async () => {
  const rows = Array.from({ length: 100 }, (_, n) => [`Player ${n + 1}`, `${"W".repeat(36)} ${n + 1}`, "noble"]);
  const table = await parliament(world, rows, { options: { nation: "banquo" } });
  for (let party = 0; party < 9; party++) {
    await table.party(
      `${"M".repeat(38)} ${party}`,
      "art",
      Array.from({ length: party + 5 }, (_, n) => 1 + party + 9 * n).filter((n) => n <= 100),
    );
  }
  await table.control("advance");
  await table.propose(1, "W".repeat(120), "diplomacy", "commerce", [2, 3]);
  await table.control("advance");
  const page = await table.as(table.token(1));
  for (const name of ["floor", "chamber", "nation"]) {
    await section(page, name);
    await inspect(page, `pok-long-${name}`);
  }
});
