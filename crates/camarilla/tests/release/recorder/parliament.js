// Parliament of Knives: three weeks under a facilitator, and a fourth with much left open.

/** @typedef {import("./table.js").Table} Table */

const CHARACTERS = [
  ["Lady Orrery", "noble"],
  ["Count Vell", "noble"],
  ["Pim Quick", "rascal"],
  ["Major Tusk", "soldier"],
  ["Sister Moth", "dreamer"],
  ["Baron Oake", "noble"],
  ["Dame Weir", "noble"],
];

/** @param {Table} table */
async function approveAll(table) {
  while (await table.may("host", "approve"));
}

/** @param {Table} table @param {string | number} seat @param {string[]} character */
async function create(table, seat, [name, archetype]) {
  const portrait = Number(seat) === 1 ? await table.upload(seat) : undefined;
  const sheet = { name, archetype, first: `The house of ${name}`, second: "Wool", third: "Debts", portrait };
  await table.post(seat, "actions", { type: "create_character", ...sheet });
}

/** @param {Table} table @param {number} week */
async function propose(table, week) {
  const aims = [
    ["art", "military"],
    ["industry", "faith"],
    ["commerce", "diplomacy"],
  ];
  for (const [at, [raise, lower]] of aims.entries()) {
    await table.does(at + 1, "propose", { title: `Bill ${week}.${at}`, speech: "Hear **me**.", raise, lower });
  }
  for (const seat of [3, 4, 5]) while (await table.may(seat, "endorse"));
  await table.may(4, "send_rumour", { text: `Somebody cannot swim, in week ${week}` });
}

/** Votes, and releases the results. @param {Table} table @param {() => Promise<void>} [whileHeld] */
async function sit(table, whileHeld) {
  await table.advance();
  for (const seat of table.seats) {
    const bills = await table.choices(seat, "vote", "votes");
    await table.may(seat, "vote", { votes: { [bills[Number(seat) % bills.length]]: 1 } });
  }
  await table.advance();
  await whileHeld?.();
  await table.does("host", "release");
  await table.advance();
}

/** @param {Table} table @param {number} challenger @param {number} target @param {number[]} seconds */
async function beginDuel(table, challenger, target, [own, other]) {
  await table.does("host", "correct_prestige", { character: target, prestige: 12, reason: "For services" });
  await table.does(challenger, "challenge", { target: String(target), second: String(own) });
  await table.does(String(own), "stand_second");
  await table.does(target, "name_second", { second: String(other) });
  await table.does(String(other), "stand_second");
}

/** @param {Table} table @param {number} target @param {number[]} plotters */
async function plot(table, target, [leader = 0, ...others]) {
  await table.does("host", "correct_prestige", { character: target, prestige: 6, reason: "A clerk's slip" });
  await table.does(leader, "conspire", { target: String(target), method: "violent" });
  for (const seat of others) {
    await table.does(leader, "invite_to_plot", { character: String(seat) });
    await table.does(seat, "join_plot");
  }
}

/** @type {import("./scenes.js").Script} */
export const parliament = {
  open(table) {
    const nation = table.stage === "finished" ? "banquo" : "bysmia";
    const options = { nation, last_week: 4, time_zone: "Europe/Paris", approval: "on", hold_results: "on" };
    return table.open({ game_master: table.stage !== "lobby", options }, 7);
  },

  async play(table) {
    for (const [at, character] of CHARACTERS.entries()) {
      await create(table, at + 1, character);
      await approveAll(table);
    }
    await table.does(1, "found_party", { name: "Whigs", objective: "art", logo: await table.upload(1) });
    await table.does(2, "found_party", { name: "Levellers", objective: "industry" });
    await approveAll(table);
    for (const seat of [3, 4, 5]) {
      await table.does(seat, "apply", { party: seat === 4 ? "2" : "1" });
      await table.someone("admit_member");
    }
    await table.does("host", "edit_principles", { text: "Be kind out of character." });
    await table.does("host", "post_story", { column: "lore", headline: "The old king", text: "He is dead." });
    await table.advance();

    await propose(table, 1);
    await table.does(1, "open_meeting", { title: "Tea", guests: [2] });
    await table.does(2, "complain", { text: "That rumour is cruel" });
    await table.does("host", "answer_complaint", { reply: "Noted" });
    await sit(table, () => table.does("host", "edit_story", { headline: "Corrected", text: "By the editor." }));

    await propose(table, 2);
    await table.does(3, "ask");
    await beginDuel(table, 4, 1, [3, 2]);
    await table.someone("escalate");
    for (const type of ["yield", "fall", "waive_follow_up"]) await table.someone(type);
    await table.does("host", "correct_stat", { stat: "faith", level: 5, reason: "A miracle" });
    await table.does("host", "edit_region", { name: "The Marches", holder: "Rebels", colour: "red" });
    await sit(table, () => table.does("host", "void_ballot", { reason: "Cast in error" }));

    await propose(table, 3);
    await table.does("host", "rule_out", { reason: "Out of order" });
    await table.does("host", "censor_speech", { reason: "Rude" });
    await plot(table, 7, [1, 2, 3, 6]);
    await table.does(1, "pledge", { prestige: 2 });
    await table.does(2, "strike");
    await table.talk("Et tu");
    await table.does(7, "close_scene");
    await sit(table);

    await propose(table, 4);
    await table.does(4, "propose_jointly", { partner: "5", title: "A pact" });
    await table.does(4, "plan_schism", { name: "Tories", objective: "faith" });
    await table.does(1, "back_expulsion");
    await table.does(6, "apply");
    await plot(table, 1, [2, 4]);
    await table.does(2, "invite_to_plot", { character: "5" });
    await beginDuel(table, 3, 6, [4, 2]);
    await create(table, 7, ["Young Weir", "rascal"]);
    await table.does(6, "found_party", { name: "Moderates", objective: "diplomacy" });
    await table.snapshot();
    await table.does(5, "complain", { text: "Nobody answers me" });
    await table.join();
  },

  async finish(table) {
    await table.does("host", "send_back", { reason: "Too like the last" });
    await table.does("host", "admit");
    while (!(await table.isOver())) if (!(await table.may("host", "release"))) await table.advance();
  },
};
