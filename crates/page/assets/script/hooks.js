/** Where a game's own script joins the table's. It is loaded first, so it misses nothing. */

/** @type {(() => void)[]} */
const hooks = [];

/** @param {() => void} hook It runs when the table opens, and after each update or change of tab. */
export function afterUpdate(hook) {
  hooks.push(hook);
}

export function runHooks() {
  for (const hook of hooks) isolated(hook);
}

/**
 * Runs one module's work, so that its failure is reported and stops no other.
 * @template T
 * @param {() => T} work
 * @returns {T | undefined}
 */
export function isolated(work) {
  try {
    return work();
  } catch (error) {
    reportError(error);
    return undefined;
  }
}
