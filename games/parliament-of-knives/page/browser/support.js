// A Parliament of Knives table, set up through the API.

export const PARLIAMENT = { game: "parliament-of-knives", title: "The winter session" };
export const FIVE = [
  ["Ada", "Tilekai", "noble"],
  ["Bruno", "Rattle", "rascal"],
  ["Chen", "Bones", "soldier"],
  ["Dara", "Kell", "dreamer"],
  ["Emil", "Zin", "noble"],
];
export const DOT = Buffer.from("R0lGODlhAQABAIAAAP8AAAAAACH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==", "base64");

export const section = (page, name) => page.locator(`#section-${name}`).click();
export const unfold = (page, title) =>
  page.locator("summary", { hasText: title }).filter({ visible: true }).first().click();

export const sheet = (name, archetype) => ({
  type: "create_character",
  name,
  archetype,
  first: "A salt mine, and the quarrel over who owns it.",
  second: "Nearer the top than my cousins would like.",
  third: "That would be telling.",
});

/** Player n plays character n. Each row is a player, a character and an archetype. */
export async function parliament(world, rows, settings) {
  const table = await world.table(
    rows.map(([player]) => player),
    { ...PARLIAMENT, ...settings },
  );
  const seats = Object.values(table.players);
  table.token = (n) => seats[n - 1].token;
  table.play = (n, type, more) => table.act(table.token(n), { type, ...more });
  table.correct = (type, more) => table.control(type, { reason: "Carried over from the first sitting.", ...more });
  table.party = async (name, objective, [founder, ...members]) => {
    await table.play(founder, "found_party", { name, objective });
    const party = (await table.view()).game.parties.length;
    for (const member of members) {
      await table.play(member, "apply", { party });
      await table.play(founder, "admit_member", { character: member });
    }
  };
  table.propose = async (n, title, raise, lower, endorsers, speech) => {
    await table.play(n, "propose", { title, raise, lower, speech });
    const proposal = (await table.view()).game.proposals.at(-1).id;
    for (const endorser of endorsers) await table.play(endorser, "endorse", { proposal });
    return proposal;
  };
  await table.control("start");
  for (const [place, [, name, archetype]] of rows.entries())
    if (name) await table.play(place + 1, "create_character", sheet(name, archetype));
  return table;
}
