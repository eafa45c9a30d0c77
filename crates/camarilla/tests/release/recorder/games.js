// Chess Mafia, Comrade Stalin, Kingmaker and Royale. Deadlines are long, so that none passes while recording.

/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./scenes.js").Script} Script */

/** Everyone turns on one player, and a King last. @param {Table} table */
async function execute(table) {
  const living = [];
  for (const seat of table.seats) {
    if (await table.prompt(seat, "vote")) living.push({ seat, role: (await table.view(seat)).game.me.role });
  }
  const victim = (living.find(({ role }) => role !== "king") ?? living[0])?.seat;
  for (const { seat } of living) await table.does(seat, "vote", seat === victim ? {} : { target: Number(victim) });
  await table.advance();
}

/** @type {Script} */
export const chessMafia = {
  open(table) {
    const request = { game_master: table.stage === "finished", options: { whispers: "on", first_phase: "day" } };
    return table.open(request, 8, table.stage === "playing");
  },

  async play(table) {
    await table.does(3, "whisper");
    await table.talk("Psst");
    await execute(table);
    await table.someone("act");
    await table.snapshot();
    await table.someone("ready");
    await table.does("host", "extend_deadline", { minutes: 30 });
    await table.may("host", "propose_advance");
  },

  async finish(table) {
    while (!(await table.isOver())) {
      await table.everyone("act");
      await execute(table);
    }
  },
};

/** @type {Script} */
export const comradeStalin = {
  open: (table) => table.open({ game_master: table.stage === "playing", options: { pace: "slow" } }, 7),

  async play(table) {
    await table.someone("set_alarm");
    for (const power of ["shield", "spy", "expose"]) await table.someone(power);
    const stalin = await table.someone("denounce");
    await table.everyone("declare");
    await table.may(String(stalin), "sentence");
    for (const type of ["narrate", "discard", "hand_over"]) await table.someone(type);
    for (let n = 0; n < 5 && !(await table.prompt(String(stalin), "denounce")); n++) await table.advance();
    await table.does(String(stalin), "denounce");
    await table.someone("declare");
    await table.snapshot();
    await table.someone("pass");
    await table.someone("assassinate");
  },

  async finish(table) {
    while (!(await table.isOver())) {
      await table.everyone("declare");
      await table.everyone("vote");
      await table.someone("declare_traitors_dead");
      if (!(await table.isOver())) await table.advance();
    }
  },
};

/** Summons a Parliament, and puts a suggestion to the vote. @param {Table} table @param {string} town */
async function summon(table, town) {
  const summoner = await table.someone("summon", { town });
  if (!summoner) throw new Error(`${table.name}: nobody can summon`);
  for (const seat of table.seats) {
    await table.may(seat, "attend", { people: await table.choices(seat, "attend", "people") });
  }
  await table.everyone("give");
  await table.does(summoner, "put");
  return summoner;
}

/** @type {Script} */
export const kingmaker = {
  open: (table) => table.open({ options: { pace: "post", cards: "all" } }, 3, table.stage === "finished"),

  async play(table) {
    const nobles = (/** @type {string[]} */ ...names) => names.map((name) => ({ name }));
    const factions = [
      { name: "Red", nobles: [{ name: "Neville", office: "Chancellor of England" }, ...nobles("Scrope")] },
      { name: "White", nobles: nobles("Percy", "Audley") },
      { name: "Grey", nobles: nobles("Mowbray", "Clifford") },
    ];
    const chancery = ["Earl of Kent", "Duke of Exeter", "Earl of Essex", "Marshal of England", "Carlisle", "Durham"];
    await table.does("host", "import_position", { file: JSON.stringify({ factions, chancery }) });
    await table.does(1, "name_faction", { name: "The Bear" });
    for (const type of ["enter_noble", "bestow", "take_heir", "whereabouts"]) await table.does(2, type);
    await table.does(3, "towns", { by: 3 });
    await table.does("host", "add_card", { name: "Warden of the Fens" });
    await table.does(1, "to_chancery");
    await table.does(1, "record_death", { card: "Clifford" });
    await table.does(2, "undo", { entry: (await table.choices(2, "undo", "entry")).at(-1) });

    const summoner = await summon(table, "York");
    await table.everyone("vote");
    while (await table.someone("place"));
    await table.may(summoner, "dissolve");
    await table.does(2, "towns", { by: 1 });
    await summon(table, "Coventry");
    await table.snapshot();
    await table.may(3, "vote");
  },

  async finish(table) {
    while (!(await table.may(1, "claim_victory"))) await table.advance();
    await table.everyone("confirm_victory");
  },
};

/** Each power gives an order to each unit: a move, if it has one. @param {Table} table */
async function order(table) {
  for (const seat of table.seats) {
    const prompts = (await table.view(seat)).prompts.filter((/** @type {Json} */ prompt) => prompt.type === "order");
    for (const [at, prompt] of prompts.entries()) {
      const all = prompt.fields[0].choices.map((/** @type {Json} */ choice) => choice.value);
      const moves = all.filter((/** @type {string} */ text) => /^\w \S+ - /.test(text));
      // A build beyond the allowance is refused, and does no harm.
      await table.post(seat, "actions", { type: "order", order: moves[at % moves.length] ?? all[0] }).catch(() => {});
    }
  }
}

/** Makes what offers it can. @param {Table} table @param {boolean} accepting */
async function court(table, accepting) {
  const terms = [
    [
      { kind: "zone", provinces: ["BEL"], secrecy: "public" },
      { kind: "free_text", text: "Peace in our time" },
    ],
    [{ kind: "non_aggression" }, { kind: "prisoners" }],
  ];
  for (const seat of table.seats) {
    const [grooms, brides] = [await table.choices(seat, "offer", "groom"), await table.choices(seat, "offer", "bride")];
    // The prompt cannot say which pairs may marry.
    for (const couple of grooms.flatMap((groom) => brides.map((bride) => ({ groom, bride }))).slice(0, 60)) {
      const offer = { type: "offer", ...couple, terms: terms[Number(seat) % 2] };
      if (await table.post(seat, "actions", offer).catch(() => null)) break;
    }
    if (accepting) await table.someone("accept");
    for (const type of ["appoint", "grant"]) await table.may(seat, type).catch(() => {});
  }
}

/** @type {Script} */
export const royale = {
  open(table) {
    const options = table.stage === "lobby" ? { families: "off", last_cycle: 2 } : { last_cycle: 4 };
    return table.open({ game_master: table.stage === "playing", options }, table.stage === "lobby" ? 4 : 7);
  },

  async play(table) {
    await table.may(1, "convene");
    for (let courts = 0; ; await table.advance()) {
      const { phase } = await table.view();
      if (!phase.includes("court")) await order(table);
      else if (++courts < 3) await court(table, true);
      else break;
    }
    await court(table, false);
    await table.someone("accept");
    await table.snapshot();
    await table.may(2, "vote");
  },

  async finish(table) {
    while (!(await table.isOver())) {
      await order(table);
      await table.advance();
    }
  },
};
