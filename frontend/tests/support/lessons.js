import { readFileSync } from "node:fs";

/** It has no slides, and a move to make in every scene. */
export const VERSION_1_LESSON = JSON.parse(
  readFileSync(new URL("../../../demos/testdata/lesson-version1.json", import.meta.url), "utf8"),
);

/** A slide, a teacher's question, a goal with its hint, and a spot that the network marks. */
export const HOMEWORK = {
  version: 2,
  title: "Hello",
  scenes: [
    { slide: "# Hello" },
    {
      slide: "Hello",
      question: { kind: "choice", text: "Guess", options: ["Smile", "Guess"], answer: 1, explanation: "Because" },
    },
    {
      scene: {
        data: {
          points: [
            [-0.5, -0.5, 0],
            [0.5, 0.5, 1],
          ],
        },
        network: { hidden: [] },
      },
      mode: "explore",
      controls: ["train", "reset"],
      goal: { cost: 0.2 },
      hint: "Smile",
    },
    { question: { kind: "spot", target: "colour", class: 1 }, epochs: 20 },
  ],
};
