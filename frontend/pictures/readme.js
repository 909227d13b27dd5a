// Takes the README's picture of a real class: node pictures/readme.js
import { fileURLToPath } from "node:url";
import { chromium, expect } from "@playwright/test";
import { DEVICES, launchOptions } from "../tests/support/browser.js";
import { Server } from "../tests/support/server.js";
import { figureOf, printSheet } from "./sheet.js";

const server = await new Server().start();
const browser = await chromium.launch(launchOptions);
try {
  const room = await server.room({ title: "Blue inside, orange around", network: { hidden: [3], seed: 14 } });
  await room.send({ type: "setRules", pattern: "ring", quota: 3 });
  const [projector, phone] = await Promise.all(
    ["projector", "phone"].map((device) => browser.newPage(DEVICES[device])),
  );
  await Promise.all([projector.goto(room.projectorUrl), phone.goto(room.joinUrl)]);
  await phone.getByTestId("plot").tap({ position: { x: 150, y: 190 } });
  await server.request("PUT", `rooms/${room.code}/rehearsal`, room.teacherToken, { students: 29 });
  await expect(phone.getByTestId("correct")).toHaveText(/ 88$/, { timeout: 60_000 });
  await room.send({ type: "setRules", pattern: "" });
  await room.send({ type: "train", epochs: 600 });
  await expect(phone.getByTestId("epoch")).toHaveText("600", { timeout: 60_000 });
  await phone.waitForTimeout(2000); // for the trails to fade
  const figures = [await figureOf(projector, "The projector"), await figureOf(phone, "Each student's phone")];
  const path = fileURLToPath(new URL("../../docs/class.png", import.meta.url));
  await printSheet(browser, figures, { path, width: 1480, height: 600 });
} finally {
  await browser.close();
  await server.remove();
}
