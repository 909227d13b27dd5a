import { chromium } from "@playwright/test";
import { launchOptions } from "./browser.js";

/** Starts Chromium once, since one that Playwright has downloaded may still lack the system's libraries. */
export default async function findChromium() {
  try {
    await (await chromium.launch(launchOptions)).close();
  } catch (error) {
    console.warn(error.message);
    process.env.CHROMIUM_FAULT = "Chromium is missing or does not start (the browser tests begin with its error)";
  }
}
