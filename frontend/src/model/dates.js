/**
 * Returns a moment in the device's own time zone.
 * @param {string} time
 */
export function dateAndTime(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
