import { t } from "../../model/text.js";

/** @typedef {{rooms: number, lessons: number, assignments: number, courses: number}} Work */

/** @param {Work} work */
export function hasWork(work) {
  return Object.values(work).some(Boolean);
}

/** @param {Work} work */
export function describeWork({ rooms, lessons, assignments, courses }) {
  const parts = [
    rooms && t("teachers.rooms", { count: rooms }),
    lessons && t("teachers.lessons", { count: lessons }),
    assignments && t("teachers.assignments", { count: assignments }),
    courses && t("teachers.courses", { count: courses }),
  ];
  return parts.filter(Boolean).join(" · ") || t("teachers.noWork");
}
