import { test } from "node:test";
import { button, connected, inPhase, inspect, link, sees, stage, tab, tile } from "#browser";

const world = stage();
const NAMES = ["Ada", "Bruno", "Chen", "Dara", "Émile", "Farah", "Goran", "Hana", "Ivo", "Jun", "Kofi", "Ольга"];

test("the pages around the table", async () => {
  const page = await world.person();
  await inspect(page, "front");
  await link(page, "Open a table").first().click();
  await page.getByText("More options").click();
  await inspect(page, "new-table");
  await button(page, "Open the table").click();
  await connected(page);
  await inspect(page, "lobby-empty");
  for (const [name, path] of [
    ["rules", "/rules/chess-mafia"],
    ["fairness", "/fairness"],
    ["missing", "/t/0123456789abcdef"],
  ]) {
    await page.goto(world.url + path);
    await inspect(page, name);
  }
});

test("a game, from the lobby to the replay", async () => {
  const table = await world.table(NAMES.slice(0, 11), {
    options: { pace: "live", night_seconds: 600, whispers: "on" },
  });
  const guest = await world.person(table.path);
  await inspect(guest, "lobby-guest");
  const host = await table.as(table.host_token);
  table.players[NAMES[11]] = { name: NAMES[11], ...(await world.api(`${table.api}/seats`, { name: NAMES[11] })) };
  await host.locator(".person", { hasText: "Bruno" }).click();
  await inspect(host, "lobby-host");
  await table.control("start");

  const cast = {};
  for (const player of Object.values(table.players)) {
    const { side, role } = (await table.view(player.token)).game.me;
    cast[`${side} ${role}`] = player;
  }
  const act = (by, target) => table.act(cast[by].token, { type: "act", target: cast[target].seat });
  const vote = (by, target) => table.act(cast[by].token, { type: "vote", target: cast[target].seat });
  const king = await table.as(cast["white king"].token);
  await tile(king, cast["white queen"].name).click();
  await tile(king, cast["black pawn"].name, "send_to").click();
  await sees(king, "to go to");
  await inspect(king, "night-king");
  await act("white bishop", "black queen");
  await act("black knight", "black pawn");
  await act("black queen", "white knight");
  await act("white rook", "white knight");
  await act("black pawn", "black bishop");
  await act("black bishop", "white king");
  await act("black rook", "white pawn");
  await table.control("advance");

  const bishop = await table.as(cast["white bishop"].token);
  await tab(bishop, "notebook");
  await bishop.getByLabel(`Role of ${cast["black queen"].name}`).selectOption("Queen");
  await bishop.getByLabel(`Side of ${cast["white rook"].name}`).selectOption("White");
  await bishop.getByLabel("Notes").fill("Somebody's Queen is loose.");
  await inspect(bishop, "notebook");
  await tab(bishop, "game");
  for (const by of ["white king", "white rook", "white knight"]) await vote(by, "black queen");
  for (const by of ["black queen", "black king"]) await vote(by, "white bishop");
  await vote("black rook", "white pawn");
  await tile(bishop, cast["black queen"].name).click();
  await table.say(cast["white knight"].token, "Well, that was a noisy night. Anyone learn anything?");
  await table.say(cast["white bishop"].token, `I looked at @${cast["black queen"].name} and found a **Queen**.`);
  await table.say(
    cast["black queen"].token,
    `Bold claim, @${cast["white bishop"].name}. There are *two* Queens, and one of them is yours.`,
  );
  await world.api(`${table.api}/rooms/table/messages/3/reactions`, { emoji: "🤔" }, cast["white rook"].token);
  await table.say(cast["black king"].token, "> found a Queen\n\nOnly a Bishop would know that. Or a liar.");
  await sees(bishop, "4 votes");
  await inspect(bishop, "day");
  await tab(bishop, "chat");
  await bishop.locator(".message .options").last().click();
  await inspect(bishop, "chat");
  await bishop.keyboard.press("Escape");
  await tab(bishop, "history");
  await inspect(bishop, "history");
  await tab(bishop, "about");
  await bishop.getByText("Choose a portrait").click();
  await inspect(bishop, "table-player");
  await button(bishop, "Get a personal link").click();
  await sees(bishop, "Your personal link");
  await inspect(bishop, "personal-link");
  await inspect(await world.person(bishop.url()), "personal-link-opened");
  await bishop.goto(world.url);
  await inspect(bishop, "front-with-tables");

  await inspect(guest, "spectator");
  await inspect(await table.as(cast["black pawn"].token), "dead");
  await table.control("pause");
  await tab(host, "about");
  await host.getByText("Give more time").click();
  await host.locator(".person", { hasText: "Chen" }).click();
  await inspect(host, "table-host-paused");
  await table.control("resume");

  for (const by of Object.keys(cast).filter((piece) => piece !== "black pawn")) {
    await vote(by, by === "black king" ? "white king" : "black king");
  }
  await table.control("advance");
  await inPhase(king, "over");
  await king.reload();
  await inspect(king, "over");
  for (const chapter of ["deal", "night-1", "day-1", "end"]) {
    await king.goto(`${world.url}${table.path}/replay/${chapter}`);
    await inspect(king, `replay-${chapter}`);
  }
});

test("a game master's table, with the longest names and title", async () => {
  const names = [
    "W".repeat(40),
    "Maximiliana Featherstonehaugh-Cholmondel",
    "محمد عبد الرحمن",
    "李明",
    "<b>&amp;",
    "🦊",
  ];
  const table = await world.table(names, { game_master: true, title: "M".repeat(80) });
  const master = await table.as(table.host_token);
  await inspect(master, "long-lobby");
  await table.control("start");
  await table.act(table.players.李明.token, { type: "act", target: 1 });
  await master.getByText("Take a player out of the game").click();
  await inspect(master, "game-master");
  await table.control("advance");
  await table.act(table.players.李明.token, { type: "vote", target: 1 });
  await inspect(await table.as(table.players.李明.token), "long-day");
});
