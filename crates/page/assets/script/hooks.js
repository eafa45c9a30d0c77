/** Where a game's own script joins the table's. It is loaded first, so it misses nothing. */

/** @type {(() => void)[]} */
const hooks = [];

/** @param {() => void} hook It runs when the table opens, and after each update or change of tab. */
export function afterUpdate(hook) {
  hooks.push(hook);
}

export function runHooks() {
  for (const hook of hooks) hook();
}
