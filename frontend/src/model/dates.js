import { t } from "./text.js";

/**
 * Returns a moment in the device's own time zone.
 * @param {string} time
 */
export function dateAndTime(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @param {number} length In milliseconds. */
export function describeLength(length) {
  const minutes = Math.round(length / 60_000);
  if (minutes < 1) return t("library.underAMinute");
  return minutes < 120
    ? t("library.minutes", { count: minutes })
    : t("library.hours", { count: Math.round(minutes / 60) });
}
