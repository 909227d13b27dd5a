/** Returns a seeded source of whole numbers below a limit, so that a failure can be repeated. */
export function randomFrom(seed) {
  let state = seed * 7919;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}
