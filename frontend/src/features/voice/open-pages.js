/** Tells a page that is still open from one that has crashed, whose locks the browser has freed. With storage blocked there are none. */

/** @param {string} name The page is known by it until it goes. */
export function markOpen(name) {
  navigator.locks?.request(`voice.${name}`, { ifAvailable: true }, () => new Promise(() => {})).catch(() => {});
}

/** @param {string} name */
export async function isStillOpen(name) {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return Boolean(locks?.held?.some((lock) => lock.name === `voice.${name}`));
}
