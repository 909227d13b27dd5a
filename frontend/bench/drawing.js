// Measures a phone's drawing of 1,500 points during training, with its processor throttled four times.
import { chromium } from "@playwright/test";
import { DEVICES, launchOptions } from "../tests/support/browser.js";
import { Server } from "../tests/support/server.js";
import { frameGaps, spread } from "./spread.js";

const SECONDS = 6;
const NETWORKS = {
  "2-4-1": { hidden: [4] },
  "7-8×6-1": { features: ["x1", "x2", "x1^2", "x2^2", "x1*x2", "sin(x1)", "sin(x2)"], hidden: Array(6).fill(8) },
};

const server = await new Server().start();
const browser = await chromium.launch(launchOptions);
try {
  for (const [name, network] of Object.entries(NETWORKS)) {
    const data = { generate: { shape: "xor", count: 1500, noise: 10 } };
    const room = await server.room({ data, network, training: { rate: 0.3 } });
    const page = await browser.newPage(DEVICES.phone);
    await page.goto(room.joinUrl);
    await page.waitForSelector("[data-map]");
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await room.send({ type: "play" });
    const first = await page.evaluate(frameGaps, 1); // while the browser compiles
    const gaps = await page.evaluate(frameGaps, SECONDS);
    const rate = (gaps.length / SECONDS).toFixed(1);
    console.log(`${name}: ${first.length} frames in the first second, then ${rate} a second, ${spread(gaps)} apart`);
    await room.send({ type: "end" });
    await page.close();
  }
} finally {
  await browser.close();
  await server.remove();
}
