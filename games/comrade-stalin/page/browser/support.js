// What the browser tests of Comrade Stalin share.

export const NAMES = ["Ada", "Boris", "Cleo", "Dmitri", "Elsa", "Fyodor", "Greta"];

/** The table's players by role, each with `does` for an action through the API. */
export async function cast(table) {
  const { players } = (await table.view()).game;
  const holder = ({ seat }) => Object.values(table.players).find((player) => player.seat === seat);
  const acting = (player) => ({ ...player, does: (type, more) => table.act(player.token, { type, ...more }) });
  return Object.fromEntries(players.map((player) => [player.role, acting(holder(player))]));
}

/** The text of a peek while its button is held down. */
export async function held(page, id, meanwhile) {
  await page.locator(`#${id}-button`).hover();
  await page.mouse.down();
  const text = await page.locator(`#${id}`).innerText();
  await meanwhile?.();
  await page.mouse.up();
  return text;
}
