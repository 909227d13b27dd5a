import { readFileSync } from "node:fs";

/** It has no slides, and a move to make in every scene. */
export const VERSION_1_LESSON = JSON.parse(
  readFileSync(new URL("../../../demos/testdata/lesson-version1.json", import.meta.url), "utf8"),
);
